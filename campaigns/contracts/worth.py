"""What ranks the companies in the standings."""

from campaigns.roster.selectors import Means
from rules.working import Worked


def worth_with(means: Means, sale_value: int) -> Worked:
    economy, force, rate = means.rules.economy, means.force, means.rate
    worth = Worked("Net worth", "C-bills").plus("C-bills", force.cbills)
    if economy.converts:
        worth = worth.plus("WP and SP, converted", economy.to_cbills(force.sp + force.wp * rate))
    worth = worth.plus("Units, at what they would sell for", economy.to_cbills(sale_value))
    return worth.plus("Debt", -economy.warchest_in_cbills(force.debt, rate)) if force.debt else worth
