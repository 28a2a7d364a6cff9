"""Requests that wait for a GM's approval or for partners' consent. Each feature declares what granting one does."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

from campaigns.core.action import action
from campaigns.core.errors import Conflict, Forbidden
from campaigns.core.features import features
from campaigns.core.models import Approval, Force, Member, Role, Row
from campaigns.core.operation import Operation
from campaigns.core.outcome import Outcome
from campaigns.core.rights import command
from rules.names import listed
from rules.refusal import Refusal

Step = Callable[[Operation, Approval], None]


@dataclass(frozen=True)
class Request:
    """`grant` must check everything again, since the force may have changed while the request waited. `release`
    gives back whatever the request had set aside. `retargets` lets the GM name another target number. One that is
    not `priced` has no bill of its own to hold its grant to."""

    kind: str
    grant: Step
    release: Step | None = None
    retargets: bool = False
    priced: bool = True


@cache
def requests() -> dict[str, Request]:
    """By kind."""
    return {request.kind: request for feature in features() for request in feature.requests}


def _other_gms(op: Operation) -> list[Member]:
    return [member for member in op.rows(Member) if member.present and member.role == Role.GM and member != op.member]


def _new(op: Operation, request: Request, force: Force, summary: str, payload: dict[str, Any]) -> Approval:
    return Approval(force_id=force.pk, asker_id=op.member.pk, kind=request.kind, summary=summary, payload=payload)


def _rehearse(op: Operation, approval: Approval) -> Outcome:
    return op.rehearse(lambda twin: requests()[approval.kind].grant(twin, approval), by_the_book=True)


def _wait(op: Operation, approval: Approval, force: Force, whom: str) -> None:
    for other in op.rows(Approval, force=force, status=Approval.Status.WAITING):
        if (other.kind, other.payload) == (approval.kind, approval.payload):
            raise Conflict("That request is already waiting for an answer.")
    outcome = _rehearse(op, approval)
    approval.price = outcome.price_however_paid
    approval.workings, approval.notes = [working.to_json() for working in outcome.workings], outcome.notes
    op.save(approval)
    op.show(*outcome.workings)
    op.outcome.notes += [*outcome.notes, f"Nothing happens until {whom}."]
    op.outcome.quotes += filter(None, [outcome.price])
    op.outcome.expected = outcome.shifts
    op.outcome.headline = outcome.headline or op.outcome.headline
    op.record(f"{force} asked to {approval.summary}", page=op.outcome.page or force.path, request=str(approval.pk))


def ask_gm(
    op: Operation, request: Request, force: Force, summary: str, payload: dict[str, Any], *, automatic: bool = False
) -> None:
    """`summary` completes "The force asks to ..."."""
    approval = _new(op, request, force, summary, payload)
    if automatic:
        op.note("Approved automatically, as this campaign allows.")
    elif op.member.is_gm and not _other_gms(op):
        op.note("Self-approved: the campaign has no other GM.")
    elif op.member.is_gm and op.call.figures and op.call.overruling:
        op.outcome.reason = op.call.overruling
        op.note("Self-approved.")
    else:
        return _wait(op, approval, force, "another GM approves" if op.member.is_gm else "a GM approves")
    return request.grant(op, approval)


def ask_consent(
    op: Operation, request: Request, force: Force, summary: str, payload: dict[str, Any], *, of: Iterable[Member]
) -> None:
    """Go ahead once all these partners agree, or a GM does."""
    approval = _new(op, request, force, summary, payload)
    partners = [member for member in dict.fromkeys(of) if member != op.member]
    if partners and not op.member.is_gm:
        approval.by_consent, approval.awaited = True, [str(member.pk) for member in partners]
        return _wait(op, approval, force, f"{listed(member.name for member in partners)} or a GM agrees")
    if partners:
        op.note(f"Done on the GM's word, without asking {listed(member.name for member in partners)}.")
    return request.grant(op, approval)


def may_answer(member: Member, approval: Approval) -> bool:
    return member.plays and (member.is_gm or str(member.pk) in approval.awaited)


def _require_waiting(approval: Approval) -> None:
    if approval.status != Approval.Status.WAITING:
        raise Conflict(f"That request is no longer waiting: it is {approval.status}.")


def _require_say(op: Operation, approval: Approval) -> None:
    _require_waiting(approval)
    if not may_answer(op.member, approval):
        raise Forbidden("That request is not waiting for you.")


def _close(op: Operation, approval: Approval, status: Approval.Status) -> None:
    op.save(approval, status=status)
    if release := requests()[approval.kind].release:
        release(op, approval)


def _lapse(op: Operation, approval: Approval) -> None:
    _close(op, approval, Approval.Status.LAPSED)
    op.note(f"The request to {approval.summary} lapses.")


def lapse(op: Operation, force: Force, *, only: str = "", keep: str = "") -> None:
    """End the force's waiting requests: all of them, `only` those of one kind, or all but the kind to `keep`."""
    for approval in op.rows(Approval, force=force, status=Approval.Status.WAITING):
        if only in ("", approval.kind) and approval.kind != keep:
            _lapse(op, approval)


def lapse_for_units(op: Operation, force: Force, units: Iterable[Row]) -> None:
    """End the waiting requests that name, as their `unit` or among their `units`, one that has left or changed."""
    ids = {str(unit.pk) for unit in units}
    for approval in op.rows(Approval, force=force, status=Approval.Status.WAITING):
        if not ids.isdisjoint([approval.payload.get("unit"), *approval.payload.get("units", ())]):
            _lapse(op, approval)


@action("request.approve")
def approve(op: Operation, *, approval: Approval, target: int | None = None, reason: str = "") -> None:
    _require_say(op, approval)
    force, request = op.get(Force, approval.force_id), requests()[approval.kind]
    op.outcome.reason, op.players_own = reason, False
    if not op.member.is_gm:
        still = {str(member.pk) for member in op.rows(Member) if member.plays and member != op.member}
        op.save(approval, awaited=[pk for pk in approval.awaited if pk in still])
        if approval.awaited:
            return op.record(f"{op.member} agreed that {force} may {approval.summary}", page=force.path)
    elif approval.asker_id == op.member.pk:
        if _other_gms(op) and not reason:
            raise Refusal("Your own request goes to another GM. To approve it yourself, give a reason.", field="reason")
        op.note("Self-approved.")
    if target is not None:
        if not (request.retargets and op.member.is_gm):
            raise Refusal("This request has no target that you can change.", field="target")
        if not reason:
            raise Refusal("Say why the target changes. Everyone will see it.", field="reason")
        op.save(approval, payload={**approval.payload, "target": target})
    op.save(approval, status=Approval.Status.GRANTED)
    asker = op.get(Member, approval.asker_id)
    if request.priced and _rehearse(op, approval).price_however_paid != approval.price:
        raise Conflict(f"The price has changed since {asker} asked. Decline this, and let them ask again.")
    op.note(f"{asker} asked, and {op.member} {'agreed' if approval.by_consent else 'approved'}.")
    return request.grant(op, approval)


@action("request.decline")
def decline(op: Operation, *, approval: Approval, reason: str = "") -> None:
    _require_say(op, approval)
    _close(op, approval, Approval.Status.DECLINED)
    op.outcome.reason = reason
    force = op.get(Force, approval.force_id)
    op.record(f"{op.member} declined the request of {force} to {approval.summary}")


@action("request.withdraw")
def withdraw(op: Operation, *, approval: Approval) -> None:
    force = command(op, approval.force_id)
    _require_waiting(approval)
    _close(op, approval, Approval.Status.WITHDRAWN)
    op.record(f"{force} withdrew its request to {approval.summary}", page=force.path)
