"""Joining a track that another force has bought, for a share of its cost and of its rewards."""

from fractions import Fraction
from typing import Any

from campaigns.battles.models import Battle
from campaigns.core import approvals
from campaigns.core.action import action
from campaigns.core.errors import Conflict
from campaigns.core.models import Approval, Category, Currency, Force
from campaigns.core.operation import Operation
from campaigns.core.rights import between_battles, players_of
from campaigns.opposition.commanders import require_no_commander
from campaigns.roster.purse import repay
from campaigns.tracks.buying import ENGAGEMENT, JOINING, pay_for, ready_for_a_track, take
from campaigns.tracks.models import Purchase, Track
from campaigns.tracks.position import Position
from rules.refusal import Refusal
from rules.working import Mark, Worked

MOST_FORCES = 8


def _lead_purchase(op: Operation, battle: Battle) -> Purchase:
    if battle.opponent_id:
        raise Conflict(f"Two forces fight each other at {battle}, so nobody can join it.")
    if battle.engagement != ENGAGEMENT or battle.lead_id:
        raise Refusal("A force joins the one that bought the track.")
    joined = [each for each in op.rows(Battle, lead=battle) if each.status != Battle.Status.CALLED_OFF]
    if any(each.status not in Battle.UNREPORTED for each in (battle, *joined)):
        raise Conflict(f"{battle} has been fought, so nobody can join it now.")
    if len(joined) + 1 >= MOST_FORCES:
        raise Refusal(f"A track takes {MOST_FORCES} forces at most.")
    purchase = next(iter(op.rows(Purchase, battle=battle)), None)
    if purchase is None:
        raise Conflict(f"The purchase of {battle} was undone meanwhile.")
    if purchase.refit:
        raise Refusal("A refit track is free to the force that needs it, and nobody can join it.")
    return purchase


def ask_the_buyer(
    op: Operation, request: approvals.Request, force: Force, buyer: Force, summary: str, payload: dict[str, Any]
) -> None:
    """The buyer's players must agree, or a GM if it has none. So must the force's own, if it would borrow."""
    theirs = players_of(op, buyer)
    if not theirs and not op.member.is_gm:
        return approvals.ask_gm(op, request, force, summary, payload)
    own = players_of(op, force) if payload["may_borrow"] else []
    return approvals.ask_consent(op, request, force, summary, payload, of=[*theirs, *own])


def note_the_way_on(op: Operation, position: Position, track: Track) -> None:
    onward = "" if position.after(track.pk) else " None follows it for this force yet."
    op.note(f"{position.force} leaves its own next tracks, and goes on from this one.{onward}")


def _share_of_cost(lead: Purchase, percent: int) -> Worked:
    cost = Worked("Share of the cost", "WP").plus(f"What {lead} cost", lead.terms["cost"])
    return cost.times(f"A {percent}% share", Fraction(percent, 100), Mark.OURS).rounded_down()


def _priced(op: Operation, lead: Purchase, cost_share: int) -> Track:
    """The track as it was bought, at this share of its cost."""
    track = lead.as_bought
    track.pk, track.cost = lead.track_id, op.ruled("price", _share_of_cost(lead, cost_share)).whole
    return track


def _join(op: Operation, approval: Approval) -> None:
    force, battle = op.get(Force, approval.force_id), op.get(Battle, approval.payload["battle"])
    cost_share, reward_share = approval.payload["cost_share"], approval.payload["reward_share"]
    position, lead, host = ready_for_a_track(op, force), _lead_purchase(op, battle), op.get(Force, battle.force_id)
    require_no_commander(op, battle, force)
    if not 0 <= cost_share <= lead.cost_share:
        raise Refusal(f"Take from 0 to {lead.cost_share}% of the cost, which is what {host} bears.", field="cost_share")
    if not 0 <= reward_share <= lead.reward_share:
        most = f"{lead.reward_share}% of the rewards, which is what {host} is due"
        raise Refusal(f"Take from 0 to {most}.", field="reward_share")
    track = _priced(op, lead, cost_share)
    op.show(op.ruled("price", _share_of_cost(lead, cost_share)))
    funding = pay_for(op, position, track, may_borrow=approval.payload["may_borrow"])
    op.post(host, Currency.WP, track.cost, Category.TRACK, f"{force} paid its share of {track}")
    repay(op, host)
    op.save(lead, cost_share=lead.cost_share - cost_share, reward_share=lead.reward_share - reward_share)
    op.note(f"{host} gets {track.cost:,} WP back, and keeps {lead.reward_share}% of the rewards.")
    op.note("Each force deploys its own units. They share the options, the enemy and one report.")
    note_the_way_on(op, position, track)
    shares = {"cost_share": cost_share, "reward_share": reward_share}
    purchase = take(op, position, track, lead.chosen, lead=battle, terms=lead.terms, **shares, **funding)
    op.record(
        f"{force} joined {host} on {track}, for {cost_share}% of the cost and {reward_share}% of the rewards",
        page=purchase.battle.path,
        battle=str(purchase.battle_id),
    )


JOIN = approvals.Request(JOINING, _join)


@action("track.join")
def join_track(op: Operation, *, force: Force, battle: Battle, cost_share: int, reward_share: int) -> None:
    """The shares are percentages of the whole, and come out of the buyer's, whose players must agree."""
    position, host = ready_for_a_track(op, between_battles(op, force)), op.get(Force, battle.force_id)
    borrows = not position.can_pay(_priced(op, _lead_purchase(op, battle), max(cost_share, 0)))
    payload = {"battle": str(battle.pk), "cost_share": cost_share, "reward_share": reward_share, "may_borrow": borrows}
    shares = f"for {cost_share}% of the cost{', on debt,' * borrows} and {reward_share}% of the rewards"
    ask_the_buyer(op, JOIN, force, host, f"join {host} on {battle}, {shares}", payload)
