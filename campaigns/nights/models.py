from datetime import datetime, timedelta
from uuid import UUID, uuid5
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.dateformat import format as format_date

from campaigns.core.models import Member, Row


class Night(Row):
    """One evening of play. A repeating night is a row for each date, so that each has its own answers and tables."""

    class Kind(models.TextChoices):
        OPEN = "open", "Game night"
        LEAGUE = "league", "League night"

    title = models.CharField(max_length=80)
    kind = models.CharField(max_length=12, choices=Kind, default=Kind.OPEN)
    starts_at = models.DateTimeField(db_index=True)
    hours = models.PositiveSmallIntegerField(default=4)
    zone = models.CharField(max_length=64, default="UTC", help_text="The club's time zone, by its IANA name.")
    place = models.CharField(max_length=200, blank=True)
    notes = models.TextField(blank=True)
    series = models.UUIDField(null=True, help_text="The first of the nights that were planned together.")
    canceled = models.BooleanField(default=False)

    undo_shows = {"title": "title", "place": "place", "canceled": "canceled"}

    class Meta:
        ordering = ["starts_at", "created_at"]
        verbose_name = "game night"

    def __str__(self) -> str:
        return self.title

    @property
    def path(self) -> str:
        return self.url("night")

    @property
    def league(self) -> bool:
        return self.kind == self.Kind.LEAGUE

    @property
    def ends_at(self) -> datetime:
        return self.starts_at + timedelta(hours=self.hours)

    @property
    def open(self) -> bool:
        """Whether it takes answers."""
        return not self.canceled and self.ends_at > timezone.now()

    @property
    def local(self) -> datetime:
        return self.starts_at.astimezone(ZoneInfo(self.zone))

    @property
    def day(self) -> str:
        return format_date(self.local, "D, M j")

    @property
    def hour(self) -> str:
        return f"{format_date(self.local, 'g:i A')} {self.local.tzname()}"

    @property
    def when(self) -> str:
        """By the club's clock, wherever the reader is."""
        year = "" if self.local.year == timezone.now().year else f" {self.local.year},"
        return f"{self.day},{year} {self.hour}"


class Reply(Row):
    """Whether a member is coming."""

    class Answer(models.TextChoices):
        YES = "yes"
        MAYBE = "maybe"
        NO = "no"

    night = models.ForeignKey(Night, models.PROTECT, related_name="+")
    member = models.ForeignKey(Member, models.PROTECT, related_name="+")
    answer = models.CharField(max_length=8, choices=Answer)

    undo_shows = {"answer": "answer"}

    class Meta:
        ordering = ["created_at"]
        verbose_name = "answer"
        constraints = [
            models.UniqueConstraint(fields=["night", "member"], condition=Q(retired=False), name="one_reply_a_night")
        ]

    def __str__(self) -> str:
        return f"of {self.member}"


class Need(models.TextChoices):
    """What a table must have before it can play."""

    TRACK = "track"
    DEPLOYMENT = "deployment"
    ENEMY = "enemy"
    MINIATURES = "miniatures"
    SHEETS = "sheets"


# Those that people can see to without Warchest.
BROUGHT = (Need.MINIATURES, Need.SHEETS)


class NightTable(Row):
    """Who plays whom. Its battle follows from its forces. They are no foreign keys, since a seat at a table must not
    stand in the way of undoing what a force did before."""

    night = models.ForeignKey(Night, models.PROTECT, related_name="+")
    number = models.PositiveSmallIntegerField()
    forces = models.JSONField(default=list, help_text="The ids of the forces on one side.")
    opponents = models.JSONField(default=list, help_text="Of those on the other. With none, the enemy is generated.")
    in_hand = models.JSONField(default=list, help_text="Of miniatures and sheets, those that a GM says are seen to.")

    class Meta:
        ordering = ["number", "created_at"]
        verbose_name = "table"

    def __str__(self) -> str:
        return f"Table {self.number}"

    @property
    def seated(self) -> list[UUID]:
        return [UUID(pk) for pk in (*self.forces, *self.opponents)]

    def subjects(self) -> set[UUID]:
        """A night's tables are undone in order, or a force could end up at two."""
        return {self.pk, uuid5(self.night_id, "tables")}


class Reminder(models.Model):
    """A moment in a night's run-up that has been acted on. A night that is moved has its moments anew."""

    night = models.ForeignKey(Night, models.PROTECT, related_name="+")
    at = models.DateTimeField()
    stage = models.CharField(max_length=12)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["night", "stage", "at"], name="one_reminder")]

    def __str__(self) -> str:
        return f"Reminder of {self.night}"


class FeedReset(models.Model):
    """A member has revoked their calendar's address. It is private, and so not journaled."""

    member = models.ForeignKey(Member, models.PROTECT, related_name="+")
    key = models.CharField(max_length=64, help_text="Of the request, so that a repeat of it revokes no more.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "key"], name="one_reset_for_a_key")]

    def __str__(self) -> str:
        return f"New calendar address for {self.member}"
