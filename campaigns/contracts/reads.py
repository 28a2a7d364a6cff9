"""The API's read of a contract's lists and clauses."""

from typing import Any
from uuid import UUID

from rest_framework.serializers import BooleanField, CharField, IntegerField, UUIDField

from campaigns.contracts.api import ContractOut
from campaigns.contracts.models import Contract
from campaigns.contracts.selectors import contracts_seen
from campaigns.core.access import row_in
from campaigns.core.api.reading import Reads
from campaigns.core.api.shapes import Figure, shape
from campaigns.core.models import Member

urlpatterns = reads = Reads()


ListedOut = shape("ListedUnit", name=CharField(), who=CharField(), tons=Figure())
ClauseOut = shape(
    "Clause",
    key=CharField(),
    points=IntegerField(),
    detail=CharField(),
    canceled=BooleanField(),
    hexes=CharField(source="secret.hexes", default="", help_text="With any hidden units. Empty while sealed from you."),
)
SideOut = shape(
    "ContractSide",
    force=UUIDField(source="party.force_id"),
    **{name: CharField(source=f"party.{name}") for name in ("side", "borrowing")},
    **{name: BooleanField(source=f"party.{name}") for name in ("list_locked", "clauses_locked")},
    waited_for=BooleanField(),
    units=ListedOut(source="lines", many=True, help_text="Without those that are sealed from you."),
    clauses=ClauseOut(many=True, help_text="Likewise."),
)
PapersOut = shape(
    "ContractPapers",
    contract=ContractOut(),
    turns=IntegerField(),
    battle=UUIDField(allow_null=True),
    sides=SideOut(many=True),
)


@reads.one("contracts/<uuid:contract_id>/", "Contracts", PapersOut)
def contract(member: Member, contract_id: UUID) -> dict[str, Any]:
    """A contract, with its force lists and clauses."""
    (seen,) = contracts_seen(member, [row_in(member, Contract, contract_id)])
    return {"contract": seen, "turns": seen.turns, "battle": seen.contract.battle_id, "sides": seen.sides}
