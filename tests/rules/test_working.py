import json
from fractions import Fraction

import pytest

from rules.working import Mark, Worked, nearest, number, signed, total, weakest


def test_a_multiplication_and_a_rounding_are_steps_of_the_sum():
    worked = Worked("Bill", "SP").plus("Base", 35).times("Quirk", Fraction(3, 4)).note("Why").rounded_up()
    assert [(step.label, step.amount) for step in worked.steps] == [
        ("Base", 35),
        ("Quirk: 35 × 0.75 = 26.25", -8.75),
        ("Why", None),
        ("Rounded up", 0.75),
    ]
    assert total("All", "SP", [worked, worked]).whole == 54


def test_a_sum_that_was_never_rounded_is_not_passed_off_as_whole():
    with pytest.raises(ValueError, match="never rounded"):
        _ = Worked("Bill").plus("Half", Fraction(1, 2)).whole


def test_a_working_survives_json_exactly():
    worked = Worked("Bill", "SP").plus("A third", Fraction(1, 3), Mark.OURS).note("Why")
    assert Worked.from_json(json.loads(json.dumps(worked.to_json()))) == worked


def test_halves_round_up():
    assert [nearest(Fraction(halves, 2)) for halves in (1, 3, 5, -1)] == [1, 2, 3, 0]


def test_numbers_for_display():
    shown = [number(value) for value in (0, 10_000, Fraction(2, 3), Fraction(-5, 2))]
    assert shown == ["0", "10,000", "0.667", "−2.5"]
    assert [signed(value) for value in (-1, 0, 1)] == ["−1", "0", "+1"]


def test_a_figure_is_only_as_sure_as_its_weakest_part():
    assert weakest(Mark.PRINTED, Mark.OURS, Mark.DERIVED) == Mark.OURS
