from typing import Annotated, Any

from msgspec import Meta

from campaigns.core.export import Exported
from campaigns.core.export.shapes import Id, Name, between, one_of
from campaigns.nights.models import BROUGHT, FeedReset, Night, NightTable, Reminder, Reply
from campaigns.nights.schedule import LONGEST_HOURS, YEARS, zones

_Brought: Any = one_of(BROUGHT)

TABLES = [
    Exported(
        Night,
        {"title": Name, "hours": between(1, LONGEST_HOURS)},
        checks={"zone": lambda zone: zone in zones()},
        fits=lambda night: night.starts_at.year in YEARS,
        has_page=True,
    ),
    Exported(Reply),
    Exported(
        NightTable,
        {"forces": Annotated[list[Id], Meta(min_length=1)], "opponents": list[Id], "in_hand": list[_Brought]},
    ),
    Exported(Reminder, carried=False, via="night__campaign"),
    Exported(FeedReset, carried=False, via="member__campaign", account="member__user"),
]
