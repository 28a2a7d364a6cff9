"""Announcements, on Home and in the API."""

from functools import partial
from uuid import UUID

from django import forms
from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.text import Truncator
from rest_framework.serializers import CharField, DateTimeField, UUIDField

from campaigns.core.api.reading import Reads
from campaigns.core.api.shapes import shape
from campaigns.core.commands import Visit, command
from campaigns.core.fields import ProseField
from campaigns.core.forms import ActionForm
from campaigns.core.models import Member
from campaigns.core.pages import find, require_gm
from campaigns.core.situation import Situation, follows
from campaigns.core.tasks import Task
from campaigns.news import actions
from campaigns.news.models import Announcement
from campaigns.roster.forms.shared import pick_number

TAG = "Campaign"
DAYS = [(1, "A day"), (7, "A week"), (30, "A month"), ("", "Until I take it down")]

plain_form = partial(Task, priced=False, quiet=True, section="home")
reads = Reads()


class AnnouncementForm(ActionForm):
    text = ProseField(label="Announcement", max_length=actions.LONGEST, rows=5, required=True, help_text="Plain text.")
    days = pick_number("Show it on Home for", DAYS, initial=7, required=False)
    by_mail = forms.BooleanField(label="Mail it to everyone too", required=False)

    def __init__(self, data: object) -> None:
        super().__init__(data)
        if not settings.SENDS_MAIL:
            self.drop("by_mail")


@command("announcements/new/", "announce", "Make an announcement", TAG, AnnouncementForm)
def announce(visit: Visit) -> Task:
    require_gm(visit)
    return plain_form(
        actions.announce,
        AnnouncementForm,
        title="Make an announcement",
        intro="It stands at the top of everyone's Home, and goes to Discord if a channel hears announcements.",
        submit="Announce",
        back=visit.campaign,
    )


@command("announcements/<uuid:announcement_id>/take-down/", "announcement_remove", "Take an announcement down", TAG)
def take_down(visit: Visit, announcement_id: UUID) -> Task:
    announcement = find(visit, Announcement, announcement_id)
    require_gm(visit)
    return plain_form(
        actions.take_down,
        fixed={"announcement": announcement},
        title="Take this announcement down?",
        intro=f"“{Truncator(announcement.text).chars(120)}” It leaves Home. A copy that went to Discord stays there.",
        submit="Take it down",
        danger=True,
        back=visit.campaign,
    )


@command("notifications/discord/standings/", "discord_standings", "Post the standings to Discord", TAG)
def post_standings(visit: Visit) -> Task:
    require_gm(visit)
    return plain_form(
        actions.post_standings,
        title="Post the standings now?",
        intro="They also go out by themselves, 20 minutes after the last of a run of results.",
        submit="Post them",
        back=visit.campaign.url("notifications"),
        back_label="Notifications",
        section="notifications",
    )


AnnouncementOut = shape(
    "Announcement",
    id=UUIDField(),
    author=UUIDField(source="author_id"),
    text=CharField(),
    created_at=DateTimeField(),
    until=DateTimeField(allow_null=True),
)


def _standing(campaign_id: UUID) -> QuerySet[Announcement]:
    shown = Announcement.objects.filter(Q(until=None) | Q(until__gt=timezone.now()), campaign=campaign_id)
    return shown.select_related("author")


@reads.paged("announcements/", TAG, AnnouncementOut)
def announcements(member: Member) -> QuerySet[Announcement]:
    """The announcements that are on Home, newest first."""
    return _standing(member.campaign_id)


@follows(Announcement, Member)
def _announced(situation: Situation) -> list[Announcement]:
    """Some may have run out since they were read."""
    return list(_standing(situation.campaign.pk))


def on_home(situation: Situation, member: Member) -> list[Announcement]:
    return [each for each in situation.read(_announced) if not each.until or each.until > timezone.now()]
