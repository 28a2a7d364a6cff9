"""What the pages of tracks and battles show of the other forces."""

from django import template

from campaigns.battles.models import Battle
from campaigns.core.models import Force
from campaigns.tracks.joint.actions import JOINABLE
from campaigns.tracks.models import Purchase

register = template.Library()


@register.simple_tag
def joinable(force: Force) -> list[Purchase]:
    bought = Purchase.objects.filter(campaign=force.campaign_id, battle__status__in=JOINABLE, battle__lead=None)
    return list(bought.exclude(force=force).exclude(funding=Purchase.Funding.REFIT).select_related("force", "battle"))


@register.simple_tag
def side_by_side(battle: Battle) -> list[Purchase]:
    """Every force on the battle's track, if there are several."""
    purchases = list(Purchase.objects.filter(battle__in=battle.in_the_fight()).select_related("force", "battle"))
    return purchases if len(purchases) > 1 else []
