"""Which of a list's units a force has already, and how they differ."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any

from campaigns.core.models import Member
from campaigns.formats.force_cells import name_and_callsign
from campaigns.imports.forces.arrivals import ANTI_MECH, Arrival, CrewFigures
from campaigns.roster.marks import marks_of
from campaigns.roster.models import Crew, Lance, Unit
from rules.units import Kind


def same_name(one: str, other: str) -> bool:
    return name_and_callsign(one)[0].casefold() == name_and_callsign(other)[0].casefold() != ""


def already_there(
    arrivals: Sequence[Arrival], units: Sequence[tuple[Unit, str]], owner: Member | None
) -> dict[int, Unit]:
    """For each arrival that the force has, by its place, that unit. `units` come with their crews' names.

    Two players may each own a Wasp, so without a pilot's name only the owner's units count.
    """

    def same_design(arrival: Arrival, unit: Unit) -> bool:
        return arrival.design.name in (unit.name, unit.wanted)

    tests: tuple[Callable[[Arrival, Unit, str], bool], ...] = (
        lambda arrival, unit, _: arrival.id == str(unit.pk),
        lambda arrival, unit, pilot: same_design(arrival, unit) and same_name(arrival.pilot, pilot),
        lambda arrival, unit, pilot: (
            same_design(arrival, unit)
            and (arrival.dead or not (arrival.pilot and pilot))
            and unit.owner_id == (owner and owner.pk)
        ),
    )
    found: dict[int, Unit] = {}
    free = list(units)
    for test in tests:
        for place, arrival in enumerate(arrivals):
            if place not in found and (pair := next((pair for pair in free if test(arrival, *pair)), None)):
                found[place] = pair[0]
                free.remove(pair)
    return found


def _changed(row: Unit | Crew, values: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value not in (None, "") and value != getattr(row, name)}


def crew_differences(listed_crew: CrewFigures, crew: Crew) -> dict[str, Any]:
    """The crew's figures that the list gives otherwise."""
    names = ("callsign", "rank", "gunnery", "piloting", "wounds", "edge", "xp", "kills", "battles")
    figures = {name: getattr(listed_crew, name) for name in names}
    figures |= {"size": listed_crew.crew_size, "notes": listed_crew.crew_notes}
    held = {"abilities": listed_crew.abilities, "specializations": listed_crew.specializations}
    if crew.kind == Kind.INFANTRY and listed_crew.piloting is not None and listed_crew.specializations is None:
        held["specializations"] = tuple(dict.fromkeys([*crew.specializations, ANTI_MECH]))
    figures |= {
        name: list(keys) for name, keys in held.items() if keys is not None and {*keys} != {*getattr(crew, name)}
    }
    changed = _changed(crew, figures)
    if (
        crew.kind == Kind.INFANTRY
        and crew.piloting is not None
        and ANTI_MECH not in changed.get("specializations", [ANTI_MECH])
    ):
        changed["piloting"] = None
    return changed


def lance_differs(arrival: Arrival, unit: Unit, lance: Lance | None) -> bool:
    """Whether the list has the unit in another lance than this, its own, or newly has its crew leading."""
    if not (arrival.lance and lance):
        return bool(arrival.lance)
    promoted = arrival.leads and unit.crew_id not in (None, lance.leader_id)
    return promoted or arrival.lance.casefold() != lance.name.casefold()


def differences(arrival: Arrival, unit: Unit, crew: Crew | None) -> tuple[dict[str, Any], dict[str, Any]]:
    """The figures of the unit, and of its crew, that the list gives otherwise."""
    harm = ("casualties", "damaged_suits") if unit.troops else ("damage",)
    figures = {name: getattr(arrival, name) for name in (*harm, "damaged_items", "downtime", "quirk", "notes")}
    spent = arrival.spent_ammo
    if arrival.marks is not None and arrival.design.name == unit.name:
        known = marks_of(unit)
        figures |= {} if arrival.marks == known else {"marks": arrival.marks.to_json()}
        # The roster may count tons that no bin shows.
        spent = None if arrival.marks.spent == known.spent else spent
    if spent is not None and {level: Decimal(tons) for level, tons in spent.items()} != unit.ammo:
        figures["spent_ammo"] = spent
    of_unit = _changed(unit, figures | {"kills": arrival.unit_kills})
    # A list's dead pilot says nothing of whoever has the unit now.
    if crew is None or not arrival.crewed or (arrival.dead and not same_name(arrival.pilot, crew.name)):
        return of_unit, {}
    return of_unit, crew_differences(arrival, crew)
