"""The dates of a repeating night. They keep the club's wall clock, whatever daylight saving time does."""

from calendar import monthrange
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

LONGEST_HOURS = 72
MOST_REPEATS = 52
YEARS = range(1970, 9000)


class Repeat(StrEnum):
    ONCE = "once"
    WEEKLY = "weekly"
    FORTNIGHTLY = "fortnightly"
    MONTHLY = "monthly"


@cache
def zones() -> frozenset[str]:
    """Without the two names that stand for no place, and that not every server has."""
    return frozenset(available_timezones() - {"localtime", "Factory"})


def instant(moment: datetime, zone: str) -> datetime:
    """A time with no offset is the club's. As in a calendar, one that a clock change skips falls an hour later, and
    one that it repeats is the first of the two."""
    return (moment if moment.tzinfo else moment.replace(tzinfo=ZoneInfo(zone))).astimezone(UTC)


def wall_clock(moment: datetime, zone: str) -> datetime:
    return moment.astimezone(ZoneInfo(zone)).replace(tzinfo=None) if moment.tzinfo else moment


def _months_on(first: datetime, months: int) -> datetime:
    """The same weekday of the month, such as its second Friday. A fifth one stands for the last."""
    year, month = divmod(first.year * 12 + first.month - 1 + months, 12)
    opens_on, length = monthrange(year, month + 1)
    days = range(1 + (first.weekday() - opens_on) % 7, length + 1, 7)
    return first.replace(year=year, month=month + 1, day=days[min((first.day - 1) // 7, len(days) - 1)])


def dates(first: datetime, zone: str, repeat: str, times: int) -> list[datetime]:
    """In UTC."""
    wall, later = wall_clock(first, zone), range(1, 1 if repeat == Repeat.ONCE else times)
    if repeat == Repeat.MONTHLY:
        others = [_months_on(wall, place) for place in later]
    else:
        others = [wall + timedelta(weeks=place * (2 if repeat == Repeat.FORTNIGHTLY else 1)) for place in later]
    return [instant(each, zone) for each in (first, *others)]
