"""Writes mail and Discord posts into the outbox."""

from collections.abc import Iterable, Sequence
from uuid import UUID

from django.conf import settings
from django.core import signing
from django.db import transaction
from django.urls import reverse

from campaigns.core import discord
from campaigns.core.models import Campaign, Entry, Letter, Member, NoMail, Notice, Webhook
from rules.names import count

UNSUBSCRIBE = signing.Signer(salt="warchest.no-mail")


def working_webhook(campaign: Campaign) -> Webhook | None:
    return Webhook.objects.filter(campaign=campaign, fault="").first()


def queue_posts(hook: Webhook, lines: Iterable[str], *, entry: int | None = None, picture: UUID | None = None) -> None:
    """`entry` is the number of the journal entry that they tell of."""
    Letter.objects.bulk_create(
        Letter(campaign_id=hook.campaign_id, text=text, entry_number=entry, picture=None if place else picture)
        for place, text in enumerate(discord.posts(lines))
    )


def retract(campaign_id: UUID) -> None:
    """Tells the channel, once, of each entry that it has heard of and that has been undone since."""
    posted = Letter.objects.filter(campaign=campaign_id, member=None, status=Letter.Status.SENT)
    undone = Entry.objects.filter(campaign=campaign_id, number__in=posted.values("entry_number"))
    with transaction.atomic():
        lines = [
            f"**Undone, and no longer stands:** {discord.plain(summary)}."
            for number, summary in undone.exclude(undone_by=None).order_by("number").values_list("number", "summary")
            if posted.filter(entry_number=number).update(entry_number=None)
        ]
        Letter.objects.bulk_create(Letter(campaign_id=campaign_id, text=text) for text in discord.posts(lines))


def _paragraph(notice: Notice) -> str:
    lines = [notice.title, notice.detail]
    if notice.deadline:
        lines.append(f"Deadline: {notice.deadline:%a %b %d, %H:%M} UTC")
    if settings.SITE_URL:
        lines.append(f"{notice.button}: {settings.SITE_URL}{notice.path}")
    return "\n".join(filter(None, lines))


def queue_mail(member: Member, notices: Sequence[Notice]) -> None:
    """One mail for them all, if the member takes mail. The notices need not be saved."""
    if not (settings.SENDS_MAIL and notices and member.user.email) or NoMail.objects.filter(member=member).exists():
        return
    site, stop = settings.SITE_URL, reverse("stop_mail", args=[UNSUBSCRIBE.sign(member.pk.hex)])
    way_out = f"To get no more mail from this campaign: {site}{stop}" if site else "To stop these, open Notifications."
    what = notices[0].title if len(notices) == 1 else f"{count(len(notices), 'thing')} wait for you"
    Letter.objects.create(
        campaign=member.campaign,
        member=member,
        subject=" ".join(f"{member.campaign}: {what}".split()),
        text="\n\n".join([*map(_paragraph, notices), way_out]) + "\n",
    )
