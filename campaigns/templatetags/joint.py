"""What the pages of tracks and battles show of the other forces."""

from django import template
from django.db.models import Exists, OuterRef

from campaigns.battles.joint import REPORTED, disagree, result_in_words
from campaigns.battles.models import Battle
from campaigns.core.models import Force, Member
from campaigns.tracks.joint.actions import JOINABLE
from campaigns.tracks.models import Purchase
from campaigns.tracks.payout import goals_of
from campaigns.tracks.versus.selectors import SeenSide, sides_seen

register = template.Library()


@register.simple_tag
def joinable(force: Force) -> list[Purchase]:
    bought = Purchase.objects.filter(campaign=force.campaign_id, battle__status__in=JOINABLE, battle__lead=None)
    # Once any force beside it has reported, the track has been fought.
    bought = bought.exclude(battle__joined__status__in=REPORTED).filter(battle__opponent=None)
    joined = Battle.objects.filter(lead=OuterRef("battle")).exclude(status=Battle.Status.CALLED_OFF)
    bought = bought.exclude(force=force).exclude(funding=Purchase.Funding.REFIT).annotate(joined=Exists(joined))
    return list(bought.select_related("force", "battle"))


@register.simple_tag
def disagreements(battle: Battle) -> list[tuple[Battle, str]]:
    """For a filed report, those filed or confirmed beside it that give another result."""
    if battle.status not in Battle.WAITING or battle.opponent_id:
        return []
    return [
        (each.battle, result_in_words(each.battle.report, goals_of(each)))
        for each in side_by_side(battle)
        if each.battle.status in REPORTED and disagree(each.battle.report, battle.report)
    ]


@register.simple_tag
def side_by_side(battle: Battle) -> list[Purchase]:
    """Every force on the battle's track, if there are several on its side."""
    if battle.opponent_id:
        return []
    purchases = list(Purchase.objects.filter(battle__in=battle.in_the_fight()).select_related("force", "battle__force"))
    return purchases if len(purchases) > 1 else []


@register.simple_tag
def sealed_sides(battle: Battle, member: Member) -> list[SeenSide]:
    return sides_seen(battle, member)
