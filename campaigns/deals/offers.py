"""A unit changes hands: its force offers it, the other accepts, and a GM approves."""

from typing import Any

from campaigns.core import approvals
from campaigns.core.action import action
from campaigns.core.errors import Conflict
from campaigns.core.models import Approval, Force, Member, Row
from campaigns.core.operation import Operation
from campaigns.core.rights import between_battles, command, new_owner, require_between_battles, require_owner, seat_of
from campaigns.core.watchers import Watcher
from campaigns.deals.models import Deal, state_of
from campaigns.deals.terms import hand_over, require_partners
from campaigns.roster.models import Crew, Gear, Unit
from campaigns.roster.steps import discharge, require_room, require_serving
from rules.refusal import Refusal


def _for(op: Operation, deal: Deal) -> str:
    return f"for {deal.price:,} {op.campaign.owed_in}" if deal.price else "for nothing"


def _own_values(row: Row) -> dict[str, Any]:
    """All but its place in a force."""
    own = (field for field in row._meta.concrete_fields if not field.is_relation)
    return {field.name: getattr(row, field.name) for field in own if field.name not in ("id", "created_at")}


def _move(op: Operation, unit: Unit, giver: Force, buyer: Force, owner: Member | None) -> Unit:
    """It joins as a new unit, so that the giver's history keeps the old one. Only troopers go along."""
    require_room(op, buyer, crew=unit.troops)
    values, crew = _own_values(unit) | {"origin": f"From {giver}"}, None
    if unit.troops and unit.crew_id:
        troopers = _own_values(op.get(Crew, unit.crew_id)) | {"commander": False}
        crew = op.save(Crew(force=buyer, owner=owner, **troopers))
    discharge(op, unit, Unit.Status.SOLD)
    approvals.lapse_for_units(op, giver, [unit])
    moved = op.save(Unit(force=buyer, owner=owner, crew=crew, **values))
    for gear in op.rows(Gear, unit=unit):
        op.save(Gear(force=buyer, unit=moved, **_own_values(gear)))
    return moved


def _take_on_rate(op: Operation, giver: Force, buyer: Force) -> None:
    """Or a unit bought with cheap SP could be sold for dear ones, again and again."""
    if giver.best_rate > buyer.best_rate:
        op.save(buyer, best_rate=giver.best_rate)
        rate = f"{giver.best_rate.normalize():f}"
        op.note(f"{buyer} takes on the highest rate of {giver}: it gives at least {rate} SP for each WP from now on.")


def _standing_unit(op: Operation, deal: Deal) -> Unit:
    if not deal.holds_for(unit := op.get(Unit, deal.unit_id)):
        raise Conflict(f"The {unit} has changed since it was offered, so the offer has lapsed.")
    return unit


def _complete(op: Operation, approval: Approval) -> None:
    deal = op.get(Deal, approval.payload["deal"])
    giver, buyer = (op.get(Force, pk) for pk in (deal.force_id, deal.buyer_id))
    unit = _standing_unit(op, deal)
    require_partners(giver, buyer)
    for force in (giver, buyer):
        require_between_battles(force)
    if giver.debt:
        op.note(f"{giver} owes {giver.debt:,} {op.campaign.owed_in}, and has this unit no longer to sell.", grave=True)
    hand_over(op, buyer, giver, deal.price, str(unit))
    asker = op.get(Member, approval.asker_id)
    moved = _move(op, unit, giver, buyer, asker if seat_of(op, buyer, asker.pk) else new_owner(op, buyer))
    _take_on_rate(op, giver, buyer)
    op.save(deal, status=Deal.Status.DONE)
    op.note("Its troopers go with it." if unit.troops else f"It comes as it stands. Its crew stays with {giver}.")
    op.record(f"{buyer} took over the {unit} from {giver}, {_for(op, deal)}", page=moved.path, unit=str(moved.pk))


def _released(op: Operation, approval: Approval) -> None:
    op.save(op.get(Deal, approval.payload["deal"]), status=Deal.Status.CLOSED)


TAKE_OVER = approvals.Request("deal.unit", _complete, _released)


def _close(op: Operation, deal: Deal) -> None:
    if deal.status == Deal.Status.AGREED:
        approvals.lapse_for_units(op, op.get(Force, deal.buyer_id), [op.get(Unit, deal.unit_id)])
    op.save(deal, status=Deal.Status.CLOSED)


@action("deal.offer")
def offer_unit(op: Operation, *, unit: Unit, to: Force, price: int) -> None:
    force = between_battles(op, unit.force_id)
    require_serving(op, unit)
    require_owner(op, force, unit.owner_id, str(unit))
    require_partners(force, to)
    if price < 0:
        raise Refusal("Enter 0 or more.", field="price")
    for earlier in op.rows(Deal, unit=unit):
        if earlier.status in Deal.LIVE:
            _close(op, earlier)
            op.note(f"This replaces the earlier offer to {op.get(Force, earlier.buyer_id)}.")
    deal = op.save(Deal(force=force, buyer=to, unit=unit, unit_state=state_of(unit), price=price))
    op.note(f"Nothing happens until {to} accepts and a GM approves.")
    op.record(f"{force} offered its {unit} to {to}, {_for(op, deal)}", page=op.campaign.url("deals"), id=str(deal.pk))


@action("deal.accept")
def accept_offer(op: Operation, *, deal: Deal) -> None:
    buyer = command(op, deal.buyer_id)
    if deal.status != Deal.Status.OFFERED:
        raise Conflict("That offer is no longer open.")
    unit, giver = _standing_unit(op, deal), op.get(Force, deal.force_id)
    op.save(deal, status=Deal.Status.AGREED)
    op.outcome.page = op.campaign.url("deals")
    summary = f"take over the {unit} from {giver}, {_for(op, deal)}"
    approvals.ask_gm(op, TAKE_OVER, buyer, summary, {"deal": str(deal.pk), "unit": str(unit.pk)})


@action("deal.call_off")
def call_off(op: Operation, *, deal: Deal) -> None:
    """By either force, or by a GM for one that never answers."""
    own = next((pk for pk in (deal.buyer_id, deal.force_id) if seat_of(op, pk, op.member.pk)), None)
    if own or not op.member.is_gm:
        command(op, own or deal.force_id)
    if deal.status not in Deal.LIVE:
        raise Conflict("That offer is no longer open.")
    _close(op, deal)
    did = "declined" if own == deal.buyer_id else "called off"
    op.record(f"{op.member} {did} the offer of the {op.get(Unit, deal.unit_id)}", page=op.campaign.url("deals"))


class Disbanding(Watcher):
    def disbanding(self, op: Operation, force: Force) -> None:
        for deal in (*op.rows(Deal, force=force), *op.rows(Deal, buyer=force)):
            if deal.status in Deal.LIVE:
                _close(op, deal)
