"""Each side's Battle Value, and the support that the weaker one is given."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.bv import adjusted_bv
from rules.ruleset import Ruleset
from rules.working import Worked


@dataclass(frozen=True)
class Fielded:
    bv: int
    gunnery: int = 4
    piloting: int = 5
    c3: bool = False
    name: str = "Unit"

    @property
    def adjusted(self) -> int:
        return adjusted_bv(self.name, self.bv, self.gunnery, self.piloting).whole


def side_bv(rules: Ruleset, units: Sequence[Fielded], title: str = "Battle Value") -> Worked:
    total = Worked(title, "BV")
    for unit in units:
        total = total.plus(f"{unit.name}: {unit.bv:,} at {unit.gunnery}/{unit.piloting}", unit.adjusted)
    if linked := sum(unit.adjusted for unit in units if unit.c3):
        share = rules["support.c3"]
        total = total.plus(f"C3 network: {linked:,} × {share}", linked * share.value, share.mark)
    return total.rounded()


def support_budget(rules: Ruleset, one: int, other: int) -> Worked:
    share, (weaker, stronger) = rules["support.share"], sorted((one, other))
    label = f"({stronger:,} − {weaker:,}) × {share}"
    return Worked("Support budget", "BV").plus(label, (stronger - weaker) * share.value, share.mark).rounded_down()
