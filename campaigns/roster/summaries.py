"""A force in a few figures, for pages that would otherwise load whole rosters. Actions use a `Roster`."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeVar
from uuid import UUID

from campaigns.core.models import Campaign, Force
from campaigns.core.versions import kept_by_force
from campaigns.roster.selectors import Means, Roster, rosters

T = TypeVar("T")


def from_rosters(campaign: Campaign, forces: Iterable[Force], work: Callable[[Roster], T]) -> dict[Force, T]:
    """What `work` makes of each force's roster, which is loaded only if it has changed since the last time. `work`
    must be a named function that reads no balance, owner, lance or build, and does not give None."""

    def read(changed: list[Force]) -> Iterator[tuple[Force, T]]:
        return ((each.force, work(each)) for each in rosters(campaign.rules, changed, owners=False, sheets=False))

    return kept_by_force(campaign, f"{work.__module__}.{work.__name__}", forces, read)


@dataclass(frozen=True)
class Crewless:
    """A unit that lacks only a crew."""

    name: str
    path: str


@dataclass(frozen=True)
class Totals:
    """What follows from a force's units and crews."""

    fp: Fraction
    bv: Fraction
    rate: Fraction
    accepted: int
    planned: int
    ready: int
    can_field: int
    can_sell: bool
    in_the_shop: bool
    jobs: int
    repair_bill: int
    # Those who own a unit under construction.
    builders: frozenset[UUID | None]
    # Each owner's first, oldest first.
    crewless: dict[UUID | None, Crewless]


def _totals(roster: Roster) -> Totals:
    crewless: dict[UUID | None, Crewless] = {}
    for unit in roster.units:
        if unit.lacks_only_a_crew and unit.owner_id not in crewless:
            crewless[unit.owner_id] = Crewless(str(unit), unit.path)
    return Totals(
        fp=roster.fp.value,
        bv=roster.bv.value,
        rate=roster.rate,
        accepted=len(roster.units),
        planned=len(roster.planned),
        ready=len(roster.ready),
        can_field=len(roster.can_field),
        can_sell=roster.can_sell,
        in_the_shop=any(unit.downtime for unit in roster.units),
        jobs=len(roster.jobs),
        repair_bill=roster.repair_bill,
        builders=frozenset(unit.owner_id for unit in roster.planned),
        crewless=crewless,
    )


@dataclass
class Summary(Means):
    """The `totals`, with the force's money as it is now."""

    totals: Totals

    @property
    def rate(self) -> Fraction:
        return self.totals.rate

    @property
    def can_sell(self) -> bool:
        return self.totals.can_sell

    @property
    def can_field(self) -> int:
        return self.totals.can_field


def summaries(campaign: Campaign, forces: Iterable[Force]) -> list[Summary]:
    """In two queries at most, however many forces and units."""
    found = from_rosters(campaign, forces, _totals)
    return [Summary(campaign.rules, force, totals) for force, totals in found.items()]


def summary_of(campaign: Campaign, force: Force) -> Summary:
    return summaries(campaign, [force])[0]
