"""Connecting a campaign to Discord."""

from collections.abc import Collection

from django.utils import timezone

from campaigns.core import discord
from campaigns.core.action import action
from campaigns.core.errors import Conflict
from campaigns.core.models import Letter, Webhook
from campaigns.core.models.notices import Topic
from campaigns.core.operation import Can, Operation


def _page(op: Operation) -> str:
    return op.campaign.url("notifications")


@action("campaign.discord", needs=Can.GM, final=True)
def connect_discord(op: Operation, *, address: str, origin: str, thread: str = "") -> None:
    """It replaces any earlier webhook. `origin` is this site's address, for the links."""
    hook = {
        "secret": discord.secret_in(address, thread),
        "origin": origin,
        "fault": "",
        "told_counter": op.campaign.counter,
        "told_entry": op.campaign.last_entry,
    }
    if not op.previewing:
        Webhook.objects.update_or_create(campaign=op.campaign, defaults=hook)
        hello = f"Warchest will post here the news of {discord.plain(op.campaign.name)}, and who is needed for what."
        Letter.objects.create(campaign=op.campaign, text=hello)
    op.record(f"{op.member} connected the campaign to a Discord channel", page=_page(op))


@action("campaign.discord", needs=Can.GM, final=True)
def disconnect_discord(op: Operation) -> None:
    hooks = Webhook.objects.filter(campaign=op.campaign)
    if not hooks.exists():
        raise Conflict("Discord is not connected.")
    if not op.previewing:
        hooks.delete()
        Letter.objects.filter(campaign=op.campaign, member=None).delete()
    op.record(f"{op.member} disconnected the campaign from Discord", page=_page(op))


@action("campaign.topics", needs=Can.GM, final=True)
def choose_topics(op: Operation, *, topics: Collection[str]) -> None:
    """What happened while a topic was off is not posted later."""
    hooks = Webhook.objects.filter(campaign=op.campaign)
    if not hooks.exists():
        raise Conflict("Connect a Discord channel first.")
    muted = [topic for topic in Topic if topic not in topics]
    if not op.previewing:
        hooks.update(muted=muted)
    op.outcome.notes += [f"Off: {topic.label}." for topic in muted]
    op.record(f"{op.member} chose what Discord hears", page=_page(op))


@action("campaign.resend", needs=Can.GM, final=True)
def send_again(op: Operation) -> None:
    stuck = Letter.objects.filter(campaign=op.campaign).exclude(status=Letter.Status.SENT).exclude(error="")
    if Webhook.objects.filter(campaign=op.campaign).exclude(fault="").exists():
        stuck = stuck.exclude(member=None)
        if not stuck.exists():
            raise Conflict("Connect a Discord channel first.")
    if not stuck.exists():
        raise Conflict("Nothing has failed.")
    if not op.previewing:
        stuck.update(status=Letter.Status.WAITING, attempts=0, due_at=timezone.now())
    op.record(f"{op.member} sent the failed notifications again", page=_page(op))
