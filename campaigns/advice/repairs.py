"""“What can I afford”: the work that brings back the most BV, and leaves enough for what comes next."""

from dataclasses import dataclass, replace
from fractions import Fraction
from urllib.parse import urlencode

from campaigns.battles.suggestion import candidate
from campaigns.roster.repairs import Job, Work
from campaigns.roster.selectors import Roster
from rules.advice import Harm, Purse, best_repairs
from rules.chaos.rating import force_rating
from rules.ruleset import Ruleset
from rules.units import Damage, Formation
from rules.working import Mark, Worked, number


@dataclass(frozen=True)
class Rated:
    job: Job
    harm: Harm | None

    @property
    def bv(self) -> int:
        return self.harm.bv if self.harm else 0


@dataclass(frozen=True)
class Affordable:
    roster: Roster
    budget: Worked
    chosen: list[Rated]
    left_out: list[Rated]
    # In WP, or in a company's C-bills.
    left: int

    @property
    def bill(self) -> Worked:
        bill = Worked("The bill", self.roster.rules.economy.money)
        for each in self.chosen:
            bill = bill.plus(each.job.label, each.job.cost.value)
        return bill

    @property
    def regained(self) -> Worked:
        bv = Worked("Adjusted BV regained", "BV")
        for each in self.chosen:
            bv = bv.plus(f"{each.job.subject}: {each.harm and each.harm.label}", each.bv, Mark.OURS)
        return bv

    @property
    def path(self) -> str:
        return f"{self.roster.force.url('repairs')}?{urlencode([('jobs', each.job.key) for each in self.chosen])}"


def rated_jobs(roster: Roster) -> list[Rated]:
    harms = {
        f"{harm.work}-{unit.crew_id if harm.work == Work.HEAL else unit.pk}": harm
        for unit in roster.units
        for harm in candidate(roster.rules, unit).harms
    }
    return [Rated(job, harms.get(job.key)) for job in roster.jobs]


def _rate_after(roster: Roster, chosen: list[Rated]) -> Fraction:
    """A rebuilt wreck counts toward the force's size and technology again."""
    mended = {each.job.subject.pk for each in chosen if each.job.work == Work.REPAIR}
    specs = (replace(unit.spec, damage=Damage.NONE) if unit.pk in mended else unit.spec for unit in roster.units)
    return force_rating(roster.rules, specs, Formation(roster.force.formation)).rate.value


def _in_sp(rules: Ruleset, purse: Purse, keep: Worked, spendable: int) -> Worked:
    budget = Worked("To spend", "SP").plus("SP in hand", purse.sp)
    if from_cbills := purse.cbills_in_sp(rules):
        budget = budget.plus(f"{purse.cbills:,} C-bills, converted", from_cbills)
    budget = budget.plus(f"{purse.wp:,} WP × {number(purse.rates.current)}", purse.wp * purse.rates.current)
    if held := budget.value - spendable:
        reasons = " and ".join(f"{number(step.amount)} WP {step.label}" for step in keep.steps if step.amount)
        budget = budget.plus(f"Held back, to leave {reasons}" if reasons else "Rounded down", -held)
    return budget


def afford(roster: Roster, keep: Worked, *, quick: bool = False) -> Affordable:
    """`keep` is in WP, or in a company's C-bills. `quick` leaves out work that keeps a unit in the shop."""
    rules, force, rated = roster.rules, roster.force, rated_jobs(roster)
    offered = [each for each in rated if not (quick and each.job.downtime)]

    def within(budget: int) -> tuple[list[Rated], int]:
        places = best_repairs([(each.job.cost.whole, each.bv) for each in offered], budget)
        return [offered[place] for place in places], sum(offered[place].job.cost.whole for place in places)

    if not rules.economy.converts:
        budget = (
            Worked("To spend", "C-bills").plus("In hand", force.cbills).plus("Kept", -min(keep.whole, force.cbills))
        )
        chosen, bill = within(budget.whole)
        left = force.cbills - bill
    else:
        purse = Purse(force.wp, force.sp, force.cbills, roster.rates)
        spendable = purse.spendable(rules, keep.whole)
        while True:
            chosen, bill = within(spendable)
            rate = _rate_after(roster, chosen)
            left = purse.left_after(rules, bill, rate) or 0
            if left >= keep.whole or not spendable:
                break
            # At the new rate, the SP that were held back would be worth too few WP.
            spendable = min(purse.spendable(rules, keep.whole, rate), spendable - 1)
        budget = _in_sp(rules, purse, keep, spendable)
    keys = {each.job.key for each in chosen}
    return Affordable(roster, budget, chosen, [each for each in rated if each.job.key not in keys], left)
