from django.db import models
from django.utils import timezone

from campaigns.core.models import Campaign, Member, Row


class Game(Row):
    """A one-off game. It has a tracker, and no bearing on any force."""

    name = models.CharField(max_length=80)
    host = models.ForeignKey(Member, models.PROTECT, related_name="+")
    first_side = models.CharField(max_length=40)
    second_side = models.CharField(max_length=40)
    turn_limit = models.PositiveSmallIntegerField(default=0)
    objectives = models.JSONField(default=list)

    class Meta:
        ordering = ["-created_at"]
        verbose_name = "one-off game"

    def __str__(self) -> str:
        return self.name

    @property
    def path(self) -> str:
        return self.url("game")


class Tap(models.Model):
    """One line of a table's log, which only grows and is not journaled. Read it through `Table`, which leaves out
    what the reader may not see."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    fight = models.UUIDField(help_text="A battle's `fight_id`, or a one-off game's id.")
    number = models.PositiveIntegerField()
    key = models.CharField(max_length=64, help_text="Made by the browser, so that a retry counts once.")
    member = models.ForeignKey(Member, models.PROTECT, related_name="+")
    actor = models.CharField(max_length=150)
    created_at = models.DateTimeField(default=timezone.now)
    turn = models.PositiveSmallIntegerField()
    verb = models.CharField(max_length=20)
    card = models.CharField(max_length=64, blank=True, help_text="The key of the unit that it is about.")
    takes_back = models.CharField(max_length=64, blank=True, help_text="The key of an earlier tap.")
    effects = models.JSONField(default=list, help_text="Each is the name of a method of `State`, and its arguments.")
    words = models.TextField()
    rolls = models.JSONField(default=list)
    workings = models.JSONField(default=list)

    class Meta:
        ordering = ["number"]
        unique_together = [("fight", "number"), ("fight", "key")]

    def __str__(self) -> str:
        return self.words
