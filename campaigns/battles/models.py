import json
from decimal import Decimal
from uuid import UUID

from django.db import models
from django.db.models import Q

from campaigns.core.call import digest
from campaigns.core.models import Force, Row
from campaigns.roster.models import Crew, Unit


class Battle(Row):
    class Status(models.TextChoices):
        DEPLOYING = "deploying"
        FIGHTING = "fighting"
        FILED = "filed"
        DISPUTED = "disputed"
        SETTLED = "settled"
        CALLED_OFF = "called_off"

    OPEN = (Status.DEPLOYING, Status.FIGHTING, Status.FILED, Status.DISPUTED)
    UNREPORTED = (Status.DEPLOYING, Status.FIGHTING)
    WAITING = (Status.FILED, Status.DISPUTED)
    REPORTED = (*WAITING, Status.SETTLED)

    force = models.ForeignKey(Force, models.PROTECT, related_name="battles")
    opponent = models.ForeignKey(Force, models.PROTECT, null=True, related_name="+", help_text="If players run it.")
    lead = models.ForeignKey(
        "self", models.PROTECT, null=True, related_name="joined", help_text="The battle that this force fights beside."
    )
    filed_by = models.ForeignKey(Force, models.PROTECT, null=True, related_name="+")
    dispute = models.TextField(blank=True)
    agreed = models.BooleanField(
        default=False, help_text="The other side accepts the filed report, which a GM confirms."
    )
    name = models.CharField(max_length=120)
    engagement = models.CharField(max_length=20, help_text="The kind of thing that it is fought for.")
    status = models.CharField(max_length=12, choices=Status, default=Status.DEPLOYING)
    fp = models.DecimalField(max_digits=12, decimal_places=4, default=Decimal(0))
    workings = models.JSONField(default=list, help_text="Its size, as it was worked out at deployment.")
    report = models.JSONField(default=dict, help_text="As filed, and then as confirmed.")

    undo_shows = {"status": "status"}

    class Meta:
        ordering = ["created_at"]

    def __str__(self) -> str:
        return self.name

    @property
    def path(self) -> str:
        return self.url("battle")

    @property
    def report_version(self) -> str:
        """Changes whenever the stored report does."""
        return digest(json.dumps(self.report, sort_keys=True))[:20]

    @property
    def fight_id(self) -> UUID:
        """Forces that join one track keep a battle each, and share the first one's opposition and tracker."""
        return self.lead_id or self.pk

    def in_the_fight(self) -> "models.QuerySet[Battle]":
        """This battle, and those fought beside it."""
        battles = Battle.objects.filter(Q(pk=self.fight_id) | Q(lead=self.fight_id))
        return battles.exclude(status=self.Status.CALLED_OFF)

    @property
    def sides(self) -> list[UUID]:
        return [self.force_id, *filter(None, [self.opponent_id])]


class Deployment(Row):
    """One unit in one battle. It keeps the names of that day."""

    battle = models.ForeignKey(Battle, models.PROTECT, related_name="deployments")
    unit = models.ForeignKey(Unit, models.PROTECT, related_name="+")
    crew = models.ForeignKey(Crew, models.PROTECT, related_name="+")
    unit_name = models.TextField()
    crew_name = models.TextField()
    open = models.BooleanField(default=True)
    result = models.TextField(blank=True)
    crew_died = models.BooleanField(default=False, help_text="Its crew was killed, or its troopers were wiped out.")
    unit_lost = models.BooleanField(default=False, help_text="It was lost to the enemy, or wiped out.")

    class Meta:
        ordering = ["created_at"]
        constraints = [
            models.UniqueConstraint(
                fields=["unit"], condition=Q(open=True, retired=False), name="a_unit_in_one_battle"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.unit_name} ({self.crew_name})"


class Draft(models.Model):
    """A report form as its players have typed it so far, valid or not. It is not journaled."""

    battle = models.OneToOneField(Battle, models.PROTECT, primary_key=True, related_name="+")
    values = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"Draft report of {self.battle}"
