"""Reads of generated forces. Every page and export goes through these, which apply the one rule on who sees what."""

from django.db.models import QuerySet

from campaigns.battles.models import Battle
from campaigns.core.models import Member
from campaigns.opposition.models import NpcUnit


def units_seen(battle: Battle, member: Member | None) -> QuerySet[NpcUnit]:
    """The opposing and then the allied units of the battle's fight, each with its `muster`.

    A GM sees them all. Anyone else sees only a revealed force, and so does None, which suits whatever several people
    share.
    """
    units = NpcUnit.objects.filter(battle=battle.fight_id, benched=False, muster__retired=False)
    if not (member and member.is_gm):
        units = units.filter(muster__revealed=True)
    return units.select_related("muster").order_by("-muster__side", "number")
