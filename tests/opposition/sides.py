"""Short ways to generate a battle's other sides, and to read them back."""

from dataclasses import replace

from campaigns.opposition.actions import generate_forces
from campaigns.opposition.models import Muster
from campaigns.opposition.selectors import units_seen
from rules.dice import RandomDice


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


def lineup(cast, battle):
    return [(unit.pk, unit.name, unit.skills) for unit in npcs(cast, battle)]
