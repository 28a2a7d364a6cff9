"""Ambush, on other features' pages."""

from django import template

from campaigns.battles.models import Battle
from campaigns.squads.models import Firefight

register = template.Library()


@register.simple_tag
def firefights_in(battle: Battle) -> list[Firefight]:
    """Those whose casualties go into its report."""
    return list(Firefight.objects.filter(sides__battle=battle, sides__retired=False).distinct())
