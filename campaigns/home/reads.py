"""The API's reads of a campaign, and of what waits there."""

from typing import Any

from rest_framework.serializers import BooleanField, CharField, DateTimeField, IntegerField, UUIDField

from campaigns.core.additions import CalendarFeed
from campaigns.core.api.reading import Reads
from campaigns.core.api.reads import MemberOut
from campaigns.core.api.shapes import Address, call_at, call_field, shape
from campaigns.core.features import provided
from campaigns.core.models import Member, NoMail
from campaigns.core.seals import PublicPage, forces_played
from campaigns.core.situation import Situation

urlpatterns = reads = Reads()


SETTINGS = ("typed_dice", "own_tables", "auto_approve", "allow_unofficial", "tracks_on")
CampaignOut = shape(
    "OneCampaign",
    id=UUIDField(),
    name=CharField(),
    year=IntegerField(),
    economy=CharField(help_text="`chaos` or `fortune`."),
    counter=IntegerField(help_text="Advances with every change. Poll it."),
    **{name: BooleanField() for name in SETTINGS},
    archived_at=DateTimeField(allow_null=True),
    you=MemberOut(),
    mail=BooleanField(help_text="Whether you get mail from it."),
    public_story=CharField(allow_null=True, help_text="The path of its story, while that is public."),
    calendar=Address(allow_null=True, help_text="Your own iCalendar feed of its game nights. Keep it secret."),
)


@reads.one("", "Campaign", CampaignOut)
def home(member: Member) -> dict[str, Any]:
    """A campaign, and your place in it."""
    return vars(member.campaign) | {
        "you": vars(member) | {"forces": sorted(forces_played(member))},
        "mail": not NoMail.objects.filter(member=member).exists(),
        "public_story": next(filter(None, (each.path(member.campaign) for each in provided(PublicPage))), None),
        "calendar": next((each.path(member) for each in provided(CalendarFeed)), None),
    }


StepOut = shape(
    "NextStep",
    title=CharField(),
    detail=CharField(),
    button=CharField(),
    due=BooleanField(help_text="It waits for you. Otherwise it waits for others, or can be done at any time."),
    deadline=DateTimeField(allow_null=True),
    force=UUIDField(source="force.pk", allow_null=True, help_text="The one that it concerns, if any."),
    page=CharField(source="path"),
    call=call_field(),
)


@reads.paged("waiting/", "Campaign", StepOut)
def waiting(member: Member) -> list[dict[str, Any]]:
    """What waits for you.
    The requests that you can answer, and then the next steps on your home page."""
    if member.campaign.archived_at:
        return []
    return [
        vars(todo) | {"due": todo.due, "call": call_at(todo.path) if todo.path else None}
        for todo in Situation(member.campaign).todos(member)
    ]
