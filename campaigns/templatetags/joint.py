"""What the pages of tracks and battles show of the other forces."""

from django import template

from campaigns.battles.joint import disagree, result_in_words
from campaigns.battles.models import Battle
from campaigns.core.models import Member
from campaigns.tracks.models import Purchase
from campaigns.tracks.payout import goals_of
from campaigns.tracks.versus.selectors import SeenSide, sides_seen

register = template.Library()


@register.simple_tag
def disagreements(battle: Battle) -> list[tuple[Purchase, str]]:
    """For a filed report, those filed or confirmed beside it that give another result."""
    if battle.status not in Battle.WAITING or battle.opponent_id:
        return []
    return [
        (each, result_in_words(each.battle.report, goals_of(each)))
        for each in side_by_side(battle)
        if each.battle.status in Battle.REPORTED and disagree(each.battle.report, battle.report)
    ]


@register.simple_tag
def side_by_side(battle: Battle) -> list[Purchase]:
    """Every force on the battle's track, if there are several on its side."""
    if battle.opponent_id:
        return []
    purchases = list(Purchase.objects.filter(battle__in=battle.in_the_fight()).select_related("force", "battle"))
    return purchases if len(purchases) > 1 else []


@register.simple_tag
def sealed_sides(battle: Battle, member: Member) -> list[SeenSide]:
    return sides_seen(battle, member)
