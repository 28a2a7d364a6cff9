from django.db import models
from django.urls import reverse

from campaigns.core.models import Force, Member, Row


class Claim(Row):
    """Whoever opens this link takes the place of a member of an imported campaign. Using it retires it."""

    member = models.ForeignKey(Member, models.PROTECT, related_name="+")
    token = models.CharField(max_length=40, unique=True)

    class Meta:
        ordering = ["created_at"]

    def __str__(self) -> str:
        return f"The place of {self.member}"

    @property
    def link(self) -> str:
        return reverse("claim", args=[self.token])


class PastStrength(models.Model):
    """A point of a force's strength chart from before an import. Later points come from the journal's snapshots."""

    force = models.ForeignKey(Force, models.PROTECT, related_name="+")
    measure = models.CharField(max_length=12)
    entry = models.BigIntegerField(help_text="Its number.")
    value = models.BigIntegerField()

    class Meta:
        ordering = ["entry", "id"]

    def __str__(self) -> str:
        return f"{self.value} after entry {self.entry}"
