from campaigns.strategic.engagement import provisions
from campaigns.strategic.table import ENGAGEMENT
from campaigns.tracker.provisions import PROVIDERS


def register() -> None:
    PROVIDERS[ENGAGEMENT] = provisions
