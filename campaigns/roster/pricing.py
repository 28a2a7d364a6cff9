"""What a unit costs, fetches and takes to mend, in the campaign's own money."""

from fractions import Fraction

from campaigns.roster.models import Unit
from campaigns.roster.repairs import Work, jobs_for
from rules.ruleset import Ruleset
from rules.working import Worked


def mending_bill(rules: Ruleset, unit: Unit) -> int:
    """For its damage and its casualties, but not its ammunition."""
    return sum(job.cost.whole for job in jobs_for(rules, [unit], []) if job.work != Work.REARM)


def sale_price(rules: Ruleset, unit: Unit) -> Worked:
    sale = rules.economy.sale_price(
        unit.spec, worth=Fraction(unit.worth), casualties=unit.casualties, repair_bill=mending_bill(rules, unit)
    )
    return sale.titled(str(unit))
