from uuid import UUID

from django.db import models
from django.urls import reverse

from campaigns.core.models import Force, Member, Row
from campaigns.roster.models import Crew


class WriteUp(Row):
    """One member's account of one battle. Taking it down empties it, so that undo never leaves them with two."""

    # No foreign key: a GM corrects a report by undoing it, and that must not take the players' words along.
    about = models.UUIDField(db_index=True, help_text="The battle.")
    author = models.ForeignKey(Member, models.PROTECT, related_name="+")
    voice = models.CharField(max_length=80, help_text="The author's force, which is all that the public is told.")
    text = models.TextField(blank=True, help_text="Markdown.")

    undo_shows = {"voice": "told for"}

    class Meta:
        ordering = ["created_at"]
        verbose_name = "write-up"

    def __str__(self) -> str:
        return f"by {self.voice}"


class Award(Row):
    """One that a GM bestows. Those that the record earns are worked out, and not stored."""

    crew = models.ForeignKey(Crew, models.PROTECT, related_name="+")
    title = models.CharField(max_length=60)
    citation = models.CharField(max_length=300, blank=True)

    undo_shows = {"title": "title"}

    class Meta:
        ordering = ["created_at"]

    def __str__(self) -> str:
        return self.title


class Dating(Row):
    """A GM's word on the in-game date and its pace, which holds for the battles confirmed after one entry."""

    after_entry = models.BigIntegerField(help_text="Its number. With 0, this is when the campaign began.")
    date = models.DateField()
    track_days = models.PositiveSmallIntegerField()
    contract_days = models.PositiveSmallIntegerField()

    undo_shows = {"date": "date"}

    class Meta:
        ordering = ["after_entry", "created_at"]
        verbose_name = "setting of the date"

    def __str__(self) -> str:
        return self.date.isoformat()


class PublicLink(Row):
    """Whoever knows the token may read the story. Revoking retires it for good."""

    token = models.CharField(max_length=43, db_index=True)

    def __str__(self) -> str:
        return "Public link"

    @property
    def path(self) -> str:
        return reverse("public_story", args=[self.token])


def chapter_path(campaign_id: UUID, battle_id: UUID) -> str:
    return reverse("story_battle", args=[campaign_id, battle_id])


class PastStrength(models.Model):
    """A point of a force's strength chart from before an import. Later points come from the journal's snapshots."""

    force = models.ForeignKey(Force, models.PROTECT, related_name="+")
    measure = models.CharField(max_length=12)
    entry = models.BigIntegerField(help_text="Its number.")
    value = models.BigIntegerField()

    class Meta:
        ordering = ["entry", "id"]

    def __str__(self) -> str:
        return f"{self.value} after entry {self.entry}"
