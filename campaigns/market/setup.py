from campaigns.battles.engagement import DEPARTURE_WATCHERS
from campaigns.core import approvals
from campaigns.market.sales import SELL
from campaigns.market.searches import ROLL, lapse_market


def register() -> None:
    DEPARTURE_WATCHERS.append(lapse_market)
    approvals.register(ROLL, SELL)
