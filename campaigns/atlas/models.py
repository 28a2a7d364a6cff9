from uuid import UUID, uuid5

from django.db import models
from django.urls import reverse

from campaigns.core.models import Force, Row

# A pin's place is kept in tenths of a percent of the map's width and height.
WHOLE = 1000


class World(Row):
    name = models.CharField(max_length=40)
    across = models.PositiveSmallIntegerField()
    down = models.PositiveSmallIntegerField()
    holder = models.ForeignKey(Force, models.PROTECT, null=True, related_name="+")
    faction = models.CharField(max_length=40, blank=True, help_text="Which holds it, if no force does.")
    notes = models.CharField(max_length=300, blank=True)

    undo_shows = {"name": "name", "faction": "held by"}

    class Meta:
        ordering = ["created_at"]

    def __str__(self) -> str:
        return self.name

    @property
    def path(self) -> str:
        return f"{reverse('map', args=[self.campaign_id])}#world-{self.pk}"

    @property
    def position(self) -> tuple[float, float]:
        """In percent."""
        return self.across * 100 / WHOLE, self.down * 100 / WHOLE


class Placing(Row):
    """Where a force has gone, until it next fights somewhere; or where a battle was fought, whatever its track says."""

    # No foreign key: undoing a battle must not undo the map.
    about = models.UUIDField(help_text="The force or the battle.")
    world = models.ForeignKey(World, models.PROTECT, related_name="+")

    class Meta:
        ordering = ["created_at"]

    def __str__(self) -> str:
        return "Place on the map"

    def subjects(self) -> set[UUID]:
        return {self.pk, uuid5(self.about, "place")}
