"""Spending experience, and specializing infantry."""

from collections.abc import Sequence
from functools import partial

from campaigns.core.action import action
from campaigns.core.errors import NothingAsked
from campaigns.core.models import Category, Force
from campaigns.core.operation import Operation
from campaigns.core.rights import require_owner
from campaigns.roster.models import Crew
from campaigns.roster.purse import may_spend, pay
from campaigns.roster.steps import require_serving, unit_of
from rules.chaos import infantry, training
from rules.names import listed, name_of
from rules.refusal import Refusal
from rules.units import Kind
from rules.working import number


def _may_train(op: Operation, crew: Crew) -> Force:
    force = may_spend(op, crew.force_id)
    require_owner(op, force, crew.owner_id, crew.name)
    require_serving(op, crew)
    return force


@action("roster.train")
def train(
    op: Operation, *, crew: Crew, improve: Sequence[str] = (), abilities: Sequence[str] = (), edge: int = 0
) -> None:
    force = _may_train(op, crew)
    if not (improve or abilities or edge):
        raise NothingAsked("Choose what to learn.")
    if abilities or edge:
        training.check_abilities(op.rules, Kind(crew.kind), [*crew.abilities, *abilities], edge)
    steps = partial(training.advancement, op.rules, gunnery=crew.gunnery, piloting=crew.piloting)
    if again := [skill for skill in improve if skill in crew.raised]:
        with op.overridable():
            steps(improve=again, raised=crew.raised)
    course = steps(improve=improve)
    for ability in abilities:
        course = course.joined(training.ability_course(op.rules, ability))
    if edge:
        course = course.joined(training.edge_course(op.rules, edge))
    if course.xp.value > crew.xp:
        with op.overridable():
            raise Refusal(
                f"That takes {number(course.xp.value)} XP, and {crew} has {number(crew.xp)}. Battles earn more."
            )
    op.show(course.xp)
    pay(op, force, course.sp.rounded_up(), Category.TRAINING, f"Training for {crew}", member_id=crew.owner_id)
    op.save(
        crew,
        xp_halves=max(crew.xp_halves - int(course.xp.value * 2), 0),
        raised=list(dict.fromkeys([*crew.raised, *improve])),
        abilities=[*crew.abilities, *abilities],
        edge=crew.edge + edge,
        **{skill: getattr(crew, skill) - 1 for skill in improve},
    )
    op.note(f"{crew} has {number(crew.xp)} XP left.")
    gains = [
        *([f"skills of {crew.skills}"] if improve else []),
        *map(name_of, abilities),
        *([f"{edge} Edge"] if edge else []),
    ]
    op.record(f"{crew} of {force} gained {listed(gains)}", page=crew.path)


@action("roster.train")
def specialize(op: Operation, *, crew: Crew, specialization: str) -> None:
    force, unit = _may_train(op, crew), unit_of(op, crew)
    if unit is None or unit.kind != Kind.INFANTRY:
        raise Refusal("Only conventional infantry specializes.")
    if specialization in crew.specializations:
        raise Refusal(f"{crew} already has {name_of(specialization)}.", field="specialization")
    # Replacements inherit the platoon's training, so all its places are paid for.
    price = partial(infantry.specialization_cost, op.rules, specialization, unit.spec)
    bill = price(gunnery=0, held=0)
    with op.overridable():
        price(gunnery=crew.gunnery, held=len(crew.specializations))
    pay(op, force, bill, Category.TRAINING, f"{name_of(specialization)} for {crew}", member_id=crew.owner_id)
    op.save(crew, specializations=[*crew.specializations, specialization])
    if specialization == "anti_mech":
        op.save(crew, piloting=infantry.anti_mech_skill(unit.spec, crew.gunnery))
        op.note(f"Its Anti-'Mech skill is {crew.piloting}.")
    op.record(f"{crew} of {force} gained {name_of(specialization)}", page=crew.path)
