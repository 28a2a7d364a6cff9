from django.db import models
from django.db.models import Q

from campaigns.battles.models import Battle
from campaigns.core.models import Force, Row

ENGAGEMENT = "versus"


class SealedDeployment(Row):
    """One force's choice of units against another force. Read `units` only through `selectors.sides_seen`."""

    battle = models.ForeignKey(Battle, models.PROTECT, related_name="+")
    force = models.ForeignKey(Force, models.PROTECT, related_name="+")
    sealed = models.BooleanField(default=False)
    units = models.JSONField(default=list, help_text="Their ids, in no order that means anything.")

    class Meta:
        ordering = ["created_at"]
        constraints = [
            models.UniqueConstraint(
                fields=["battle", "force"], condition=Q(retired=False), name="one_sealed_deployment_a_side"
            ),
        ]

    def __str__(self) -> str:
        return f"The deployment of {self.force}"
