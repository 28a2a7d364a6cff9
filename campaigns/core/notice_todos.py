"""Tells the GMs that Discord no longer takes the campaign's posts."""

from collections.abc import Iterator

from campaigns.core.models import Member, Webhook
from campaigns.core.outbox import WEBHOOK_STOPPED
from campaigns.core.situation import Situation
from campaigns.core.todos import Rank, Todo


def _fault(situation: Situation) -> str | None:
    return Webhook.objects.filter(campaign=situation.campaign).values_list("fault", flat=True).first()


def todos(situation: Situation, member: Member) -> Iterator[Todo]:
    if member.is_gm and (fault := situation.read(_fault)):
        yield Todo(
            "bell",
            WEBHOOK_STOPPED,
            fault,
            "Connect a channel",
            situation.campaign.url("discord_connect"),
            other=("Disconnect", situation.campaign.url("discord_disconnect")),
            # The outbox has mailed it already.
            routine=True,
            rank=Rank.GM,
        )
