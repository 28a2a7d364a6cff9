"""Sealed deployments, as far as a member may see them."""

from dataclasses import dataclass
from uuid import UUID

from campaigns.battles.models import Battle
from campaigns.core.models import Campaign, Force, Member
from campaigns.core.seals import forces_played, may_see
from campaigns.roster.models import Unit
from campaigns.tracks.versus.models import SealedDeployment


@dataclass(frozen=True)
class SeenSide:
    """`units` is empty unless the member plays the force. Once both sides have sealed, the battle lists them."""

    force: Force
    sealed: bool
    own: bool
    units: list[Unit]


def sides_seen(battle: Battle, member: Member) -> list[SeenSide]:
    played, seen = forces_played(member), []
    for side in SealedDeployment.objects.filter(battle=battle).select_related("force"):
        own = may_see(side.force_id, played=played, revealed=False)
        units = list(Unit.objects.filter(pk__in=side.units).select_related("crew")) if own else []
        seen.append(SeenSide(side.force, side.sealed, own, units))
    return seen


def held(campaign: Campaign) -> dict[UUID, str]:
    """The name of the battle that holds each force, from when it seals its deployment."""
    sealed = SealedDeployment.objects.filter(campaign=campaign, sealed=True, battle__status__in=Battle.OPEN)
    return dict(sealed.values_list("force", "battle__name"))
