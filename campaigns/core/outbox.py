"""Sends the outbox. Any number of workers may do so at once, and none holds a lock while it waits on the network."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from email.header import Header
from uuid import UUID

from django.core.mail import EmailMessage
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from campaigns.core import discord
from campaigns.core.features import provided
from campaigns.core.letters import queue_mail, retract
from campaigns.core.models import Entry, Letter, Member, Notice, Role, Webhook

# After each failure in turn. After the last, the letter has failed.
RETRY_MINUTES = (1, 5, 30, 180, 720)
# How long a sender has, before it is presumed killed.
LEASE = timedelta(minutes=2)
KEPT = timedelta(days=14)
# For this long, undoing an entry takes back what the channel heard of it.
NEWS_KEPT = timedelta(days=90)
# Set when there may be something to notice or to send.
work_waiting = threading.Event()
WEBHOOK_STOPPED = "Warchest has stopped posting to Discord"


@dataclass(frozen=True)
class PictureSource:
    """A feature provides one. It gives a picture's file, or nothing if that has been taken down."""

    content: Callable[[UUID], bytes | None]


def _literal(subject: str) -> str:
    """Django sends ASCII as it is, and a mail program would decode a name that looks like an encoded word."""
    return Header(subject, "utf-8", header_name="Subject").encode(linesep="") if "=?" in subject else subject


def _send_mail(letter: Letter) -> discord.Reply:
    assert letter.member
    if not (letter.member.present and letter.member.user.email):
        return discord.Reply("They have left, or have no address.", hopeless=True)
    try:
        EmailMessage(_literal(letter.subject), letter.text, to=[letter.member.user.email]).send()
    except (OSError, ValueError) as error:
        # The server's own words may hold the address, which a GM has no right to.
        return discord.Reply(f"The mail server did not take it ({type(error).__name__}).")
    return discord.Reply()


@transaction.atomic
def _stop_posting(hook: Webhook, fault: str) -> None:
    # A GM may have connected another channel meanwhile.
    if Webhook.objects.filter(pk=hook.pk, secret=hook.secret, fault="").update(fault=fault):
        path = hook.campaign.url("discord_connect")
        notice = Notice(title=WEBHOOK_STOPPED, detail=fault, button="Connect a channel", path=path)
        gms = Member.objects.filter(campaign=hook.campaign_id, role=Role.GM, present=True)
        for gm in gms.select_related("campaign", "user"):
            queue_mail(gm, [notice])


def _undone(letter: Letter) -> bool:
    told = Entry.objects.filter(campaign=letter.campaign_id, number=letter.entry_number or 0)
    return letter.entry_number is not None and told.exclude(undone_by=None).exists()


def _post(letter: Letter) -> discord.Reply | None:
    """None if the channel's turn has not come, or if what the letter tells of no longer stands."""
    files = (source.content(letter.picture) for source in provided(PictureSource) if letter.picture)
    picture = next(filter(None, files), None)
    if _undone(letter) or (letter.picture and not picture):
        Letter.objects.filter(pk=letter.pk).delete()
        return None
    hooks, now = Webhook.objects.filter(campaign=letter.campaign_id), timezone.now()
    if (hook := hooks.first()) is None:
        return discord.Reply("Discord is no longer connected.", hopeless=True)
    if hook.fault:
        return discord.Reply(hook.fault, hopeless=True)
    if not hooks.filter(quiet_until__lte=now).update(quiet_until=now + LEASE):
        soon = now + timedelta(seconds=discord.SECONDS_APART)
        Letter.objects.filter(pk=letter.pk).update(due_at=soon)
        return None
    reply = discord.post(hook.secret, letter.text, hook.origin, picture)
    hooks.update(quiet_until=timezone.now() + timedelta(seconds=reply.wait))
    if reply.lasting:
        _stop_posting(hook, reply.error)
    return reply


def _record(letter: Letter, reply: discord.Reply) -> None:
    letter.error, letter.attempts = reply.error, letter.attempts + (not reply.limited)
    if not reply.error:
        letter.status = Letter.Status.SENT
    elif reply.hopeless or letter.attempts > len(RETRY_MINUTES):
        letter.status = Letter.Status.FAILED
    else:
        seconds = reply.wait if reply.limited else 60 * RETRY_MINUTES[letter.attempts - 1]
        letter.due_at = timezone.now() + timedelta(seconds=seconds)
    # It may have been withdrawn while it was being sent.
    kept = Letter.objects.filter(pk=letter.pk)
    kept.update(error=letter.error, attempts=letter.attempts, status=letter.status, due_at=letter.due_at)
    if _undone(letter):
        retract(letter.campaign_id)


def _forget_old(campaign_id: UUID) -> None:
    now = timezone.now()
    old = Letter.objects.filter(campaign=campaign_id, created_at__lt=now - KEPT)
    old.exclude(Q(status=Letter.Status.SENT, entry_number__isnull=False, created_at__gt=now - NEWS_KEPT)).delete()


def send_due() -> None:
    waiting = Letter.objects.filter(status=Letter.Status.WAITING)
    for letter in waiting.filter(due_at__lte=timezone.now()).select_related("member__user")[:100]:
        mine = waiting.filter(pk=letter.pk, due_at=letter.due_at).update(due_at=timezone.now() + LEASE)
        if mine and (reply := _send_mail(letter) if letter.member else _post(letter)):
            _record(letter, reply)
            _forget_old(letter.campaign_id)


def seconds_to_next() -> float | None:
    due = Letter.objects.filter(status=Letter.Status.WAITING).order_by("due_at").values_list("due_at", flat=True)
    return (first - timezone.now()).total_seconds() if (first := due.first()) else None
