from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any, ClassVar, Self, TypeVar
from uuid import UUID, uuid4, uuid5

from django.db import models
from django.utils import timezone

from campaigns.core.models import Campaign, Row
from campaigns.core.models.base import LiveManager
from campaigns.formats.filing import Place
from rules.builds.build import Build
from rules.builds.filed import open_build
from rules.builds.storage import dump
from rules.units import Damage, Kind, Motive, RulesLevel, Spec, TechBase, describe, weight_class

M = TypeVar("M", bound=models.Model)
# Marks a build that a row gained after it was made: see `campaigns.catalogue.gaining`.
GAINED = "gained"


@lru_cache(maxsize=4096)
def _spec(kind: str, tons: Decimal, troopers: int, base: str, level: str, motive: str, damage: str, name: str) -> Spec:
    return Spec(
        kind=Kind(kind),
        tons=Fraction(tons),
        troopers=troopers,
        tech_base=TechBase(base),
        rules_level=RulesLevel(level),
        motive=Motive(motive or Motive.FOOT),
        damage=Damage(damage),
        name=name,
    )


@lru_cache(maxsize=512)
def _sort(kind: str, tons: Decimal) -> str:
    return describe(kind, weight_class(kind, Fraction(tons)))


class Figures(models.Model):
    """What a unit copies from its design, so that a later import never alters it."""

    name = models.CharField(max_length=160)
    chassis = models.CharField(max_length=160)
    kind = models.CharField(max_length=16)
    tons = models.DecimalField(max_digits=12, decimal_places=3, default=Decimal(0), help_text="Of the whole unit.")
    troopers = models.PositiveSmallIntegerField(default=0, help_text="Troopers, suits or ProtoMechs at full strength.")
    motive = models.CharField(max_length=12, blank=True, help_text="Conventional infantry only.")
    tech_base = models.CharField(max_length=16, default=TechBase.INNER_SPHERE.value)
    rules_level = models.CharField(max_length=16, default=RulesLevel.INTRODUCTORY.value)
    omni = models.BooleanField(default=False)
    year = models.PositiveSmallIntegerField(null=True)
    bv = models.PositiveIntegerField(null=True)
    cost = models.BigIntegerField(null=True, help_text="In C-bills.")
    walk = models.PositiveSmallIntegerField(null=True)
    jump = models.PositiveSmallIntegerField(null=True)
    build = models.JSONField(default=dict, help_text="Its engine, armor and equipment, where a file gave them.")

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    def figures(self) -> dict[str, Any]:
        figures = {field.name: getattr(self, field.name) for field in Figures._meta.fields}
        if self.build and ("v" not in self.build or GAINED in self.build):
            figures["build"] = dump(built) if (built := self.built) else {}
        return figures

    @property
    def built(self) -> Build | None:
        """Its build, whichever version it was stored in."""
        if self.build.get(GAINED, {"name": self.name})["name"] != self.name:
            return None
        figures = {name: getattr(self, name) for name in ("kind", "walk", "jump", "troopers", "omni")}
        return open_build(self.build, tons=float(self.tons), clan=self.tech_base == TechBase.CLAN, **figures)

    @property
    def spec(self) -> Spec:
        return self.spec_as(self.name, Damage.NONE)

    def spec_as(self, name: str, damage: str) -> Spec:
        return _spec(self.kind, self.tons, self.troopers, self.tech_base, self.rules_level, self.motive, damage, name)

    @property
    def sort(self) -> str:
        """Such as "heavy 'Mech"."""
        return _sort(self.kind, self.tons)


class Import(Row):
    """A GM's import. It alone is journaled: the rows that it brought count for as long as it is not undone."""

    name = models.CharField(max_length=200)
    designs = models.PositiveIntegerField(default=0)
    tables = models.PositiveIntegerField(default=0)

    # One that only holds rows out of sight for an import to come: see `campaigns.catalogue.staging`.
    unjournaled = models.Q(retired=True, designs=0, tables=0)

    def __str__(self) -> str:
        return self.name

    def subjects(self) -> set[UUID]:
        return {self.pk, *([designs_subject(self.campaign_id)] if self.designs else [])}


def designs_subject(campaign_id: UUID) -> UUID:
    """Each new version of a design is merged from the last, so undo must take them in order."""
    return uuid5(campaign_id, "designs")


class StandingManager(LiveManager[M]):
    def get_queryset(self) -> models.QuerySet[M]:
        return super().get_queryset().filter(models.Q(batch=None) | models.Q(batch__retired=False))


class Design(Row, Figures):
    """One of the site's designs, or a campaign's own, which hides every earlier one with its key."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, null=True, related_name="+")  # type: ignore[assignment]
    batch = models.ForeignKey(Import, models.PROTECT, null=True, related_name="+")
    weight_class = models.CharField(max_length=12, blank=True)
    unofficial = models.BooleanField(default=False)
    key = models.TextField(help_text="Identifies the design, whichever way a list spells its name.")
    search = models.TextField(help_text="Its names, folded for searching.")
    source = models.CharField(max_length=40, blank=True, help_text="The format of the list that its figures came from.")
    base_guessed = models.BooleanField(default=False, help_text="That list gave its tech base only as mixed.")
    starter = models.BooleanField(default=False, help_text="One of the well-known designs that Warchest ships.")
    from_file = models.BooleanField(default=False, help_text="A .mtf or .blk file gave all but its BV and cost.")
    bv_worked = models.BooleanField(default=False, help_text="Its BV was worked out from its build, not published.")
    cost_worked = models.BooleanField(default=False, help_text="Likewise its cost.")
    renamed = models.BooleanField(default=False, help_text="It turned out to be another design under an older name.")

    objects: ClassVar[StandingManager[Self]] = StandingManager()
    # Its import is journaled, and stands for it.
    unjournaled = models.Q(batch__isnull=False)

    class Meta:
        indexes = [
            models.Index(fields=["kind", "weight_class"], name="designs_by_sort"),
            models.Index(fields=["key", "campaign"], name="designs_by_key"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["key"], condition=models.Q(campaign=None), name="one_site_design"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def path(self) -> str:
        """The site's designs have a page in every campaign, and so none of their own."""
        return self.url("design") if self.campaign_id else ""

    @property
    def typed_in(self) -> bool:
        return bool(self.campaign_id) and not self.source and not self.starter


class Brought(models.Model):
    """What only an import writes: the site's, or a campaign's for as long as its import stands."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    created_at = models.DateTimeField(default=timezone.now)
    campaign = models.ForeignKey(Campaign, models.PROTECT, null=True, related_name="+")
    batch = models.ForeignKey(Import, models.PROTECT, null=True, related_name="+")

    class Meta:
        abstract = True


class RenameList(Brought):
    pairs = models.JSONField(help_text="Each old name with its new one.")

    def __str__(self) -> str:
        return f"{len(self.pairs)} changes of name"


class Placed(models.Model):
    """See `Place`."""

    faction = models.CharField(max_length=40, blank=True)
    rating = models.CharField(max_length=1, blank=True)
    kind = models.CharField(max_length=16, blank=True)
    weight_class = models.CharField(max_length=12, blank=True)

    class Meta:
        abstract = True

    @property
    def place(self) -> Place:
        return Place(self.faction, self.rating, self.kind, self.weight_class)


class AssignmentTable(Brought, Placed):
    key = models.TextField(help_text="A campaign's table hides every earlier one with this key.")
    title = models.CharField(max_length=200)
    file = models.TextField(blank=True)
    year = models.PositiveSmallIntegerField(null=True)
    entries = models.JSONField(help_text="Each name with its weight. A name that begins with @ is another table's.")
    names = models.TextField(help_text="Those names, folded and between bars.")
    digest = models.CharField(max_length=32, help_text="Of the entries.")
    references = models.JSONField(default=list, help_text="The titles of the tables that it refers to.")

    class Meta:
        indexes = [models.Index(fields=["key", "campaign"], name="tables_by_key")]
        constraints = [
            models.UniqueConstraint(fields=["key"], condition=models.Q(campaign=None), name="one_site_table"),
        ]

    def __str__(self) -> str:
        return self.title


class Filing(Row, Placed):
    """A GM's correction of where a table belongs. It outlasts a new version of the table."""

    table_key = models.TextField()

    class Meta:
        indexes = [models.Index(fields=["table_key", "campaign"], name="filings_by_table")]

    def __str__(self) -> str:
        return self.table_key
