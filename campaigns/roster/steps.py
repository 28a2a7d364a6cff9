"""Steps that many actions share: who is on the roster, joining and leaving it, and the passing of a track."""

from collections.abc import Collection, Sequence
from contextlib import nullcontext
from decimal import Decimal
from fractions import Fraction
from typing import Any
from uuid import UUID

from campaigns.core.models import Force, Member
from campaigns.core.operation import Operation
from campaigns.roster.models import Crew, Unit
from campaigns.roster.names import unused_name
from rules.chaos import crews, infantry
from rules.names import count
from rules.refusal import Refusal
from rules.units import Damage, Kind

MOST_UNITS = 300
MOST_CREWS = 600


def decimal(value: Fraction) -> Decimal:
    return round(Decimal(value.numerator) / value.denominator, 4)


def units_of(op: Operation, force: Force) -> list[Unit]:
    """Those that count toward the force: not sold, lost, or waiting to be accepted."""
    return [unit for unit in op.rows(Unit, force=force, status=Unit.Status.ACTIVE) if not unit.provisional]


def crews_of(op: Operation, force: Force) -> list[Crew]:
    return op.rows(Crew, force=force, status=Crew.Status.ACTIVE)


def unit_of(op: Operation, crew: Crew) -> Unit | None:
    units = op.rows(Unit, force_id=crew.force_id, status=Unit.Status.ACTIVE)
    return next((unit for unit in units if unit.crew_id == crew.pk), None)


def require_serving(op: Operation, row: Unit | Crew, force: Force | None = None) -> None:
    if force and row.force_id != force.pk:
        raise Refusal(f"{row} is not with {force}.")
    if not row.active:
        raise Refusal(f"{row} is {row.get_status_display().lower()}, and no longer with the force.")
    unit = row if isinstance(row, Unit) else unit_of(op, row)
    if unit and unit.provisional:
        raise Refusal(f"{row} is still under construction, and a GM has yet to accept it.")


def require_room(op: Operation, force: Force, *, unit: bool = True, crew: bool = True) -> None:
    """For one more unit, one more crew, or both."""
    most = op.rules.economy.most_units or MOST_UNITS
    if unit and len(op.rows(Unit, force=force, status=Unit.Status.ACTIVE)) >= most:
        below_the_ceiling = len(op.rows(Unit, force=force, status=Unit.Status.ACTIVE)) < MOST_UNITS
        with op.overridable() if below_the_ceiling else nullcontext():
            raise Refusal(f"A force holds {most} units at most.")
    if crew and len(crews_of(op, force)) >= MOST_CREWS:
        raise Refusal(f"A force holds {MOST_CREWS} crews at most.")


def enlist(
    op: Operation,
    force: Force,
    kind: str,
    *,
    name: str,
    gunnery: int,
    piloting: int | None,
    owner: Member | None,
    **more: Any,
) -> Crew:
    """Conventional infantry starts with no second skill."""
    require_room(op, force, unit=False)
    name = name or unused_name(kind, force.pk, {crew.name for crew in op.rows(Crew, force=force)})
    piloting = None if kind == Kind.INFANTRY else piloting
    return op.save(Crew(force=force, owner=owner, name=name, kind=kind, gunnery=gunnery, piloting=piloting, **more))


def appoint(op: Operation, crew: Crew) -> None:
    """Make this crew its force's one commander."""
    for other in op.rows(Crew, force_id=crew.force_id, commander=True):
        if other != crew:
            op.save(other, commander=False)
    op.save(crew, commander=True)


def worth_of(op: Operation, figures: dict[str, Any]) -> Decimal:
    return decimal(op.rules.economy.unit_value(Unit(**figures).spec, figures["cost"]).value)


def acquire(
    op: Operation, force: Force, figures: dict[str, Any], *, origin: str, owner: Member | None, **state: Any
) -> Unit:
    """Every path by which a unit joins a force ends here."""
    require_room(op, force, crew=False)
    return op.save(Unit(force=force, owner=owner, origin=origin, worth=worth_of(op, figures), **figures, **state))


def discharge(op: Operation, unit: Unit, status: Unit.Status) -> None:
    """The unit leaves the roster. Its crew stays, unless they are its troopers."""
    crew = op.get(Crew, unit.crew_id) if unit.crew_id else None
    op.save(unit, status=status, crew=None)
    if crew and crew.troops and crew.active:
        op.save(crew, status=Crew.Status.DEAD if status == Unit.Status.WIPED_OUT else Crew.Status.GONE)


def set_losses(op: Operation, unit: Unit, *, casualties: int, damaged_suits: int) -> Damage:
    """For a platoon or squad, whose condition follows from its losses."""
    damage = infantry.troop_condition(op.rules, unit.spec, casualties=casualties, damaged_suits=damaged_suits)
    op.save(unit, casualties=casualties, damaged_suits=damaged_suits, damage=damage)
    return damage


def roll_skills(op: Operation, whose: str, *, bonus: int, faces: Sequence[int] | None) -> crews.NewSkills:
    skills = crews.crew_skill(op.rules, op.roll(f"for the experience of {whose}", typed=faces), bonus)
    op.show(skills.roll)
    return skills


def pass_track(op: Operation, force: Force, *, fought: Collection[UUID] = (), hurt: Collection[UUID] = ()) -> None:
    """One track goes by: shop work advances, wounds mend, and skills may rise again."""
    op.save(force, tracks_passed=force.tracks_passed + 1)
    for unit in units_of(op, force):
        if unit.downtime:
            op.save(unit, downtime=unit.downtime - 1)
            left = f"has {count(unit.downtime, 'more track')} in the shop" if unit.downtime else "leaves the shop"
            op.note(f"{unit} {left}.")
    for crew in crews_of(op, force):
        mended = crews.wounds_mended(
            op.rules, Kind(crew.kind), crew.wounds, fought=crew.pk in fought, hurt=crew.pk in hurt
        )
        if mended or crew.raised:
            op.save(crew, wounds=crew.wounds - mended, raised=[])
        if mended:
            op.note(f"{crew} heals {count(mended, 'wound')}.")
