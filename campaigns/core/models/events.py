from typing import Any
from uuid import uuid4

from django.db import models
from django.utils import timezone

from campaigns.core.models.campaign import Campaign, Member


class Event(models.Model):
    """One line of what happened at a table or in a firefight. The log only grows, and is not journaled."""

    class Log(models.TextChoices):
        TABLE = "table"
        FIREFIGHT = "firefight"

    id = models.UUIDField(primary_key=True, default=uuid4)
    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    log = models.CharField(max_length=12, choices=Log)
    fight = models.UUIDField(help_text="A battle's `fight_id`, or the id of a one-off game or a firefight.")
    number = models.PositiveIntegerField(help_text="In the order of arrival.")
    key = models.CharField(max_length=64, help_text="Made by the sender, so that a retry counts once.")
    fingerprint = models.CharField(max_length=64, blank=True)
    member = models.ForeignKey(Member, models.PROTECT, related_name="+")
    actor = models.CharField(max_length=150)
    created_at = models.DateTimeField(default=timezone.now)
    turn = models.PositiveSmallIntegerField(help_text="The turn or round in which it was made.")
    precedes = models.PositiveIntegerField(null=True, help_text="If it came late, the line that had ended its turn.")
    takes_back = models.PositiveIntegerField(null=True, help_text="The number of an earlier line.")
    verb = models.CharField(max_length=20, help_text="What the sender asked for.")
    card = models.CharField(max_length=64, blank=True, help_text="The unit that it is about, or the soldier who acted.")
    data = models.JSONField(help_text="An `EventData`.")
    words = models.TextField()
    rolls = models.JSONField(default=list, help_text="Each is an `EventRoll`.")
    workings = models.JSONField(default=list)

    class Meta:
        ordering = ["number"]
        unique_together = [("fight", "number"), ("key", "fight")]

    def __str__(self) -> str:
        return self.words

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise TypeError("An event never changes. Append one that takes it back.")
        super().save(*args, **kwargs)
