"""Generating a fight's other sides, and the changes that a GM or the enemy's commander makes.

While a force is hidden, every change leaves the same line in the journal, with no note and no working.
"""

from dataclasses import replace
from typing import Any

from campaigns.battles.models import Battle
from campaigns.catalogue.models import Design
from campaigns.catalogue.selectors import require_usable
from campaigns.core.action import action
from campaigns.core.errors import Conflict, Forbidden
from campaigns.core.operation import Operation
from campaigns.core.rights import seat_of
from campaigns.opposition.choosing import Chooser, fill
from campaigns.opposition.enemies import require_free
from campaigns.opposition.fight import Bounds, Fight, Recipe
from campaigns.opposition.models import Muster, NamedEnemy, NpcUnit
from campaigns.opposition.reveals import announce_reveal
from campaigns.opposition.rights import bar_to_changing, commands
from campaigns.opposition.rolling import Roller, before_dice, design_fields, skill_fields
from campaigns.opposition.selectors import commander_of
from campaigns.opposition.steps import (
    changeable_muster,
    check_bounds,
    check_recipe,
    describe,
    fielded_units,
    new_muster,
    open_fight,
    record_change,
    require_change,
    sides_to_generate,
)
from rules.chaos.opposition import MOST_UNITS, check_size
from rules.names import count, listed
from rules.refusal import Refusal
from rules.units import Damage

CHANGE = "opposition.change"
WORST_SKILL = 8
NO_BOUNDS = Bounds()
NOT_YOURS_TO_FIT = "Only a GM can do that, or a player in the battle once the force is revealed."
# A survivor that is rerolled or swapped stays at home, with its damage.
ANOTHER_MACHINE: dict[str, Any] = {"first": None, "damage": Damage.NONE.value, "casualties": 0, "marks": {}}


@action("opposition.generate")
def generate_forces(
    op: Operation,
    *,
    battle: Battle,
    reveal: bool = False,
    sealed: bool = False,
    enemy: NamedEnemy | None = None,
    bounds: Bounds = NO_BOUNDS,
    mix: str = "",
) -> None:
    """Whichever sides the track calls for and the fight lacks. A player's are by the book, are revealed at once, and
    stand. The enemy's commander generates only the enemy. The cap and the `mix` are for the enemy alone."""
    commanding = commands(op.member, battle.fight_id)
    fight, sides = sides_to_generate(op, battle, commanding=commanding)
    if not op.member.is_gm and not commanding:
        if sealed or enemy or mix or bounds != NO_BOUNDS:
            raise Forbidden("Only a GM chooses how the enemy is made.")
        reveal = True
    if reveal and sealed:
        raise Refusal("A force is either revealed at once or sealed. Choose one.", field="sealed")
    check_bounds(op, bounds)
    if enemy and Muster.Side.OPPOSING not in sides:
        raise Refusal(f"{battle} lacks no opposing force.", field="enemy")
    if enemy:
        require_free(op, enemy)
    recipe = fight.recipe(Muster.Side.OPPOSING, enemy)
    check_recipe(recipe := replace(recipe, mix=mix or recipe.mix))
    for side in sides:
        check_size(op.rules, fight.budget(side).whole)
        op.show(fight.budget(side, bounds.measure))
    before_dice(op, openly=reveal)
    for side in sides:
        made = (
            (bounds, recipe) if side == Muster.Side.OPPOSING else (replace(bounds, most_units=None), fight.recipe(side))
        )
        named = enemy if side == Muster.Side.OPPOSING else None
        muster = new_muster(op, fight, side, *made, revealed=reveal, sealed=sealed, enemy=named)
        fill(op, fight, muster, extras=True)
        describe(op, muster, fielded_units(op, muster))
    how = "in the open" if reveal else "sealed from GMs too" if sealed else "hidden from the players"
    forces = f"{listed(sides)} force{'s' * (len(sides) > 1)}"
    who = f" as {enemy}" if enemy else ""
    op.record(f"{op.member} generated the {forces} of {battle}{who}, {how}", page=battle.url("opposition"))


@action(CHANGE)
def reroll_muster(op: Operation, *, muster: Muster, recipe: Recipe, bounds: Bounds | None = None) -> None:
    """Every unit that is not pinned. A named enemy's survivors come again."""
    fight = require_change(op, muster)
    check_recipe(recipe)
    if bounds:
        check_bounds(op, bounds)
    check_size(op.rules, fight.budget(muster.side).whole)
    before_dice(op, openly=muster.revealed)
    for unit in op.rows(NpcUnit, muster=muster, pinned=False):
        op.retire(unit)
    op.save(muster, **recipe.fields(), **(bounds.fields() if bounds else {}))
    fill(op, fight, op.save(muster, budget=fight.budget(muster.side, muster.measure).whole), extras=True)
    describe(op, muster, fielded_units(op, muster))
    record_change(op, muster, "rerolled")


@action(CHANGE)
def fit_muster(op: Operation, *, muster: Muster) -> None:
    """To what is now deployed. Anyone in the fight may do it to a revealed force, once the deployment has changed."""
    battle, bar = op.get(Battle, muster.battle_id), bar_to_changing(op.member, muster)
    seated = any(seat_of(op, each.force_id, op.member.pk) for each in Fight.of(battle).battles)
    if bar and not (muster.revealed and (seated or commands(op.member, battle.pk))):
        raise Forbidden(bar if op.member.is_gm else NOT_YOURS_TO_FIT)
    fight = open_fight(battle)
    budget = fight.budget(muster.side, muster.measure)
    if bar and (budget.whole == muster.budget or fight.awaits_deployment):
        raise Conflict("That force already fits the deployment.")
    check_size(op.rules, fight.budget(muster.side).whole)
    before_dice(op, openly=muster.revealed)
    before = fielded_units(op, muster)
    fill(op, fight, op.save(muster, budget=budget.whole))
    after = fielded_units(op, muster)
    if muster.revealed:
        op.show(budget)
        if left_out := [str(unit) for unit in before if unit not in after]:
            op.note(f"Left out: {listed(left_out)}.")
    describe(op, muster, [unit for unit in after if unit not in before])
    record_change(op, muster, f"brought to {budget.whole:,} {budget.unit}")


@action("opposition.reveal")
def reveal_muster(op: Operation, *, muster: Muster) -> None:
    """A GM cannot fit a sealed force, so revealing it does. What its commander has fitted stands."""
    battle, blind = op.get(Battle, muster.battle_id), bar_to_changing(op.member, muster)
    if blind and not op.member.is_gm:
        raise Forbidden(blind)
    if muster.revealed:
        raise Conflict("That force is revealed already.")
    fight, name = Fight.of(battle), f"{str(muster).lower()} of {battle}"
    if fitting := bool(blind) and not fight.bar_to_changes:
        check_size(op.rules, fight.budget(muster.side).whole)
    op.reveal(f"The {name} is revealed.", muster.path)
    budget = fight.budget(muster.side, muster.measure).whole if fitting else muster.budget
    if fitting and (budget != muster.budget or muster.allied or not commander_of(battle)):
        fill(op, fight, op.save(muster, budget=budget))
    units = fielded_units(op, op.save(muster, revealed=True))
    announce_reveal(op, battle)
    describe(op, muster, units)
    who = op.get(NamedEnemy, muster.enemy_id) if muster.enemy_id else muster.faction_name
    op.record(f"{op.member} revealed the {name}: {who}, {count(len(units), 'unit')}", page=muster.path)


@action(CHANGE)
def pin_unit(op: Operation, *, unit: NpcUnit, pinned: bool) -> None:
    muster = changeable_muster(op, unit)
    op.save(unit, pinned=pinned)
    record_change(op, muster, f"{'pinned' if pinned else 'unpinned'} {unit} in")


@action(CHANGE)
def reroll_unit(op: Operation, *, unit: NpcUnit) -> None:
    """Another design of the same kind and weight class, and another crew."""
    muster = changeable_muster(op, unit)
    if unit.pinned:
        raise Refusal("That unit is pinned. Unpin it first.")
    chooser, slot, was = Chooser(op, muster, Fight.of(op.get(Battle, muster.battle_id))), unit.slot, str(unit)
    table = chooser.table(slot.kind, slot.weight_class)
    if muster.owners and not (alternatives := chooser.alternatives(unit)):
        raise Refusal(f"The miniatures have no free {unit.sort}. Swap it for a design that you name.")
    if not muster.owners and not table:
        raise Refusal(f"{muster.faction_name} has no table for a {unit.sort}. Swap it for a design that you name.")
    before_dice(op, openly=muster.revealed)
    fields = (
        chooser.rolled(table, slot, but=unit.design_id)
        if table and not muster.owners
        else chooser.replacement(alternatives)
    )
    if unit.pilot:
        fields |= {"gunnery": unit.gunnery, "piloting": unit.piloting, "origin": [fields["origin"][0], unit.origin[1]]}
    op.save(unit, **fields, **ANOTHER_MACHINE)
    describe(op, muster, [unit])
    record_change(op, muster, f"rerolled {was} in")


def _chosen(op: Operation, what: str) -> str:
    return f"{what}: chosen by {'a GM' if op.member.is_gm else 'its commander'}."


def _check_choice(op: Operation, design: Design, *skills: int) -> None:
    require_usable(op, design)
    if not all(0 <= skill <= WORST_SKILL for skill in skills):
        raise Refusal(f"A skill is from 0 to {WORST_SKILL}.")


@action(CHANGE)
def swap_unit(op: Operation, *, unit: NpcUnit, design: Design, gunnery: int, piloting: int, extra: bool) -> None:
    """What someone has chosen is pinned."""
    muster, was = changeable_muster(op, unit), f"{unit}, {unit.skills},"
    _check_choice(op, design, gunnery, piloting)
    skills = skill_fields(design.kind, gunnery, piloting)
    origin = [
        unit.origin[0] if design.pk == unit.design_id else _chosen(op, "Design"),
        unit.origin[1] if skills == {"gunnery": unit.gunnery, "piloting": unit.piloting} else _chosen(op, "Crew"),
    ]
    if design.pk != unit.design_id:
        op.save(unit, **ANOTHER_MACHINE)
    op.save(unit, **design_fields(op, design), **skills, extra=extra, pinned=True, origin=origin)
    record_change(op, muster, f"swapped {was} for {unit.name}, {unit.skills}, in")


@action(CHANGE)
def add_npc(
    op: Operation, *, battle: Battle, side: str, design: Design, gunnery: int, piloting: int, extra: bool
) -> None:
    """To a side that may not have been generated, and is then hidden."""
    found = op.rows(Muster, battle=battle.fight_id, side=side)
    if bar := bar_to_changing(op.member, found[0] if found else Muster(battle_id=battle.fight_id, side=side)):
        raise Forbidden(bar)
    fight = open_fight(battle)
    if side not in Muster.Side.values:
        raise Refusal("Say which side it is on.", field="side")
    _check_choice(op, design, gunnery, piloting)
    muster = found[0] if found else new_muster(op, fight, side, NO_BOUNDS, fight.recipe(side))
    if bar := bar_to_changing(op.member, muster):
        raise Forbidden(bar)
    if len(fielded_units(op, muster)) >= MOST_UNITS:
        raise Refusal(f"A side has {MOST_UNITS} units at most.")
    unit = Roller(op, muster).add(
        **design_fields(op, design),
        **skill_fields(design.kind, gunnery, piloting),
        extra=extra,
        pinned=True,
        origin=[_chosen(op, "Design"), _chosen(op, "Crew")],
    )
    record_change(op, muster, f"added {unit}, {unit.skills}, to")


@action(CHANGE)
def remove_unit(op: Operation, *, unit: NpcUnit) -> None:
    muster = changeable_muster(op, unit)
    op.retire(unit)
    record_change(op, muster, f"removed {unit} from")
