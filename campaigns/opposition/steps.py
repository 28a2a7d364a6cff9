"""What the actions on a generated force share: their checks, and their lines in the journal."""

from typing import Any

from campaigns.battles.models import Battle
from campaigns.core.errors import Conflict, Forbidden
from campaigns.core.operation import Operation
from campaigns.core.rights import command
from campaigns.miniatures.selectors import collections_in
from campaigns.opposition.fight import Bounds, Fight, Recipe
from campaigns.opposition.models import Muster, NpcUnit
from campaigns.opposition.rights import bar_to_changing
from campaigns.opposition.selectors import commander_of
from campaigns.opposition.shown import shortfall
from rules.chaos.opposition import MIXES, MOST_UNITS, WEIGHTS
from rules.chaos.packs import QUALITIES
from rules.factions import FACTIONS
from rules.refusal import Refusal
from rules.units import Rating


def open_fight(battle: Battle) -> Fight:
    fight = Fight.of(battle)
    if bar := fight.bar_to_changes:
        raise bar
    return fight


def require_change(op: Operation, muster: Muster) -> Fight:
    if bar := bar_to_changing(op.member, muster):
        raise Forbidden(bar)
    return open_fight(op.get(Battle, muster.battle_id))


def changeable_muster(op: Operation, unit: NpcUnit) -> Muster:
    muster = op.get(Muster, unit.muster_id)
    require_change(op, muster)
    if unit.benched:
        raise Conflict("That unit was left out when the force was fitted to the deployment.")
    return muster


def new_muster(op: Operation, fight: Fight, side: str, bounds: Bounds, recipe: Recipe, **fields: Any) -> Muster:
    """An enemy that has a commander is sealed."""
    muster = Muster(battle_id=fight.battles[0].fight_id, side=side, **fields)
    muster.sealed |= not muster.allied and commander_of(fight.battles[0]) is not None
    return op.save(muster, budget=fight.budget(side, bounds.measure).whole, **recipe.fields(), **bounds.fields())


def fielded_units(op: Operation, muster: Muster) -> list[NpcUnit]:
    return op.rows(NpcUnit, muster=muster, benched=False)


def describe(op: Operation, muster: Muster, units: list[NpcUnit]) -> None:
    for unit in units if muster.revealed else ():
        op.note(" ".join([f"{muster}: {unit}, {unit.skills}.", *unit.origin]))
    if muster.revealed and (words := shortfall(op.rules, muster, fielded_units(op, muster))):
        op.note(words, grave=True)


def record_change(op: Operation, muster: Muster, deed: str) -> None:
    """`deed` ends where the force's name follows."""
    battle = op.get(Battle, muster.battle_id)
    what = f"{deed} the {str(muster).lower()} of" if muster.revealed else "changed the hidden forces of"
    op.record(f"{op.member} {what} {battle}", page=muster.path)


def check_recipe(recipe: Recipe) -> None:
    known = {"faction": FACTIONS, "rating": list(Rating), "quality": QUALITIES, "mix": MIXES, "weight": WEIGHTS}
    for name, value in recipe.fields().items():
        if value not in known[name]:
            raise Refusal(f"That is not a {name} that a force can have.", field=name)


def check_bounds(op: Operation, bounds: Bounds) -> None:
    if bounds.measure not in Muster.Measure.values:
        raise Refusal("A force is sized by FP or by BV.", field="measure")
    if bounds.most_units is not None and not 1 <= bounds.most_units <= MOST_UNITS:
        raise Refusal(f"The cap is from 1 to {MOST_UNITS} units.", field="most_units")
    if bounds.owners and not set(bounds.owners) <= {str(each.member_id) for each in collections_in(op.campaign)}:
        raise Refusal("One of those members has listed no miniatures.", field="owners")


def sides_to_generate(op: Operation, battle: Battle, *, commanding: bool) -> tuple[Fight, list[str]]:
    own_enemy = not op.member.is_gm and not commanding
    if own_enemy:
        command(op, battle.force_id)
    fight = open_fight(battle)
    there = {muster.side for muster in op.rows(Muster, battle=battle.fight_id)}
    if own_enemy and fight.awaits_deployment:
        raise Conflict(f"Nobody has deployed to {battle} yet. Until then, only a GM can prepare its enemy.")
    if own_enemy and there:
        raise Conflict(f"The forces of {battle} are there already. Only a GM can change them.")
    if own_enemy and (commander := commander_of(battle)):
        raise Conflict(f"{commander} commands the enemy at {battle}. They or a GM prepare it.")
    theirs = Muster.Side.values if op.member.is_gm or own_enemy else [Muster.Side.OPPOSING]
    if not (sides := [side for side in fight.sides if side not in there and side in theirs]):
        raise Conflict(f"{battle} calls for no force that it does not have already.")
    return fight, sides
