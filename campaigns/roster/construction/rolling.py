"""Rolling a planned unit's design, once."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from campaigns.catalogue.models import Design
from campaigns.catalogue.rollable import RollableTable
from campaigns.core.action import action
from campaigns.core.errors import Conflict
from campaigns.core.models import Force
from campaigns.core.operation import Operation
from campaigns.core.rights import command
from campaigns.roster import wishes
from campaigns.roster.construction.steps import charge, under_construction
from campaigns.roster.models import Unit
from campaigns.roster.steps import decimal, worth_of
from campaigns.roster.wishes import Wish
from rules.names import count, listed, one
from rules.refusal import Refusal
from rules.units import Kind, Rating, RulesLevel


def _ordinary(force: Force, unit: Unit) -> Wish:
    return Wish(unit.kind, unit.spec.weight_class or "", Rating.D, force.faction)


def ordinary_tables(op: Operation, force: Force, units: Sequence[Unit]) -> dict[Wish, RollableTable]:
    """The force's own D-rated tables for these units. Where the catalogue cannot fill one, a note says so."""
    tables = {}
    for wish, unit in {_ordinary(force, unit): unit for unit in units}.items():
        try:
            tables[wish] = wishes.table_of(op, wish)
        except Refusal:
            op.note(_no_table(op, unit))
    return tables


def _no_table(op: Operation, unit: Unit) -> str:
    way_out = "Roll it by itself on your own book, or plan" if op.campaign.own_tables else "Plan"
    return (
        f"The catalogue has no table to roll {one(unit.sort)} on in {op.campaign.year}. "
        f"{way_out} something else in its place."
    )


def _give_design(op: Operation, unit: Unit, design: Design) -> None:
    figures = design.figures()
    if unit.kind == Kind.PROTOMECH and design.troopers != unit.troopers:
        share = Fraction(unit.troopers, design.troopers)
        figures |= {name: figures[name] and round(figures[name] * share) for name in ("bv", "cost")}
        figures |= {"troopers": unit.troopers, "tons": round(decimal(Fraction(design.tons) * share), 3)}
    op.save(unit, awaits="", worth=worth_of(op, figures), **figures)
    charge(op, unit)


def _needs_no_attempt(force: Force, wish: Wish) -> bool:
    ordinary = wish.design is None and wish.table == force.faction and wish.rating in (Rating.D, Rating.F)
    return ordinary or wishes.plain_infantry(wish)


@action("roster.roll")
def roll_design(op: Operation, *, unit: Unit, wish: Wish, faces: Sequence[int] | None = None) -> None:
    """`faces` are for the attempt at something better, or, with no attempt, for the table."""
    force = under_construction(op, unit)
    if unit.awaits != Unit.Awaits.ROLL:
        raise Conflict(f"{unit} has had its roll.")
    sort, weight = unit.sort, unit.spec.weight_class or ""
    if wish.design:
        wishes.require_fit(op, wish.design, unit.kind, weight)
    wish = wishes.checked(op, force, replace(wish, kind=unit.kind, weight_class=weight))
    table = None if wish.own_book or wish.design else wishes.table_of(op, wish)
    verdict = ""
    if _needs_no_attempt(force, wish):
        op.note("This needs no availability roll.")
    else:
        fallback = Wish(unit.kind, weight, Rating.D, force.faction, own_book=wish.own_book)
        fallback_table = None if wish.own_book else wishes.table_of(op, fallback)
        target = wishes.target_for(op, force, wish, weighed=not op.rules["switch.no_weight_modifier_at_construction"])
        if unit.kind == Kind.INFANTRY:
            op.save(unit, rules_level=RulesLevel.ADVANCED)
            charge(op, unit)
        op.show(target)
        op.outcome.headline = wishes.odds(target.whole)
        op.outcome.quotes.append(str(target.whole))
        op.note(f"One attempt at {wish}. A failure gives a random D-rated {sort} from the force's own table.")
        rolled = op.roll(f"for {wish}, against {target.whole}+", typed=faces)
        verdict, faces = f" ({rolled} against {target.whole}+)", None
        if rolled < target.whole:
            wish, table = fallback, fallback_table
            op.save(unit, rules_level=RulesLevel.INTRODUCTORY)
            charge(op, unit)
    op.save(unit, origin=f"Built with the force: {wish}")
    design = wish.design or (wishes.roll_on(op, table, faces) if table else None)
    if design:
        _give_design(op, unit, design)
        op.record(f"{force} rolled for its {sort}{verdict} and got {unit}", page=force.url("build"))
    else:
        op.save(unit, awaits=Unit.Awaits.BOOK)
        op.note("Roll on that table in your book, and enter the design.")
        op.record(f"{force} may roll for {wish}{verdict}", page=unit.url("plan_book"))


@action("roster.roll")
def roll_remaining(op: Operation, *, force: Force) -> None:
    """Random D-rated designs for the actor's unrolled units; for a GM who has none, for everyone's."""
    command(op, force)
    waiting = op.rows(Unit, force=force, awaits=Unit.Awaits.ROLL)
    units = [unit for unit in waiting if unit.owner_id == op.member.pk] or (waiting if op.member.is_gm else [])
    if not units:
        raise Conflict("None of your units is waiting for a roll.")
    roll_ordinary(op, force, units)


def roll_ordinary(op: Operation, force: Force, units: Sequence[Unit]) -> None:
    tables = ordinary_tables(op, force, units)
    left = [unit for unit in units if _ordinary(force, unit) not in tables]
    if not (units := [unit for unit in units if unit not in left]):
        raise Refusal(_no_table(op, left[0]))
    op.note(f"One roll each for {count(len(units), 'unit')}, on the force's own D-rated tables.")
    for unit in units:
        wish = _ordinary(force, unit)
        op.save(unit, origin=f"Built with the force: {wish}")
        _give_design(op, unit, wishes.roll_on(op, tables[wish]))
    rest = f", leaving {listed(one(unit.sort) for unit in left)} unrolled" if left else ""
    op.record(f"{force} rolled {listed(str(unit) for unit in units)}{rest}", page=force.url("build"))


@action("roster.roll")
def enter_design(op: Operation, *, unit: Unit, design: Design) -> None:
    force = under_construction(op, unit)
    if unit.awaits != Unit.Awaits.BOOK:
        raise Conflict(f"{unit} is not waiting for a result from your book.")
    wishes.require_book_result(op, design, unit.kind, unit.spec.weight_class)
    if unit.kind == Kind.INFANTRY and design.spec.grade == "advanced" != unit.spec.grade:
        raise Refusal(f"{design} is Advanced rules infantry, which this roll did not win.", field="design")
    op.note(f"{unit.origin}.")
    _give_design(op, unit, design)
    op.record(f"{force} rolled {unit} on the player's own book", page=force.url("build"))
