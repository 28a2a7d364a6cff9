"""The API's list of battles."""

from django.db.models import QuerySet
from django.http import QueryDict
from rest_framework.serializers import CharField, UUIDField

from campaigns.battles.models import Battle
from campaigns.core.api.reading import Reads
from campaigns.core.api.shapes import Figure, shape
from campaigns.core.models import Member

urlpatterns = reads = Reads()


BattleOut = shape(
    "Battle",
    id=UUIDField(),
    name=CharField(),
    engagement=CharField(help_text="What it is fought for."),
    status=CharField(help_text="`deploying`, `fighting`, `filed`, `disputed`, `settled` or `called_off`."),
    force=UUIDField(source="force_id"),
    opponent=UUIDField(source="opponent_id", allow_null=True),
    filed_by=UUIDField(source="filed_by_id", allow_null=True),
    fp=Figure(),
)


@reads.paged("battles/", "Battles", BattleOut, open="With this, only those under way.")
def battles(member: Member, query: QueryDict) -> QuerySet[Battle]:
    """Battles, newest first."""
    found = Battle.objects.filter(campaign=member.campaign).defer("report", "workings").order_by("-created_at")
    return found.filter(status__in=Battle.OPEN) if "open" in query else found
