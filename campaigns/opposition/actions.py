"""Generating a fight's other sides, and a GM's changes to them.

While a force is hidden, every change leaves the same line in the journal, with no note and no working.
"""

from campaigns.battles.models import Battle
from campaigns.catalogue.models import Design
from campaigns.catalogue.selectors import require_usable
from campaigns.core.action import action
from campaigns.core.errors import Conflict, Forbidden
from campaigns.core.models import Force
from campaigns.core.operation import Can, Operation
from campaigns.core.rights import command, seat_of
from campaigns.opposition.fight import QUALITIES, Fight, Recipe
from campaigns.opposition.models import Muster, NpcUnit
from campaigns.opposition.rolling import Roller, before_dice, design_fields, skill_fields
from rules.chaos.opposition import MIXES, MOST_UNITS, WEIGHTS, check_size
from rules.factions import FACTIONS
from rules.names import count, listed
from rules.refusal import Refusal
from rules.units import Rating

CHANGE = "opposition.change"
WORST_SKILL = 8


def _open_fight(battle: Battle) -> Fight:
    fight = Fight.of(battle)
    if bar := fight.bar_to_changes:
        raise bar
    return fight


def _muster_of(op: Operation, unit: NpcUnit) -> Muster:
    muster = op.get(Muster, unit.muster_id)
    _open_fight(op.get(Battle, muster.battle_id))
    if unit.benched:
        raise Conflict("That unit was left out when the force was fitted to the deployment.")
    return muster


def _new_muster(op: Operation, fight: Fight, side: str, *, revealed: bool) -> Muster:
    muster = Muster(battle_id=fight.battles[0].fight_id, side=side, budget=fight.budget(side).whole, revealed=revealed)
    return op.save(muster, **fight.recipe(side).fields())


def _fielded(op: Operation, muster: Muster) -> list[NpcUnit]:
    return op.rows(NpcUnit, muster=muster, benched=False)


def _describe(op: Operation, muster: Muster, units: list[NpcUnit]) -> None:
    for unit in units if muster.revealed else ():
        op.note(" ".join([f"{muster}: {unit}, {unit.skills}.", *unit.origin]))


def _record(op: Operation, muster: Muster, deed: str) -> None:
    """`deed` ends where the force's name follows."""
    battle = op.get(Battle, muster.battle_id)
    what = f"{deed} the {str(muster).lower()} of" if muster.revealed else "changed the hidden forces of"
    op.record(f"{op.member} {what} {battle}", page=muster.path)


@action("opposition.generate")
def generate_forces(op: Operation, *, battle: Battle, reveal: bool = False) -> None:
    """Whichever sides the track calls for and the fight lacks. A player's are revealed at once, and stand."""
    if not op.member.is_gm:
        command(op, battle.force_id)
    fight, reveal = _open_fight(battle), reveal or not op.member.is_gm
    there = {muster.side for muster in op.rows(Muster, battle=battle.fight_id)}
    if there and not op.member.is_gm:
        raise Conflict(f"The forces of {battle} are there already. Only a GM can change them.")
    if not (sides := [side for side in fight.sides if side not in there]):
        raise Conflict(f"{battle} calls for no force that it does not have already.")
    for side in sides:
        check_size(op.rules, fight.budget(side).whole)
        op.show(fight.budget(side))
    before_dice(op, openly=reveal)
    for side in sides:
        muster = _new_muster(op, fight, side, revealed=reveal)
        roller = Roller(op, muster)
        roller.spend()
        roller.add_extras(fight.extras(side))
        _describe(op, muster, _fielded(op, muster))
    how = "in the open" if reveal else "hidden from the players"
    forces = f"{listed(sides)} force{'s' * (len(sides) > 1)}"
    op.record(f"{op.member} generated the {forces} of {battle}, {how}", page=battle.url("opposition"))


def _check_recipe(recipe: Recipe) -> None:
    known = {"faction": FACTIONS, "rating": list(Rating), "quality": QUALITIES, "mix": MIXES, "weight": WEIGHTS}
    for name, value in recipe.fields().items():
        if value not in known[name]:
            raise Refusal(f"That is not a {name} that a force can have.", field=name)


@action(CHANGE, needs=Can.GM)
def reroll_muster(op: Operation, *, muster: Muster, recipe: Recipe) -> None:
    """Every unit that is not pinned."""
    fight = _open_fight(op.get(Battle, muster.battle_id))
    _check_recipe(recipe)
    budget = fight.budget(muster.side).whole
    check_size(op.rules, budget)
    before_dice(op, openly=muster.revealed)
    for unit in op.rows(NpcUnit, muster=muster, pinned=False):
        op.retire(unit)
    roller = Roller(op, op.save(muster, budget=budget, **recipe.fields()))
    roller.spend()
    roller.add_extras(fight.extras(muster.side))
    _describe(op, muster, _fielded(op, muster))
    _record(op, muster, "rerolled")


@action(CHANGE)
def fit_muster(op: Operation, *, muster: Muster) -> None:
    """To the FP now deployed. A player in the fight may do it to a revealed force, once the deployment has changed."""
    battle, gm = op.get(Battle, muster.battle_id), op.member.is_gm
    forces = (op.get(Force, each.force_id) for each in Fight.of(battle).battles)
    if not gm and not (muster.revealed and any(seat_of(op, force, op.member.pk) for force in forces)):
        raise Forbidden("Only a GM can do that, or a player in the battle once the force is revealed.")
    budget = _open_fight(battle).budget(muster.side)
    if budget.whole == muster.budget and not gm:
        raise Conflict("That force already fits the deployment.")
    check_size(op.rules, budget.whole)
    before_dice(op, openly=muster.revealed)
    before = _fielded(op, muster)
    Roller(op, op.save(muster, budget=budget.whole)).spend()
    after = _fielded(op, muster)
    if muster.revealed:
        op.show(budget)
        if left_out := [str(unit) for unit in before if unit not in after]:
            op.note(f"Left out: {listed(left_out)}.")
    _describe(op, muster, [unit for unit in after if unit not in before])
    _record(op, muster, f"brought to {budget.whole:,} FP")


@action("opposition.reveal", needs=Can.GM)
def reveal_muster(op: Operation, *, muster: Muster) -> None:
    battle = op.get(Battle, muster.battle_id)
    if muster.revealed:
        raise Conflict("That force is revealed already.")
    name = f"{str(muster).lower()} of {battle}"
    op.reveal(f"The {name} is revealed.", muster.path)
    units = _fielded(op, op.save(muster, revealed=True))
    _describe(op, muster, units)
    op.record(f"{op.member} revealed the {name}: {muster.faction_name}, {count(len(units), 'unit')}", page=muster.path)


@action(CHANGE, needs=Can.GM)
def pin_unit(op: Operation, *, unit: NpcUnit, pinned: bool) -> None:
    muster = _muster_of(op, unit)
    op.save(unit, pinned=pinned)
    _record(op, muster, f"{'pinned' if pinned else 'unpinned'} {unit} in")


@action(CHANGE, needs=Can.GM)
def reroll_unit(op: Operation, *, unit: NpcUnit) -> None:
    """Another design of the same kind and weight class, and another crew."""
    muster = _muster_of(op, unit)
    if unit.pinned:
        raise Refusal("That unit is pinned. Unpin it first.")
    roller, slot, was = Roller(op, muster), unit.slot, str(unit)
    if not (table := roller.table(slot.kind, slot.weight_class)):
        raise Refusal(f"{muster.faction_name} has no table for a {unit.sort}. Swap it for a design that you name.")
    before_dice(op, openly=muster.revealed)
    op.save(unit, **roller.rolled(table, slot, but=unit.design_id))
    _describe(op, muster, [unit])
    _record(op, muster, f"rerolled {was} in")


def _check_choice(op: Operation, design: Design, *skills: int) -> None:
    require_usable(op, design)
    if not all(0 <= skill <= WORST_SKILL for skill in skills):
        raise Refusal(f"A skill is from 0 to {WORST_SKILL}.")


@action(CHANGE, needs=Can.GM)
def swap_unit(op: Operation, *, unit: NpcUnit, design: Design, gunnery: int, piloting: int, extra: bool) -> None:
    """What the GM has chosen is pinned."""
    muster, was = _muster_of(op, unit), f"{unit}, {unit.skills},"
    _check_choice(op, design, gunnery, piloting)
    skills = skill_fields(design.kind, gunnery, piloting)
    origin = [
        unit.origin[0] if design.pk == unit.design_id else "Design: chosen by a GM.",
        unit.origin[1] if skills == {"gunnery": unit.gunnery, "piloting": unit.piloting} else "Crew: chosen by a GM.",
    ]
    op.save(unit, **design_fields(op, design), **skills, extra=extra, pinned=True, origin=origin)
    _record(op, muster, f"swapped {was} for {unit.name}, {unit.skills}, in")


@action(CHANGE, needs=Can.GM)
def add_npc(
    op: Operation, *, battle: Battle, side: str, design: Design, gunnery: int, piloting: int, extra: bool
) -> None:
    """To a side that may not have been generated, and is then hidden."""
    fight = _open_fight(battle)
    if side not in Muster.Side.values:
        raise Refusal("Say which side it is on.", field="side")
    _check_choice(op, design, gunnery, piloting)
    found = op.rows(Muster, battle=battle.fight_id, side=side)
    muster = found[0] if found else _new_muster(op, fight, side, revealed=False)
    if len(_fielded(op, muster)) >= MOST_UNITS:
        raise Refusal(f"A side has {MOST_UNITS} units at most.")
    unit = Roller(op, muster).add(
        **design_fields(op, design),
        **skill_fields(design.kind, gunnery, piloting),
        extra=extra,
        pinned=True,
        origin=["Design: chosen by a GM.", "Crew: chosen by a GM."],
    )
    _record(op, muster, f"added {unit}, {unit.skills}, to")


@action(CHANGE, needs=Can.GM)
def remove_unit(op: Operation, *, unit: NpcUnit) -> None:
    muster = _muster_of(op, unit)
    op.retire(unit)
    _record(op, muster, f"removed {unit} from")
