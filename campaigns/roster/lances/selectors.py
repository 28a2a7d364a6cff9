"""A force's units, lance by lance."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from campaigns.core.models import Force
from campaigns.roster.models import Crew, Lance, Unit
from rules.names import name_of
from rules.units import Formation


@dataclass(frozen=True)
class Group:
    """A lance and its units, the leader's first. With no `lance`, the units that belong to none."""

    lance: Lance | None
    units: list[Unit]

    @cached_property
    def leader(self) -> Crew | None:
        return next((unit.crew for unit in self.units if leads(unit.crew, self.lance)), None)

    @property
    def ready(self) -> list[Unit]:
        return [unit for unit in self.units if not unit.bar_to_fielding]

    @property
    def tons(self) -> int:
        return round(sum(unit.tons for unit in self.units))


def leads(crew: Crew | None, lance: Lance | None) -> bool:
    """For the crew of one of this lance's units."""
    return bool(crew and lance and lance.leader_id == crew.pk)


def word_for(force: Force) -> str:
    """What this force calls its groups, as it stands within a sentence."""
    return force.formation if force.formation == Formation.LANCE else name_of(force.formation)


def grouped(lances: Iterable[Lance], units: Iterable[Unit]) -> list[Group]:
    """Every lance, even an empty one, and then any units that are in none of them."""
    groups = {lance.pk: Group(lance, []) for lance in lances}
    rest = Group(None, [])
    for unit in units:
        group = groups.get(unit.lance_id, rest) if unit.lance_id else rest
        leading = group.lance and unit.crew_id and group.lance.leader_id == unit.crew_id
        group.units.insert(0 if leading else len(group.units), unit)
    return [*groups.values(), *[rest] * bool(rest.units)]


def lances_of(force: Force, units: Iterable[Unit]) -> list[Group]:
    """The force's lances that hold any of these units, in one query."""
    return [group for group in grouped(force.lances.all(), units) if group.lance and group.units]
