"""A generated force as a page shows it, with its size in both measures."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from campaigns.opposition.fight import Fight
from campaigns.opposition.history import ready_survivors
from campaigns.opposition.models import Muster, NpcUnit
from rules.chaos.lineups import tolerance
from rules.names import count
from rules.ruleset import Ruleset
from rules.working import Mark, Worked, nearest, number


def cost_of(muster: Muster, units: Iterable[NpcUnit]) -> Fraction:
    """Against its budget, and in the same measure."""
    paid = (unit for unit in units if not unit.extra)
    return sum((Fraction((unit.crewed_bv or 0) if muster.by_bv else unit.fp) for unit in paid), Fraction(0))


def shortfall(rules: Ruleset, muster: Muster, units: Iterable[NpcUnit]) -> str:
    """Says so if the miniatures or the cap kept it from its budget, and nobody has made that up since."""
    cost = cost_of(muster, units)
    if not muster.short or muster.budget - cost <= tolerance(rules, muster.budget):
        return ""
    sums = f"{number(cost)} of {muster.budget:,} {muster.get_measure_display()}"
    if muster.short == Muster.Short.CAP:
        return f"{count(muster.most_units or 0, 'unit')} cannot fill the budget: {sums}. Raise the cap, or the quality."
    return (
        f"The miniatures cannot fill the budget: {sums}. Add a collection or widen the mix, or add units and use "
        "stand-ins."
    )


@dataclass
class Shown:
    """A muster that the viewer may see. `due` is what the deployment calls for now, and `owners` are names."""

    muster: Muster
    units: list[NpcUnit]
    due: Worked
    fight: Fight
    owners: list[str] = field(default_factory=list)
    changeable: bool = False

    @property
    def stale(self) -> bool:
        return self.due.whole != self.muster.budget

    @cached_property
    def outdated(self) -> bool:
        """Whether a report that its survivors came from has been corrected since."""
        returned = {unit.first_id: unit for unit in self.units if unit.first_id}
        if not returned or not self.muster.enemy:
            return False
        now = ready_survivors(self.fight.campaign, self.muster.enemy)
        states = {pk: {name: getattr(unit, name) for name in now[pk]} for pk, unit in returned.items() if pk in now}
        return any(pk not in now or states[pk] != now[pk] for pk in returned)

    @cached_property
    def spent(self) -> Worked:
        spent = Worked("Force Points" if self.muster.by_bv else "Spent", "FP")
        for unit in self.units:
            if unit.extra:
                spent = spent.note(f"{unit}: on top of the FP", Mark.PRINTED)
            else:
                spent = spent.plus(f"{unit}, {unit.sort}", Fraction(unit.fp))
        return spent

    @cached_property
    def unspent(self) -> Fraction:
        """By BV, nothing while it is within the tolerance."""
        left = self.due.value - cost_of(self.muster, self.units)
        near = self.muster.by_bv and abs(left) <= tolerance(self.fight.rules, self.due.value)
        return Fraction(0) if near else left

    @property
    def overspent(self) -> Fraction:
        return -self.unspent

    @property
    def shortfall(self) -> str:
        return shortfall(self.fight.rules, self.muster, self.units)

    @cached_property
    def bv(self) -> Worked:
        bv = Worked("Adjusted BV", "BV")
        for unit in self.units:
            if (crewed := unit.crewed_bv) is None:
                bv = bv.note(f"{unit}: unknown")
            elif unit.extra:
                bv = bv.note(f"{unit}: {crewed:,} at {unit.skills}, on top")
            else:
                bv = bv.plus(f"{unit}: {unit.bv:,} at {unit.skills}", crewed)
        return bv

    @cached_property
    def percents(self) -> dict[str, int]:
        """Of what the players have deployed, by each measure. Their crews change once the battle is over."""
        if self.fight.bar_to_changes or self.fight.awaits_deployment:
            return {}
        sizes = {"FP": (self.spent, self.fight.deployed_fp), "BV": (self.bv, self.fight.deployed_bv.value)}
        return {name: nearest(100 * own.value / theirs) for name, (own, theirs) in sizes.items() if theirs}

    @property
    def asked(self) -> int:
        return self.fight.percent(self.muster.side)

    @property
    def figures(self) -> list[Worked]:
        players = [self.fight.deployed_bv] if self.percents else []
        return [self.due.titled("Called for"), self.spent, self.bv, *players]
