import pytest

from rules.markers.crippling import Standing, judge
from rules.markers.hits import category_of, marker_damage
from rules.markers.statuses import status_of
from rules.special.artillery import artillery_target, homing, scatter
from rules.special.criticals import floating_critical
from rules.special.electronics import ecm_margin
from rules.special.hexes import DIRECTIONS, Hex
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


def test_a_spotters_attack_counts_only_with_a_spotter():
    assert artillery_target(RULES, 4, spotter_attacked=True, spotted_shots=2).whole == 9


def test_the_neighbors_of_an_odd_and_an_even_column():
    around = {at: [str(Hex.read(at).moved(way, 1)) for way in DIRECTIONS] for at in ("0507", "B0607")}
    assert around["0507"] == ["0506", "0606", "0607", "0508", "0407", "0406"]
    assert around["B0607"] == ["B0606", "B0707", "B0708", "B0608", "B0508", "B0507"]


def test_a_blast_of_two_covers_nineteen_hexes_of_one_sheet():
    sheet = [Hex(name, column, row) for name in ("", "B") for column in range(1, 16) for row in range(1, 18)]
    assert [sum(each.within(reach, Hex.read("0809")) for each in sheet) for reach in (0, 1, 2)] == [1, 7, 19]


def test_a_miss_scatters_by_its_margin():
    assert str(scatter(Hex.read("0507"), target=9, roll=6, face=3)) == "3 hexes southeast, to 0808"
    assert str(scatter(Hex.read("0101"), target=9, roll=8, face=1)) == "1 hex north"


def test_homing_reaches_eight_hexes():
    assert [homing(RULES, distance)[0] for distance in (0, 8, 9, None)] == [True, True, False, False]


def test_ecm_against_eccm():
    assert ecm_margin(RULES, angel_ecm=1, eccm=1, light_gear=1).value == 0.5
    assert ecm_margin(RULES, ecm=3, angel_eccm=1, heavy_gear=1).value == 0


def test_a_second_two_is_the_torso():
    assert [floating_critical(2, side) for side in ("front", "left", "right")] == [
        "center torso",
        "left torso",
        "right torso",
    ]
    assert [floating_critical(roll, "front") for roll in (3, 9, 12)] == ["right arm", "left leg", "head"]
