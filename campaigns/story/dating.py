"""A GM sets the in-game date."""

from datetime import date

from django.utils import dateformat

from campaigns.core.action import action
from campaigns.core.errors import NothingAsked
from campaigns.core.operation import Can, Operation
from campaigns.core.watchers import Watcher
from campaigns.story.calendar import CONTRACT_DAYS, TRACK_DAYS
from campaigns.story.chapters import chronicle
from campaigns.story.models import Dating
from rules.names import count


@action("story.date", needs=Can.GM)
def set_date(op: Operation, *, day: date, track_days: int, contract_days: int, beginning: bool = False) -> None:
    """`day` is today's date, or with `beginning` that of the campaign's start."""
    now = chronicle(op.campaign).calendar
    if not beginning and (day, track_days, contract_days) == (now.today, now.track_days, now.contract_days):
        raise NothingAsked()
    for earlier in op.rows(Dating) if beginning else ():
        op.retire(earlier)
    after = 0 if beginning else op.campaign.last_entry
    op.save(Dating(after_entry=after, date=day, track_days=track_days, contract_days=contract_days))
    op.note("Every battle is dated anew from then." if beginning else "The battles so far keep their dates.")
    op.note(f"A track takes {count(track_days, 'day')}, and a contract {contract_days}.")
    if day.year != op.campaign.year:
        op.note(f"Designs and tables stay those of {op.campaign.year}, until a GM changes the year in Settings.")
    what = "the campaign's start" if beginning else "the date"
    op.record(f"{op.member} set {what} to {dateformat.format(day, 'F j, Y')}", page=op.campaign.url("story"))


class PastDates(Watcher):
    def year_changing(self, op: Operation) -> None:
        """The story starts from the campaign's year, and battles that are over must not move with it."""
        if not op.rows(Dating, after_entry=0) and chronicle(op.campaign).moments:
            start = date(op.campaign.year, 1, 1)
            op.save(Dating(after_entry=0, date=start, track_days=TRACK_DAYS, contract_days=CONTRACT_DAYS))
