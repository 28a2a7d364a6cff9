"""Files in the layouts that other programs write, with what `warchest read` must print for each."""

import json
import re
from io import StringIO

import pytest
from django.core.management import call_command

from campaigns.battles.drafts import draft_of
from campaigns.roster.corrections import correct_crew
from tests import play
from tests.imports.pages import address, fill, start, take, text_of
from tests.real_files import DATA

FIELD = DATA.parent / "field"
CASES = json.loads((FIELD / "cases.json").read_text()) if FIELD.is_dir() else []

pytestmark = [
    pytest.mark.skipif(not FIELD.is_dir(), reason="Set WARCHEST_SHARED to the folder that holds field."),
    pytest.mark.django_db,
]


def read(name):
    printed = StringIO()
    call_command("read", FIELD / name, stdout=printed, stderr=StringIO())
    return json.loads(printed.getvalue())


def only(found, expected):
    """`found`, without the keys that `expected` does not have."""
    if isinstance(expected, dict):
        return {key: only(found.get(key), value) for key, value in expected.items()}
    if isinstance(expected, list) and len(found) == len(expected):
        return list(map(only, found, expected))
    return found


@pytest.mark.parametrize("case", CASES, ids=[case["file"] for case in CASES])
def test_a_file_reads_as_its_program_meant(case):
    assert only(read(case["file"]), case["expect"]) == case["expect"]


def test_a_mekhq_campaign_gives_its_company_and_nobody_from_the_market():
    found = read("08-campaign.cpnx.gz")
    assert (found["name"], found["date"], found["cbills"]) == ("Lantern Company", "3026-05-17", 2_901_600)
    assert (found["units"][0]["callsign"], "pilot" in found["units"][3], "spare_crews" in found) == (
        "Wick",
        False,
        False,
    )


def test_a_mekhq_campaign_carries_its_force_over(game):
    force = start(game, carried_over=True)
    take(game.player, force, (FIELD / "08-campaign.cpnx.gz").read_bytes())
    assert list(
        force.units.values_list("damage", "crew__gunnery", "crew__piloting", "crew__wounds", "crew__kills")
    ) == [
        *(("none", 3, 4, 0, 2), ("heavy", 4, 5, 2, 0)),
        *(("minor", 4, 6, 0, 0), ("none", None, None, None, None)),
    ]
    assert (play.fresh(force).cbills, force.crews.get(commander=True).callsign) == (2_901_600, "Wick")


def test_troops_keep_their_anti_mech_skills_or_are_told_why_not(game):
    content = (FIELD / "06-anti-mech.mul").read_bytes()
    carried, new = start(game, carried_over=True), start(game, "Fresh")
    take(game.player, carried, content)
    assert [(crew.skills, crew.specializations) for crew in carried.crews.all()] == [
        ("3/4", ["anti_mech"]),
        ("4/3", []),
    ]
    assert text_of(game.player.client.get(address(game.player, "force_import", new, content))).count("is left out") == 2


def entered(battle, cell):
    return {name[:36]: value for name, value in draft_of(battle).items() if name[37:].startswith(cell)}


def test_full_bins_of_special_munitions_cost_nothing_and_a_fired_one_does(game):
    force = play.field_force(game, game.player, units=["Griffin GRF-1N", "Wolverine WVR-6R"])
    battle, content = play.engage(game, force), (FIELD / "10-special-munitions.mul").read_text()
    assert fill(game.player, battle, content, holder="us").status_code == 302
    assert entered(battle, "ammo") == {}
    fill(game.player, battle, content.replace('shots="6"', 'shots="3"'), holder="us")
    assert entered(battle, "ammo") == {str(play.unit(force, "Griffin").pk): "0.5"}


def test_edge_is_charged_only_where_the_record_says_how_much_is_left(game):
    force = play.field_force(game, game.player, units=["Awesome AWS-8Q", "Locust LCT-1V"])
    content = (FIELD / "10-edge-triggers-only.mul").read_text()
    for unit, id_ in zip(force.units.all(), re.findall(r'<entity.*?externalId="(.*?)"', content), strict=True):
        correct_crew(game.gm.call(), crew=unit.crew, edge=2, gunnery=4, piloting=5, xp=0, kills=0, reason="A test")
        content = content.replace(id_, str(unit.pk))
    battle = play.engage(game, force)
    fill(game.player, battle, content, holder="us")
    assert entered(battle, "edge") == {str(play.unit(force, "Locust").pk): "1"}
    assert text_of(game.player.client.get(battle.url("report"))).count("Enter the Edge spent") == 1
