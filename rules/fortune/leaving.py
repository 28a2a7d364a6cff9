"""Who may leave the field, and when leaving it breaks the contract."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules.ruleset import Ruleset
from rules.units import Damage, worst
from rules.working import Worked, number

REMINDER = "It may leave the field, and must once its company has signaled a General Retreat."


def under_forced_withdrawal(damage: str) -> bool:
    """Where nobody tracks armor, heavy damage or worse stands for it."""
    return worst(Damage(damage), Damage.HEAVY) == damage


@dataclass(frozen=True)
class Casualty:
    """One of a side's own units, with its damage before and after the battle. It is `stripped` if the battle left two
    of its head, legs and front torsos with no armor."""

    name: str
    tons: Fraction
    before: Damage = Damage.NONE
    after: Damage = Damage.NONE
    stripped: bool = False

    @property
    def put_out(self) -> bool:
        """Damage that it brought to the battle excuses nothing."""
        return self.stripped or (self.after != self.before and under_forced_withdrawal(self.after))


def tons_short(rules: Ruleset, units: Sequence[Casualty]) -> Worked:
    """Above 0, the side's losses are too light to excuse giving up the field."""
    share, fielded = rules["broken_contract.losses_share"], sum((unit.tons for unit in units), Fraction(0))
    label = f"{number(share.value * 100)}% of {number(fielded)} own tons"
    short = Worked("Losses short of an excuse to leave", "tons").plus(label, fielded * share.value, share.mark)
    for unit in (unit for unit in units if unit.put_out):
        fate = "destroyed" if unit.after == Damage.DESTROYED else "under Forced Withdrawal"
        short = short.plus(f"{unit.name}, {fate}", -unit.tons)
    return short


def breaks_contract(rules: Ruleset, units: Sequence[Casualty], *, success: bool, left_early: bool) -> bool:
    """`left_early` is giving up the field before the time limit, or in a mission that has none."""
    return left_early and not success and tons_short(rules, units).value > 0
