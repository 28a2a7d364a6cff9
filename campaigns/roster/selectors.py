"""Reads of the roster."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from uuid import UUID

from django.db.models import QuerySet

from campaigns.core.models import Force, Member
from campaigns.core.prepared import among, prepared
from campaigns.core.together import read_together, wanted
from campaigns.roster.models import Crew, Unit
from campaigns.roster.pricing import sale_price
from campaigns.roster.repairs import Job, jobs_for
from campaigns.roster.steps import serving_in
from rules.chaos.money import Rates, worth_in_wp
from rules.chaos.rating import ForceRating, force_points, force_rating
from rules.ruleset import Ruleset
from rules.units import Damage, Formation, Spec
from rules.working import Worked, total


@dataclass
class Roster:
    """A force's serving units and crews, and the figures that follow from them."""

    rules: Ruleset
    force: Force
    everything: list[Unit]
    people: list[Crew]

    @cached_property
    def units(self) -> list[Unit]:
        return [unit for unit in self.everything if not unit.provisional]

    @cached_property
    def planned(self) -> list[Unit]:
        return [unit for unit in self.everything if unit.provisional]

    @cached_property
    def spare_crews(self) -> list[Crew]:
        seated = {unit.crew_id for unit in self.everything}
        return [crew for crew in self.people if crew.pk not in seated]

    @cached_property
    def ready(self) -> list[Unit]:
        return [unit for unit in self.units if not unit.bar_to_fielding]

    @property
    def _counted(self) -> list[Unit]:
        return self.everything if self.force.building else self.units

    @cached_property
    def fp(self) -> Worked:
        return force_points(self.rules, (unit.spec for unit in self._counted))

    @cached_property
    def bv(self) -> Worked:
        bv = Worked("Battle Value", "BV").note("The designs' own, before crew skills and damage")
        for unit in self._counted:
            if unit.damage == Damage.DESTROYED:
                bv = bv.plus(f"{unit}: a wreck", 0)
            else:
                bv = bv.note(f"{unit}: unknown") if unit.bv is None else bv.plus(str(unit), unit.bv)
        return bv

    @cached_property
    def rating(self) -> ForceRating:
        return force_rating(self.rules, (unit.spec for unit in self._counted), Formation(self.force.formation))

    @cached_property
    def value(self) -> Worked:
        return total(
            "Units would sell for", self.rules.economy.money, (sale_price(self.rules, unit) for unit in self.units)
        )

    @property
    def must_sell(self) -> bool:
        """It owes, no GM has halted the sale, and there is still something to sell or convert."""
        if not self.force.debt or self.force.sale_halted or not self.force.active:
            return False
        return self.funds > 0 or any(not unit.bar_to_selling for unit in self.units)

    @property
    def figures(self) -> list[Worked]:
        if not self.rules.economy.has_fp:
            return [self.value, self.bv]
        technology = self.rating.technology.titled(f"Technology rating {self.rating.letter}")
        return [self.fp, self.bv, self.rating.size, technology, self.rating.rate]

    @property
    def rates(self) -> Rates:
        return Rates(self.rating.rate.value, Fraction(self.force.best_rate))

    @cached_property
    def funds(self) -> int:
        """In WP, with all SP and C-bills converted."""
        return worth_in_wp(self.rules, wp=self.force.wp, sp=self.force.sp, cbills=self.force.cbills, rates=self.rates)

    @cached_property
    def jobs(self) -> list[Job]:
        return list(jobs_for(self.rules, self.units, self.people))

    @property
    def repair_bill(self) -> int:
        return sum(job.cost.whole for job in self.jobs)


def rosters(rules: Ruleset, forces: Iterable[Force], *, owners: bool = True) -> list[Roster]:
    """In one query, however many forces and units. It is quicker without loading their `owners`."""
    if not (forces := list(forces)):
        return []
    people_too = wanted(Member, retired_too=True) if owners else wanted(Member, id=())
    serving, crewing, members = read_together(forces[0].campaign_id, *serving_in(forces), people_too)
    if owners:
        by_id = {member.pk: member for member in members}
        for row in (*serving, *crewing):
            row.owner = by_id.get(row.owner_id)
    units: dict[UUID, list[Unit]] = defaultdict(list)
    people: dict[UUID, list[Crew]] = defaultdict(list)
    crews = {crew.pk: crew for crew in crewing}
    for crew in crews.values():
        people[crew.force_id].append(crew)
    for unit in serving:
        unit.crew = crews.get(unit.crew_id) if unit.crew_id else None
        units[unit.force_id].append(unit)
    return [Roster(rules, force, units[force.pk], people[force.pk]) for force in forces]


def roster_of(rules: Ruleset, force: Force) -> Roster:
    return rosters(rules, [force])[0]


@prepared
def _accepted(*force_ids: UUID) -> QuerySet[Unit]:
    return Unit.objects.filter(among("force", force_ids), status=Unit.Status.ACTIVE, provisional=False)


def specs_of(forces: Sequence[Force]) -> dict[Force, list[Spec]]:
    """The specs of each roster's `units`, for a reader that needs no crews or owners."""
    units = _accepted(*(force.pk for force in forces)) if forces else []
    return {force: [unit.spec for unit in units if unit.force_id == force.pk] for force in forces}
