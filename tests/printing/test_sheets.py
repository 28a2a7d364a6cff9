import io
import re

import pytest
from django.urls import reverse
from pypdf import PdfReader

from campaigns.battles.report import UnitReport
from campaigns.opposition.actions import generate_forces, reveal_muster
from campaigns.opposition.commanders import name_commander
from campaigns.opposition.models import Muster, NpcUnit
from campaigns.printing.bundles import print_bundle
from campaigns.printing.sheets import without_sheets
from campaigns.roster.actions import edit_crew
from campaigns.roster.corrections import add_unit, correct_crew
from campaigns.roster.lances.actions import form_lance
from campaigns.roster.models import Lance
from rules.builds.storage import dump
from rules.sheets.state import Marks
from tests import builds, play
from tests.factories import DesignFactory
from tests.scenes import stage

pytestmark = pytest.mark.django_db

GM = {"reason": "For the test"}
# Every slot holds another weapon or bin.
ARSENAL = builds.altered(
    builds.ATLAS,
    LA="@hand;Medium Laser;Small Laser;Flamer;Machine Gun;SRM 2;SRM 4;LRM 5;AC/2",
    RA="@hand;Medium Laser;Small Laser;Flamer;Machine Gun;SRM 2;SRM 4;LRM 5;AC/2",
    LT="IS Ammo SRM-4*6;IS Ammo LRM-5*6",
    RT="Medium Laser;Small Laser;Flamer;Machine Gun;SRM 2;SRM 4;LRM 5;AC/2;IS Ammo AC/2*4",
)
MADE = {"Quad": builds.QUAD, "Omni": builds.OMNI, "Arsenal": ARSENAL, "Tank": builds.TANK, "Rotor": builds.VTOL}


def titles(reply):
    return re.findall(r"<h2[^>]*>([^<]+)</h2>\s*<p>", reply.text)


def muster_company(game):
    """An Atlas that is unrepaired from its last track, and one of every other sort, deployed to the next."""
    force = play.field_force(game, game.player, "Company", ["Atlas AS7-D"])
    atlas = play.unit(force, "Atlas")
    edit_crew(game.player.call(), crew=atlas.crew, name="Ilse <Varga>", notes="", rank="Captain")
    learned = {"gunnery": 3, "piloting": 4, "edge": 3, "abilities": ["sniper", "melee_master"], "xp": 0, "kills": 0}
    correct_crew(game.gm.call(), crew=atlas.crew, wounds=0, **learned, **GM)
    form_lance(game.player.call(), force=force, name="Fire Lance", units=[atlas], leader=atlas.crew)
    marks = Marks(armor={"ct": 12, "rt": 32}, structure={"rt": 4}, slots={"rt:2": 1}, spent={"lt:9": 2})
    hurt = UnitReport(damage="heavy", wounds=2, ammo={"introductory": "0.5"}, sheet=marks.to_json())
    play.fight(game, force, {atlas: hurt})
    for name, build in MADE.items():
        design = DesignFactory(chassis=name, variant="X", kind=build.kind, tons=int(build.tons), build=dump(build))
        add_unit(game.gm.call(), force=force, design=design, crewed=True, **GM)
    add_unit(game.gm.call(), force=force, design=DesignFactory(chassis="Unbuilt", variant="X"), crewed=True, **GM)
    for name in ("Elemental Battle Armor [Laser]", "Foot Platoon (Rifle)"):
        play.give(game, force, name)
    return play.engage(game, force, cost=0, opposing_faction="draconis_combine")


@pytest.fixture
def battle(game):
    return stage("a company of every sort", lambda: muster_company(game))


def test_each_unit_prints_on_one_page_of_either_size_with_the_damage_that_it_has(game, battle, sit):
    seat = sit(game.player, battle.path)
    seat.follow("Print the record sheets")
    for size in ("A4", "Letter"):
        pages = [page.extract_text() for page in PdfReader(io.BytesIO(seat.page.pdf(format=size))).pages]
        names = ("Atlas", *MADE, "Elemental", "Foot Platoon", "Unbuilt")
        assert len(pages) == len(names), [page[:80] for page in pages]
        assert all(name in page for name, page in zip(names, pages, strict=True))
    atlas = seat.page.locator(".record-sheet").first
    text = " ".join(atlas.text_content().split())
    for words in ("Company · Fire Lance", "Leader", "Captain Ilse <Varga>", "Edge 3", "Melee Master", "CT35|31"):
        assert words in text
    assert atlas.locator(".wounds .on").count() == play.unit(battle.force, "Atlas").crew.wounds > 0
    assert atlas.locator(".slots .hit").all_text_contents() == ["AC/20, hit"]
    assert atlas.locator(".weapons .out").count() == 1
    assert atlas.locator(".bins .on").count() == 2
    seat.look("paper-sheets")

    seat.page.goto(play.unit(battle.force, "Atlas").path)
    seat.sees("Record sheet")
    seat.look("record-sheet")
    assert seat.errors == []


def test_a_hidden_enemy_prints_only_by_itself_and_for_whoever_may_see_it(game, battle):
    def printed(person, part):
        return [name for name in titles(person.client.get(battle.url("paper_sheets"), {"part": part})) if "#" in name]

    generate_forces(game.gm.call(), battle=battle)
    enemy = NpcUnit.objects.count()
    assert enemy
    assert [len(printed(game.gm, part)) for part in ("opposing", "")] == [enemy, 0]
    assert printed(game.player, "opposing") == printed(game.rival, "opposing") == []
    name_commander(game.gm.call(), battle=battle, member=game.rival.member)
    assert [len(printed(person, "opposing")) for person in (game.rival, game.gm)] == [enemy, 0]
    reveal_muster(game.rival.call(), muster=Muster.objects.get())
    assert len(printed(game.spectator, "")) == enemy


def test_a_lance_or_a_design_prints_by_itself(game, battle):
    reply = game.spectator.client.get(battle.force.url("paper_force_sheets"), {"part": Lance.objects.get().pk})
    assert titles(reply) == ["Atlas AS7-D"]
    blank = game.spectator.client.get(
        reverse("paper_design", args=[game.campaign.pk, play.design(game, "Atlas AS7-D").pk])
    )
    assert titles(blank) == ["Atlas AS7-D"]
    assert '<p class="blank">Name</p>' in blank.text


def test_several_tables_print_as_one_document_without_a_hidden_enemy(game, battle, rf):
    other = play.engage(game, play.field_force(game, game.rival, "Others", ["Locust LCT-1V"]))
    generate_forces(game.gm.call(), battle=battle)
    request = rf.get("/")
    request.user, request.member, request.campaign = game.gm.user, game.gm.member, game.gm.member.campaign
    labels = {battle.pk: "Table 1", other.pk: "Table 2"}
    reply = print_bundle(request, [battle, other], title="Friday", back=game.campaign, labels=labels)
    assert [reply.text.count(f"{label} ·") for label in labels.values()] == [2 + 9, 2 + 1]
    assert not [name for name in titles(reply) if "#" in name]
    assert without_sheets([battle, other]) == {battle.pk: ["Unbuilt X"], other.pk: []}
