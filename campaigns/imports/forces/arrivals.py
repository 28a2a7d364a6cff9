"""The units and crews of a list as a force takes them, and the ways in which they may join it."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from campaigns.catalogue.models import Design
from campaigns.core.force_actions import being_entered
from campaigns.core.models import Force
from campaigns.formats.force_lists import Equipment
from campaigns.roster.construction import planning
from rules.chaos.crews import DEADLY_WOUNDS
from rules.economy import Economy
from rules.sheets.state import Marks
from rules.units import Kind

ANTI_MECH = "anti_mech"


class Way(StrEnum):
    """How units join a force as it stands now."""

    BUILT = "built"
    CARRIED_OVER = "carried_over"
    BOUGHT = "bought"
    GIVEN = "given"

    @property
    def as_they_stand(self) -> bool:
        return self in (Way.CARRIED_OVER, Way.GIVEN)


class Choice(StrEnum):
    # Add it, unless the force has it.
    ADD = "add"
    UPDATE = "update"
    ANOTHER = "another"


@dataclass(frozen=True, kw_only=True)
class CrewFigures:
    """None, or empty text, is a figure that the list does not give."""

    pilot: str = ""
    callsign: str = ""
    rank: str = ""
    commander: bool = False
    gunnery: int | None = None
    piloting: int | None = None
    wounds: int | None = None
    abilities: tuple[str, ...] | None = None
    specializations: tuple[str, ...] | None = None
    edge: int | None = None
    xp: Decimal | None = None
    kills: int | None = None
    battles: int | None = None
    crew_size: int | None = None
    crew_notes: str = ""

    @property
    def dead(self) -> bool:
        return self.wounds == DEADLY_WOUNDS


@dataclass(frozen=True)
class SpareCrew(CrewFigures):
    line: int
    kind: Kind


@dataclass(frozen=True)
class Arrival(CrewFigures):
    """One unit of a list, with its crew."""

    line: int
    design: Design
    choice: str = Choice.ADD
    id: str = ""
    nickname: str = ""
    protomechs: int = planning.FULL_POINT
    crewed: bool = True
    damage: str | None = None
    casualties: int | None = None
    damaged_suits: int | None = None
    damaged_items: int | None = None
    downtime: int | None = None
    spent_ammo: dict[str, str] | None = None
    unit_kills: int | None = None
    quirk: str = ""
    notes: str = ""
    equipment: tuple[Equipment, ...] = ()
    lance: str = ""
    leads: bool = False
    marks: Marks | None = None


def way_for(force: Force, economy: Economy, *, has_cp: bool) -> Way:
    """`has_cp` says that the actor plays the force and has CP to spend, as one who joins it later does."""
    if being_entered(force):
        return Way.CARRIED_OVER
    if not economy.has_cp:
        return Way.BOUGHT if force.building else Way.GIVEN
    return Way.BUILT if force.building or has_cp else Way.GIVEN
