from campaigns.contracts.at_the_table import provisions
from campaigns.contracts.clauses import ENGAGEMENT
from campaigns.tracker.provisions import PROVIDERS


def register() -> None:
    PROVIDERS[ENGAGEMENT] = provisions
