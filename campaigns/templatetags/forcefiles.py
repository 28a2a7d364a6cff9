from django import template

from campaigns.battles.actions import bar_to_reporting
from campaigns.battles.models import Battle
from campaigns.core.models import Member
from campaigns.core.seals import forces_played

register = template.Library()


@register.filter
def may_fill(member: Member, battle: Battle) -> bool:
    """Whether the member may change this battle's draft now."""
    if bar_to_reporting(battle, confirming=member.is_gm):
        return False
    if member.is_gm or (member.plays and member.own_force_id in battle.sides):
        return True
    return not forces_played(member).isdisjoint(battle.sides)
