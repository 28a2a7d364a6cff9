from typing import Any
from uuid import UUID

from rest_framework.serializers import CharField, UUIDField

from campaigns.core.access import row_in
from campaigns.core.api.reading import Reads
from campaigns.core.api.shapes import ids, shape
from campaigns.core.models import Force, Member
from campaigns.roster.lances.selectors import grouped
from campaigns.roster.selectors import roster_of

urlpatterns = reads = Reads()

LanceOut = shape(
    "Lance",
    id=UUIDField(),
    name=CharField(),
    leader=UUIDField(allow_null=True, help_text="The id of a crew."),
    units=ids(),
)


@reads.paged("forces/<uuid:force_id>/lances/", "Units and crews", LanceOut)
def lances(member: Member, force_id: UUID) -> list[dict[str, Any]]:
    """A force's lances, Stars or Level IIs."""
    force = row_in(member, Force, force_id)
    roster = roster_of(member.campaign.rules, force, owners=False, sheets=False)
    return [
        {
            "id": group.lance.pk,
            "name": group.lance.name,
            "leader": group.leader and group.leader.pk,
            "units": [unit.pk for unit in group.units],
        }
        for group in grouped(force.lances.all(), roster.everything)
        if group.lance
    ]
