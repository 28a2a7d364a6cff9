"""What a unit costs, fetches and takes to mend, in the campaign's own money."""

from fractions import Fraction

from campaigns.roster.models import Unit
from campaigns.roster.repairs import Work, jobs_for
from rules.chaos import prices
from rules.ruleset import Ruleset
from rules.working import Mark, Worked


def mending_bill(rules: Ruleset, unit: Unit) -> int:
    """For its damage and its casualties, but not its ammunition."""
    return sum(job.cost.whole for job in jobs_for(rules, [unit], []) if job.work != Work.REARM)


def sale_price(rules: Ruleset, unit: Unit) -> Worked:
    worth = Fraction(unit.worth)
    if not rules.fortune:
        return prices.sale_price(rules, unit.spec, worth=worth, casualties=unit.casualties).titled(str(unit))
    sale = Worked(str(unit), "C-bills").plus("Worth when acquired", worth)
    if bill := mending_bill(rules, unit):
        sale = sale.plus("Less its repair bill", -min(Fraction(bill), worth), Mark.OURS)
    return sale.rounded_down()


def to_cbills(rules: Ruleset, amount: Fraction | int) -> int:
    """From the campaign's own money."""
    return int(amount * (1 if rules.fortune else rules["money.cbills_per_sp"].value))
