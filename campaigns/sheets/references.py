"""The tables that a printed sheet carries, so that a game needs no book."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from rules.sheets import heat, tables
from rules.sheets.layout import Form, Layout
from rules.sheets.state import Side

ROLLS = range(2, 13)
HOTTEST = 30
_CRITICALS = {
    "stunned": "Crew stunned",
    "turret_lock": "Turret locks",
    "turret_jam": "Turret jams",
    "weapon_jam": "Weapon jams",
    "turret_off": "Turret lost",
    "fuel": "Fuel tank",
}


@dataclass(frozen=True)
class Reference:
    """It is hashable, so that a table which many sheets carry is drawn once."""

    title: str
    headings: Sequence[object]
    rows: tuple[tuple[str, tuple[object, ...]], ...]
    note: str = ""


def hit_locations(layout: Layout) -> Reference:
    mech = layout.form in (Form.BIPED, Form.QUAD)

    def cell(side: Side, roll: int) -> str:
        struck = tables.hit_location(layout, side, roll)
        location = layout.locations[struck.location]
        return location.short + "*" * struck.critical + "†" * struck.motive

    sides = {
        "F/R" if mech and side == Side.FRONT else side.title(): side for side in Side if not mech or side != Side.REAR
    }
    note = "* Roll for criticals." + " † Roll for motive damage." * (layout.form == Form.GROUND)
    if mech:
        note = "* Roll for criticals, as when structure is hit. 8–9: one. 10–11: two. 12: three, or the limb or head."
    rows = tuple((name, tuple(cell(side, roll) for roll in ROLLS)) for name, side in sides.items())
    return Reference("Hit location", ROLLS, rows, note)


def clusters(layout: Layout) -> Reference:
    """The rows that its own weapons use, or for a squad its own suits."""
    sizes = {size for item in layout.weapons for shot in item.fires.values() for size in shot.rack}
    sizes.update(range(2, max((item.most_shots for item in layout.weapons), default=1) + 1))
    if layout.form == Form.BATTLE_ARMOR:
        sizes.update(range(2, len(layout.locations) + 1))
    rows = tuple((str(size), tuple(tables.CLUSTERS[size])) for size in sorted(sizes & tables.CLUSTERS.keys()))
    return Reference("Cluster hits", ROLLS, rows)


def vehicle_criticals(layout: Layout) -> Reference:
    def results(place: str) -> tuple[str, ...]:
        keys = tables.vehicle_criticals(layout.form, place)
        return tuple(_CRITICALS.get(key, key.replace("_", " ").capitalize()) for key in keys)

    places = {"Front": "front", "Side": "left", "Rear": "rear", "Turret": "turret", "Rotor": "rotor"}
    rows = tuple((name, results(place)) for name, place in places.items() if place in layout.locations)
    note = "Roll whenever structure is hit too. If a result cannot apply, take the next, going round from 12 to 6."
    return Reference("Critical hit", range(6, 13), rows, note)


def motive_damage(layout: Layout) -> Reference:
    rows = (("Driving", ("–", "+1", "+2", "+3", "–")), ("Cruising MP", ("–", "–", "−1", "Halved", "Immobile")))
    note = f"Add {tables.MOTIVE_BY_SIDE[Side.REAR]} from the rear, and {tables.MOTIVE_BY_SIDE[Side.LEFT]} from a side."
    if always := tables.MOTIVE_BY_TYPE.get(layout.motive):
        note += f" This vehicle always adds {always}."
    return Reference("Motive damage", ("2–5", "6–7", "8–9", "10–11", "12+"), rows, note)


def references(layout: Layout) -> list[Reference]:
    found = {
        **dict.fromkeys((Form.BIPED, Form.QUAD), (hit_locations, clusters)),
        Form.GROUND: (hit_locations, vehicle_criticals, motive_damage, clusters),
        Form.VTOL: (hit_locations, vehicle_criticals, clusters),
        Form.BATTLE_ARMOR: (clusters,),
    }
    return [table for table in (make(layout) for make in found.get(layout.form, ())) if table.rows]


def _bands(steps: Mapping[int, str]) -> list[tuple[int, str]]:
    """How many levels of heat each effect spans, from 0 on."""
    return [(end - start, steps.get(start, "")) for start, end in pairwise((0, *steps, HOTTEST + 1))]


HEAT_BANDS = {
    "Walking MP": _bands({step: f"−{points}" for step, points in heat.MOVEMENT.items()}),
    "To hit": _bands({step: f"+{modifier}" for step, modifier in heat.TO_HIT.items()}),
    "Shutdown": _bands(
        {step: "Yes" if roll == heat.CERTAIN else f"Avoid on {roll}+" for step, roll in heat.SHUTDOWN.items()}
    ),
    "Ammo explodes": _bands({step: f"Avoid on {roll}+" for step, roll in heat.AMMUNITION.items()}),
}
