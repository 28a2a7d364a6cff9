"""Planning, moving and canceling game nights, and answering for one."""

from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from campaigns.core.action import action
from campaigns.core.campaign_actions import require_rule_set
from campaigns.core.errors import Conflict, NothingAsked
from campaigns.core.models import Notice
from campaigns.core.notify import mail
from campaigns.core.operation import Can, Operation
from campaigns.nights.models import Night, Reply
from campaigns.nights.schedule import LONGEST_HOURS, MOST_REPEATS, YEARS, Repeat, dates, instant, wall_clock, zones
from rules.names import count
from rules.refusal import Refusal

MOST_NIGHTS = 1000
FAR_OFF = timedelta(days=730)
DATES_SHOWN = 6
_ANSWERS = {"yes": "is coming to", "maybe": "may come to", "no": "is not coming to"}


def club_zone(nights: list[Night]) -> str:
    """The club's time zone is that of the night that was planned last."""
    return max(nights, key=lambda night: night.created_at).zone if nights else "UTC"


def _check(title: str, starts_at: datetime, zone: str, hours: int) -> None:
    if not title.strip():
        raise Refusal("Give the night a title.", field="title")
    if zone not in zones():
        raise Refusal("Choose a time zone by its name, such as America/Chicago.", field="zone")
    if not YEARS.start < starts_at.year < YEARS.stop - MOST_REPEATS:
        raise Refusal("Check the year. It is the real one, not the campaign's.", field="starts_at")
    if not 1 <= hours <= LONGEST_HOURS:
        raise Refusal(f"A night lasts from 1 to {LONGEST_HOURS} hours.", field="hours")


def _note_dates(op: Operation, nights: list[Night]) -> None:
    op.outcome.notes += [f"{night.when}." for night in nights[:DATES_SHOWN]]
    if len(nights) > DATES_SHOWN:
        op.note(f"And {len(nights) - DATES_SHOWN} more, until {nights[-1].when}.")
    if nights[0].starts_at < op.now:
        op.note("That time has passed, so nobody is asked to come to it.", grave=True)
    elif nights[0].starts_at > op.now + FAR_OFF:
        op.note("That is more than two years away. The date is the real one, not the campaign's.", grave=True)


@action("night.plan", needs=Can.GM)
def plan_night(
    op: Operation,
    *,
    title: str,
    starts_at: datetime,
    place: str = "",
    zone: str = "",
    kind: str = Night.Kind.OPEN,
    hours: int = 4,
    notes: str = "",
    repeat: str = Repeat.ONCE,
    times: int = 1,
) -> None:
    """A `starts_at` with no offset is by the clock of `zone`, which is the club's unless it is given."""
    planned = op.rows(Night)
    _check(title, starts_at, zone := zone or club_zone(planned), hours)
    if kind not in Night.Kind.values or repeat not in list(Repeat):
        raise Refusal("A night is a game night or a league night, once, weekly, fortnightly or monthly.")
    if kind == Night.Kind.LEAGUE:
        require_rule_set(op, "fortune")
    if repeat != Repeat.ONCE and not 2 <= times <= MOST_REPEATS:
        raise Refusal(f"Plan from 2 to {MOST_REPEATS} nights at a time.", field="times")
    starts = dates(starts_at.replace(microsecond=0), zone, repeat, times)
    if len(planned) + len(starts) > MOST_NIGHTS:
        raise Refusal(f"A campaign holds {MOST_NIGHTS:,} game nights.")
    common = {"title": title, "kind": kind, "hours": hours, "zone": zone, "place": place, "notes": notes}
    nights = [Night(starts_at=start, **common) for start in starts]
    for night in nights:
        op.save(night, series=nights[0].pk if len(nights) > 1 else None)
    _note_dates(op, nights)
    first, ids = nights[0], [str(night.pk) for night in nights]
    op.record(
        f"{op.member} planned {title} for {first.day}{_and_later(nights)}", page=first.path, id=ids[0], nights=ids
    )


def _with_later(op: Operation, night: Night, later: bool) -> list[Night]:
    series = op.rows(Night, series=night.series) if later and night.series else []
    following = (each for each in series if each.starts_at > night.starts_at and not each.canceled)
    return [night, *sorted(following, key=lambda each: each.starts_at)]


def _and_later(nights: list[Night]) -> str:
    return f", and {count(len(nights) - 1, 'later night')}" if nights[1:] else ""


def warn_those_coming(op: Operation, nights: list[Night], title: str, detail: str, path: str) -> None:
    ahead = {night.pk for night in nights if night.ends_at > op.now}
    replies = (reply for reply in op.rows(Reply) if reply.night_id in ahead) if ahead else ()
    coming: set[UUID] = {reply.member_id for reply in replies if reply.answer != Reply.Answer.NO}
    mail(op, Notice(title=title, detail=detail, button="The night", path=path), coming)


def where_and_when(night: Night) -> str:
    return f"{night.when}, at {night.place}" if night.place else night.when


def require_on(night: Night) -> None:
    if night.canceled:
        raise Conflict(f"{night} on {night.day} is canceled.")


@action("night.edit", needs=Can.GM)
def edit_night(
    op: Operation,
    *,
    night: Night,
    title: str,
    starts_at: datetime,
    zone: str,
    hours: int,
    place: str = "",
    notes: str = "",
    later: bool = False,
) -> None:
    """With `later`, what changes here changes in the rest of its series too. The answers stand."""
    require_on(night)
    _check(title, starts_at, zone, hours)
    given = {"title": title, "zone": zone, "hours": hours, "place": place, "notes": notes}
    changes: dict[str, Any] = {name: value for name, value in given.items() if value != getattr(night, name)}
    was = wall_clock(night.starts_at, night.zone)
    # The form shows no seconds.
    shift = wall_clock(starts_at, zone).replace(second=was.second, microsecond=0) - was.replace(microsecond=0)
    if not (changes or shift):
        raise NothingAsked()
    nights, moved, day = _with_later(op, night, later), bool(shift) or "zone" in changes, night.day
    for each in nights:
        wall = wall_clock(each.starts_at, each.zone) + shift
        _check(title, wall, zone, hours)
        op.save(each, **changes, **({"starts_at": instant(wall, changes.get("zone", each.zone))} if moved else {}))
    if moved:
        _note_dates(op, nights)
    if moved or "place" in changes:
        detail = f"It is now on {where_and_when(night)}. Your answer stands until you change it."
        warn_those_coming(op, nights, f"{night} on {day} has moved{_and_later(nights)}", detail, night.path)
    did = f"moved {night} to {night.when}" if moved else f"changed {night} on {day}"
    op.record(f"{op.member} {did}{_and_later(nights)}", page=night.path)


@action("night.cancel", needs=Can.GM)
def cancel_night(op: Operation, *, night: Night, later: bool = False, reason: str = "") -> None:
    require_on(night)
    for each in (nights := _with_later(op, night, later)):
        op.save(each, canceled=True)
    op.outcome.reason = reason
    op.record(f"{op.member} canceled {night} on {night.day}{_and_later(nights)}", page=night.path)
    warn_those_coming(op, nights, op.outcome.summary, reason, night.path)


@action("night.answer", needs=Can.MEMBER)
def answer_night(op: Operation, *, night: Night, answer: str) -> None:
    """A spectator may come to watch."""
    require_on(night)
    if night.ends_at <= op.now:
        raise Conflict(f"{night} on {night.day} is over.")
    if answer not in _ANSWERS:
        raise Refusal("Answer yes, no or maybe.", field="answer")
    (reply, *_) = op.rows(Reply, night=night, member=op.member) or [Reply(night=night, member=op.member)]
    if reply.answer == answer:
        raise Conflict(f"Your answer is {answer} already.")
    op.save(reply, answer=answer)
    op.record(f"{op.member} {_ANSWERS[answer]} {night} on {night.day}", page=night.path)
