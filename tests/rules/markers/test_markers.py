import pytest

from rules.markers.crippling import Standing, judge
from rules.markers.hits import category_of, marker_damage
from rules.markers.statuses import status_of
from tests.rules.specimens import RULES

FIGHTS, WITHDRAWS, OUT = Standing


def test_the_damage_die_and_the_status_die():
    assert [category_of(face) for face in range(1, 7)] == ["body"] * 2 + ["combat"] * 2 + ["movement"] * 2
    statuses = ["comms_out", "move_hindered", "shutdown", "immobile", "torso_jammed", "unknown_status"]
    assert [status_of(face) for face in range(1, 7)] == statuses


def test_markers_on_the_damage_scale():
    marks = [{}, {"body": 2}, {"movement": 1}, {"combat": 3}, {"body": 3, "combat": 3}]
    assert [marker_damage(RULES, each) for each in marks] == ["none", "minor", "heavy", "crippled", "destroyed"]
    assert marker_damage(RULES.with_house_rules({"hit_limit.body": "4"}), {"body": 3}) == "minor"


def test_both_ways_of_counting_combat_hits():
    house = RULES.with_house_rules({"hit_marker.combat_penalty": "1"})
    assert judge(RULES, "mech", {"combat": 2}).reasons == ()
    assert judge(house, "mech", {"combat": 2}).reasons == ("−2 to fire",)
    assert judge(house, "mech", {"combat": 3}).reasons == ("Cannot fire",)


@pytest.mark.parametrize(
    ("kind", "counts", "ticks", "size", "damage", "standing"),
    [
        *(("mech", {}, [tick], 0, "crippled", WITHDRAWS) for tick in ("side_torso", "sensors", "limbs", "torsos")),
        ("mech", {"engine": 1}, [], 0, "heavy", FIGHTS),
        ("mech", {}, ["gyro"], 0, "heavy", FIGHTS),
        ("mech", {"engine": 1}, ["gyro"], 0, "crippled", WITHDRAWS),
        ("mech", {"engine": 2}, [], 0, "crippled", WITHDRAWS),
        ("mech", {"engine": 3}, [], 0, "crippled", OUT),
        ("mech", {"wounds": 3}, [], 0, "none", FIGHTS),
        ("mech", {"wounds": 4}, [], 0, "none", WITHDRAWS),
        ("mech", {"wounds": 6}, [], 0, "none", OUT),
        ("mech", {}, ["ammunition"], 0, "none", WITHDRAWS),
        ("mech", {}, ["immobile", "weapons"], 0, "crippled", OUT),
        ("mech", {}, ["head"], 0, "crippled", OUT),
        ("mech", {}, ["center_torso"], 0, "destroyed", OUT),
        ("vehicle", {}, ["armor"], 0, "crippled", WITHDRAWS),
        ("vehicle", {}, ["side_torso"], 0, "none", FIGHTS),
        *(("fighter", {}, [t], 0, "crippled", WITHDRAWS) for t in ("engine_critical", "fuel_tank", "structure")),
        ("dropship", {}, ["crew_hits"], 0, "none", WITHDRAWS),
        ("protomech", {"casualties": 2, "wounds": 4}, ["weapons"], 5, "crippled", FIGHTS),
        ("protomech", {"casualties": 3}, [], 5, "crippled", WITHDRAWS),
        ("infantry", {"casualties": 20}, [], 28, "heavy", FIGHTS),
        ("infantry", {"casualties": 21}, [], 28, "crippled", WITHDRAWS),
        ("battle_armor", {"casualties": 2}, [], 4, "crippled", WITHDRAWS),
        ("battle_armor", {"casualties": 4}, [], 4, "destroyed", OUT),
        ("emplacement", {"casualties": 19}, [], 20, "heavy", FIGHTS),
    ],
)
def test_crippling(kind, counts, ticks, size, damage, standing):
    verdict = judge(RULES, kind, counts, ticks, size=size)
    assert (verdict.damage, verdict.standing) == (damage, standing)
