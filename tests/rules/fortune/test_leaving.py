from fractions import Fraction

import pytest

from rules.fortune.leaving import Casualty, breaks_contract
from rules.units import Damage
from tests.rules.specimens import RULES


@pytest.mark.parametrize(
    ("tons", "before", "after", "broken"),
    [
        (20, "none", "heavy", False),
        (19, "none", "destroyed", True),
        (20, "none", "minor", True),
        (20, "heavy", "heavy", True),
        (20, "heavy", "crippled", False),
    ],
)
def test_a_fifth_of_the_tons_put_out_in_this_battle_excuses_leaving(tons, before, after, broken):
    units = [Casualty("Hit", Fraction(tons), Damage(before), Damage(after)), Casualty("Rest", Fraction(100 - tons))]
    assert breaks_contract(RULES, units, success=False, left_early=True) == broken
    assert not breaks_contract(RULES, units, success=True, left_early=True)
    assert not breaks_contract(RULES, units, success=False, left_early=False)
