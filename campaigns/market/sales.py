"""Selling units, by choice or to repay debt."""

from contextlib import nullcontext

from campaigns.battles.models import Battle
from campaigns.core import approvals
from campaigns.core.action import action
from campaigns.core.errors import Conflict
from campaigns.core.models import Approval, Category, Force
from campaigns.core.operation import Operation
from campaigns.core.rights import between_battles, other_owner, require_between_battles
from campaigns.market.models import HIRED
from campaigns.roster.models import Unit
from campaigns.roster.pricing import sale_price
from campaigns.roster.purse import currency_of, sweep
from campaigns.roster.selectors import Roster
from campaigns.roster.steps import crews_of, discharge, units_of
from rules.names import count, listed
from rules.refusal import Refusal
from rules.working import Worked


def _named(units: list[Unit]) -> str:
    return listed(map(str, units)) if len(units) <= 3 else count(len(units), "unit")


def _can_field(op: Operation, force: Force) -> bool:
    return bool(Roster(op.rules, force, units_of(op, force), crews_of(op, force)).can_field)


def _warn_of_nothing_to_field(op: Operation, force: Force) -> None:
    op.note(f"That leaves {force} with nothing to field.", grave=True)
    op.outcome.quotes.append("nothing to field")
    for battle in op.rows(Battle, force=force, status=Battle.Status.DEPLOYING):
        op.note(f"It has already taken {battle}, and can take no other track until it has a unit to fight that with.")


def _sell(op: Operation, approval: Approval) -> None:
    force = require_between_battles(op.get(Force, approval.force_id))
    # Read first, so that no unit below takes a query of its own.
    could_field = _can_field(op, force)
    units, proceeds = [op.get(Unit, pk) for pk in approval.payload["units"]], 0
    for unit in units:
        if unit.force_id != force.pk:
            raise Refusal(f"{unit} is not with {force}.")
        if unit.bar_to_selling:
            # Of all the bars, only time in the shop is the GM's to waive.
            with op.overridable() if unit.active and not unit.provisional else nullcontext():
                raise Refusal(f"{unit} {unit.bar_to_selling}, and cannot be sold.")
        if str(unit.owner_id) not in approval.payload["owners"] and not op.member.is_gm:
            raise Conflict(f"{unit} has changed hands since this was asked. Decline it, and ask its new owner.")
        price = sale_price(op.rules, unit)
        op.show(price)
        op.post(force, currency_of(op), price.whole, Category.SALE, f"Sold {unit}", member_id=unit.owner_id)
        discharge(op, unit, Unit.Status.SOLD)
        proceeds += price.whole
    approvals.lapse_for_units(op, force, units)
    if could_field and not _can_field(op, force):
        _warn_of_nothing_to_field(op, force)
    usual, proceeds = proceeds, op.ruled("proceeds", Worked("Sale", op.campaign.money).plus("Units", proceeds)).whole
    op.post(force, currency_of(op), proceeds - usual, Category.SALE, "The GM's word on the sale")
    page = force.url("market")
    if force.debt:
        sweep(op, force)
        op.outcome.headline = (
            f"Still owing {force.debt:,} {op.campaign.owed_in}" if force.debt else "This clears the debt"
        )
        page = force.url("sell" if force.debt else "force_tracks" if "tracks" in op.campaign.playing else "market")
    op.record(f"{force} sold {_named(units)} for {proceeds:,} {op.campaign.money}", page=page)


SELL = approvals.Request("market.sell", _sell)


def _any_untried_hire(op: Operation, force: Force, units: list[Unit]) -> bool:
    untried = {crew.pk for crew in crews_of(op, force) if not crew.battles}
    return any(unit.origin == HIRED and unit.crew_id in untried for unit in units)


@action("market.sell")
def sell_units(op: Operation, *, force: Force, units: list[Unit]) -> None:
    """Selling a partner's unit needs their consent. The crews stay, but troopers go with their unit."""
    between_battles(op, force)
    if not (units := list(dict.fromkeys(units))):
        raise Refusal("Tick the units to sell.", field="units")
    summary = f"sell {_named(units)}"
    payload = {"units": [str(unit.pk) for unit in units], "owners": sorted({str(unit.owner_id) for unit in units})}
    # It sells for what it cost, so hiring and selling it in turn would roll for its skills again and again, free.
    if not force.debt and not op.member.is_gm and _any_untried_hire(op, force, units):
        op.note("A hired platoon that has never fought is sold only with a GM's approval.")
        return approvals.ask_gm(op, SELL, force, summary, payload)
    owners = filter(None, (other_owner(op, force, unit.owner_id) for unit in units))
    return approvals.ask_consent(op, SELL, force, summary, payload, of=owners)
