from fractions import Fraction
from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaigns.roster.models import Unit

register = template.Library()


@lru_cache(maxsize=256)
def _condition(gone: str, downtime: int, damage: str, casualties: int, ammo_tons: Fraction | None) -> SafeString:
    shown = {"gone": gone, "downtime": downtime, "damage": damage, "casualties": casualties, "ammo_tons": ammo_tons}
    return render_to_string("roster/_condition_tags.html", shown)


@register.simple_tag
def condition(unit: Unit) -> SafeString:
    """Most units of a long list are in one of a few conditions, so each of those is drawn once."""
    gone = "" if unit.active else unit.get_status_display()
    return _condition(gone, unit.downtime, unit.damage, unit.casualties, unit.ammo_tons if unit.spent_ammo else None)
