import math
from decimal import Decimal
from fractions import Fraction

from django.db import models
from django.db.models import Q

from campaigns.catalogue.models import Figures
from campaigns.core.models import Force, Member, Row
from rules.chaos.crews import PILOTED, TITLES
from rules.units import OUT_OF_ACTION, SHIPS, TROOPS, Damage, Kind, RulesLevel, Spec


class Crew(Row):
    """A pilot, a vehicle's or ship's crew, or the troopers of a platoon or squad."""

    class Status(models.TextChoices):
        ACTIVE = "active"
        DEAD = "dead"
        GONE = "gone"

    force = models.ForeignKey(Force, models.PROTECT, related_name="crews")
    owner = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    name = models.CharField(max_length=80)
    callsign = models.CharField(max_length=40, blank=True, default="")
    rank = models.CharField(max_length=40, blank=True, default="")
    commander = models.BooleanField(default=False, help_text="Leads the force. A force has one at most.")
    kind = models.CharField(max_length=16)
    status = models.CharField(max_length=12, choices=Status, default=Status.ACTIVE)
    gunnery = models.PositiveSmallIntegerField()
    piloting = models.PositiveSmallIntegerField(null=True, help_text="For troops, the Anti-'Mech skill, if any.")
    raised = models.JSONField(default=list, help_text="The skills improved since the last track.")
    abilities = models.JSONField(default=list)
    specializations = models.JSONField(default=list)
    edge = models.PositiveIntegerField(default=0)
    xp_halves = models.PositiveIntegerField(default=0)
    wounds = models.PositiveSmallIntegerField(default=0)
    kills = models.PositiveIntegerField(default=0)
    size = models.PositiveIntegerField(
        null=True, help_text="The most tons of ship, or ProtoMechs, that it was hired for."
    )
    battles = models.PositiveIntegerField(default=0)
    notes = models.TextField(blank=True)

    undo_shows = {
        "name": "name",
        "callsign": "callsign",
        "rank": "rank",
        "commander": "commander",
        "status": "status",
        "gunnery": "Gunnery",
        "piloting": "Piloting",
        "xp_halves": "XP",
        "wounds": "wounds",
        "kills": "kills",
        "edge": "Edge",
        "abilities": "abilities",
        "specializations": "specializations",
    }

    own_affair = True

    class Meta:
        ordering = ["created_at"]

    def __str__(self) -> str:
        return self.name

    @property
    def path(self) -> str:
        return self.url("crew")

    @property
    def full_name(self) -> str:
        return f"{self.name} “{self.callsign}”" if self.callsign else self.name

    @property
    def ranked_name(self) -> str:
        return f"{self.rank} {self.full_name}".lstrip()

    @property
    def active(self) -> bool:
        return self.status == self.Status.ACTIVE

    @property
    def troops(self) -> bool:
        return self.kind in TROOPS

    @property
    def piloted(self) -> bool:
        return self.kind in PILOTED

    @property
    def title(self) -> str:
        return TITLES[Kind(self.kind)]

    @property
    def xp(self) -> Fraction:
        return Fraction(self.xp_halves, 2)

    @property
    def skills(self) -> str:
        return f"{self.gunnery}/{'–' if self.piloting is None else self.piloting}"


class Lance(Row):
    """A named group of a force's units: a lance, a Star or a Level II."""

    force = models.ForeignKey(Force, models.PROTECT, related_name="lances")
    name = models.CharField(max_length=60)
    leader = models.ForeignKey(
        Crew, models.PROTECT, null=True, related_name="+", help_text="Leads only while crewing one of its units."
    )

    undo_shows = {"name": "name"}

    own_affair = True

    class Meta:
        ordering = ["created_at"]

    def __str__(self) -> str:
        return self.name


class Unit(Row, Figures):
    class Status(models.TextChoices):
        ACTIVE = "active"
        SOLD = "sold"
        LOST = "lost"
        WIPED_OUT = "wiped_out"
        REMOVED = "removed"

    class Awaits(models.TextChoices):
        """What a unit under construction lacks before it has a design."""

        ROLL = "roll"
        BOOK = "book"

    force = models.ForeignKey(Force, models.PROTECT, related_name="units")
    owner = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    crew = models.ForeignKey(Crew, models.PROTECT, null=True, related_name="+")
    lance = models.ForeignKey(Lance, models.PROTECT, null=True, related_name="units")
    nickname = models.CharField(max_length=60, blank=True)
    status = models.CharField(max_length=12, choices=Status, default=Status.ACTIVE)
    origin = models.TextField(blank=True)
    worth = models.DecimalField(
        max_digits=20, decimal_places=4, default=Decimal(0), help_text="In the campaign's money, when acquired."
    )
    quirk = models.CharField(max_length=12, blank=True)
    notes = models.TextField(blank=True)
    kills = models.PositiveIntegerField(default=0)

    provisional = models.BooleanField(default=False, help_text="Built with CP, and not yet accepted by a GM.")
    awaits = models.CharField(max_length=12, choices=Awaits, blank=True)
    wanted = models.CharField(max_length=160, blank=True, help_text="The design that an imported list named for it.")
    cp_halves = models.PositiveIntegerField(default=0)

    damage = models.CharField(max_length=12, default=Damage.NONE.value)
    downtime = models.PositiveSmallIntegerField(default=0, help_text="Tracks left in the shop.")
    casualties = models.PositiveSmallIntegerField(default=0)
    damaged_suits = models.PositiveSmallIntegerField(default=0)
    damaged_items = models.PositiveIntegerField(default=0, help_text="Experimental items to repair.")
    spent_ammo = models.JSONField(default=dict, help_text="Tons by rules level, as decimal text.")
    marks = models.JSONField(default=dict, blank=True, help_text="What is marked on its record sheet.")

    undo_shows = {
        "name": "design",
        "status": "status",
        "damage": "damage",
        "downtime": "tracks in the shop",
        "casualties": "casualties",
        "damaged_suits": "damaged suits",
        "spent_ammo": "tons of ammunition spent",
        "kills": "kills",
    }

    own_affair = True

    class Meta:
        ordering = ["created_at"]
        constraints = [
            models.UniqueConstraint(fields=["crew"], condition=Q(retired=False), name="a_crew_in_one_unit"),
        ]

    def __str__(self) -> str:
        return f"{self.name} “{self.nickname}”" if self.nickname else self.name

    @property
    def path(self) -> str:
        return self.url("unit")

    @property
    def spec(self) -> Spec:
        return self.spec_as("" if self.awaits else str(self), self.damage)

    @property
    def active(self) -> bool:
        return self.status == self.Status.ACTIVE

    @property
    def troops(self) -> bool:
        return self.kind in TROOPS

    @property
    def strength(self) -> int:
        return self.troopers - self.casualties

    @property
    def crew_size(self) -> int | None:
        """For the kinds whose crews are priced by the size of the unit."""
        return math.ceil(self.tons) if self.kind in SHIPS else self.troopers if self.kind == Kind.PROTOMECH else None

    @property
    def ammo(self) -> dict[RulesLevel, Fraction]:
        return {RulesLevel(level): Fraction(tons) for level, tons in self.spent_ammo.items()}

    @property
    def ammo_tons(self) -> Fraction:
        return sum(self.ammo.values(), Fraction(0))

    @property
    def bar_to_selling(self) -> str:
        if not self.active:
            return f"is {self.get_status_display().lower()}"
        if self.provisional:
            return "is not accepted yet"
        return f"is in the shop for {self.downtime} more track{'s' * (self.downtime > 1)}" if self.downtime else ""

    @property
    def bar_to_fielding(self) -> str:
        """Completes a sentence that starts with the unit's name; empty if it can deploy."""
        if self.bar_to_selling:
            return self.bar_to_selling
        if self.damage in OUT_OF_ACTION:
            return f"is {self.damage}"
        return "" if self.crew_id else "has no crew"

    @property
    def lacks_only_a_crew(self) -> bool:
        return not (self.crew_id or self.bar_to_selling or self.damage in OUT_OF_ACTION)


class Gear(Row):
    """Equipment bought apart from a unit. An Experimental item waits in stores until a refit installs it."""

    class Sort(models.TextChoices):
        EXPERIMENTAL = "experimental", "Experimental item"
        FIELD_GUN = "field_gun", "Field gun"
        INFANTRY = "infantry", "Infantry equipment"

    force = models.ForeignKey(Force, models.PROTECT, related_name="gear")
    unit = models.ForeignKey(Unit, models.PROTECT, null=True, related_name="gear")
    name = models.CharField(max_length=160)
    sort = models.CharField(max_length=16, choices=Sort)
    count = models.PositiveSmallIntegerField(default=1)

    undo_shows = {"count": "count"}

    own_affair = True

    class Meta:
        ordering = ["created_at"]
        verbose_name = "piece of equipment"

    def __str__(self) -> str:
        return f"{self.count} × {self.name}" if self.count > 1 else self.name
