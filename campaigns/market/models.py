from django.db import models
from django.db.models import Q

from campaigns.catalogue.models import Figures
from campaigns.core.models import Force, Member, Row
from rules.working import Worked

# The origin of a platoon that took no availability roll.
HIRED = "Hired"


class RollStock(Row):
    """The availability rolls that a force has paid for and not yet asked to make."""

    force = models.ForeignKey(Force, models.PROTECT, related_name="+")
    left = models.PositiveIntegerField(default=0)

    own_affair = True

    class Meta:
        constraints = [models.UniqueConstraint(fields=["force"], condition=Q(retired=False), name="one_roll_stock")]

    def __str__(self) -> str:
        return f"{self.left} rolls"


class Search(Row, Figures):
    """One availability roll, from the request to the purchase. It holds the figures of what it found."""

    class Sought(models.TextChoices):
        UNIT = "unit", "A unit"
        ITEM = "item", "An Experimental item"
        INFANTRY_GEAR = "infantry_gear", "Infantry equipment"
        FIELD_GUN = "field_gun", "A field gun"

    class Status(models.TextChoices):
        ASKED = "asked", "Waiting for a GM"
        APPROVED = "approved", "Approved: roll your dice"
        FOUND = "found", "Success: roll on your book"
        OFFERED = "offered", "On offer"
        BOUGHT = "bought"
        FAILED = "failed", "Not found"
        CANCELED = "canceled", "Not rolled"
        LAPSED = "lapsed"

    LIVE = (Status.ASKED, Status.APPROVED, Status.FOUND, Status.OFFERED)

    force = models.ForeignKey(Force, models.PROTECT, related_name="+")
    owner = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    sought = models.CharField(max_length=16, choices=Sought)
    status = models.CharField(max_length=12, choices=Status, default=Status.ASKED)
    label = models.TextField()
    weight_class = models.CharField(max_length=12, blank=True)
    rating = models.CharField(max_length=1, blank=True)
    table = models.CharField(max_length=40, blank=True)
    own_book = models.BooleanField(default=False)
    own_dice = models.BooleanField(default=False)
    working = models.JSONField(help_text="Of the target.")
    rolled = models.PositiveSmallIntegerField(null=True)

    own_affair = True

    class Meta:
        ordering = ["created_at"]
        verbose_name = "availability roll"

    def __str__(self) -> str:
        return self.name or self.label

    @property
    def target(self) -> Worked:
        return Worked.from_json(self.working)
