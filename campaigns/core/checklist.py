"""What a new GM has yet to set up."""

from collections.abc import Callable
from dataclasses import dataclass

from campaigns.core.action import action
from campaigns.core.errors import Conflict
from campaigns.core.features import provided
from campaigns.core.models import Campaign, Member, Webhook
from campaigns.core.operation import Can, Operation


@dataclass(frozen=True)
class SetupStep:
    """A feature provides one. `is_done` gives None where the step does not apply."""

    title: str
    detail: str
    button: str
    route: str
    is_done: Callable[[Campaign], bool | None]
    order: int


INVITE = SetupStep(
    "Invite your players",
    "They join by a link or a QR code, and build their forces.",
    "Invite",
    "invite",
    lambda campaign: Member.objects.filter(campaign=campaign).count() > 1,
    10,
)
DISCORD = SetupStep(
    "Connect Discord",
    "Your channel then hears whose turn it is.",
    "Connect",
    "discord_connect",
    lambda campaign: Webhook.objects.filter(campaign=campaign).exists(),
    40,
)


def checklist(member: Member) -> list[tuple[SetupStep, bool]]:
    """Each step, and whether it is done. Empty once all are."""
    campaign = member.campaign
    if not member.is_gm or campaign.checklist_hidden or campaign.archived_at:
        return []
    asked = ((step, step.is_done(campaign)) for step in sorted(provided(SetupStep), key=lambda step: step.order))
    steps = [(step, done) for step, done in asked if done is not None]
    return [] if all(done for _, done in steps) else steps


@action("campaign.checklist", needs=Can.GM)
def hide_checklist(op: Operation) -> None:
    if op.campaign.checklist_hidden:
        raise Conflict("The checklist is already hidden.")
    op.save(op.campaign, checklist_hidden=True)
    op.record(f"{op.member} hid the checklist for a new campaign", page=op.campaign.path)
