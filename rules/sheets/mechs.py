"""Damage to a 'Mech: armor, structure and transfer, critical hits, explosions and falls."""

import math

from msgspec.structs import replace

from rules.chaos.crews import DEADLY_WOUNDS
from rules.chaos.crippling import Place
from rules.names import count
from rules.sheets import movement, reading
from rules.sheets.draft import Draft, add, put
from rules.sheets.layout import Form, Item, Layout, Location, Slot, System
from rules.sheets.state import Check, Marks, State
from rules.sheets.tables import CRITICAL_SLOTS, highest

STAGGERING = 20
FALL_GROUP = 5
HEAVY_WEAPON = 12
EXPLOSION_WOUNDS = 2
INDUSTRIAL_CRITICALS = 2
# The reason on the location rolls of a fall, whose damage belongs to no attack.
FALL = "a fall"


def ask_piloting(draft: Draft, reason: str, modifier: int = 0) -> None:
    draft.ask(Check.PILOTING, reason=reason, modifier=modifier + (draft.sheet.taken >= STAGGERING))


def fall(draft: Draft, levels: int = 0, modifier: int = 0) -> None:
    """`modifier` is that of the failed roll, which the pilot's own roll shares."""
    put(draft.states, State.PRONE, 1)
    damage = math.ceil(draft.layout.tons / 10) * (levels + 1)
    draft.say(f"it falls, for {damage} damage")
    draft.ask(Check.FALL, amount=damage)
    draft.ask(Check.FALL_WOUND, modifier=modifier + max(levels - 1, 0))


def _topple(draft: Draft, modifier: int = 0) -> None:
    if State.PRONE not in draft.states and not reading.knocked_out(draft.layout, draft.marks):
        fall(draft, modifier=modifier + (draft.sheet.taken >= STAGGERING))


def _stagger(draft: Draft, damage: int) -> None:
    """Damage from a phase that has ended no longer adds to this one's."""
    before = 0 if draft.late else draft.sheet.taken
    if not draft.late:
        draft.change(taken=before + damage)
    if before < STAGGERING <= before + damage:
        for dues in (draft.waiting, draft.asked):
            dues[:] = [
                replace(due, modifier=due.modifier + 1)
                if due.check in (Check.PILOTING, Check.FALL_WOUND) and due.late == draft.late
                else due
                for due in dues
            ]
        draft.ask(Check.PILOTING, reason=f"{STAGGERING} damage in a phase", modifier=1)


def _kill_pilot(draft: Draft, *, weapon: int = 0, cockpit: bool = False) -> None:
    """A named pilot rolls for catastrophic damage instead, once."""
    if (added := draft.sheet.catastrophe) is None:
        draft.wound(DEADLY_WOUNDS)
    elif not reading.hits_on(draft.layout, draft.began, System.COCKPIT):
        causes = added.heavy_weapon * (weapon >= HEAVY_WEAPON) + added.cockpit_critical * cockpit
        draft.ask(Check.CATASTROPHE, modifier=added.base + causes)


def _lose(draft: Draft, location: Location, weapon: int = 0) -> None:
    layout, limb = draft.layout, location.carries
    leg = location.place == Place.LEG or (limb in layout.legs and not draft.gone(limb))
    draft.wipe(location)
    if location.place == Place.HEAD:
        _kill_pilot(draft, weapon=weapon)
    if leg:
        # A quad's first lost leg counts for this fall alone.
        first = layout.form == Form.QUAD and len(movement.legs_left(layout, draft.marks)) == 3
        _topple(draft, movement.FOR_A_LOST_LEG * first)


def _opened(draft: Draft, location: Location, check: Check = Check.CRITICAL, *, weapon: int = 0) -> None:
    draft.ask(check, location.key)
    if draft.gone(location.key):
        _lose(draft, location, weapon)


def first_standing(draft: Draft, key: str) -> str:
    """Where a hit on this location lands, or "" if nothing is left on its way inward."""
    while key and draft.gone(key):
        key = draft.layout.locations[key].inward
    return key


def hit(draft: Draft, key: str, damage: int, *, rear: bool, critical: bool = False, falling: bool = False) -> None:
    weapon = 0 if falling else damage
    if not falling:
        draft.under_fire()
        _stagger(draft, damage)
    if key == "hd" and damage and not draft.gone(key):
        draft.wound(1)
    if critical and (through := first_standing(draft, key)):
        draft.ask(Check.CRITICAL, through, reason="through the armor")
    while damage and (key := first_standing(draft, key)):
        location = draft.layout.locations[key]
        behind = rear and location.rear is not None
        armor = draft.strip(f"{key}_rear" if behind else key, damage)
        structure = draft.breach(key, damage - armor)
        damage -= armor + structure
        draft.report(location, armor, structure, rear=behind)
        if structure:
            _opened(draft, location, weapon=weapon)


def _vent(draft: Draft, location: Location, damage: int) -> None:
    structure, behind = draft.breach(location.key, 1), location.rear is not None
    face, most = (f"{location.key}_rear", damage) if behind else (location.key, math.ceil(location.armor / 2))
    draft.report(location, draft.strip(face, min(damage - structure, most)), structure, rear=behind)
    draft.say("CASE II vents the rest")
    if structure:
        _opened(draft, location, Check.CASE_II)


def explode(draft: Draft, item: Item, damage: int, key: str) -> None:
    draft.say(f"the {item.name} explodes, for {damage} damage")
    if item.is_bin:
        put(draft.marks.spent, item.key, item.shots)
    _stagger(draft, damage)
    draft.wound(EXPLOSION_WOUNDS)
    while damage and key:
        location = draft.layout.locations[key]
        if location.case == 2:
            return _vent(draft, location, damage)
        structure = draft.breach(key, damage)
        damage -= structure
        draft.report(location, 0, structure)
        if structure:
            _opened(draft, location)
        if damage and location.case:
            return draft.say("CASE vents the rest")
        key = location.inward
    return None


def can_blow_up(layout: Layout, marks: Marks, location: str) -> bool:
    items = (layout.items[slot.item] for slot in layout.locations[location].slots if slot.item)
    return any(reading.explosion_of(layout, marks, item) for item in items)


def critical(draft: Draft, key: str, total: int) -> None:
    layout = draft.layout
    location, slots = layout.locations[key], highest(CRITICAL_SLOTS, total + INDUSTRIAL_CRITICALS * layout.industrial)
    if not slots:
        return draft.say(f"no critical hit in the {location.name}")
    draft.under_fire()
    if slots == 3 and location.place in (Place.HEAD, Place.ARM, Place.LEG):
        draft.say(f"the {location.name} is blown off")
        return None if draft.gone(key) else _blow_off(draft, location)
    at_first = reading.firing_marks(draft.sheet)
    while location.inward and not reading.open_slots(layout, at_first, location.key):
        location = layout.locations[first_standing(draft, location.inward) or "ct"]
    draft.say(f"{count(slots, 'critical hit')} in the {location.name}")
    for _ in range(slots):
        draft.ask(Check.SLOT, location.key)
    return None


def _blow_off(draft: Draft, location: Location) -> None:
    """What the limb held leaves with it, and cannot explode."""
    draft.waiting[:] = [due for due in draft.waiting if due.location != location.key]
    _lose(draft, location)


def strike_slot(draft: Draft, slot: Slot) -> None:
    layout, marks = draft.layout, draft.marks
    item = layout.items.get(slot.item)
    blast = reading.explosion_of(layout, marks, item) if item else 0
    steady = not reading.gyro_destroyed(layout, marks)
    add(marks.slots, slot.key)
    if not reading.slot_hit(marks, slot):
        return draft.say(f"the armor of the {slot.name} takes the hit")
    draft.say(f"{slot.name} hit in the {layout.locations[slot.location].name}")
    if item and blast:
        explode(draft, item, blast, slot.location)
    elif draft.gone(slot.location):
        pass
    elif slot.system == System.COCKPIT:
        _kill_pilot(draft, cockpit=True)
    elif slot.system == System.GYRO and steady and reading.gyro_destroyed(layout, marks):
        _topple(draft)
    elif slot.system in (System.GYRO, System.HIP, *movement.LEG_ACTUATORS):
        ask_piloting(draft, f"{slot.name.lower()} hit")
    return None


def cook_off(draft: Draft) -> None:
    """Heat sets off the bin with the most damage for each shot, and among equals the fullest."""
    if bins := live_bins(draft.layout, draft.marks):
        worst = max(bins, key=lambda each: (each.explosion, reading.explosion_of(draft.layout, draft.marks, each)))
        damage, slot = reading.explosion_of(draft.layout, draft.marks, worst), draft.layout.slots[worst.key]
        put(draft.marks.slots, slot.key, slot.takes or 1)
        explode(draft, worst, damage, worst.location)


def live_bins(layout: Layout, marks: Marks) -> list[Item]:
    return [
        each for each in layout.bins if reading.works(layout, marks, each) and reading.explosion_of(layout, marks, each)
    ]
