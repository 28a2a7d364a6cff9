"""The record of a campaign. These tables only grow, but for the mark that an entry has been undone."""

from fractions import Fraction
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.db.models import Q

from campaigns.core.models.base import path_of
from campaigns.core.models.campaign import Campaign, Force, Member, Seat
from rules.working import Worked

# Raise it when a migration leaves older snapshots unfit to restore.
SNAPSHOT_SCHEMA = 1


class AppendOnly(models.Model):
    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        raise TypeError("The record only grows, and only through an operation.")

    def delete(self, *args: Any, **kwargs: Any) -> Any:
        raise TypeError("The record only grows. Correct it with a new operation.")


class Entry(AppendOnly):
    id = models.UUIDField(primary_key=True, default=uuid4)
    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    number = models.BigIntegerField()
    created_at = models.DateTimeField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    actor = models.CharField(max_length=150)
    kind = models.CharField(max_length=40)
    summary = models.TextField()
    reason = models.TextField(blank=True)
    notes = models.JSONField(default=list)
    grave_notes = models.JSONField(default=list, help_text="Those of its notes that tell of a death or a lost unit.")
    workings = models.JSONField(default=list)
    rolled = models.BooleanField(default=False)
    revealed = models.BooleanField(default=False, help_text="It opened something that was sealed.")
    gm_only = models.BooleanField(default=False, help_text="Made with a GM's rights.")
    final = models.BooleanField(default=False, help_text="Reversed only by an action of its own, never by undo.")
    undone_by = models.ForeignKey("self", models.PROTECT, null=True, related_name="undid", db_index=False)
    # What a repeat of the request is answered with.
    key = models.CharField(max_length=64)
    fingerprint = models.CharField(max_length=64)
    page = models.TextField(blank=True)
    answer = models.JSONField(default=dict)
    # Each changed field before and after. This never leaves the server.
    changes = models.JSONField(default=list)
    schema = models.PositiveSmallIntegerField(default=SNAPSHOT_SCHEMA)

    class Meta:
        ordering = ["-number"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="entry_numbers"),
            models.UniqueConstraint(fields=["user", "key"], name="one_entry_for_a_key"),
        ]
        # Given a full index, SQLite would look for a campaign's standing entries among those of the whole site.
        indexes = [models.Index(fields=["undone_by"], condition=Q(undone_by__isnull=False), name="undone_entries")]

    def __str__(self) -> str:
        return f"#{self.number} {self.summary}"

    @property
    def path(self) -> str:
        return path_of("entry", self.campaign_id, self.pk)

    @property
    def worked(self) -> list[Worked]:
        return [Worked.from_json(working) for working in self.workings]


class Touch(AppendOnly):
    """An entry changed this subject, or only relied on it."""

    entry = models.ForeignKey(Entry, models.PROTECT, related_name="touches")
    subject = models.UUIDField(db_index=True)
    changed = models.BooleanField()

    def __str__(self) -> str:
        return str(self.subject)


class Currency(models.TextChoices):
    WP = "wp", "WP"
    SP = "sp", "SP"
    CBILLS = "cbills", "C-bills"
    CP = "cp", "CP"
    POINTS = "points", "Strategic points"
    DEBT = "debt", "Debt"


class Category(models.TextChoices):
    START = "start", "Starting funds"
    CONSTRUCTION = "construction", "Construction"
    TRACK = "track", "Track costs"
    EARNINGS = "earnings", "Earnings"
    CONTRACT = "contract", "Contract costs"
    DEBT = "debt", "Debt"
    CONVERSION = "conversion", "Conversions"
    REPAIR = "repair", "Repairs and healing"
    REFIT = "refit", "Refits"
    TRAINING = "training", "Training"
    MARKET = "market", "Purchases"
    HIRING = "hiring", "Hiring"
    SALE = "sale", "Sales"
    DEAL = "deal", "Deals between forces"
    STRATEGIC = "strategic", "Strategic turns"
    GM = "gm", "The GM's word"


def in_units(currency: str, amount: int) -> Fraction:
    """CP are stored in halves."""
    return Fraction(amount, 2 if currency == Currency.CP else 1)


class Line(AppendOnly):
    """One movement in or out of one purse."""

    entry = models.ForeignKey(Entry, models.PROTECT, related_name="lines")
    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    force = models.ForeignKey(Force, models.PROTECT, related_name="+")
    seat = models.ForeignKey(Seat, models.PROTECT, null=True, related_name="+", help_text="Whose CP.")
    member = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+", help_text="On whose account.")
    currency = models.CharField(max_length=12, choices=Currency)
    amount = models.BigIntegerField()
    balance = models.BigIntegerField()
    category = models.CharField(max_length=20, choices=Category)
    label = models.TextField()

    class Meta:
        ordering = ["id"]
        constraints = [
            models.CheckConstraint(condition=~Q(amount=0), name="line_moves_something"),
            models.CheckConstraint(condition=Q(balance__gte=0), name="line_leaves_no_overdraft"),
            models.CheckConstraint(
                condition=Q(currency="cp", seat__isnull=False) | (~Q(currency="cp") & Q(seat__isnull=True)),
                name="only_cp_belong_to_a_seat",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.label}: {self.moved} {self.get_currency_display()}"

    @property
    def moved(self) -> Fraction:
        return in_units(self.currency, self.amount)

    @property
    def left(self) -> Fraction:
        return in_units(self.currency, self.balance)


class Roll(AppendOnly):
    """Void once its entry is undone."""

    entry = models.ForeignKey(Entry, models.PROTECT, related_name="rolls")
    label = models.TextField()
    sides = models.PositiveSmallIntegerField()
    faces = models.JSONField()
    typed = models.BooleanField(help_text="Read off real dice, not rolled by the server.")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.label}: {self.total}"

    @property
    def total(self) -> int:
        return sum(self.faces)
