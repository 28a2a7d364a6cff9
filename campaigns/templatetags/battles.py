from django import template

from campaigns.battles.correction.history import corrections_of
from campaigns.battles.models import Battle
from campaigns.core.models import Entry

register = template.Library()


@register.simple_tag
def report_corrections(battle: Battle) -> list[Entry]:
    return corrections_of(battle)
