import re
from fractions import Fraction

from django.template.loader import render_to_string

from campaigns.catalogue.models import Design
from campaigns.printing import sheet_views
from campaigns.sheets.record import RecordSheet, Warrior
from rules.sheets.state import Marks
from tests.printing.test_sheets import titles


def test_a_large_force_prints_a_company_at_a_time(game, force, monkeypatch):
    def printed(**query):
        return titles(game.spectator.client.get(force.url("paper_force_sheets"), query))

    whole = printed()
    monkeypatch.setattr(sheet_views, "COMPANY", 3)
    monkeypatch.setattr(sheet_views, "LANCE", 0)
    assert len(whole) == 4
    assert [printed(), printed(page=2)] == [whole[:3], whole[3:]]
    first = game.spectator.client.get(force.url("paper_force_sheets")).text
    assert re.search(r'href="\?page=2">\s*4 to 4', first)


def test_a_kept_drawing_follows_the_build_the_marks_and_the_crew(game):
    def drawn(sheet):
        return render_to_string("sheets/_paper.html", {"sheet": sheet})

    atlas, wasp = (Design.objects.defer(None).get(name=name) for name in ("Atlas AS7-D", "Wasp WSP-1A"))
    wasp.name, whole = atlas.name, drawn(RecordSheet(atlas, "One"))
    assert "center torso: armor 47 of 47" in whole.lower()
    assert "center torso: armor 40 of 47" in drawn(RecordSheet(atlas, "One", marks=Marks(armor={"ct": 7}))).lower()
    assert "of 47" not in drawn(RecordSheet(wasp, "One"))
    assert "Natasha" in drawn(RecordSheet(atlas, "One", warrior=Warrior("Natasha", 4, 5)))
    for tons in (1, 2):
        assert f"Mark off {tons} t" in drawn(RecordSheet(atlas, "One", unmarked_ammo=Fraction(tons)))
    assert drawn(RecordSheet(atlas, "One")) == whole
