"""The one rule on who sees a generated force, and who commands it."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaigns.battles.models import Battle
from campaigns.core.models import Member, Role
from campaigns.opposition.models import Commander, Muster


def commanders() -> QuerySet[Commander]:
    """Those who still play, and have no seat in a force of that fight (ruling 64)."""
    seated = Battle.objects.filter(
        Q(pk=OuterRef("battle")) | Q(lead=OuterRef("battle")),
        force__seats__member=OuterRef("member"),
        force__seats__retired=False,
    ).exclude(status=Battle.Status.CALLED_OFF)
    return Commander.objects.filter(~Exists(seated), member__present=True, battle__opponent=None).exclude(
        member__role=Role.SPECTATOR
    )


def musters_seen(member: Member | None) -> QuerySet[Muster]:
    """Everyone sees a revealed force. GMs see a hidden one unless it is sealed, and the enemy's commander sees the
    enemy. Naming a commander seals it."""
    seen = Q(revealed=True)
    if member:
        seen |= Q(side=Muster.Side.OPPOSING, battle__in=commanders().filter(member=member).values("battle"))
    if member and member.is_gm:
        seen |= Q(sealed=False)
    return Muster.objects.filter(seen)
