"""The API's read of a campaign's rules."""

from typing import Any

from django.http import QueryDict
from rest_framework.serializers import CharField

from campaigns.core.api.reading import Reads
from campaigns.core.api.shapes import Figure, shape
from campaigns.core.models import Member
from campaigns.reference.tables import tables_of

urlpatterns = reads = Reads()


RuleOut = shape(
    "Rule",
    table=CharField(),
    key=CharField(),
    label=CharField(),
    value=Figure(source="figure.value"),
    default=Figure(source="default.value"),
    mark=CharField(source="figure.mark", help_text="`house` for a house rule."),
)


@reads.paged("rules/", "Campaign", RuleOut, changed="With this, only the house rules.")
def rules(member: Member, query: QueryDict) -> list[dict[str, Any]]:
    """Every figure of the campaign's rules."""
    rows = ((table, row) for table in tables_of(member.campaign.rules) for row in table.rows)
    return [vars(row) | {"table": table.name} for table, row in rows if row.changed or "changed" not in query]
