from decimal import Decimal
from fractions import Fraction
from typing import Any

from django.db import models

from campaigns.core.models import Campaign, Row
from rules.units import Kind, Motive, RulesLevel, Spec, TechBase, describe, weight_class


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

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    def figures(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in Figures._meta.fields}

    @property
    def spec(self) -> Spec:
        return Spec(
            kind=Kind(self.kind),
            tons=Fraction(self.tons),
            troopers=self.troopers,
            tech_base=TechBase(self.tech_base),
            rules_level=RulesLevel(self.rules_level),
            motive=Motive(self.motive or Motive.FOOT),
            name=self.name,
        )

    @property
    def sort(self) -> str:
        """Such as "heavy 'Mech"."""
        return describe(self.kind, weight_class(self.kind, Fraction(self.tons)))


class Design(Row, Figures):
    """One of the site's designs, or, with a campaign, one typed in there."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, null=True, related_name="+")  # type: ignore[assignment]
    build = models.JSONField(default=dict, help_text="Its engine, armor and equipment, where a file gave them.")
    weight_class = models.CharField(max_length=12, blank=True)
    unofficial = models.BooleanField(default=False)
    key = models.TextField(help_text="Identifies the design, whichever way a list spells its name.")
    search = models.TextField(help_text="Its names, folded for searching.")
    source = models.CharField(max_length=40, blank=True, help_text="The format of the list that its figures came from.")
    base_guessed = models.BooleanField(default=False, help_text="That list gave its tech base only as mixed.")
    starter = models.BooleanField(default=False, help_text="One of the well-known designs that Warchest ships.")

    class Meta:
        indexes = [models.Index(fields=["kind", "weight_class"], name="designs_by_sort")]
        constraints = [
            models.UniqueConstraint(fields=["key"], condition=models.Q(campaign=None), name="one_site_design"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def path(self) -> str:
        """The site's designs have a page in every campaign, and so none of their own."""
        return self.url("design") if self.campaign_id else ""
