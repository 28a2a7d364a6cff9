import pytest

from rules.sheets.printed import layout_of
from rules.sheets.refits import differences, marks_after, refit_class
from rules.sheets.state import Marks
from tests.builds import ATLAS, altered

AMMO = "IS Ammo AC/20*2"


@pytest.mark.parametrize(
    ("changes", "refit", "first"),
    [
        ({"RT": "ISLBXAC10*6;IS LB 10-X AC Ammo*2"}, "ab", "Replaces AC/20 with LB 10-X AC"),
        ({"RT": f"Large Laser*4;{AMMO}"}, "ab", "Replaces AC/20 with 2 × Large Laser"),
        ({"CT": "@core;Medium Laser*2"}, "ab", "Moves or turns 2 × Medium Laser"),
        ({"LA": "@hand;Heat Sink;PPC*3"}, "cd", "Replaces Medium Laser with PPC"),
        ({"LA": "@hand;Heat Sink;Medium Laser*2"}, "cd", "Adds Medium Laser"),
        ({"LA": "@hand;Heat Sink;Medium Laser;IS Ammo AC/20"}, "cd", "Adds AC/20 Ammo"),
        (
            {"RT": "Autocannon/20*10", "RA": f"@hand;Heat Sink;Medium Laser;{AMMO}"},
            "cd",
            "Moves ammunition to the right arm",
        ),
        ({"heat_sinks": 21}, "cd", "Heat sinks: 21 (was 20)"),
        ({"armor": ATLAS.armor | {"CT": 46, "CTR": 15}}, "cd", "Moves armor between locations"),
        ({"walk": 4}, "cd", "Engine, in walking or cruising MP: 4 (was 3)"),
        ({"engine": "xl", "heat_sinks": 21}, "ef", "Engine type: XL (was fusion)"),
        ({"LA": "@hand;Heat Sink;Medium Laser;ISCASE"}, "ef", "Adds CASE"),
        ({"structure_type": "endo_steel"}, "ef", "Structure: endo steel (was standard)"),
    ],
)
def test_the_class_is_the_highest_that_a_difference_calls_for(changes, refit, first):
    found = differences(ATLAS, altered(ATLAS, **changes))
    assert (refit_class(found), found[0].what) == (refit, first)


def test_nothing_is_said_of_a_build_that_is_not_known():
    assert differences(ATLAS, ATLAS) == []
    assert differences(ATLAS, None) is differences(ATLAS, altered(ATLAS, LA="@hand;Death Ray")) is None


def test_damage_stays_through_a_refit_and_new_parts_are_sound():
    marks = Marks(armor={"rt": 9}, slots={"rt:1": 1, "la:4": 1}, spent={"rt:11": 2, "lt:9": 1})
    after = marks_after(layout_of(ATLAS), layout_of(altered(ATLAS, RT="PPC*3")), marks)
    assert after == Marks(armor={"rt": 9}, slots={"la:4": 1}, spent={"lt:9": 1})
