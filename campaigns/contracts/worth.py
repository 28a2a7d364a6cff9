"""What ranks the companies in the standings."""

from campaigns.roster.selectors import Roster
from rules.working import Worked


def net_worth(roster: Roster) -> Worked:
    economy, force, rate = roster.rules.economy, roster.force, roster.rates.current
    worth = Worked("Net worth", "C-bills").plus("C-bills", force.cbills)
    if economy.converts:
        worth = worth.plus("WP and SP, converted", economy.to_cbills(force.sp + force.wp * rate))
    worth = worth.plus("Units, at what they would sell for", economy.to_cbills(roster.value.whole))
    return worth.plus("Debt", -economy.warchest_in_cbills(force.debt, rate)) if force.debt else worth
