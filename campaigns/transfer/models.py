from django.db import models
from django.urls import reverse

from campaigns.core.models import Member, Row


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
