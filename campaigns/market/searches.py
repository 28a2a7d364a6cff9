"""Availability rolls: paying for them, asking, the GM's approval, and the dice."""

from collections.abc import Sequence
from typing import Any

from campaigns.catalogue.models import Design
from campaigns.catalogue.rollable import RollableTable
from campaigns.core import approvals
from campaigns.core.action import action
from campaigns.core.errors import Conflict
from campaigns.core.models import Approval, Category, Force
from campaigns.core.operation import Operation
from campaigns.core.rights import between_battles, new_owner, require_between_battles
from campaigns.market.models import RollStock, Search
from campaigns.roster import wishes
from campaigns.roster.purse import may_spend, pay
from campaigns.roster.wishes import Wish
from rules.chaos.availability import HIGHEST_TARGET, full_target
from rules.names import count, name_of
from rules.refusal import Refusal
from rules.units import RulesLevel
from rules.working import Worked

WHERE_IT_STANDS: dict[str, str] = {
    Search.Status.ASKED: "That roll is still waiting for a GM.",
    Search.Status.APPROVED: "That roll has not been made yet. Roll your dice first.",
    Search.Status.FOUND: "That roll has succeeded. Enter the design from your book next.",
    Search.Status.OFFERED: "That roll has been made, and what it found is on offer.",
    Search.Status.BOUGHT: "That offer has already been bought.",
    Search.Status.FAILED: "That roll has been made, and found nothing.",
    Search.Status.CANCELED: "That request was declined, withdrawn or left to lapse. Ask for the roll again.",
    Search.Status.LAPSED: "That chance lapsed when the force deployed.",
}


def _stock(op: Operation, force: Force) -> RollStock:
    return next(iter(op.rows(RollStock, force=force)), None) or op.save(RollStock(force=force))


def _buy_rolls(op: Operation, force: Force) -> RollStock:
    rolls, price, stock = op.rules["market.rolls"], op.rules["market.sp"], _stock(op, force)
    label = f"{rolls} availability rolls"
    pay(
        op,
        force,
        Worked(label, "SP").plus("Agents' fees", price.value, price.mark).rounded_up(),
        Category.MARKET,
        label,
    )
    return op.save(stock, left=stock.left + int(rolls))


@action("market.rolls")
def buy_rolls(op: Operation, *, force: Force) -> None:
    stock = _buy_rolls(op, may_spend(op, force))
    op.note("Rolls and offers lapse when the force next deploys.")
    op.record(f"{force} paid for availability rolls, and holds {stock.left}", page=force.url("market"))


def _table(op: Operation, search: Search) -> RollableTable | None:
    """The one that will give the design, if the server is to roll for that."""
    if search.name or search.own_book:
        return None
    return wishes.table_of(op, Wish(search.kind, search.weight_class, search.rating, search.table))


def _roll(
    op: Operation, force: Force, search: Search, table: RollableTable | None, faces: Sequence[int] | None = None
) -> None:
    target = search.target.whole
    rolled = op.roll(f"for {search.label}, against {target}+", typed=faces)
    verdict = f"{force} rolled {rolled} against {target}+"
    if rolled < target:
        op.save(search, rolled=rolled, status=Search.Status.FAILED)
        op.record(f"{verdict}, and did not find {search.label}", page=force.url("market"))
    elif search.name or table:
        figures = wishes.roll_on(op, table).figures() if table else {}
        op.save(search, rolled=rolled, status=Search.Status.OFFERED, **figures)
        op.record(f"{verdict}, and is offered {search}", page=force.url("market"))
    else:
        op.save(search, rolled=rolled, status=Search.Status.FOUND)
        op.record(f"{verdict}, and may roll for {search.label}", page=force.url("market"))


def _grant(op: Operation, approval: Approval) -> None:
    force = require_between_battles(op.get(Force, approval.force_id))
    search = op.get(Search, approval.payload["search"])
    target, table = search.target, _table(op, search)
    if table and table.imported:
        op.note(f"The design will be rolled on {table.title}. {table.source}")
    if (ruled := approval.payload.get("target")) not in (None, target.whole):
        if not 2 <= ruled <= HIGHEST_TARGET:
            raise Refusal(f"A target is from 2 to {HIGHEST_TARGET}. To refuse the roll, decline it.", field="target")
        target = target.plus("The GM's word", ruled - target.value)
        op.save(search, working=target.to_json())
    op.show(target)
    op.outcome.headline = wishes.odds(target.whole)
    op.note(f"It needs {wishes.odds(target.whole)}.")
    if search.own_dice:
        op.save(search, status=Search.Status.APPROVED)
        op.record(f"{force} may roll for {search.label}, against {target.whole}+", page=force.url("market"))
    else:
        _roll(op, force, search, table)


def _release(op: Operation, approval: Approval) -> None:
    """A roll that was never made is not used up."""
    asked = {str(search.pk): search for search in op.rows(Search, force=approval.force_id, status=Search.Status.ASKED)}
    op.save(asked[approval.payload["search"]], status=Search.Status.CANCELED)
    stock = _stock(op, op.get(Force, approval.force_id))
    op.save(stock, left=stock.left + 1)


ROLL = approvals.Request("market.roll", _grant, _release, retargets=True)


def _ask(op: Operation, force: Force, target: Worked, *, own_dice: bool, **sought: Any) -> None:
    if own_dice and not op.campaign.typed_dice:
        raise Refusal("In this campaign the server rolls all dice.", field="own_dice")
    stock = _stock(op, force)
    if not stock.left:
        _buy_rolls(op, force)
    op.save(stock, left=stock.left - 1)
    op.note(f"That leaves {count(stock.left, 'roll')}.")
    search = op.save(
        Search(force=force, owner=new_owner(op, force), working=target.to_json(), own_dice=own_dice, **sought)
    )
    op.outcome.quotes.append(str(target.whole))
    op.outcome.page, op.outcome.answer = force.url("market"), {"id": str(search.pk)}
    summary = f"roll for {search.label} ({wishes.odds(target.whole)})"
    approvals.ask_gm(op, ROLL, force, summary, {"search": str(search.pk)}, automatic=op.campaign.auto_approve)


@action("market.ask")
def ask_for_unit(op: Operation, *, force: Force, wish: Wish, own_dice: bool = False) -> None:
    """With no rolls in stock, it pays for more in the same step."""
    wish = wishes.checked(op, may_spend(op, force), wish)
    if wishes.plain_infantry(wish):
        raise Refusal(
            "Standard rules infantry needs no roll: hire it. For Advanced rules infantry, choose rating A, B or C.",
            field="rating",
        )
    _ask(
        op,
        force,
        wishes.target_for(op, force, wish),
        own_dice=own_dice,
        sought=Search.Sought.UNIT,
        label=str(wish),
        weight_class=wish.weight_class,
        rating=wish.rating,
        table=wish.table,
        own_book=wish.own_book,
        **(wish.design.figures() if wish.design else {"kind": wish.kind}),
    )


@action("market.ask")
def ask_for_equipment(
    op: Operation,
    *,
    force: Force,
    sought: str,
    name: str,
    rules_level: str = RulesLevel.EXPERIMENTAL,
    own_dice: bool = False,
) -> None:
    may_spend(op, force)
    if sought == Search.Sought.UNIT:
        raise Refusal("A unit is not equipment. Look for it as a unit.", field="sought")
    level = RulesLevel.EXPERIMENTAL if sought == Search.Sought.ITEM else RulesLevel(rules_level)
    row = "experimental" if level == RulesLevel.EXPERIMENTAL else "infantry_equipment"
    target = wishes.within_reach(op, full_target(op.rules, row))
    label = f"{name}, {name_of(level)} rules"
    _ask(op, force, target, own_dice=own_dice, sought=sought, label=label, name=name, rules_level=level)


def require_status(search: Search, status: Search.Status) -> None:
    if search.status != status:
        raise Conflict(WHERE_IT_STANDS[search.status])


@action("market.roll")
def roll_search(op: Operation, *, search: Search, faces: Sequence[int] | None = None) -> None:
    """For a request that was to be rolled with real dice, once it is approved."""
    force = between_battles(op, search.force_id)
    require_status(search, Search.Status.APPROVED)
    op.show(search.target)
    _roll(op, force, search, _table(op, search), faces)


@action("market.roll")
def enter_find(op: Operation, *, search: Search, design: Design) -> None:
    force = between_battles(op, search.force_id)
    require_status(search, Search.Status.FOUND)
    wishes.require_book_result(op, design, search.kind, search.weight_class)
    op.save(search, status=Search.Status.OFFERED, **design.figures())
    op.record(f"{force} rolled {design} on the player's own book, and is offered it", page=force.url("market"))


def lapse_market(op: Operation, force: Force) -> None:
    """When the force goes to battle. Its waiting requests have lapsed already."""
    searches = op.rows(Search, force=force)
    for status in Search.LIVE:
        for search in (each for each in searches if each.status == status):
            op.save(search, status=Search.Status.LAPSED)
            op.note(f"The chance to buy {search} lapses.")
    for stock in op.rows(RollStock, force=force):
        if stock.left:
            op.note(f"{count(stock.left, 'unused availability roll')} will lapse.")
            op.save(stock, left=0)
