from fractions import Fraction

import pytest

from rules.chaos import crews
from rules.refusal import Refusal
from rules.units import Kind
from tests.rules.specimens import RULES


@pytest.mark.parametrize(
    ("rolls", "skills"),
    [
        ([(2, -2), (5, 0)], ("Green", 5, 6)),
        ([(6, 0), (2, 4), (9, 0)], ("Regular", 4, 5)),
        ([(10, 0), (11, 0), (12, -2)], ("Veteran", 3, 4)),
        ([(12, 0), (8, 4), (12, 4)], ("Elite", 2, 3)),
    ],
)
def test_both_ends_of_each_row_of_the_crew_table(rolls, skills):
    found = [crews.crew_skill(RULES, *roll) for roll in rolls]
    assert {(crew.experience, crew.gunnery, crew.piloting) for crew in found} == {skills}


@pytest.mark.parametrize("roll", [1, 13])
def test_a_roll_that_two_dice_cannot_make_is_refused(roll):
    with pytest.raises(Refusal, match="from 2 to 12"):
        crews.crew_skill(RULES, roll)


def test_a_bonus_costs_fifty_a_point_up_to_four():
    assert [crews.bonus_cost(RULES, bonus).whole for bonus in (0, 1, 4)] == [0, 50, 200]
    for bonus in (-1, 5):
        with pytest.raises(Refusal, match="from 0 to 4"):
            crews.bonus_cost(RULES, bonus)


def test_hiring():
    kinds = (Kind.MECH, Kind.FIGHTER, Kind.VEHICLE, Kind.PROTOMECH, Kind.DROPSHIP, Kind.JUMPSHIP)
    costs = [crews.hiring_cost(RULES, kind, tons=Fraction(3550), pilots=5).whole for kind in kinds]
    assert costs == [50, 50, 40, 2500, 36, 4]
    with pytest.raises(Refusal, match="Hire the whole unit"):
        crews.hiring_cost(RULES, Kind.INFANTRY)


def test_pilots_are_healed_by_the_wound_and_other_crews_as_a_whole():
    assert [crews.healing_cost(RULES, kind, 3).whole for kind in crews.PILOTED] == [150] * 3
    assert [crews.healing_cost(RULES, kind, 1).whole for kind in (Kind.VEHICLE, Kind.DROPSHIP)] == [100] * 2


@pytest.mark.parametrize("kind", [Kind.MECH, Kind.VEHICLE])
def test_the_unhurt_pay_nothing(kind):
    assert crews.healing_cost(RULES, kind, 0).whole == 0


def test_wounds_add_up_and_six_kill():
    assert [crews.wounds_after(Kind.MECH, 3, taken) for taken in (0, 2, 3, 5)] == [3, 5, 6, 6]
    assert [crews.wounds_after(Kind.VEHICLE, 1, taken) for taken in (0, 5, 6)] == [1, 1, 6]


@pytest.mark.parametrize("kind", [Kind.MECH, Kind.VEHICLE])
def test_the_dead_stay_dead(kind):
    assert crews.wounds_after(kind, 6, 0) == 6
    assert crews.wounds_mended(RULES, kind, 6, fought=False, hurt=False) == 0
    with pytest.raises(Refusal, match="cannot be healed"):
        crews.healing_cost(RULES, kind, 6)


@pytest.mark.parametrize(
    ("kind", "wounds", "fought", "hurt", "mended"),
    [
        (Kind.MECH, 5, False, False, 2),
        (Kind.PROTOMECH, 1, False, False, 1),
        (Kind.FIGHTER, 3, True, False, 1),
        (Kind.MECH, 3, True, True, 0),
        (Kind.VEHICLE, 1, False, False, 0),
    ],
)
def test_what_mends_as_a_track_passes(kind, wounds, fought, hurt, mended):
    assert crews.wounds_mended(RULES, kind, wounds, fought=fought, hurt=hurt) == mended
