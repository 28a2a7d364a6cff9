"""What a feature can add to Home, to the API's campaign, and to the courier's round."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from campaigns.core.models import Member

if TYPE_CHECKING:
    from campaigns.core.situation import Situation


@dataclass(frozen=True)
class HomePanel:
    """`template` finds what `read` gives as `shown`, and is left out if that is empty. A panel that `leads` stands
    above all else, and any other above the journal."""

    template: str
    read: Callable[["Situation", Member], Any]
    leads: bool = False


@dataclass(frozen=True)
class CalendarFeed:
    """Gives the path of a member's own."""

    path: Callable[[Member], str]


@dataclass(frozen=True)
class Errand:
    """Work that the clock calls for, in any campaign. Each worker's courier runs it at least twice a minute, with or
    without visitors, so it must be cheap when nothing is due, and safe to run twice at once."""

    run: Callable[[], None]
