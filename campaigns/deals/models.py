import json

from django.db import models

from campaigns.core.call import digest
from campaigns.core.models import Force, Row
from campaigns.roster.models import Unit

# What a buyer signs for.
_STATE = ("name", "status", "damage", "downtime", "casualties", "damaged_suits", "damaged_items", "spent_ammo", "marks")


def state_of(unit: Unit) -> str:
    return digest(json.dumps([getattr(unit, name) for name in _STATE], sort_keys=True))[:20]


class Deal(Row):
    """One force's offer of a unit to another. A payment needs no row: it is a request, and then two ledger lines."""

    class Status(models.TextChoices):
        OFFERED = "offered", "Offered"
        AGREED = "agreed", "Waiting for a GM"
        DONE = "done", "Done"
        CLOSED = "closed", "Called off"

    LIVE = (Status.OFFERED, Status.AGREED)

    force = models.ForeignKey(Force, models.PROTECT, related_name="+", help_text="Which gives the unit.")
    buyer = models.ForeignKey(Force, models.PROTECT, related_name="+")
    unit = models.ForeignKey(Unit, models.PROTECT, related_name="+")
    unit_state = models.CharField(max_length=20, help_text="A digest of the unit as it was offered.")
    price = models.BigIntegerField(help_text="In the warchest's currency.")
    status = models.CharField(max_length=12, choices=Status, default=Status.OFFERED)

    undo_shows = {"status": "status"}

    class Meta:
        ordering = ["created_at"]
        verbose_name = "offer of a unit"

    def __str__(self) -> str:
        return f"at {self.price:,}"

    def holds_for(self, unit: Unit) -> bool:
        """An offer lapses when its unit changes."""
        return self.status in self.LIVE and state_of(unit) == self.unit_state
