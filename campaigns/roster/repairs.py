"""Repairing, rearming, healing and replacing troopers, on one bill."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from campaigns.core.action import action
from campaigns.core.errors import Conflict
from campaigns.core.models import Category, Force
from campaigns.core.operation import Operation
from campaigns.roster.marks import marks_at
from campaigns.roster.models import Crew, Unit
from campaigns.roster.purse import cover, currency_of, may_spend
from campaigns.roster.steps import crews_of, require_serving, roll_skills, set_losses, units_of
from rules.chaos import crews, infantry, repairs
from rules.names import count, lower_first
from rules.refusal import Refusal
from rules.ruleset import Ruleset
from rules.units import SHIPS, Damage, Kind, Quirk
from rules.working import Worked, number


class Work(StrEnum):
    REPAIR = "repair"
    REARM = "rearm"
    REPLACE = "replace"
    HEAL = "heal"


@dataclass(frozen=True)
class Job:
    """`count` is the wounds or troopers, for the work that can be done in part."""

    work: Work
    subject: Unit | Crew
    what: str
    cost: Worked
    count: int = 1
    downtime: int = 0
    new_skills: bool = False

    @property
    def key(self) -> str:
        return f"{self.work}-{self.subject.pk}"

    @property
    def usual(self) -> bool:
        """Whether to assume it. A wreck costs nearly as much as a new unit, and a ship's repair more than a lance."""
        if isinstance(self.subject, Crew):
            return True
        return self.subject.damage != Damage.DESTROYED and not (self.work == Work.REPAIR and self.subject.kind in SHIPS)

    @property
    def label(self) -> str:
        return f"{self.subject}: {lower_first(self.what)}"


def count_field(key: str) -> str:
    """The form's field for how much of a job to do."""
    return f"n-{key}"


def repair_job(rules: Ruleset, unit: Unit) -> Job | None:
    spec, what = unit.spec, "Rebuild" if unit.damage == Damage.DESTROYED else f"Repair {unit.damage} damage"
    items = count(unit.damaged_items, "Experimental item")
    and_items = f"{', with' if unit.damage == Damage.DESTROYED else ' and'} {items}" if unit.damaged_items else ""
    what += and_items
    if unit.kind == Kind.BATTLE_ARMOR and (unit.damaged_suits or unit.damaged_items):
        spec = replace(spec, troopers=unit.damaged_suits, damage=Damage.MINOR)
        what = f"Repair {count(unit.damaged_suits, 'suit')}{and_items}" if unit.damaged_suits else f"Repair {items}"
    elif unit.troops or unit.damage == Damage.NONE:
        return None
    quirk = Quirk(unit.quirk) if unit.quirk else None
    if unit.troops:
        cost = rules.economy.charged(
            repairs.repair_cost(rules, spec, experimental_items=unit.damaged_items, quirk=quirk).sp
        )
    else:
        cost = rules.economy.repair_cost(spec, unit.cost, experimental_items=unit.damaged_items, quirk=quirk)
    return Job(Work.REPAIR, unit, what, cost, downtime=repairs.downtime(rules, spec.damage))


def _replace_job(rules: Ruleset, unit: Unit, troopers: int) -> Job:
    left = unit.casualties - troopers
    new_skills = infantry.needs_new_skills(rules, troopers=unit.troopers, casualties=unit.casualties)
    restored = unit.damage == Damage.CRIPPLED != infantry.troop_condition(rules, unit.spec, casualties=left)
    downtime = repairs.downtime(rules, Damage.CRIPPLED) if restored else 0
    cost = rules.economy.charged(infantry.replacement_cost(rules, unit.spec, troopers))
    return Job(Work.REPLACE, unit, f"Replace {count(troopers, 'trooper')}", cost, troopers, downtime, new_skills)


def _heal_job(rules: Ruleset, crew: Crew, wounds: int) -> Job:
    what = f"Heal {count(wounds, 'wound')}" if crew.piloted else "Treat the crew"
    return Job(Work.HEAL, crew, what, rules.economy.charged(crews.healing_cost(rules, Kind(crew.kind), wounds)), wounds)


def jobs_for(rules: Ruleset, units: Iterable[Unit], people: Iterable[Crew]) -> Iterator[Job]:
    """Everything that could be done, in full."""
    for unit in units:
        if job := repair_job(rules, unit):
            yield job
        if unit.casualties:
            yield _replace_job(rules, unit, unit.casualties)
        if unit.spent_ammo:
            yield Job(
                Work.REARM,
                unit,
                f"Rearm {number(unit.ammo_tons)} t",
                rules.economy.charged(repairs.rearm_cost(rules, unit.ammo)),
            )
    yield from (_heal_job(rules, crew, crew.wounds) for crew in people if crew.wounds)


def _in_part(rules: Ruleset, job: Job, wanted: int | None, field: str) -> Job:
    if wanted is None or wanted == job.count:
        return job
    if not 1 <= wanted < job.count:
        raise Refusal(f"For {job.subject}, choose a number from 1 to {job.count}.", field=field)
    if isinstance(job.subject, Crew):
        return _heal_job(rules, job.subject, wanted)
    unit = job.subject
    # Otherwise each trooper hired would buy another roll for skills.
    enough = (
        hired
        for hired in range(1, job.count)
        if not infantry.needs_new_skills(rules, troopers=unit.troopers, casualties=unit.casualties - hired)
    )
    if wanted < (least := next(enough, job.count)):
        raise Refusal(f"{unit} lost so many that it must be rebuilt. Hire {least} at least.", field=field)
    return _replace_job(rules, unit, wanted)


def _carry_out(op: Operation, job: Job) -> None:
    if isinstance(job.subject, Crew):
        op.save(job.subject, wounds=job.subject.wounds - job.count)
        return
    unit = job.subject
    if job.work == Work.REARM:
        op.save(unit, spent_ammo={}, marks=marks_at(op.rules, unit, unit.damage, rearmed=True))
    elif job.work == Work.REPLACE:
        set_losses(op, unit, casualties=unit.casualties - job.count, damaged_suits=unit.damaged_suits)
    elif unit.troops:
        op.save(unit, damaged_items=0)
        set_losses(op, unit, casualties=unit.casualties, damaged_suits=0)
    else:
        op.save(unit, damage=Damage.NONE, damaged_items=0, marks=marks_at(op.rules, unit, Damage.NONE))
    if job.downtime:
        op.save(unit, downtime=max(unit.downtime, job.downtime))
        op.note(f"{unit} is out for {count(job.downtime, 'track')}.")
    if job.new_skills:
        op.note(f"{unit} lost so many that it rolls new skills, and loses any specializations.")


def _do(op: Operation, force: Force, jobs: list[Job], *, bonus: int = 0, faces: Sequence[int] | None = None) -> int:
    extra = op.rules.economy.charged(crews.bonus_cost(op.rules, bonus))
    listed = sum(job.cost.whole for job in jobs) + extra.whole
    bill = op.ruled("price", Worked("Bill", op.campaign.money).plus("The work", listed)).whole
    op.show(*(job.cost.titled(job.label) for job in jobs), *([extra] if bonus else []))
    cover(op, force, bill)
    op.post(force, currency_of(op), listed - bill, Category.REPAIR, "The GM's word on the bill")
    for job in jobs:
        op.post(force, currency_of(op), -job.cost.whole, Category.REPAIR, job.label, member_id=job.subject.owner_id)
        _carry_out(op, job)
    op.post(force, currency_of(op), -extra.whole, Category.HIRING, extra.title)
    op.outcome.headline = f"Bill: {bill:,} {op.campaign.money}"
    for job in jobs:
        if job.new_skills and isinstance(job.subject, Unit) and job.subject.crew_id:
            crew = op.get(Crew, job.subject.crew_id)
            skills = roll_skills(op, crew.name, bonus=bonus, faces=faces)
            piloting = None if crew.kind == Kind.INFANTRY else skills.piloting
            op.save(crew, gunnery=skills.gunnery, piloting=piloting, specializations=[])
    return bill


@action("roster.repairs")
def do_work(op: Operation, *, force: Force, orders: Mapping[str, int | None]) -> None:
    """`orders` maps a job's key to how many wounds or troopers, or to None for all."""
    may_spend(op, force)
    possible = {job.key: job for job in jobs_for(op.rules, units_of(op, force), crews_of(op, force))}
    if not orders:
        raise Refusal("Tick the work that you want done.")
    if not orders.keys() <= possible.keys():
        raise Conflict("Some of that work is no longer needed. Check the list again.")
    jobs = [_in_part(op.rules, job, orders[key], count_field(key)) for key, job in possible.items() if key in orders]
    bill = _do(op, force, jobs)
    what = jobs[0].label if len(jobs) == 1 else count(len(jobs), "job")
    op.record(
        f"{force} paid {bill:,} {op.campaign.money} for {'one job, ' if len(jobs) == 1 else ''}{what}", page=force.path
    )


@action("roster.repairs")
def rebuild_troops(
    op: Operation, *, unit: Unit, troopers: int, bonus: int = 0, faces: Sequence[int] | None = None
) -> None:
    """Replacements for a platoon or squad that must roll new skills, with a bonus or real dice for that roll."""
    force = may_spend(op, unit.force_id)
    require_serving(op, unit)
    if not unit.troops or not infantry.needs_new_skills(op.rules, troopers=unit.troopers, casualties=unit.casualties):
        raise Refusal(f"{unit} keeps its skills. Hire its replacements on the Repairs page.")
    job = _in_part(op.rules, _replace_job(op.rules, unit, unit.casualties), troopers, "troopers")
    bill = _do(op, force, [job], bonus=bonus, faces=faces)
    op.record(
        f"{force} rebuilt {unit} with {count(troopers, 'trooper')} for {bill:,} {op.campaign.money}", page=unit.path
    )
