from decimal import Decimal
from fractions import Fraction

from django.db import models
from django.db.models import Q
from django.urls import reverse

from campaigns.battles.models import Battle
from campaigns.catalogue.models import Design, Figures
from campaigns.core.models import Member, Row
from rules import factions
from rules.bv import crewed_bv
from rules.chaos.opposition import Slot
from rules.units import Damage


class NamedEnemy(Row):
    """An enemy that returns. Its units and its record are read from its battles' reports, by `history`."""

    name = models.CharField(max_length=80)
    commander = models.CharField(max_length=80, blank=True, help_text="The character who leads it.")
    faction = models.CharField(max_length=40)
    quality = models.CharField(max_length=12)
    notes = models.TextField(blank=True)
    disbanded = models.BooleanField(default=False, help_text="It keeps its record, and is offered for no more tracks.")

    undo_shows = {"name": "name", "commander": "commander", "disbanded": "disbanded"}

    class Meta:
        ordering = ["created_at"]

    def __str__(self) -> str:
        return self.name

    @property
    def path(self) -> str:
        return self.url("enemy")

    @property
    def faction_name(self) -> str:
        return factions.named(self.faction)


class Commander(Row):
    """The member who plays one fight's enemy. Read these through `sight.commanders`."""

    battle = models.ForeignKey(Battle, models.PROTECT, related_name="+", help_text="The fight's first battle.")
    member = models.ForeignKey(Member, models.PROTECT, related_name="+")

    class Meta:
        ordering = ["created_at"]
        verbose_name = "enemy's commander"
        constraints = [
            models.UniqueConstraint(fields=["battle"], condition=Q(retired=False), name="one_commander_a_fight"),
        ]

    def __str__(self) -> str:
        return str(self.member)


class Muster(Row):
    """The opposing or the allied force of one fight. Until it is revealed, `sight` says who may learn anything of it
    but its side, whether it is sealed, which named enemy it is, and whose miniatures it keeps to."""

    class Measure(models.TextChoices):
        FP = "fp", "FP"
        BV = "bv", "BV"

    class Short(models.TextChoices):
        MODELS = "models"
        CAP = "cap"

    class Side(models.TextChoices):
        OPPOSING = "opposing", "Opposing force"
        ALLIED = "allied", "Allied force"

    battle = models.ForeignKey(Battle, models.PROTECT, related_name="+", help_text="The fight's first battle.")
    side = models.CharField(max_length=12, choices=Side)
    faction = models.CharField(max_length=40)
    rating = models.CharField(max_length=1)
    quality = models.CharField(max_length=12)
    mix = models.CharField(max_length=20)
    weight = models.CharField(max_length=12)
    budget = models.BigIntegerField(help_text="The FP or BV that it was last rolled or fitted for.")
    measure = models.CharField(max_length=2, choices=Measure, default=Measure.FP.value)
    most_units = models.PositiveSmallIntegerField(null=True)
    owners = models.JSONField(default=list, help_text="The ids of the members whose miniatures it keeps to, if any.")
    short = models.CharField(
        max_length=8, choices=Short, blank=True, default="", help_text="What kept it from its budget when last fitted."
    )
    enemy = models.ForeignKey(NamedEnemy, models.PROTECT, null=True, related_name="+")
    revealed = models.BooleanField(default=False)
    sealed = models.BooleanField(default=False, help_text="Until it is revealed, it is hidden from GMs too.")
    missing = models.JSONField(default=list, help_text="The track's extra units that no table could supply.")

    class Meta:
        ordering = ["created_at"]
        verbose_name = "generated force"
        constraints = [
            models.UniqueConstraint(fields=["battle", "side"], condition=Q(retired=False), name="one_muster_a_side"),
        ]

    def __str__(self) -> str:
        return self.get_side_display()

    @property
    def path(self) -> str:
        return reverse("opposition", args=[self.campaign_id, self.battle_id])

    @property
    def allied(self) -> bool:
        return self.side == self.Side.ALLIED

    @property
    def faction_name(self) -> str:
        return factions.named(self.faction)

    @property
    def by_bv(self) -> bool:
        return self.measure == self.Measure.BV


class NpcUnit(Row, Figures):
    """One unit of a muster, with its crew. Read these through `selectors`, which keeps the hidden ones hidden."""

    battle = models.ForeignKey(Battle, models.PROTECT, related_name="+", help_text="The fight's first battle.")
    muster = models.ForeignKey(Muster, models.PROTECT, related_name="units")
    design = models.ForeignKey(Design, models.PROTECT, related_name="+")
    number = models.PositiveIntegerField(help_text="Tells it from others of its design, on the table and in reports.")
    gunnery = models.PositiveSmallIntegerField()
    piloting = models.PositiveSmallIntegerField(null=True, help_text="None for conventional infantry.")
    fp = models.DecimalField(max_digits=16, decimal_places=4, default=Decimal(0))
    extra = models.BooleanField(default=False, help_text="It comes on top of the FP.")
    place = models.PositiveSmallIntegerField(null=True, help_text="Which of the track's extra units it is.")
    pinned = models.BooleanField(default=False)
    benched = models.BooleanField(
        default=False, help_text="Left out for a smaller deployment, and the first to return."
    )
    origin = models.JSONField(default=list, help_text="How its design and its crew were found, as two sentences.")

    first = models.ForeignKey(
        "self", models.PROTECT, null=True, related_name="+", help_text="For a survivor, its row in its first battle."
    )
    pilot = models.CharField(max_length=80, blank=True, default="", help_text="A named enemy's commander.")
    damage = models.CharField(max_length=12, default=Damage.NONE.value, help_text="What it came with.")
    casualties = models.PositiveSmallIntegerField(default=0, help_text="The troopers that it came without.")
    marks = models.JSONField(default=dict, help_text="Its record sheet as it came.")
    repaired = models.BooleanField(default=False, help_text="What it had after this battle has been mended since.")
    arrives = models.PositiveSmallIntegerField(default=0, help_text="The turn in which it enters, or 0 at the start.")

    class Meta:
        ordering = ["created_at"]
        verbose_name = "generated unit"

    def __str__(self) -> str:
        return f"#{self.number} {self.name}"

    @property
    def slot(self) -> Slot:
        return Slot(self.kind, self.spec.weight_class or "", Fraction(self.fp))

    @property
    def strength(self) -> int:
        return self.troopers - self.casualties

    @property
    def skills(self) -> str:
        return f"{self.gunnery}/{'–' if self.piloting is None else self.piloting}"

    @property
    def crewed_bv(self) -> int | None:
        return None if self.bv is None else crewed_bv(self.kind, self.motive, self.bv, self.gunnery, self.piloting)
