"""Taking a track: paid, on debt, or free after a refit."""

import json
from collections.abc import Sequence
from typing import Any

from campaigns.battles.models import Battle
from campaigns.core import approvals
from campaigns.core.action import action
from campaigns.core.call import digest
from campaigns.core.errors import Conflict
from campaigns.core.models import Approval, Category, Currency, Force
from campaigns.core.operation import Operation
from campaigns.core.rights import between_battles, players_of, require_between_battles
from campaigns.core.rows import detached
from campaigns.roster.purse import raise_wp, repay
from campaigns.roster.steps import pass_track
from campaigns.tracks.models import Purchase, Track
from campaigns.tracks.position import Position, position_in
from rules.chaos.objectives import ASSUMED_TIMES, best_case, worst_case
from rules.chaos.packs import trimmed
from rules.chaos.scenario import check_options
from rules.refusal import Refusal
from rules.working import Worked, number

ENGAGEMENT = "track"
JOINING = "track.join"
CHALLENGING = "track.challenge"


def require_tracks(op: Operation) -> None:
    """For what starts a track. One that is bought can always be fought."""
    if not op.rules.economy.has_tracks:
        raise Refusal("Mercenary companies fight contracts. Tracks belong to a Chaos Campaign.")
    if "tracks" not in op.campaign.playing:
        raise Refusal("Tracks are switched off here. A GM can switch them on in Settings.")


def ready_for_a_track(op: Operation, force: Force) -> Position:
    require_tracks(op)
    position = position_in(op, require_between_battles(force))
    if position.current:
        raise Conflict(f"{force} has already taken {position.current}. Fight that first.")
    if position.forced_sale:
        with op.overridable():
            raise Refusal(f"{force} owes {force.debt:,} WP, and must sell until that is repaid or a GM halts the sale.")
    return position


def _require_next(op: Operation, position: Position, track: Track) -> None:
    if track not in position.next_tracks:
        with op.overridable():
            raise Refusal(f"{track} is not one of the next tracks of {position.force}. A GM can open it.")


def _require_units(op: Operation, force: Force) -> None:
    if not position_in(op, force).can_field:
        raise Refusal(f"{force} has nothing to field. Repair or crew a unit, or stand down while one track passes.")


def _terms(op: Operation, track: Track) -> dict[str, Any]:
    return track.terms() | {"house_rules": dict(op.campaign.house_rules)}


def _terms_version(op: Operation, track: Track) -> str:
    """Stands for the terms in a form or a request. Options are named by their places, which an edit can move."""
    # Trimmed, so that a request which was made before the later terms existed still stands.
    return digest(json.dumps(trimmed(_terms(op, track)), sort_keys=True))


def _request_for(op: Operation, track: Track, options: Sequence[int]) -> dict[str, Any]:
    return {"track": str(track.pk), "options": sorted(set(options)), "terms": _terms_version(op, track)}


def _requested_track(op: Operation, approval: Approval) -> Track:
    track = op.get(Track, approval.payload["track"])
    if approval.payload["terms"] != _terms_version(op, track):
        raise Conflict(f"The terms of {track} have changed since this was asked. Decline it, and let them ask again.")
    return track


def _outlook(force: Force, purchase: Purchase) -> list[Worked]:
    objectives = purchase.scenario.objectives
    worst = "Worst case: none met" + ", and every penalty" * any(each.penalty for each in objectives)
    cases = (("Best case: every objective met", best_case(objectives)), (worst, worst_case(objectives)))
    outlook = []
    for title, met in cases:
        case = Worked(title, "WP").plus("Warchest once the track is taken", force.wp)
        if force.debt:
            case = case.plus("Debt to repay", -force.debt)
        outlook.append(case.joined(purchase.earnings(met)))
    return outlook


def _roll_sides(op: Operation, purchase: Purchase) -> None:
    """A force that joins another has that one's rolls among its terms."""
    scenario, rolls = purchase.scenario, {}
    for table in (table for table in scenario.tables if table.term not in scenario.rolls):
        rolls[table.term] = roll = op.roll(table.title, count=table.dice)
        op.note(f"{table.title}: {table.band(roll).result}, on a roll of {roll}.")
    if rolls:
        op.save(purchase, terms=purchase.terms | {"rolls": rolls})


def take(
    op: Operation,
    position: Position,
    track: Track,
    options: Sequence[int],
    *,
    lead: Battle | None = None,
    battle: Battle | None = None,
    **how: Any,
) -> Purchase:
    """It starts a battle of its own unless it is given one. It may roll, so refuse and charge before it."""
    force = position.force
    check_options(track.scenario.options, options)
    for opening in position.openings:
        op.retire(opening)
    for kind in (BORROW.kind, SECOND_REFIT.kind, JOINING, CHALLENGING):
        approvals.lapse(op, force, only=kind)
    battle = battle or op.save(Battle(force=force, name=track.name, engagement=ENGAGEMENT, lead=lead))
    how = {"terms": _terms(op, track), **how}
    purchase = op.save(Purchase(force=force, track_id=track.pk, battle=battle, chosen=sorted(set(options)), **how))
    best, worst = _outlook(force, purchase)
    op.show(best, worst)
    op.outcome.headline = f"Ends at {number(worst.value)} to {number(best.value)} WP"
    op.outcome.quotes += [f"{best.value}/{worst.value}", _terms_version(op, track)]
    if worst.value < 0:
        op.note(f"At worst the force ends {number(-worst.value)} WP in debt, and must sell units to repay it.")
    for each in (each for each in purchase.scenario.objectives if each.endless):
        op.note(
            f"{each.name} has no limit. The {'worst' if each.penalty else 'best'} case counts it {ASSUMED_TIMES} times."
        )
    op.note("Repairs come on top of both cases.")
    _roll_sides(op, purchase)
    return purchase


def at_its_price(op: Operation, track: Track) -> Track:
    """A copy that costs what a GM says, if one does."""
    priced = detached(track)
    priced.cost = op.ruled("price", Worked(track.name, "WP").plus("The track's cost", track.cost)).whole
    return priced


def _require_credit(position: Position, track: Track) -> None:
    if bar := position.bar_to_borrowing:
        advice = "Sell something, or refit." if position.stuck else "Sell something, or take a cheaper track."
        raise Refusal(f"{position.force} cannot pay {track.cost:,} WP, and may not borrow: {bar}. {advice}")


def pay_for(op: Operation, position: Position, track: Track, *, may_borrow: bool) -> dict[str, Any]:
    """Gives the purchase's `funding` and `overruled`."""
    force, on_debt, barred = position.force, not position.can_pay(track), bool(position.bar_to_borrowing)
    _require_units(op, force)
    if on_debt:
        with op.overridable():
            _require_credit(position, track)
    if on_debt and not may_borrow:
        raise Conflict(f"{force} can no longer pay for {track}. Choose it again to take it on debt.")
    raise_wp(op, force, track.cost + force.debt - force.wp)
    repay(op, force)
    paid = min(force.wp, track.cost)
    op.post(force, Currency.WP, -paid, Category.TRACK, f"Bought {track}")
    op.post(force, Currency.DEBT, track.cost - paid, Category.DEBT, f"Borrowed for {track}")
    if on_debt:
        op.note(
            f"The force pays all that it has, {paid:,} WP, and owes {force.debt:,}. "
            "It cannot borrow for its next track."
        )
    return {"funding": Purchase.Funding.DEBT if on_debt else Purchase.Funding.PAID, "overruled": on_debt and barred}


def _buy(op: Operation, force: Force, track: Track, options: Sequence[int], *, may_borrow: bool) -> None:
    position, track = ready_for_a_track(op, force), at_its_price(op, track)
    _require_next(op, position, track)
    purchase = take(op, position, track, options, **pay_for(op, position, track, may_borrow=may_borrow))
    on_debt = purchase.funding == Purchase.Funding.DEBT
    how = f"on debt, owing {force.debt:,} of {track.cost:,} WP" if on_debt else f"for {track.cost:,} WP"
    op.record(f"{force} bought {track} {how}", page=purchase.battle.path, battle=str(purchase.battle_id))


def _grant_loan(op: Operation, approval: Approval) -> None:
    track = _requested_track(op, approval)
    _buy(op, op.get(Force, approval.force_id), track, approval.payload["options"], may_borrow=True)


BORROW = approvals.Request("track.borrow", _grant_loan)


@action("track.buy")
def buy_track(op: Operation, *, force: Force, track: Track, options: Sequence[int] = ()) -> None:
    """On debt if it must be, which in a shared force needs the partners' consent."""
    if ready_for_a_track(op, between_battles(op, force)).can_pay(at_its_price(op, track)):
        return _buy(op, force, track, options, may_borrow=False)
    payload = _request_for(op, track, options)
    return approvals.ask_consent(op, BORROW, force, f"take {track} on debt", payload, of=players_of(op, force))


def _refit(op: Operation, force: Force, skipped: Track, track: Track, options: Sequence[int]) -> None:
    position = ready_for_a_track(op, force)
    _require_next(op, position, skipped)
    if not position.stuck:
        way = "can pay for one of its next tracks" if position.bar_to_borrowing else "can pay or borrow"
        with op.overridable():
            raise Refusal(f"A refit is the last resort, and {force} {way}.")
    if (skipped, track) not in position.refit_routes():
        raise Refusal(f"{track} does not follow {skipped}.")
    op.note(f"{skipped} is skipped, and one track passes." if skipped != track else "One track passes.")
    pass_track(op, force)
    _require_units(op, force)
    forced = [] if track.forced_option is None else [track.forced_option]
    for place in forced:
        op.note(f"The option {track.options[place]['name']} applies, and pays nothing.")
    purchase = take(op, position, track, [*options, *forced], funding=Purchase.Funding.REFIT, skipped=skipped)
    op.record(
        f"{force} refitted, and took {track} free, for {purchase.refit_share} of its rewards",
        page=purchase.battle.path,
        battle=str(purchase.battle_id),
    )


def _grant_refit(op: Operation, approval: Approval) -> None:
    skipped, track = op.get(Track, approval.payload["skipped"]), _requested_track(op, approval)
    _refit(op, op.get(Force, approval.force_id), skipped, track, approval.payload["options"])


SECOND_REFIT = approvals.Request("track.refit", _grant_refit)


@action("track.refit")
def take_refit_track(op: Operation, *, force: Force, skipped: Track, track: Track, options: Sequence[int] = ()) -> None:
    if not ready_for_a_track(op, between_battles(op, force)).refit_needs_word:
        return _refit(op, force, skipped, track, options)
    payload = {"skipped": str(skipped.pk), **_request_for(op, track, options)}
    return approvals.ask_gm(op, SECOND_REFIT, force, f"take a second free track, {track}", payload)
