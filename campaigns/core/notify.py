"""Keeps each member's notices in step with what waits for them, and puts what is new in the outbox."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.core import signing
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from campaigns.core import discord
from campaigns.core.locking import Deleted, lock, mark_noticed
from campaigns.core.models import Campaign, Entry, Letter, Member, NoMail, Notice, Webhook
from campaigns.core.operation import Operation
from rules.names import count, listed

# People at one table answer each other in seconds, and want no mail about it.
MAIL_DELAY = timedelta(minutes=3)
UNSUBSCRIBE = signing.Signer(salt="warchest.no-mail")


@dataclass(frozen=True)
class Wait:
    """`title` and `button` may be posted where the whole group reads them. `detail` is for the member alone."""

    title: str
    detail: str
    button: str
    path: str
    deadline: datetime | None = None


def _post(hook: Webhook, campaign: Campaign, fresh: list[Notice]) -> None:
    lines = []
    if (news := campaign.news) and news["counter"] > hook.told_counter:
        lines.append(f"**{discord.plain(news['text'])}** <{hook.origin}{news['page']}>")
        Webhook.objects.filter(pk=hook.pk).update(told_counter=news["counter"])
    whom = defaultdict(list)
    for notice in fresh:
        whom[notice.title, notice.button, notice.path].append(notice.member.name)
    for (title, button, path), names in whom.items():
        lines.append(f"{discord.plain(f'For {listed(names)}. {title}. {button}:')} <{hook.origin}{path}>")
    Letter.objects.bulk_create(Letter(campaign=campaign, text=text) for text in discord.posts(lines))


def notify(campaign: Campaign, waits: Mapping[Member, Iterable[Wait]]) -> None:
    """`waits` is everything that waits for anyone, as of `campaign.last_entry`."""
    with transaction.atomic():
        locked = lock(campaign)
        if (noticed := locked.noticed_entry) >= campaign.last_entry:
            return
        since = Entry.objects.filter(campaign=campaign, number__gt=noticed, number__lte=campaign.last_entry)
        actors = set(since.order_by().values_list("user", flat=True))
        old = {
            (notice.member_id, notice.title, notice.button, notice.path): notice
            for notice in Notice.objects.filter(member__campaign=campaign)
        }
        new, fresh = [], []
        for member, each in waits.items():
            for wait in dict.fromkeys(each):
                if kept := old.pop((member.pk, wait.title, wait.button, wait.path), None):
                    if kept.detail != wait.detail:
                        Notice.objects.filter(pk=kept.pk).update(detail=wait.detail)
                    continue
                new.append(
                    notice := Notice(
                        member=member, title=wait.title, detail=wait.detail, button=wait.button, path=wait.path
                    )
                )
                # Whoever brought it about is looking at it.
                if actors != {member.user_id}:
                    notice.mail_at = timezone.now() + MAIL_DELAY if settings.SENDS_MAIL else None
                    fresh.append(notice)
        Notice.objects.filter(pk__in=[notice.pk for notice in old.values()]).delete()
        Notice.objects.bulk_create(new)
        if hook := Webhook.objects.filter(campaign=campaign).first():
            _post(hook, campaign, fresh)
        mark_noticed(locked, campaign.last_entry)


def _mail(member: Member, notices: list[Notice]) -> Letter:
    site = settings.SITE_URL
    parts = [f"{each.title}\n{each.detail}" + f"\n{each.button}: {site}{each.path}" * bool(site) for each in notices]
    stop = reverse("stop_mail", args=[UNSUBSCRIBE.sign(member.pk.hex)])
    way_out = f"To get no more mail from this campaign: {site}{stop}" if site else "To stop these, open Notifications."
    what = notices[0].title if len(notices) == 1 else f"{count(len(notices), 'thing')} wait for you"
    subject = " ".join(f"{member.campaign}: {what}".split())
    return Letter(campaign=member.campaign, member=member, subject=subject, text="\n\n".join([*parts, way_out]) + "\n")


def send_news(op: Operation, text: str, *, page: str, to: Iterable[Member] = ()) -> None:
    """Posts a sentence that holds no secret to the campaign's channel, and mails it to these members."""
    if op.previewing:
        return
    if hook := Webhook.objects.filter(campaign=op.campaign).first():
        line = f"**{discord.plain(text)}** <{hook.origin}{page}>"
        Letter.objects.bulk_create(Letter(campaign=op.campaign, text=post) for post in discord.posts([line]))
    others = [member.pk for member in to if member.user_id != op.call.actor.pk] if settings.SENDS_MAIL else []
    for member in Member.objects.filter(pk__in=others, present=True).select_related("campaign", "user"):
        if member.user.email and not NoMail.objects.filter(member=member).exists():
            _mail(member, [Notice(title=text, button="View", path=page)]).save()


def write_mail() -> None:
    """One mail to each member, for all that has waited long enough."""
    due = Notice.objects.filter(mail_at__lte=timezone.now())
    for member in Member.objects.filter(pk__in=due.values("member")).select_related("campaign", "user"):
        with suppress(Deleted), transaction.atomic():
            lock(member.campaign)
            notices = list(member.notices.exclude(mail_at=None))
            member.notices.update(mail_at=None)
            if notices and member.user.email and not NoMail.objects.filter(member=member).exists():
                _mail(member, notices).save()
