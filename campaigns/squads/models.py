from operator import attrgetter
from typing import Any, ClassVar
from uuid import UUID

import msgspec
from django.db import models
from django.utils.functional import cached_property

from campaigns.battles.models import Battle
from campaigns.core.models import Event, Force, Member, Row
from campaigns.roster.models import Unit
from campaigns.squads.events import AreaCleared, FirefightEvent, read_event
from rules.ambush.kit import Kit
from rules.working import Worked


class Squad(Row):
    name = models.CharField(max_length=60)
    force = models.ForeignKey(Force, models.PROTECT, null=True, related_name="+")
    unit = models.ForeignKey(Unit, models.PROTECT, null=True, related_name="+", help_text="What it is drawn from.")
    owner = models.ForeignKey(Member, models.PROTECT, related_name="+", help_text="Who runs it, if no force does.")

    undo_shows = {"name": "name"}

    class Meta:
        ordering = ["created_at"]

    def __str__(self) -> str:
        return self.name

    @property
    def path(self) -> str:
        return self.url("squad")

    def subjects(self) -> set[UUID]:
        """A squad costs its force nothing, so what the force does later never depends on it."""
        return {self.pk}


class Soldier(Row):
    squad = models.ForeignKey(Squad, models.PROTECT, related_name="soldiers")
    name = models.CharField(max_length=44)
    loadout = models.JSONField()

    undo_shows = {"name": "name"}

    class Meta:
        ordering = ["created_at"]

    def __str__(self) -> str:
        return self.name

    @property
    def kit(self) -> Kit:
        return Kit.from_json(self.loadout)

    def subjects(self) -> set[UUID]:
        return {self.pk, self.squad_id}


class Firefight(Row):
    name = models.TextField()
    practice = models.BooleanField(default=False, help_text="Its casualties go into no report.")

    undo_shows = {"name": "name"}

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return self.name

    @cached_property
    def path(self) -> str:
        return self.url("firefight")


class Fielded(Row):
    """A squad in a firefight, as it was on that day."""

    firefight = models.ForeignKey(Firefight, models.PROTECT, related_name="sides")
    squad = models.ForeignKey(Squad, models.PROTECT, related_name="+")
    name = models.CharField(max_length=60)
    soldiers = models.JSONField(help_text="Each with id, name and kit.")
    battle = models.ForeignKey(Battle, models.PROTECT, null=True, related_name="+", help_text="Where its losses count.")
    unit = models.ForeignKey(Unit, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["created_at"]
        verbose_name = "squad in a firefight"

    def __str__(self) -> str:
        return self.name

    def subjects(self) -> set[UUID]:
        return {self.pk, self.firefight_id}


class DeedManager(models.Manager["Deed"]):
    def get_queryset(self) -> models.QuerySet["Deed"]:
        return super().get_queryset().filter(log=Event.Log.FIREFIGHT)


class Deed(Event):
    """An event in a firefight."""

    objects: ClassVar[DeedManager] = DeedManager()

    class Meta:
        proxy = True
        base_manager_name = "objects"

    @cached_property
    def event(self) -> FirefightEvent:
        return read_event(self.data)

    @cached_property
    def void(self) -> bool:
        """`scene_of` sets it on every line, without this query."""
        return Deed.objects.filter(fight=self.fight, takes_back=self.number).exists()

    @property
    def area(self) -> str:
        return self.event.area

    @property
    def rolled(self) -> bool:
        return bool(self.rolls)

    @property
    def worked(self) -> Worked | None:
        return Worked.from_json(self.workings[0]) if self.workings else None

    # The columns that it had in the first release, to be read.
    kind = property(attrgetter("verb"))
    summary = property(attrgetter("words"))
    by = property(attrgetter("card"))
    involved = property(attrgetter("event.involved"))
    after = property(attrgetter("event.after"))
    firefight_id = property(attrgetter("fight"))

    @property
    def firefight(self) -> Firefight:
        return Firefight._base_manager.get(pk=self.fight)

    @property
    def refers_to(self) -> UUID | None:
        if self.takes_back:
            return Deed.objects.get(fight=self.fight, number=self.takes_back).pk
        return UUID(self.event.line) if isinstance(self.event, AreaCleared) else None

    @property
    def details(self) -> dict[str, Any]:
        typed = any(roll["typed"] for roll in self.rolls)
        return msgspec.structs.asdict(self.event) | {"throws": self.rolls, "typed": typed}


class ReportedLosses(models.Model):
    """How many of a squad's casualties have been added to its battle's report draft. It is not journaled."""

    side = models.OneToOneField(Fielded, models.PROTECT, primary_key=True, related_name="reported")
    count = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"{self.count} reported"
