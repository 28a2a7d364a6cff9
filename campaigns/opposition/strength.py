"""How strong the players are, in both measures. The other sides are a share of that."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from campaigns.battles.models import Battle, Deployment
from campaigns.miniatures.selectors import Fielded
from campaigns.roster.models import Crew, Unit
from rules.bv import crewed_bv
from rules.chaos.rating import force_points
from rules.chaos.tracks import fp_limit
from rules.ruleset import Ruleset
from rules.units import SHIPS
from rules.working import Mark, Worked, nearest


def fielded(deployments: Iterable[Deployment]) -> list[Fielded]:
    return [Fielded(each.unit.chassis, each.unit.owner_id, each.unit_name) for each in deployments]


def total_bv(rules: Ruleset, title: str, units: Iterable[tuple[Unit, Crew]]) -> Worked:
    """Ships count for nothing, as with FP. A design with no BV is reckoned from its FP."""
    total, rate = Worked(title, "BV"), rules["opposition.size.bv_for_each_fp"]
    for unit, crew in ((unit, crew) for unit, crew in units if unit.kind not in SHIPS):
        bv, label = unit.bv, f"{unit}: {unit.bv or 0:,} at {crew.skills}"
        if bv is None:
            bv = nearest(force_points(rules, [unit.spec]).value * rate.value)
            label = f"{unit}: its BV is unknown, so {rate} for each FP, at {crew.skills}"
        crewed = crewed_bv(unit.kind, unit.motive, bv, crew.gunnery, crew.piloting)
        total = total.plus(label, crewed, Mark.OURS if unit.bv is None else None)
    return total


@dataclass(frozen=True)
class Expected:
    fp: Fraction
    bv: Fraction


def expected(rules: Ruleset, battles: Sequence[Battle], share_percent: int) -> Expected:
    """Before anyone has deployed: each force brings all that the track allows, of its usual BV for each FP."""
    owned = Unit.objects.filter(force__in=[battle.force_id for battle in battles], status=Unit.Status.ACTIVE)
    every = list(owned.select_related("crew").defer("build", "marks"))
    fp = bv = Fraction(0)
    for battle in battles:
        units = [unit for unit in every if unit.force_id == battle.force_id]
        ready = [(unit, unit.crew) for unit in units if unit.crew and not unit.bar_to_fielding]
        if able := force_points(rules, (unit.spec for unit, _ in ready)).value:
            most = min(able, fp_limit(force_points(rules, (unit.spec for unit in units)).value, share_percent).value)
            fp, bv = fp + most, bv + nearest(total_bv(rules, "", ready).value * most / able)
    return Expected(fp, bv)
