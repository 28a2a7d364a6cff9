from collections import defaultdict
from collections.abc import Iterator
from uuid import UUID

from campaigns.core.models import Campaign
from campaigns.tracker.models import Tap


def faults(campaign: Campaign) -> Iterator[str]:
    """No log has a gap, and a tap is taken back once at most, and only after it was made."""
    lengths: dict[UUID, int] = defaultdict(int)
    standing: set[tuple[UUID, str]] = set()
    taps = Tap.objects.filter(campaign=campaign).values_list("fight", "number", "key", "takes_back")
    for fight, number, key, takes_back in taps:
        if number != lengths[fight] + 1:
            yield f"The log of table {fight} has lost the taps before number {number}."
        lengths[fight] = number
        if not takes_back:
            standing.add((fight, key))
        elif (fight, takes_back) in standing:
            standing.remove((fight, takes_back))
        else:
            yield f"Tap {number} of table {fight} takes back a tap that does not stand."
