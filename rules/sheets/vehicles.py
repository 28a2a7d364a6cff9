"""Damage to a vehicle, which does not transfer, with its motive and critical rolls."""

import math

from rules.sheets import movement, reading, tables
from rules.sheets.draft import Draft, add, put
from rules.sheets.layout import Item, Layout
from rules.sheets.state import Check, Fault, Sheet, Side, State

SENSOR_HITS_TO_BLIND = 4
_CREW = {"driver": State.DRIVER, "pilot": State.DRIVER, "commander": State.COMMANDER, "copilot": State.COPILOT}
_SAYINGS = {
    "driver": "the driver is hit: +2 to driving rolls",
    "pilot": "the pilot is hit: +2 to driving rolls. Make one now, or drop a level",
    "commander": "the commander is hit: +1 to fire and to driving rolls",
    "copilot": "the co-pilot is hit: +1 to fire",
    "crew_killed": "the crew is killed",
    "sensors": "the sensors are hit",
    "stabilizer": "a stabilizer is hit: movement counts twice for the weapons there",
    "cargo": "one carried unit takes the attack's damage",
    "engine": "the engine is hit: it cannot move, turn its turret or fire energy weapons",
    "fuel": "the fuel tank explodes, and destroys it",
    "turret_jam": "the turret is jammed",
    "turret_lock": "the turret is locked",
    "turret_off": "the turret is blown off",
    "rotor_damage": "the rotor is damaged: −1 cruising MP",
    "rotor_lost": "the rotor is lost",
    "flight_stabilizer": "the flight stabilizer is hit: no flanking, +3 to driving rolls and +1 to fire",
}


def _slow(draft: Draft, mp: int) -> None:
    lost = draft.marks.faults.get(Fault.MP_LOST, 0)
    put(draft.marks.faults, Fault.MP_LOST, min(lost + mp, draft.layout.walk))


def _structure(draft: Draft, key: str, damage: int, armor: int = 0) -> None:
    location, structure = draft.layout.locations[key], draft.breach(key, damage)
    draft.report(location, armor, structure)
    if draft.gone(key):
        draft.wipe(location)
    elif structure:
        draft.ask(Check.CRITICAL, key)


def hit(draft: Draft, key: str, damage: int, side: Side, *, critical: bool = False, motive: bool = False) -> None:
    draft.under_fire()
    if key == "rotor" and damage:
        damage = math.ceil(damage / 10)
        _slow(draft, 1)
    armor = draft.strip(key, damage)
    _structure(draft, key, damage - armor, armor)
    if critical:
        draft.ask(Check.CRITICAL, key, reason="through the armor")
    if motive and "rotor" not in draft.layout.locations:
        modifier = tables.MOTIVE_BY_SIDE[side] + tables.MOTIVE_BY_TYPE.get(draft.layout.motive, 0)
        draft.ask(Check.MOTIVE, modifier=modifier)


def motive_damage(draft: Draft, total: int) -> None:
    """`total` has its modifiers."""
    faults = draft.marks.faults
    if total <= 5:
        draft.say("no motive damage")
    elif total <= 7:
        put(faults, Fault.MOTIVE_MINOR, 1)
        draft.say("minor motive damage: +1 to driving rolls")
    elif total <= 9:
        put(faults, Fault.MOTIVE_MODERATE, 1)
        _slow(draft, 1)
        draft.say("moderate motive damage: −1 cruising MP, and +2 to driving rolls")
    elif total <= 11:
        put(faults, Fault.MOTIVE_HEAVY, 1)
        _slow(draft, movement.after_damage(draft.layout, draft.marks)[0] // 2)
        draft.say("heavy motive damage: half cruising MP, and +3 to driving rolls")
    else:
        put(faults, Fault.IMMOBILE, 1)
        draft.say("it is immobile" + ", and sinks if it is over water" * (draft.layout.motive == "hover"))


def weapons_at_risk(layout: Layout, sheet: Sheet, location: str, check: Check) -> list[Item]:
    there = (each for each in layout.weapons if each.location == location and reading.works(layout, sheet.marks, each))
    return [each for each in there if check == Check.WEAPON_LOST or f"jam:{each.key}" not in sheet.states]


def _applies(draft: Draft, result: str, key: str) -> bool:
    layout, faults = draft.layout, draft.marks.faults
    match result:
        case "weapon_jam" | "weapon_lost":
            return bool(weapons_at_risk(layout, draft.sheet, key, Check(result)))
        case "stabilizer":
            return f"stabilizer:{key}" not in faults and any(each.location == key for each in layout.weapons)
        case "sensors":
            return faults.get(Fault.SENSORS, 0) < SENSOR_HITS_TO_BLIND
        case "cargo":
            return layout.carrier
        case "ammunition":
            return any(reading.shots_left(layout, draft.marks, each) for each in layout.bins)
        case "turret_jam" | "turret_lock":
            return Fault.TURRET_LOCK not in faults
        case "engine" | "flight_stabilizer":
            return result not in faults
        case "rotor_damage":
            return faults.get(Fault.MP_LOST, 0) < layout.walk
    return True


def _stun(draft: Draft) -> None:
    add(draft.states, State.STUNNED if draft.last_turn else State.STUNNED_NEXT)
    draft.say("the crew is stunned: no firing or flanking for a turn")


def _crew_hit(draft: Draft, result: str) -> None:
    states, member = draft.states, _CREW.get(result)
    if result == "crew_killed" or (State.DRIVER in states and (State.COMMANDER in states or State.COPILOT in states)):
        put(states, State.CREW_KILLED, 1)
        return draft.say(_SAYINGS["crew_killed"])
    if member is None or member in states:
        return _stun(draft)
    put(states, member, 1)
    draft.say(_SAYINGS[result])
    return _stun(draft) if member == State.COMMANDER else None


def _blast(draft: Draft, key: str, damage: int) -> None:
    if damage and draft.layout.locations[key].case:
        draft.report(draft.layout.locations["rear"], draft.strip("rear", damage), 0)
        draft.say("CASE vents the rest")
        _stun(draft)
    elif damage:
        _structure(draft, key, damage)


def _lose_ammunition(draft: Draft, key: str) -> None:
    damage = sum(reading.explosion_of(draft.layout, draft.marks, each) for each in draft.layout.bins)
    for each in draft.layout.bins:
        put(draft.marks.spent, each.key, each.shots)
        put(draft.marks.slots, each.key, 1)
    draft.say(f"the ammunition explodes, for {damage} damage" if damage else "all the ammunition is lost")
    _blast(draft, key, damage)


def _suffer(draft: Draft, result: str, key: str) -> None:
    if result in (*_CREW, "stunned", "crew_killed"):
        return _crew_hit(draft, result)
    if result == "ammunition":
        return _lose_ammunition(draft, key)
    if result in ("weapon_jam", "weapon_lost"):
        return draft.ask(Check(result), key)
    if result == "turret_jam" and draft.states.pop(State.TURRET_JAM, 0):
        result = "turret_lock"
    draft.say(_SAYINGS[result])
    if result == "turret_jam":
        put(draft.states, State.TURRET_JAM, 1)
    elif result in ("turret_off", "rotor_lost"):
        draft.wipe(draft.layout.locations[key])
    elif result == "rotor_damage":
        _slow(draft, 1)
    elif result != "cargo":
        add(draft.marks.faults, f"stabilizer:{key}" if result == "stabilizer" else result)
    if result == "engine" and "turret" in draft.layout.locations:
        put(draft.marks.faults, Fault.TURRET_LOCK, 1)
    return None


def critical(draft: Draft, key: str, total: int) -> None:
    """A result that cannot apply gives way to the next, going round from 12 to 6."""
    row = tables.vehicle_criticals(draft.layout.form, key) if total >= 6 else []
    results = ["engine" if each == "fuel" and draft.layout.nuclear else each for each in row]
    for result in results[total - 6 :] + results[: total - 6]:
        if _applies(draft, result, key):
            draft.under_fire()
            return _suffer(draft, result, key)
    return draft.say(f"no critical hit in the {draft.layout.locations[key].name}")


def strike_weapon(draft: Draft, weapon: Item, check: Check) -> None:
    if check == Check.WEAPON_JAM:
        put(draft.states, f"jam:{weapon.key}", 1)
        return draft.say(f"the {weapon.name} jams")
    damage = reading.explosion_of(draft.layout, draft.marks, weapon)
    put(draft.marks.slots, weapon.key, 1)
    draft.say(f"the {weapon.name} is destroyed" + f", and explodes for {damage} damage" * bool(damage))
    return _blast(draft, weapon.location, damage)
