import pytest

from rules.refusal import Refusal
from rules.special.artillery import artillery_target, homing, scatter
from rules.special.criticals import floating_critical
from rules.special.electronics import ecm_margin
from rules.special.hexes import DIRECTIONS, Hex
from tests.rules.specimens import RULES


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


@pytest.mark.parametrize("typed", ["0000", "9999", "0100", "B0005", "8101"])
def test_a_hex_that_no_map_has_is_refused_unless_it_is_stored_already(typed):
    with pytest.raises(Refusal, match=f"No map has a hex {typed}"):
        Hex.read(typed)
    assert str(Hex.stored(typed)) == typed
