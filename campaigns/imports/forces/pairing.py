"""Which unit of an after-battle record is which deployed unit: by id, then by name, and otherwise someone says."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from campaigns.battles.models import Deployment
from campaigns.catalogue.models import Design
from campaigns.catalogue.names import squashed
from campaigns.formats.force_lists import Machine, Section
from campaigns.imports.forces.exports import ids_of
from campaigns.roster.construction.planning import FULL_POINT
from rules.units import Kind

FRIENDLY = (Section.SURVIVORS, Section.ALLIES)


@dataclass(eq=False)
class Recorded:
    """One unit of a record. Only a ProtoMech Point has several machines."""

    place: int
    machines: list[Machine]
    design: Design | None
    # The id of the unit of ours, or the generated one, that it is known to be.
    known_as: str = ""

    @property
    def first(self) -> Machine:
        return self.machines[0]

    def __str__(self) -> str:
        where = f"{self.first.section}, " if self.first.section else ""
        return f"{self.first.name}, {self.first.pilot or 'no pilot'} ({where}line {self.first.line})"


class Sureness(StrEnum):
    ID = "id"
    NAME = "name"
    UNSURE = "unsure"
    ABSENT = "absent"


@dataclass
class Pairing:
    deployment: Deployment
    recorded: Recorded | None = None
    sureness: Sureness = Sureness.ABSENT
    likely: list[Recorded] = field(default_factory=list)


def recorded_units(machines: list[Machine], designs: Mapping[str, Design], known: Mapping[str, str]) -> list[Recorded]:
    """`known` gives, for each id that we export, the unit that it belongs to."""
    found: list[Recorded] = []
    points: dict[str, Recorded] = {}
    for place, machine in enumerate(machines):
        design, known_as = designs.get(machine.name), known.get(machine.id, "")
        point = points.get(key := known_as or machine.name)
        if point and (known_as or len(point.machines) < FULL_POINT):
            point.machines.append(machine)
            continue
        found.append(Recorded(place, [machine], design, known_as))
        if known_as or (design and design.kind == Kind.PROTOMECH):
            points[key] = found[-1]
    return found


def exported_ids(deployments: Collection[Deployment]) -> dict[str, str]:
    return {id_: str(each.unit_id) for each in deployments for id_ in ids_of(each.unit_id, each.unit)}


def _same_design(each: Deployment, recorded: Recorded, designs: Mapping[str, Design]) -> bool:
    own = designs.get(each.unit.name)
    return squashed(recorded.first.name) == squashed(each.unit.name) or (own is not None and own == recorded.design)


def _same_crew(each: Deployment, recorded: Recorded) -> bool:
    machine = recorded.first
    return machine.pilot_id == str(each.crew_id) or machine.pilot.casefold() == each.crew_name.casefold()


def pair(deployments: list[Deployment], units: list[Recorded], designs: Mapping[str, Design]) -> list[Pairing]:
    by_id = {unit.known_as: unit for unit in units}
    pairings = [Pairing(each, by_id.get(str(each.unit_id))) for each in deployments]
    free = [unit for unit in units if not unit.known_as]
    for pairing in pairings:
        pairing.sureness = Sureness.ID if pairing.recorded else Sureness.ABSENT
    for by_crew in (True, False):
        waiting = [pairing for pairing in pairings if not pairing.recorded]
        for pairing in waiting:
            each = pairing.deployment
            same = (unit for unit in free if _same_design(each, unit, designs))
            pairing.likely = [unit for unit in same if not by_crew or _same_crew(each, unit)]
        for pairing in waiting:
            if len(pairing.likely) != 1 or sum(pairing.likely[0] in other.likely for other in waiting) > 1:
                continue
            # Anywhere else, a unit of that design may as well be the enemy's.
            if by_crew or pairing.likely[0].first.section in (None, Section.SURVIVORS):
                pairing.recorded, pairing.sureness = pairing.likely[0], Sureness.NAME
                free.remove(pairing.recorded)
    for pairing in (pairing for pairing in pairings if not pairing.recorded):
        each = pairing.deployment
        pairing.likely = [unit for unit in free if _same_design(each, unit, designs) or _same_crew(each, unit)]
        pairing.sureness = Sureness.UNSURE if pairing.likely else Sureness.ABSENT
    return pairings


def saved_by(own: list[Recorded], everyone: list[Recorded], *, two_sides: bool) -> bool:
    """Whether the record was saved on the side of these units. It credits kills to that side alone."""
    machines = [machine for unit in own for machine in unit.machines]
    if any(m.section in FRIENDLY or m.pilot_section in FRIENDLY or m.kills for m in machines):
        return True
    if two_sides or any(machine.section == Section.RETREATED for machine in machines):
        return False
    return not any(unit.first.section in FRIENDLY or unit.first.kills for unit in everyone)
