"""The API's reads of the story."""

from django.db.models import QuerySet
from rest_framework.serializers import CharField, DateField, IntegerField, UUIDField

from campaigns.core.api.reading import Reads
from campaigns.core.api.shapes import shape
from campaigns.core.models import Member
from campaigns.story.calendar import Calendar
from campaigns.story.chapters import kept_chronicle
from campaigns.story.models import Award, WriteUp

urlpatterns = reads = Reads()


WriteUpOut = shape(
    "WriteUp",
    id=UUIDField(),
    battle=UUIDField(source="about"),
    author=UUIDField(source="author_id"),
    voice=CharField(),
    text=CharField(help_text="Markdown."),
)


@reads.paged("story/write-ups/", "Story", WriteUpOut)
def write_ups(member: Member) -> QuerySet[WriteUp]:
    """The players' accounts of their battles."""
    return WriteUp.objects.filter(campaign=member.campaign).exclude(text="")


AwardOut = shape("Award", id=UUIDField(), crew=UUIDField(source="crew_id"), title=CharField(), citation=CharField())


@reads.paged("awards/", "Story", AwardOut)
def awards(member: Member) -> QuerySet[Award]:
    """The awards that a GM has bestowed."""
    return Award.objects.filter(campaign=member.campaign)


DateOut = shape("InGameDate", today=DateField(), track_days=IntegerField(), contract_days=IntegerField())


@reads.one("date/", "Story", DateOut)
def in_game_date(member: Member) -> Calendar:
    """The in-game date, and the days that a track and a contract take."""
    return kept_chronicle(member.campaign).calendar
