"""Reads of the roster."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from uuid import UUID

from campaigns.core.approvals import decline
from campaigns.core.models import Approval, Force, Member, Touch
from campaigns.roster.models import Crew, Lance, Unit
from campaigns.roster.pricing import sale_price
from campaigns.roster.repairs import Job, jobs_for
from rules.chaos.money import Rates, worth_in_wp
from rules.chaos.rating import ForceRating, force_points, force_rating
from rules.ruleset import Ruleset
from rules.units import SHIPS, Damage, Formation, Spec
from rules.working import Step, Worked, total


def _bv_step(unit: Unit) -> Step:
    if unit.damage == Damage.DESTROYED:
        return Step(f"{unit}: a wreck", Fraction(0))
    return Step(f"{unit}: unknown") if unit.bv is None else Step(str(unit), Fraction(unit.bv))


@dataclass
class Means(ABC):
    """What a force can pay with."""

    rules: Ruleset
    force: Force

    @property
    @abstractmethod
    def rate(self) -> Fraction:
        """The SP that it gets for each WP."""

    @property
    @abstractmethod
    def can_sell(self) -> bool:
        """It has a unit that could be sold now."""

    @property
    def rates(self) -> Rates:
        return Rates(self.rate, Fraction(self.force.best_rate))

    @cached_property
    def funds(self) -> int:
        """In WP, with all SP and C-bills converted."""
        return worth_in_wp(self.rules, wp=self.force.wp, sp=self.force.sp, cbills=self.force.cbills, rates=self.rates)

    @property
    def must_sell(self) -> bool:
        """It owes, no GM has halted the sale, and there is still something to sell or convert."""
        if not self.force.debt or self.force.sale_halted or not self.force.active:
            return False
        return self.funds > 0 or self.can_sell


@dataclass
class Roster(Means):
    """A force's serving units and crews, and the figures that follow from them."""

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

    @cached_property
    def can_field(self) -> list[Unit]:
        """The units that could fight now. Ships have no FP, and only go along."""
        return [unit for unit in self.ready if unit.kind not in SHIPS]

    @property
    def commander(self) -> Crew | None:
        return next((crew for crew in self.people if crew.commander), None)

    @property
    def _counted(self) -> list[Unit]:
        return self.everything if self.force.building else self.units

    @cached_property
    def _specs(self) -> list[Spec]:
        return [unit.spec for unit in self._counted]

    @cached_property
    def fp(self) -> Worked:
        return force_points(self.rules, self._specs)

    @cached_property
    def bv(self) -> Worked:
        note = Step("The designs' own, before crew skills and damage")
        return Worked("Battle Value", "BV", (note, *map(_bv_step, self._counted)))

    @cached_property
    def rating(self) -> ForceRating:
        return force_rating(self.rules, self._specs, Formation(self.force.formation))

    @cached_property
    def value(self) -> Worked:
        return total(
            "Units would sell for", self.rules.economy.money, (sale_price(self.rules, unit) for unit in self.units)
        )

    @property
    def can_sell(self) -> bool:
        return any(not unit.bar_to_selling for unit in self.units)

    @property
    def figures(self) -> list[Worked]:
        if not self.rules.economy.has_fp:
            return [self.value, self.bv]
        technology = self.rating.technology.titled(f"Technology rating {self.rating.letter}")
        return [self.fp, self.bv, self.rating.size, technology, self.rating.rate]

    @property
    def rate(self) -> Fraction:
        return self.rating.rate.value

    @cached_property
    def jobs(self) -> list[Job]:
        return list(jobs_for(self.rules, self.units, self.people))

    @property
    def repair_bill(self) -> int:
        return sum(job.cost.whole for job in self.jobs)


def _load_owners(forces: Sequence[Force], units: Iterable[Unit], crews: Iterable[Crew]) -> None:
    """A join would make an instance of the owner and of the lance for every row."""
    members = Member._base_manager.filter(campaign__in={force.campaign_id for force in forces}).in_bulk()
    lances = Lance._base_manager.filter(force__in=forces).in_bulk()
    for crew in crews:
        crew.owner = members[crew.owner_id] if crew.owner_id else None
    for unit in units:
        unit.owner = members[unit.owner_id] if unit.owner_id else None
        unit.lance = lances[unit.lance_id] if unit.lance_id else None


def rosters(rules: Ruleset, forces: Iterable[Force], *, owners: bool = True, sheets: bool = True) -> list[Roster]:
    """In two queries, however many forces and units, and two more for their `owners` and lances. It is quicker
    without the units' builds and marks, which only record `sheets` need."""
    forces = list(forces)
    serving = Unit.objects.filter(force__in=forces, status=Unit.Status.ACTIVE)
    if not sheets:
        serving = serving.defer("build", "marks")
    units: dict[UUID, list[Unit]] = defaultdict(list)
    people: dict[UUID, list[Crew]] = defaultdict(list)
    crews = {crew.pk: crew for crew in Crew.objects.filter(force__in=forces, status=Crew.Status.ACTIVE)}
    for crew in crews.values():
        people[crew.force_id].append(crew)
    for unit in serving:
        unit.crew = crews.get(unit.crew_id) if unit.crew_id else None
        units[unit.force_id].append(unit)
    if owners:
        _load_owners(forces, serving, crews.values())
    return [Roster(rules, force, units[force.pk], people[force.pk]) for force in forces]


def roster_of(rules: Ruleset, force: Force, *, owners: bool = True, sheets: bool = True) -> Roster:
    return rosters(rules, [force], owners=owners, sheets=sheets)[0]


def specs_of(forces: Sequence[Force]) -> dict[Force, list[Spec]]:
    """The specs of each roster's `units`, for a reader that needs no crews or owners."""
    units = Unit.objects.filter(force__in=forces, status=Unit.Status.ACTIVE, provisional=False).defer("build", "marks")
    return {force: [unit.spec for unit in units if unit.force_id == force.pk] for force in forces}


def may_handle(member: Member, row: Unit | Crew) -> bool:
    """For a member who commands its force: whether it is not a partner's."""
    return member.is_gm or row.owner is None or row.owner == member or not row.owner.plays


def decline_reasons(requests: Iterable[Approval]) -> dict[UUID, str]:
    """Why each of these requests was declined, by its id, as the journal has it."""
    touches = Touch.objects.filter(
        subject__in=[request.pk for request in requests], entry__kind=decline.kind, entry__undone_by=None
    )
    return dict(touches.values_list("subject", "entry__reason"))
