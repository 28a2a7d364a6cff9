"""What a sheet means: the unit's damage level, whether it must withdraw, and its lines in the report."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from rules.chaos import crippling
from rules.chaos.crews import DEADLY_WOUNDS
from rules.chaos.crippling import Harm, Part, Verdict
from rules.markers import crippling as markers
from rules.markers.crippling import Finding, Standing
from rules.names import upper_first
from rules.ruleset import Ruleset
from rules.sheets import firing, movement, pencil, reading
from rules.sheets.layout import Form, Item, Layout, System
from rules.sheets.state import Fault, Marks, Sheet, State
from rules.units import TROOPS, Damage, Kind, RulesLevel

_CREW_HITS = (State.DRIVER, State.COMMANDER, State.COPILOT)
_FAULTY: dict[str, str] = {
    Fault.SENSORS: "sensors",
    Fault.ENGINE: "engine",
    Fault.TURRET_LOCK: "turret",
    Fault.FLIGHT_STABILIZER: "flight stabilizer",
    "stabilizer": "stabilizer",
}


def losses(layout: Layout, marks: Marks) -> tuple[int, int]:
    """The casualties of a platoon or squad, and its damaged suits."""
    if layout.kind not in TROOPS:
        return 0, 0
    return sum(marks.structure.values()), sum(key not in marks.structure for key in marks.armor)


def marks_of_losses(layout: Layout, casualties: int, damaged_suits: int) -> Marks:
    """Only the counts are kept between games, so the last suits are the lost ones, and a damaged one lacks a point."""
    if layout.form == Form.INFANTRY:
        return pencil.within(layout, Marks(structure={"troopers": casualties}))
    suits = list(layout.locations)[::-1]
    dented = suits[casualties : casualties + damaged_suits]
    return pencil.within(layout, Marks(armor=dict.fromkeys(dented, 1), structure=dict.fromkeys(suits[:casualties], 1)))


def _offensive(layout: Layout) -> list[Item]:
    return [each for each in layout.weapons if not each.flags & {"defensive", "tag"}]


def _parts(layout: Layout, marks: Marks) -> Iterator[Part]:
    for key, location in layout.locations.items():
        if key in marks.structure or any(face in marks.armor for face in location.faces):
            stripped = key in marks.armor and marks.armor[key] >= location.armor
            yield Part(
                location.name, location.place, stripped, key in marks.structure, reading.gone(layout, marks, key)
            )


def harm_of(layout: Layout, marks: Marks) -> Harm:
    if layout.kind in TROOPS:
        casualties, suits = losses(layout, marks)
        troopers = sum(location.structure for location in layout.locations.values())
        return Harm(layout.kind, troopers=troopers, casualties=casualties, damaged_suits=suits)
    weapons = _offensive(layout)
    armed = any(reading.works(layout, marks, each) and not firing.unpowered(marks, each) for each in weapons)
    struck = (layout.slots[key] for key in marks.slots)
    return Harm(
        layout.kind,
        parts=tuple(_parts(layout, marks)),
        components=(
            *(slot.name.lower() if slot.system else slot.name for slot in struck),
            *(_FAULTY.get(key.partition(":")[0], "motive system") for key in marks.faults),
        ),
        engine_hits=reading.hits_on(layout, marks, System.ENGINE) + marks.faults.get(Fault.ENGINE, 0),
        gyro_hits=reading.hits_on(layout, marks, System.GYRO),
        heavy_gyro=layout.gyro == "heavy_duty",
        sensor_hits=0 if reading.gone(layout, marks, "hd") else reading.hits_on(layout, marks, System.SENSORS),
        cockpit_lost=bool(reading.hits_on(layout, marks, System.COCKPIT)),
        legs=len(layout.legs) or 2,
        motive_lost=bool(layout.walk)
        and not reading.knocked_out(layout, marks)
        and movement.after_damage(layout, marks) == (0, 0),
        weaponless=bool(weapons) and (not armed or (layout.kind == Kind.VEHICLE and firing.blind(layout, marks))),
    )


def level(rules: Ruleset, layout: Layout, marks: Marks) -> Verdict:
    """The damage level, for the repair bill."""
    if not marks.damaged:
        return Verdict(Damage.NONE, "no damage")
    if Fault.FUEL in marks.faults:
        return Verdict(Damage.DESTROYED, "fuel tank exploded")
    return crippling.judge(rules, harm_of(layout, marks))


def _silenced(layout: Layout, marks: Marks) -> bool:
    def can_fire(weapon: Item) -> bool:
        fed = any(reading.shots_left(layout, marks, each) for each in firing.feeds(layout, weapon))
        return reading.works(layout, marks, weapon) and (fed or not firing.needs_ammunition(weapon))

    weapons = _offensive(layout)
    return bool(weapons) and (firing.blind(layout, marks) or not any(map(can_fire, weapons)))


def findings(rules: Ruleset, layout: Layout, sheet: Sheet) -> list[Finding]:
    """For `markers.crippling.judge`, which weighs them with whatever else is marked on the unit."""
    marks, judged = sheet.marks, level(rules, layout, sheet.marks)
    out, crippled = reading.knocked_out(layout, marks), judged.damage == Damage.CRIPPLED
    how = Standing.OUT if out else Standing.WITHDRAWS if crippled else Standing.FIGHTS
    reasons = judged.reason.split("; ") if how else [""]
    found = [Finding(upper_first(reason), judged.damage, how, judged.left_behind) for reason in reasons]
    if layout.kind == Kind.MECH and not out and _silenced(layout, marks):
        found.append(Finding("Nothing left to fire", Damage.NONE, silenced=True))
        found += [markers.HELPLESS] * judged.immobile
    if State.CREW_KILLED in sheet.states:
        found.append(markers.CONDITIONS[Kind.VEHICLE]["crew_killed"])
    return [*found, *markers.from_wounds(rules, layout.kind, sheet.wounds)]


def standing(rules: Ruleset, layout: Layout, sheet: Sheet) -> markers.Verdict:
    return markers.judge(rules, layout.kind, {}, more=findings(rules, layout, sheet))


def ammunition_spent(layout: Layout, marks: Marks) -> dict[RulesLevel, Fraction]:
    """Tons by rules level, up to the hundredth. A lost bin counts in full, and a one-shot launcher reloads free."""
    tons: dict[RulesLevel, Fraction] = {}
    for each in layout.bins:
        if used := each.shots - reading.shots_left(layout, marks, each):
            tons[each.level] = tons.get(each.level, Fraction(0)) + each.tons * used / each.shots
    return {key: Fraction(math.ceil(amount * 100), 100) for key, amount in tons.items()}


@dataclass(frozen=True)
class Summary:
    """`wounds`, `casualties` and `damaged_suits` are totals. `ammo` is the tons spent in this game alone."""

    damage: Damage
    immobile: bool
    marks: Marks
    wounds: int
    ammo: dict[RulesLevel, Fraction]
    casualties: int
    damaged_suits: int
    # Rolls that are still due, and could yet change all this.
    unrolled: int


def summary(rules: Ruleset, layout: Layout, sheet: Sheet, start: Marks) -> Summary:
    """`start` is the marks that the unit came with. Troops keep none."""
    judged, marks = level(rules, layout, sheet.marks), pencil.kept(layout, sheet.marks)
    earlier = ammunition_spent(layout, start)
    spent = {key: tons - earlier.get(key, 0) for key, tons in ammunition_spent(layout, marks).items()}
    hurt = any(hit in sheet.states for hit in _CREW_HITS)
    wounds = DEADLY_WOUNDS if reading.crew_dead(sheet) else max(sheet.wounds, int(hurt))
    ammo = {key: tons for key, tons in spent.items() if tons > 0}
    stays = Marks() if layout.kind in TROOPS else marks
    return Summary(judged.damage, judged.left_behind, stays, wounds, ammo, *losses(layout, marks), len(sheet.due))
