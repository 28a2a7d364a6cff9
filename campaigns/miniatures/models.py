from django.db import models
from django.db.models import Q
from django.urls import reverse

from campaigns.core.models import Member, Row


class Collection(Row):
    """The miniatures that one member can bring. Every member may read it."""

    member = models.ForeignKey(Member, models.PROTECT, related_name="+")
    counts = models.JSONField(default=dict, help_text="How many models there are of each chassis, by its name.")

    class Meta:
        ordering = ["created_at"]
        constraints = [
            models.UniqueConstraint(fields=["member"], condition=Q(retired=False), name="one_collection_a_member"),
        ]

    def __str__(self) -> str:
        return f"The miniatures of {self.member}"

    @property
    def path(self) -> str:
        return reverse("miniatures", args=[self.campaign_id], fragment=f"of-{self.member_id}")

    @property
    def size(self) -> int:
        return sum(self.counts.values())
