from uuid import UUID, uuid4

from django.db import models
from django.utils import timezone
from django.utils.functional import cached_property

from campaigns.battles.models import Battle
from campaigns.core.models import Campaign, Force, Member, Row
from campaigns.roster.models import Unit
from rules.ambush.kit import Kit
from rules.working import Worked


class Squad(Row):
    name = models.CharField(max_length=60)
    force = models.ForeignKey(Force, models.PROTECT, null=True, related_name="+")
    unit = models.ForeignKey(Unit, models.PROTECT, null=True, related_name="+", help_text="What it is drawn from.")
    owner = models.ForeignKey(Member, models.PROTECT, related_name="+", help_text="Who runs it, if no force does.")

    told = {"name": "name"}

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

    told = {"name": "name"}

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

    told = {"name": "name"}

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


class Deed(models.Model):
    """One line of a firefight's log. It is not journaled."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    firefight = models.ForeignKey(Firefight, models.PROTECT, related_name="deeds")
    number = models.PositiveIntegerField()
    created_at = models.DateTimeField(default=timezone.now)
    member = models.ForeignKey(Member, models.PROTECT, related_name="+")
    key = models.CharField(max_length=64, unique=True)
    fingerprint = models.CharField(max_length=64)
    kind = models.CharField(max_length=12)
    summary = models.TextField()
    by = models.CharField(max_length=36, blank=True, help_text="The id of the soldier who acted.")
    involved = models.JSONField(default=list, help_text="The ids of the soldiers whose state it read.")
    after = models.JSONField(default=dict, help_text="The new state of each soldier that it changed.")
    area = models.TextField(blank=True, help_text="What it left on the map.")
    refers_to = models.UUIDField(null=True, help_text="The deed that it takes back, or whose area it clears.")
    rolled = models.BooleanField(default=False)
    void = models.BooleanField(default=False)
    details = models.JSONField(default=dict, help_text="Its dice, notes and working.")

    class Meta:
        ordering = ["number"]

    def __str__(self) -> str:
        return self.summary

    @property
    def worked(self) -> Worked | None:
        return Worked.from_json(self.details["working"]) if "working" in self.details else None


class ReportedLosses(models.Model):
    """How many of a squad's casualties have been added to its battle's report draft. It is not journaled."""

    side = models.OneToOneField(Fielded, models.PROTECT, primary_key=True, related_name="reported")
    count = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"{self.count} reported"
