"""Keeps each member's notices in step with what waits for them, and puts what is new in the outbox."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from campaigns.core import discord
from campaigns.core.letters import queue_mail, queue_posts, working_webhook
from campaigns.core.locking import Deleted, lock, mark_noticed
from campaigns.core.models import Campaign, Entry, Member, Notice, Webhook
from campaigns.core.models.notices import Topic
from campaigns.core.news import headline, post_news
from campaigns.core.operation import Operation
from rules.names import listed

# People at one table answer each other in seconds, and want no mail about it.
MAIL_DELAY = timedelta(minutes=3)
# In place of the last entry that was noticed: the clock has changed what waits, and not anyone's action.
BY_THE_CLOCK = -1


@dataclass(frozen=True)
class Wait:
    """`title` and `button` may be posted where the whole group reads them. `detail` is for the member alone."""

    title: str
    detail: str
    button: str
    path: str
    deadline: datetime | None = None


def _key(member: UUID, wait: Wait | Notice) -> tuple[object, ...]:
    """A wait with another key is a new notice. So a deadline that is set or moved is announced."""
    return member, wait.title, wait.button, wait.path, wait.deadline


def _post_chores(hook: Webhook, fresh: list[Notice]) -> None:
    lines = []
    whom = defaultdict(list)
    for notice in fresh:
        whom[notice.title, notice.button, notice.path, notice.deadline].append(notice.member.name)
    for (title, button, path, deadline), names in whom.items():
        due = f" Deadline: {discord.timestamp(deadline)}." if deadline else ""
        what = discord.plain(f"For {listed(names)}. {title}.")
        lines.append(f"{what}{due} {discord.plain(button)}: <{hook.origin}{path}>")
    queue_posts(hook, lines)


def _actors(campaign: Campaign, *, since: int) -> set[int]:
    if since == BY_THE_CLOCK:
        return set()
    entries = Entry.objects.filter(campaign=campaign, number__gt=since, number__lte=campaign.last_entry)
    return set(entries.order_by().values_list("user", flat=True))


def notify(campaign: Campaign, waits: Mapping[Member, Iterable[Wait]]) -> None:
    """`waits` is everything that waits for anyone, as of `campaign.last_entry`."""
    with transaction.atomic():
        locked = lock(campaign)
        if (noticed := locked.noticed_entry) >= campaign.last_entry:
            return
        stored = Notice.objects.filter(member__campaign=campaign)
        old = {_key(notice.member_id, notice): notice for notice in stored}
        wanted = {_key(member.pk, wait): (member, wait) for member, each in waits.items() for wait in each}
        actors = _actors(campaign, since=noticed) if wanted.keys() - old.keys() else set()
        new, fresh = [], []
        for key, (member, wait) in wanted.items():
            if kept := old.get(key):
                if kept.detail != wait.detail:
                    Notice.objects.filter(pk=kept.pk).update(detail=wait.detail)
                continue
            new.append(notice := Notice(member=member, **asdict(wait)))
            # Whoever brought it about is looking at it.
            if actors != {member.user_id}:
                notice.mail_at = timezone.now() + MAIL_DELAY if settings.SENDS_MAIL else None
                fresh.append(notice)
        standing = {notice.pk for key, notice in old.items() if key in wanted}
        if gone := [notice.pk for notice in stored if notice.pk not in standing]:
            Notice.objects.filter(pk__in=gone).delete()
        Notice.objects.bulk_create(new)
        if hook := working_webhook(campaign):
            post_news(hook, campaign, noticed=campaign.last_entry if noticed == BY_THE_CLOCK else noticed)
            if hook.hears(Topic.CHORES):
                _post_chores(hook, fresh)
        mark_noticed(locked, campaign.last_entry)


def notice_anew(locked: Campaign) -> None:
    """Has the courier look at everyone's to-dos again, though no entry is new."""
    mark_noticed(locked, BY_THE_CLOCK)


def mail(op: Operation, notice: Notice, to: Iterable[UUID]) -> None:
    """To these members, other than the actor. The notice need not be saved."""
    if not op.previewing:
        others = Member.objects.filter(pk__in=list(to), present=True).exclude(user=op.call.actor.pk)
        for member in others.select_related("campaign", "user"):
            queue_mail(member, [notice])


def send_news(op: Operation, text: str, *, page: str, to: Iterable[Member] = ()) -> None:
    """Posts a sentence that holds no secret to the campaign's channel, and mails it to these members."""
    if op.previewing:
        return
    if (hook := working_webhook(op.campaign)) and hook.hears(Topic.REVEALS):
        queue_posts(hook, [headline(hook, text, page)], entry=op.campaign.last_entry + 1)
    mail(op, Notice(title=text, button="View", path=page), (member.pk for member in to))


def write_mail() -> None:
    """One mail to each member, for all that has waited long enough."""
    due = Notice.objects.filter(mail_at__lte=timezone.now())
    for member in Member.objects.filter(pk__in=due.values("member")).select_related("campaign", "user"):
        with suppress(Deleted), transaction.atomic():
            lock(member.campaign)
            notices = list(member.notices.exclude(mail_at=None))
            member.notices.update(mail_at=None)
            queue_mail(member, notices)
