from django import template

from campaigns.battles.engagement import Terms
from campaigns.battles.models import Battle
from campaigns.core.models import Member
from campaigns.opposition.fight import Fight
from campaigns.opposition.selectors import Scene, scene_of

register = template.Library()


@register.simple_tag
def other_sides(battle: Battle, member: Member, terms: Terms) -> Scene:
    fight = Fight.of(battle)
    if fight.battles[0] == battle:
        fight.terms = terms
    return scene_of(battle, member, fight)
