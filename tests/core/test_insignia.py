import re

import pytest
from django.conf import settings

from campaigns.core.force_actions import edit_force, found_force
from campaigns.core.insignia import COLORS, EMBLEMS
from campaigns.core.models import Force
from rules.refusal import Refusal
from tests import play
from tests.site.reading import html_of

STATIC = settings.ASSETS_DIR / "static"


def found(cast, name, **insignia):
    entry = found_force(cast.player.call(), name=name, faction="mercenary", formation="lance", **insignia)
    return Force.objects.get(pk=entry.answer["id"])


def test_every_color_and_emblem_is_drawn():
    assert tuple(re.findall(r'<symbol id="(\w+)"', (STATIC / "emblems.svg").read_text())) == EMBLEMS
    assert tuple(re.findall(r"^\.hue-(\w+)", (STATIC / "css/insignia.css").read_text(), re.MULTILINE)) == COLORS


def test_a_new_force_gets_a_color_and_an_emblem_that_no_other_has(cast):
    forces = [found(cast, "A", color="sky", emblem="chevrons"), found(cast, "B"), found(cast, "C")]
    worn = [(force.color, force.emblem) for force in forces]
    assert worn == [("sky", "chevrons"), ("amber", "star"), ("crimson", "skull")]
    form = html_of(cast.rival.client.get(f"{cast.campaign.path}forces/new/"))
    assert 'value="green" checked' in form
    assert 'value="sword" checked' in form


def test_a_player_changes_them_and_the_home_page_follows(cast):
    force = found(cast, "A")
    sent = {"name": "A", "formation": "lance", "color": "teal", "emblem": "wolf"}
    assert cast.player.client.post(force.url("force_edit"), sent).status_code == 302
    assert re.search(r'"emblem hue-teal".*?#wolf"', html_of(cast.rival.client.get(cast.campaign.path)))
    edit_force(cast.player.call(), force=force, name="B", formation="lance", notes="")
    assert (play.fresh(force).color, play.fresh(force).emblem) == ("teal", "wolf")


@pytest.mark.parametrize("field", ["color", "emblem"])
def test_one_that_is_not_offered_is_refused(cast, field):
    with pytest.raises(Refusal, match=f"Choose the {field} from"):
        found(cast, "A", **{field: '"><script>'})
