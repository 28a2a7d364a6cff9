from collections.abc import Iterator

from campaigns.core.models import Campaign


def faults(campaign: Campaign) -> Iterator[str]:
    yield from ()
