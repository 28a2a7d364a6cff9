"""Short ways to generate a battle's other sides, and to read them back."""

from dataclasses import replace

from campaigns.opposition.actions import generate_forces
from campaigns.opposition.enemies import name_enemy
from campaigns.opposition.fight import Bounds
from campaigns.opposition.models import Muster, NamedEnemy
from campaigns.opposition.selectors import units_seen
from rules.dice import RandomDice

BY_BV = Bounds("bv")


def within(*people, measure="bv", most_units=None):
    """These people's miniatures."""
    return Bounds(measure, most_units, tuple(str(person.member.pk) for person in people))


def jackals(cast):
    entry = name_enemy(cast.gm.call(), name="Dust Jackals", commander="Red Mara", faction="pirates", quality="regular")
    return NamedEnemy.objects.get(pk=entry.answer["id"])


def rolling(person, seed=1):
    return replace(person.call(), dice=RandomDice(seed))


def muster_of(battle, side="opposing"):
    return Muster.objects.get(battle=battle.fight_id, side=side)


def generate(person, battle, seed=1, **options):
    generate_forces(rolling(person, seed), battle=battle, **options)
    return muster_of(battle)


def npcs(cast, battle, side="opposing"):
    return list(units_seen(battle, cast.gm.member).filter(muster__side=side))


def spent(cast, battle, side="opposing"):
    return sum(unit.fp for unit in npcs(cast, battle, side) if not unit.extra)


def bv(cast, battle):
    return sum(unit.crewed_bv for unit in npcs(cast, battle) if not unit.extra)


def lineup(cast, battle):
    return [(unit.pk, unit.name, unit.skills) for unit in npcs(cast, battle)]
