from collections.abc import Iterator

from campaigns.core import events
from campaigns.core.models import Campaign
from campaigns.tracker.models import Tap


def faults(campaign: Campaign) -> Iterator[str]:
    return events.faults(campaign, Tap)
