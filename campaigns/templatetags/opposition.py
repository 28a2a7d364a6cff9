from django import template

from campaigns.battles.engagement import Terms
from campaigns.battles.models import Battle, Deployment
from campaigns.core.models import Member
from campaigns.opposition.fight import Fight
from campaigns.opposition.selectors import Scene, scene_of

register = template.Library()


@register.simple_tag
def other_sides(battle: Battle, member: Member, terms: Terms, deployments: list[Deployment], *, alone: bool) -> Scene:
    """Of a battle that one force fights `alone`, its page has already read the terms and the deployments."""
    if not alone:
        return scene_of(battle, member)
    fight = Fight([battle])
    fight.terms, fight.deployments = terms, deployments
    return scene_of(battle, member, fight)
