"""Ticking the weapons that fire, and the ammunition that they spend."""

from rules.names import count
from rules.refusal import Refusal
from rules.sheets import reading
from rules.sheets.acts import Fire
from rules.sheets.draft import Draft, add
from rules.sheets.layout import Item, Layout, System
from rules.sheets.state import Fault, Fired, Marks, Sheet, State
from rules.sheets.vehicles import SENSOR_HITS_TO_BLIND


def weapon_called(layout: Layout, key: str) -> Item:
    if key not in layout.items or not layout.items[key].weapon:
        raise Refusal("This sheet has no such weapon.", field="weapon")
    return layout.items[key]


def feeds(layout: Layout, weapon: Item) -> list[Item]:
    """Where its shots come from: its bins, itself if it is one-shot, or nothing."""
    return [weapon] if weapon.shots else [layout.items[key] for key in weapon.fires if key]


def needs_ammunition(weapon: Item) -> bool:
    return bool(weapon.shots or weapon.family)


def _supply(layout: Layout, sheet: Sheet, source: Item) -> int:
    """A bin that was lost in this phase still feeds this phase's fire."""
    if reading.works(layout, sheet.marks, source):
        return reading.shots_left(layout, sheet.marks, source)
    return reading.shots_left(layout, reading.firing_marks(sheet), source)


def loaded(layout: Layout, sheet: Sheet, weapon: Item, shots: int = 1) -> Item | None:
    """The first source that holds enough."""
    return next((each for each in feeds(layout, weapon) if _supply(layout, sheet, each) >= shots), None)


def blind(layout: Layout, marks: Marks) -> bool:
    sensors = reading.hits_on(layout, marks, System.SENSORS)
    return sensors >= 2 or marks.faults.get(Fault.SENSORS, 0) >= SENSOR_HITS_TO_BLIND


def unpowered(marks: Marks, weapon: Item) -> bool:
    return Fault.ENGINE in marks.faults and "energy" in weapon.flags and not weapon.family


def unmanned(sheet: Sheet) -> bool:
    """A crew that is knocked out or killed in this phase still makes this phase's attacks."""
    states, settled = sheet.states, sheet.before is None
    senseless = states.get(State.UNCONSCIOUS) == 1 or (settled and State.UNCONSCIOUS in states)
    return senseless or State.STUNNED in states or (settled and reading.crew_dead(sheet))


def bar_to_firing(layout: Layout, sheet: Sheet, weapon: Item) -> str:
    """Completes a sentence that starts with the weapon's name; empty if it can fire, or has."""
    marks, states = reading.firing_marks(sheet), sheet.states
    if weapon.key in sheet.fired:
        return ""
    if not reading.works(layout, marks, weapon):
        return "is destroyed"
    if f"jam:{weapon.key}" in states:
        return "is jammed"
    if needs_ammunition(weapon) and not loaded(layout, sheet, weapon):
        return "has no ammunition"
    if reading.knocked_out(layout, marks) or State.SHUTDOWN in states or unpowered(marks, weapon):
        return "has no power"
    if blind(layout, marks):
        return "cannot fire without sensors"
    return "has nobody to fire it" if unmanned(sheet) else ""


def _spend(draft: Draft, key: str, shots: int) -> None:
    if key and reading.works(draft.layout, draft.marks, draft.layout.items[key]):
        spent = draft.marks.spent.get(key, 0)
        add(draft.marks.spent, key, min(shots, draft.layout.items[key].shots - spent))


def fire(draft: Draft, act: Fire) -> None:
    layout, weapon = draft.layout, weapon_called(draft.layout, act.weapon)
    fired = dict(draft.sheet.fired)
    if earlier := fired.pop(weapon.key, None):
        _spend(draft, earlier.bin, -earlier.shots)
    draft.change(fired=fired)
    if not act.shots:
        return draft.say(f"the {weapon.name} holds its fire")
    if bar := bar_to_firing(layout, draft.sheet, weapon):
        raise Refusal(f"The {weapon.name} {bar}.", field="weapon")
    if act.shots > weapon.most_shots:
        raise Refusal(f"The {weapon.name} fires {count(weapon.most_shots, 'shot')} a turn at most.", field="shots")
    sources = [each for each in feeds(layout, weapon) if act.bin in ("", each.key)]
    source = next((each for each in sources if _supply(layout, draft.sheet, each) >= act.shots), None)
    if needs_ammunition(weapon) and source is None:
        where = "That bin does not hold" if act.bin else "No bin holds"
        raise Refusal(f"{where} {count(act.shots, 'shot')} for the {weapon.name}.", field="bin" if act.bin else "shots")
    key = source.key if source else ""
    _spend(draft, key, act.shots)
    draft.change(fired=fired | {weapon.key: Fired(act.shots, key)})
    left = (
        f", and leaves {reading.shots_left(layout, draft.marks, source)} in its bin" if source and source.is_bin else ""
    )
    return draft.say(f"the {weapon.name} fires{f' {act.shots} shots' * (act.shots > 1)}{left}")
