"""Changing what a unit carries."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace

from django.db.models import Q

from campaigns.catalogue.models import Design
from campaigns.catalogue.names import chassis_names, squashed, words
from campaigns.catalogue.selectors import known_to, require_usable
from campaigns.core import approvals
from campaigns.core.action import action
from campaigns.core.errors import Conflict
from campaigns.core.models import Approval, Category, Force
from campaigns.core.operation import Operation
from campaigns.core.rights import require_between_battles, require_owner
from campaigns.roster.marks import fitted, layout_for, marks_of
from campaigns.roster.models import Crew, Gear, Unit
from campaigns.roster.purse import may_spend, pay
from campaigns.roster.steps import require_serving
from rules.chaos import infantry, repairs
from rules.chaos.repairs import Refit
from rules.names import count, listed, name_of, upper_first
from rules.refusal import Refusal
from rules.sheets.refits import differences, marks_after, refit_class
from rules.sheets.state import Marks
from rules.units import OUT_OF_ACTION, Kind, RulesLevel
from rules.working import number

# After a chassis' name, these make it another machine: a Marauder II is no Marauder.
SUCCESSORS = ("ii", "iic", "iii", "iv")
CLASS_NAMES = {Refit.AB: "class A/B", Refit.CD: "class C/D", Refit.EF: "class E/F"}


def _require_workable(op: Operation, unit: Unit) -> None:
    require_serving(op, unit)
    with op.overridable():
        if unit.downtime:
            raise Refusal(f"{unit} {unit.bar_to_selling}.")
        if unit.damage in OUT_OF_ACTION:
            raise Refusal(f"{unit} is {unit.damage}. Repair it first.")


def _may_refit(op: Operation, unit: Unit) -> Force:
    force = may_spend(op, unit.force_id)
    require_owner(op, force, unit.owner_id, str(unit))
    _require_workable(op, unit)
    return force


def _mentions(name: str, chassis: str) -> bool:
    found, sought = words(name), words(chassis)
    return any(
        found[start:end] == sought and not set(found[end : end + 1]).intersection(SUCCESSORS)
        for start, end in enumerate(range(len(sought), len(found) + 1))
    )


def same_chassis(unit: Unit, design: Design) -> bool:
    """By either of a Clan 'Mech's two names. A typed-in name, such as "Bob's Marauder", need only mention it."""
    pairs = [(a, b) for a in chassis_names(unit.kind, unit.chassis) for b in chassis_names(design.kind, design.chassis)]
    if any(squashed(old) == squashed(new) for old, new in pairs):
        return True
    if design.typed_in and any(_mentions(design.name, old) for old, _ in pairs):
        return True
    in_a_list = known_to(unit.campaign).filter(~Q(source="") | Q(starter=True), kind=unit.kind, chassis=unit.chassis)
    return any(_mentions(unit.name, new) for _, new in pairs) and not in_a_list.exists()


def _require_same_base(op: Operation, unit: Unit, design: Design) -> None:
    with op.overridable():
        if design.tech_base != unit.tech_base:
            raise Refusal(
                f"A refit keeps the tech base: {unit} is {name_of(unit.tech_base)}, "
                f"and {design} is {name_of(design.tech_base)}.",
                field="design",
            )


def _class_of(unit: Unit, design: Design | None, gear: Sequence[Gear]) -> Refit:
    """For a player who leaves it to the two builds."""
    if design is None or gear:
        raise Refusal("Choose the class, since no build says what this equipment replaces.", field="refit")
    if unit.omni and design.omni and same_chassis(unit, design):
        return Refit.OMNI
    if (found := differences(unit.built, design.built)) is None:
        raise Refusal(f"Choose the class. The builds of {unit.name} and {design} are not both known.", field="refit")
    return refit_class(found)


def _compare(op: Operation, unit: Unit, refit: Refit, design: Design) -> None:
    """Shows what changes, and the class that this calls for. The GM who approves has the last word on that."""
    if not (found := differences(unit.built, design.built)):
        return
    if refit == Refit.OMNI:
        op.outcome.notes += [f"{each.what}." for each in found]
        return
    if (needed := refit_class(found)) == refit:
        op.note(f"The differences call for {CLASS_NAMES[needed]}.")
    else:
        op.note(f"This is billed as {CLASS_NAMES[refit]}, but the differences call for {CLASS_NAMES[needed]}.")
        op.outcome.grave_notes.append(op.outcome.notes[-1])
    op.outcome.notes += [f"{upper_first(CLASS_NAMES[each.refit])}. {each.what}." for each in found]


def _become(op: Operation, unit: Unit, design: Design) -> None:
    old, marks = layout_for(unit), marks_of(unit)
    op.save(unit, **design.figures())
    new = layout_for(unit)
    carried = fitted(op.rules, new, marks_after(old, new, marks), unit.damage) if old and new else Marks()
    op.save(unit, marks=carried.to_json())


def _refit(op: Operation, unit: Unit, refit: Refit, design: Design | None, gear: Sequence[Gear]) -> None:
    force = require_between_battles(op.get(Force, unit.force_id))
    _require_workable(op, unit)
    work = repairs.refit_cost(op.rules, unit.spec, refit)
    if refit == Refit.OMNI and not unit.omni:
        with op.overridable():
            raise Refusal(f"{unit} is not an Omni unit. Choose a refit class.", field="refit")
    if design:
        require_usable(op, design)
        if (design.kind, design.tons) != (unit.kind, unit.tons):
            with op.overridable() if design.kind == unit.kind else nullcontext():
                raise Refusal(
                    f"A refit keeps the unit a {number(unit.spec.tons)}-ton {name_of(unit.kind)}.", field="design"
                )
        if refit == Refit.OMNI and not (design.omni and same_chassis(unit, design)):
            with op.overridable():
                raise Refusal(f"{design} is not a configuration of the {unit.chassis}.", field="design")
        if not gear and design.name == unit.name:
            raise Refusal(f"{design} is its design already. Name the variant that it becomes.", field="design")
        if not same_chassis(unit, design):
            with op.overridable():
                raise Refusal(
                    f"A refit keeps the chassis, and {design} is not a variant of the {unit.chassis}.", field="design"
                )
        _require_same_base(op, unit, design)
        _compare(op, unit, refit, design)
    elif not gear:
        raise Refusal("Name the design that the unit becomes.", field="design")
    if any(item.force_id != force.pk or item.unit_id for item in gear):
        raise Conflict("That equipment is no longer in the force's stores.", field="gear")
    was = str(unit)
    paid = pay(op, force, work.sp, Category.REFIT, f"{name_of(refit)} of {was}", member_id=unit.owner_id)
    op.save(unit, downtime=max(unit.downtime, work.downtime))
    if design:
        _become(op, unit, design)
    for item in gear:
        op.save(item, unit=unit)
    approvals.lapse_for_units(op, force, [unit])
    if work.downtime:
        op.note(f"It is in the shop for {count(work.downtime, 'track')}.")
    op.record(f"{force} refitted {was} {_result(design, gear)} for {paid}", page=unit.path)


def _result(design: Design | None, gear: Sequence[Gear]) -> str:
    parts = [f"as {design}" if design else "", f"with {listed(map(str, gear))}" if gear else ""]
    return " ".join(filter(None, parts))


def _grant_refit(op: Operation, approval: Approval) -> None:
    payload = approval.payload
    design = Design.objects.filter(pk=payload["design"]).first() if payload["design"] else None
    if payload["design"] and design is None:
        raise Conflict("That design is no longer in the catalogue.")
    _refit(
        op, op.get(Unit, payload["unit"]), Refit(payload["refit"]), design, [op.get(Gear, pk) for pk in payload["gear"]]
    )


REFIT = approvals.Request("roster.refit", _grant_refit)


@action("roster.refit")
def refit_unit(
    op: Operation, *, unit: Unit, refit: str = "", design: Design | None = None, gear: Sequence[Gear] = ()
) -> None:
    """An Omni unit reconfigures at once. For the rest, a GM approves the class, which the two builds may name."""
    force, gear = _may_refit(op, unit), [op.get(Gear, item.pk) for item in dict.fromkeys(gear)]
    refit = refit or _class_of(unit, design, gear).value
    if refit == Refit.OMNI:
        return _refit(op, unit, Refit.OMNI, design, gear)
    payload = {
        "unit": str(unit.pk),
        "refit": refit,
        "design": design and str(design.pk),
        "gear": [str(g.pk) for g in gear],
    }
    return approvals.ask_gm(op, REFIT, force, f"refit {unit} {_result(design, gear)} ({name_of(refit)})", payload)


def equip_platoon(
    op: Operation, unit: Unit, equipment: str, *, level: RulesLevel, design: Design | None = None
) -> None:
    force = _may_refit(op, unit)
    advanced = replace(unit.spec, rules_level=level).grade == "advanced"
    bill = infantry.infantry_refit_cost(op.rules, unit.spec, advanced=advanced)
    if design:
        require_usable(op, design)
        if (design.kind, design.motive, design.troopers) != (unit.kind, unit.motive, unit.troopers):
            raise Refusal(f"A refit keeps the platoon at {unit.troopers} {unit.motive} troopers.", field="design")
        if design.spec.grade == "advanced" and not advanced:
            with op.overridable():
                raise Refusal("Advanced rules equipment needs an availability roll. Ask on the market.", field="design")
        _require_same_base(op, unit, design)
    paid = pay(op, force, bill, Category.REFIT, f"{equipment} for {unit}", member_id=unit.owner_id)
    op.save(unit, **((design.figures() if design else {}) | ({"rules_level": level} if advanced else {})))
    op.save(Gear(force=force, unit=unit, name=equipment, sort=Gear.Sort.INFANTRY))
    op.record(f"{force} refitted {unit} with {equipment} for {paid}", page=unit.path)


@action("roster.refit")
def refit_infantry(op: Operation, *, unit: Unit, equipment: str, design: Design | None = None) -> None:
    """With Standard rules equipment. Anything better comes from the market."""
    equip_platoon(op, unit, equipment, level=RulesLevel.STANDARD, design=design)


def arm_platoon(op: Operation, unit: Unit, weapon: str, *, guns: int, cbills_each: int) -> None:
    force = _may_refit(op, unit)
    if (
        unit.kind != Kind.INFANTRY
        or not unit.crew_id
        or "artillerists" not in op.get(Crew, unit.crew_id).specializations
    ):
        raise Refusal(f"{unit} needs the Artillerists specialization to serve field guns.")
    for field, number_given in (("guns", guns), ("cbills_each", cbills_each)):
        if number_given < 1:
            raise Refusal("Enter 1 or more.", field=field)
    bill = op.rules.economy.field_gun_cost(guns=guns, cbills_each=cbills_each)
    gear = Gear(force=force, unit=unit, name=weapon, sort=Gear.Sort.FIELD_GUN, count=guns)
    paid = pay(op, force, bill, Category.MARKET, f"{gear} for {unit}", member_id=unit.owner_id)
    op.save(gear)
    op.record(f"{force} bought {gear} for {unit}, at {paid}", page=unit.path)


@action("roster.refit")
def buy_field_guns(op: Operation, *, unit: Unit, weapon: str, guns: int, cbills_each: int) -> None:
    """Standard rules weapons. Anything better comes from the market."""
    arm_platoon(op, unit, weapon, guns=guns, cbills_each=cbills_each)
