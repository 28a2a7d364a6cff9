from typing import Any, ClassVar

from django.db import models

from campaigns.core.models import Event, Member, Row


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


class TapManager(models.Manager["Tap"]):
    def get_queryset(self) -> models.QuerySet["Tap"]:
        return super().get_queryset().filter(log=Event.Log.TABLE)


class Tap(Event):
    """An event at a table. Read it through `TrackerState`, which leaves out what the reader may not see."""

    objects: ClassVar[TapManager] = TapManager()

    class Meta:
        proxy = True
        base_manager_name = "objects"

    @property
    def effects(self) -> list[dict[str, Any]]:
        return [self.data]
