"""The one rule on who sees a generated force, and who commands it."""

from functools import cache

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaigns.battles.models import Battle
from campaigns.core.models import Member, Role
from campaigns.opposition.models import Commander, Muster


@cache
def commanders() -> QuerySet[Commander]:
    """Those who still play, and have no seat in a force of that fight (ruling 64). Every caller shares this
    queryset, so always filter it further."""
    seated = Battle.objects.filter(
        Q(pk=OuterRef("battle")) | Q(lead=OuterRef("battle")),
        force__seats__member=OuterRef("member"),
        force__seats__retired=False,
    ).exclude(status=Battle.Status.CALLED_OFF)
    return Commander.objects.filter(~Exists(seated), member__present=True, battle__opponent=None).exclude(
        member__role=Role.SPECTATOR
    )


def seen_by(member: Member | None, *, commanding: bool | None = None) -> Q:
    """Everyone sees a revealed force. GMs see a hidden one unless it is sealed, and the enemy's commander sees the
    enemy. Naming a commander seals it. For one fight's musters, `commanding` may say whether the member is that."""
    seen = Q(revealed=True)
    if commanding:
        seen |= Q(side=Muster.Side.OPPOSING)
    elif member and commanding is None:
        seen |= Q(side=Muster.Side.OPPOSING, battle__in=commanders().filter(member=member).values("battle"))
    if member and member.is_gm:
        seen |= Q(sealed=False)
    return seen


def musters_seen(member: Member | None) -> QuerySet[Muster]:
    return Muster.objects.filter(seen_by(member))
