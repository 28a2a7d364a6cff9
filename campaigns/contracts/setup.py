from campaigns.battles.engagement import ENGAGEMENTS
from campaigns.contracts.at_the_table import provisions
from campaigns.contracts.clauses import ENGAGEMENT
from campaigns.contracts.engagement import ContractEngagement
from campaigns.contracts.watcher import ContractWatcher
from campaigns.core.watchers import WATCHERS
from campaigns.tracker.provisions import PROVIDERS


def register() -> None:
    ENGAGEMENTS[ENGAGEMENT] = ContractEngagement()
    PROVIDERS[ENGAGEMENT] = provisions
    WATCHERS.append(ContractWatcher())
