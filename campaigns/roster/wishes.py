"""Looking for a unit, at construction or on the market: the target, and the table that the design comes from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from campaigns.catalogue.imported_tables import listing_table
from campaigns.catalogue.models import Design
from campaigns.catalogue.rollable import RollableTable
from campaigns.catalogue.selectors import require_usable
from campaigns.catalogue.tables import rating_in, table_for
from campaigns.core.models import Force
from campaigns.core.operation import Operation
from rules import factions
from rules.chaos.availability import HIGHEST_TARGET, full_target, origin_of, row_for
from rules.dice import chance_of
from rules.names import one
from rules.refusal import Refusal
from rules.units import WEIGHED, Kind, Rating, RulesLevel, WeightClass, describe, typical_tons
from rules.working import Worked, number


@dataclass(frozen=True)
class Wish:
    """A random design from a table, or a specific one. With `own_book` the player's book has the table."""

    kind: str
    weight_class: str = ""
    rating: str = Rating.D
    table: str = ""
    design: Design | None = None
    own_book: bool = False

    def __str__(self) -> str:
        what = self.design.name if self.design else one(describe(self.kind, self.weight_class))
        book = " in the player's own book" if self.own_book else ""
        return f"{what}, {self.rating.upper()}-rated on the {factions.named(self.table)} table{book}"


def checked(op: Operation, force: Force, wish: Wish) -> Wish:
    """The wish with its blanks filled from the force and the design."""
    if wish.own_book and not op.campaign.own_tables:
        raise Refusal("In this campaign, designs are rolled on Warchest's tables.", field="own_book")
    wish = replace(wish, table=wish.table or force.faction)
    if design := wish.design:
        require_usable(op, design)
        foreign = design.spec.clan and not factions.FACTIONS[wish.table].clan and not wish.own_book
        if foreign and not listing_table(op.campaign, design, wish.table):
            raise Refusal(f"{design} is a Clan design. Choose a Clan's table.", field="table")
        rating = wish.rating
        if not wish.own_book:
            rating, reason = rating_in(op.campaign, design, wish.table)
            op.note(reason)
        return replace(wish, kind=design.kind, weight_class=design.spec.weight_class or "", rating=rating)
    if wish.kind == Kind.PROTOMECH and not factions.FACTIONS[wish.table].clan:
        raise Refusal("Only the Clans' tables hold ProtoMechs. Choose a Clan's table.", field="table")
    if wish.kind not in WEIGHED:
        return replace(wish, weight_class="")
    if not wish.weight_class:
        raise Refusal("Choose a weight class.", field="weight_class")
    typical_tons(wish.kind, WeightClass(wish.weight_class))
    return wish


def plain_infantry(wish: Wish) -> bool:
    """Infantry below Advanced rules is there for the hiring."""
    if wish.kind != Kind.INFANTRY:
        return False
    return wish.design.spec.grade == "standard" if wish.design else wish.rating in (Rating.D, Rating.F)


def within_reach(op: Operation, target: Worked, *, before: str = "", advice: str = "") -> Worked:
    """A GM who overrules a target above 12 makes it 12."""
    target = op.ruled("target", target)
    if target.value <= HIGHEST_TARGET:
        return target
    parts = " + ".join(f"{number(step.amount)} ({step.label})" for step in target.steps if step.amount)
    beyond = f"The target would be {number(target.value)}, and 2d6 cannot pass {HIGHEST_TARGET}: {parts}."
    with op.overridable():
        raise Refusal(f"{before} {beyond} {advice}".strip())
    return target.plus("The GM's word", HIGHEST_TARGET - target.value)


def target_for(op: Operation, force: Force, wish: Wish, *, weighed: bool = True) -> Worked:
    level = RulesLevel(wish.design.rules_level) if wish.design else None
    target = full_target(
        op.rules,
        row_for(Kind(wish.kind), Rating(wish.rating), clan=factions.FACTIONS[wish.table].clan, level=level),
        weight_class=WeightClass(wish.weight_class) if wish.weight_class and weighed else None,
        table=origin_of(wish.table, faction=force.faction, realm=force.realm),
        specific=wish.design is not None,
        clan_force=force.clan,
    )
    if wish.design:
        rated = f"{wish.design} is {wish.rating.upper()}-rated."
        return within_reach(op, target, before=rated, advice="Try another design, or a random one.")
    return within_reach(op, target, advice="Try a lighter unit, a lower rating, or your own table.")


def odds(target: int) -> str:
    return f"{target}+ on 2d6, {float(chance_of(target)):.0%}"


def table_of(op: Operation, wish: Wish) -> RollableTable:
    rating, kind = Rating(wish.rating), Kind(wish.kind)
    return table_for(op.campaign, faction=wish.table, rating=rating, kind=kind, weight_class=wish.weight_class)


def roll_on(op: Operation, table: RollableTable, faces: Sequence[int] | None = None) -> Design:
    design = None
    if table.two_dice:
        slot = table.slots[op.roll(f"on {table.title}", typed=faces) - 2]
        if not (design := slot.design):
            op.note(f"A {slot.result} is {slot.name}, which {slot.fault}. The server rolls again among the rest.")
    elif faces:
        op.note(f"{table.title} is not a 2d6 table, so the server rolls on it.")
    if not design:
        sides = sum(weight for _, weight in table.weighted)
        design = table.design_at(op.roll(f"on {table.title}, with a die of {sides:,} sides", count=1, sides=sides))
    op.note(f"{table.title} gives {design}. {table.source}")
    return design


def require_fit(op: Operation, design: Design, kind: str, weight_class: str | None) -> None:
    require_usable(op, design)
    if (design.kind, design.spec.weight_class or "") != (kind, weight_class or ""):
        raise Refusal(f"{design} is not {one(describe(kind, weight_class))}.", field="design")


def require_book_result(op: Operation, design: Design, kind: str, weight_class: str | None) -> None:
    """We take the player's word for what their book says, but no table spares a unit the Experimental target."""
    require_fit(op, design, kind, weight_class)
    if design.rules_level == RulesLevel.EXPERIMENTAL:
        raise Refusal(
            f"{design} is Experimental, and must be asked for by name. Roll on your book again.", field="design"
        )
