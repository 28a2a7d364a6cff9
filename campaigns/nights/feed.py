"""Each member's private calendar, in iCalendar."""

from datetime import UTC, timedelta
from uuid import UUID

from django.db.models import Count, Max
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from icalendar import Alarm, Calendar, Event

from campaigns.core.call import digest
from campaigns.core.models import Member, Touch
from campaigns.nights.models import FeedReset, Night, Reply
from campaigns.nights.reminders import SOON

REFRESH = timedelta(hours=1)


def _secret(member: Member) -> str:
    """Worked out and not stored, so that reading the address writes nothing, and no export could hold it."""
    resets = FeedReset.objects.filter(member=member).count()
    return salted_hmac("warchest.calendar", f"{member.pk} {resets}", algorithm="sha256").hexdigest()[:40]


def feed_path(member: Member) -> str:
    return reverse("calendar_feed", args=[member.pk.hex + _secret(member)])


def reset_feed(member: Member, key: str) -> None:
    FeedReset.objects.get_or_create(member=member, key=digest(key))


def member_with(token: str) -> Member | None:
    """Nobody, once they have left or have revoked it."""
    try:
        members = Member.objects.filter(pk=UUID(token[:32]), present=True, user__is_active=True)
    except ValueError:
        return None
    member = members.select_related("campaign").first()
    return member if member and constant_time_compare(token, member.pk.hex + _secret(member)) else None


def _text(text: str) -> str:
    """iCalendar has no way to write a control character."""
    return "\n".join("".join(each for each in line if each >= " " and each != "\x7f") for line in text.splitlines())


def _event(night: Night, answer: str, site: str) -> Event:
    event, address = Event(), site + night.path
    event.add("uid", f"{night.pk}@warchest")
    event.add("dtstart", night.starts_at.astimezone(UTC))
    event.add("dtend", night.ends_at.astimezone(UTC))
    event.add("summary", _text(night.title))
    if night.place:
        event.add("location", _text(night.place))
    own = f"You said {answer}." if answer else "You have not answered."
    event.add("description", _text(f"{night.notes}\n\n{own} {address}".strip()))
    event.add("url", address)
    event.add("status", "CANCELLED" if night.canceled else "CONFIRMED")
    away = night.canceled or answer == Reply.Answer.NO
    event.add("transp", "TRANSPARENT" if away else "OPAQUE")
    if not away:
        alarm = Alarm()
        alarm.add("action", "DISPLAY")
        alarm.add("description", _text(night.title))
        alarm.add("trigger", -SOON)
        event.add_component(alarm)
    return event


def calendar_of(member: Member, site: str) -> bytes:
    """An event for each night, in UTC, which no calendar can read differently. `site` is the site's address."""
    calendar, nights = Calendar(), Night.objects.filter(campaign=member.campaign)
    calendar.add("prodid", "-//Warchest//Game nights//EN")
    calendar.add("version", "2.0")
    for name in ("name", "x-wr-calname"):
        calendar.add(name, _text(member.campaign.name))
    calendar.add("refresh-interval", REFRESH, parameters={"VALUE": "DURATION"})
    answers = dict(Reply.objects.filter(member=member).values_list("night", "answer"))
    touches = Touch.objects.filter(subject__in=nights.values("pk"), changed=True).values_list("subject")
    history = {pk: (edits, last) for pk, edits, last in touches.annotate(Count("pk"), Max("entry__created_at"))}
    for night in nights:
        event = _event(night, answers.get(night.pk, ""), site)
        edits, last = history.get(night.pk, (1, night.created_at))
        # A calendar takes a change only if these have advanced, which they do for an undo too.
        event.add("sequence", edits - 1)
        event.add("dtstamp", last)
        calendar.add_component(event)
    return bytes(calendar.to_ical())
