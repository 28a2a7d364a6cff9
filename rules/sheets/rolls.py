"""The rolls that fall due: how each is asked, when it no longer matters, and what its result does."""

from dataclasses import dataclass

from rules.names import count
from rules.refusal import Refusal
from rules.sheets import heat, hits, mechs, movement, reading, tables, vehicles
from rules.sheets.acts import Hit, Roll
from rules.sheets.draft import Draft, put
from rules.sheets.layout import Form, Layout
from rules.sheets.state import Check, Due, Sheet, State, Table
from rules.units import Kind
from rules.working import signed

CASE_II_HOLDS_ON = 8
SHUTDOWN_PILOTING = 3
# The reason on the roll to stand, which a prone 'Mech still makes.
STANDING_UP = "standing up"
_OF_THE_CREW = (Check.CONSCIOUSNESS, Check.WAKE, Check.FALL_WOUND)
_OF_A_RUNNING_UNIT = (Check.PILOTING, Check.SHUTDOWN, Check.RESTART, Check.MOTIVE)
_SUMS = (Check.CLUSTER, Check.MOTIVE, Check.CATASTROPHE)
_LABELS = {
    Check.CLUSTER: "Cluster hits, out of {rack}",
    Check.LOCATION: "Location of {amount} damage from the {side}",
    Check.FLOATING: "Location of a floating critical, with {amount} damage",
    Check.CASE_II: "CASE II in the {location}: avoid a critical roll",
    Check.CRITICAL: "Critical roll in the {location}",
    Check.SLOT: "Which slot in the {location} is hit?",
    Check.WEAPON_JAM: "Which weapon in the {location} jams?",
    Check.WEAPON_LOST: "Which weapon in the {location} is destroyed?",
    Check.MOTIVE: "Motive roll",
    Check.CONSCIOUSNESS: "Stay conscious after hit {amount}",
    Check.CATASTROPHE: "Catastrophic pilot damage",
    Check.WAKE: "Wake up",
    Check.PILOTING: "Piloting roll",
    Check.FALL: "Which side does it fall on?",
    Check.FALL_WOUND: "Avoid a pilot hit from the fall",
    Check.SHUTDOWN: "Avoid shutdown at heat {amount}",
    Check.RESTART: "Restart at heat {amount}",
    Check.AMMUNITION: "Avoid an ammunition explosion at heat {amount}",
}


@dataclass(frozen=True)
class Question:
    """It takes the total of one or two dice, as rolled and without modifiers, or else one of the `choices`."""

    label: str
    dice: int = 2
    # The least total that passes, if it is a roll that can be failed.
    target: int | None = None
    choices: tuple[tuple[str, str], ...] = ()


def _choices(layout: Layout, sheet: Sheet, due: Due) -> tuple[tuple[str, str], ...] | None:
    if due.check == Check.SLOT:
        slots = reading.open_slots(layout, sheet.marks, due.location)
        return tuple((slot.key, f"{slot.number}. {slot.name}") for slot in slots)
    if due.check in (Check.WEAPON_JAM, Check.WEAPON_LOST):
        return tuple((each.key, each.name) for each in vehicles.weapons_at_risk(layout, sheet, due.location, due.check))
    if due.check == Check.LOCATION and layout.form == Form.BATTLE_ARMOR:
        suits = layout.locations.values()
        return tuple((suit.key, suit.name) for suit in suits if not reading.gone(layout, sheet.marks, suit.key))
    return None


def _target(layout: Layout, sheet: Sheet, due: Due) -> int | None:
    match due.check:
        case Check.PILOTING | Check.FALL_WOUND:
            return movement.piloting_target(layout, sheet, due.modifier).whole
        case Check.CONSCIOUSNESS | Check.WAKE:
            return tables.highest(tables.CONSCIOUSNESS, due.amount or sheet.wounds)
        case Check.SHUTDOWN | Check.RESTART:
            return tables.highest(heat.SHUTDOWN, due.amount)
        case Check.AMMUNITION:
            return tables.highest(heat.AMMUNITION, due.amount)
        case Check.CASE_II:
            return CASE_II_HOLDS_ON
    return None


def _dice(layout: Layout, due: Due) -> int:
    if due.check == Check.LOCATION:
        return tables.location_dice(layout, due.table)
    return 1 if due.check in (Check.FALL, Check.CATASTROPHE) else 2


def _label(layout: Layout, due: Due) -> str:
    driving = due.check == Check.PILOTING and layout.kind != Kind.MECH
    location = layout.locations[due.location].name if due.location else ""
    label = "Driving roll" if driving else _LABELS[due.check]
    label = label.format(location=location, amount=due.amount, rack=due.rack, side=due.side.value)
    added = signed(due.modifier) if due.modifier and due.check in _SUMS else ""
    table = f"{due.table.value} table" if due.table != Table.SHOT and _dice(layout, due) == 1 else ""
    remark = due.reason or added or table
    return f"{label} ({remark})" if remark else label


def question(layout: Layout, sheet: Sheet, due: Due) -> Question:
    if (choices := _choices(layout, sheet, due)) is not None:
        return Question(_label(layout, due), 0, None, choices)
    return Question(_label(layout, due), _dice(layout, due), _target(layout, sheet, due))


def matters(layout: Layout, sheet: Sheet, due: Due) -> bool:
    marks, check = sheet.marks, due.check
    if check == Check.CATASTROPHE:
        return not reading.crew_dead(sheet)
    if reading.destroyed(layout, marks):
        return False
    if check in (Check.CRITICAL, Check.SLOT, Check.CASE_II):
        if reading.gone(layout, marks, due.location):
            return layout.kind == Kind.MECH and mechs.can_blow_up(layout, marks, due.location)
        return check != Check.SLOT or bool(reading.open_slots(layout, marks, due.location))
    if check in _OF_THE_CREW or check in _OF_A_RUNNING_UNIT:
        if reading.crew_dead(sheet) or (check != Check.FALL_WOUND and reading.knocked_out(layout, marks)):
            return False
        if check == Check.PILOTING:
            return (State.PRONE in sheet.states) == (due.reason == STANDING_UP)
        awake, running = State.UNCONSCIOUS not in sheet.states, State.SHUTDOWN not in sheet.states
        needs = {Check.CONSCIOUSNESS: awake, Check.WAKE: not awake, Check.SHUTDOWN: running, Check.RESTART: not running}
        return needs.get(check, True)
    if check == Check.AMMUNITION:
        return bool(mechs.live_bins(layout, marks))
    return _choices(layout, sheet, due) != ()


def shut_down(draft: Draft) -> None:
    put(draft.states, State.SHUTDOWN, 1)
    draft.say("it shuts down")
    mechs.ask_piloting(draft, "shutdown", SHUTDOWN_PILOTING)


def fail(draft: Draft, due: Due) -> None:
    match due.check:
        case Check.PILOTING if draft.layout.kind == Kind.MECH:
            mechs.fall(draft, modifier=due.modifier)
        case Check.FALL_WOUND:
            draft.wound(1)
        case Check.CONSCIOUSNESS:
            put(draft.states, State.UNCONSCIOUS, 1 if due.last_turn else 2)
            draft.say("the pilot is unconscious")
        case Check.SHUTDOWN:
            shut_down(draft)
        case Check.AMMUNITION:
            mechs.cook_off(draft)
        case Check.CASE_II:
            draft.ask(Check.CRITICAL, due.location)


def _succeed(draft: Draft, due: Due) -> None:
    if due.check == Check.WAKE:
        draft.states.pop(State.UNCONSCIOUS, None)
    elif due.check == Check.RESTART:
        draft.states.pop(State.SHUTDOWN, None)
    elif due.reason == STANDING_UP:
        draft.states.pop(State.PRONE, None)


def _locate(draft: Draft, due: Due, total: int) -> None:
    struck = tables.hit_location(draft.layout, due.side, total, due.table)
    floats = struck.critical and draft.layout.kind == Kind.MECH and due.check == Check.LOCATION
    if floats and draft.layout.floating:
        return draft.ask(Check.FLOATING, amount=due.amount, side=due.side, reason=due.reason)
    hit = Hit(struck.location, due.amount, due.side, struck.critical or due.check == Check.FLOATING, struck.motive)
    return hits.land(draft, hit, falling=due.reason == mechs.FALL)


def _look_up(draft: Draft, due: Due, total: int) -> None:
    if due.check == Check.CLUSTER:
        landed = tables.cluster_hits(due.rack, total + due.modifier)
        draft.say(f"{landed} of {due.rack} hit, for {landed * due.amount} damage")
        hits.scatter(draft, landed * due.amount, due.group, due.side, due.table)
    elif due.check == Check.FALL:
        hits.scatter(draft, due.amount, mechs.FALL_GROUP, side := tables.FALL_SIDES[total - 1], reason=mechs.FALL)
        draft.say(f"it lands on its {side.value}")
    elif due.check == Check.CATASTROPHE:
        draft.wound(total + due.modifier)
    elif due.check == Check.MOTIVE:
        vehicles.motive_damage(draft, total + due.modifier)
    elif due.check == Check.CRITICAL:
        (mechs if draft.layout.kind == Kind.MECH else vehicles).critical(draft, due.location, total)
    else:
        _locate(draft, due, total)


def _pick(draft: Draft, due: Due, key: str) -> None:
    if due.check == Check.SLOT:
        mechs.strike_slot(draft, draft.layout.slots[key])
    elif due.check == Check.LOCATION:
        hits.land(draft, Hit(key, due.amount))
    else:
        vehicles.strike_weapon(draft, draft.layout.items[key], due.check)


def answer(draft: Draft, roll: Roll) -> None:
    due = next((each for each in draft.waiting if each.key == roll.due), None)
    if due is None:
        raise Refusal("That roll is no longer due.")
    asked = question(draft.layout, draft.sheet, due)
    if not asked.dice and roll.pick not in dict(asked.choices):
        raise Refusal("That one cannot be hit. Pick another.", field="pick")
    if asked.dice and not asked.dice <= roll.total <= 6 * asked.dice:
        dice = count(asked.dice, "die", "dice")
        raise Refusal(f"Enter the total of {dice}, from {asked.dice} to {6 * asked.dice}.", field="total")
    draft.waiting.remove(due)
    draft.cause, draft.key = due, due.key
    if not asked.dice:
        _pick(draft, due, roll.pick)
    elif asked.target is None:
        _look_up(draft, due, roll.total)
    else:
        passed = roll.total >= asked.target
        draft.say(f"{asked.label}: {roll.total} against {asked.target}+, {'passed' if passed else 'failed'}")
        (_succeed if passed else fail)(draft, due)
