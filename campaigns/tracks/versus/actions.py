"""Taking the other side of a track that a force has bought, and calling that off."""

from campaigns.battles.models import Battle
from campaigns.core import approvals
from campaigns.core.action import action
from campaigns.core.errors import Conflict
from campaigns.core.models import Approval, Category, Currency, Force
from campaigns.core.operation import Can, Operation
from campaigns.core.rights import between_battles, players_of
from campaigns.opposition.models import Muster, NpcUnit
from campaigns.roster.purse import repay
from campaigns.tracks import buying
from campaigns.tracks.joint.actions import ask_the_buyer, note_the_way_on
from campaigns.tracks.models import Purchase, Track
from campaigns.tracks.versus.models import ENGAGEMENT, SealedDeployment
from campaigns.tracks.versus.sealing import require_deploying, unseal
from rules.names import listed
from rules.refusal import Refusal


def _open_purchase(op: Operation, battle: Battle, force: Force) -> Purchase:
    """The buyer's, if this force may fight against it."""
    host = op.get(Force, battle.force_id)
    if battle.opponent_id:
        raise Conflict(f"{op.get(Force, battle.opponent_id)} already fights {host} at {battle}.")
    joined = [each for each in op.rows(Battle, lead=battle) if each.status != Battle.Status.CALLED_OFF]
    if battle.engagement != buying.ENGAGEMENT or battle.lead_id or joined:
        raise Refusal("A force can fight only one that has a track to itself.")
    if battle.status != Battle.Status.DEPLOYING:
        raise Conflict(f"{host} has deployed to {battle} in the open, so nobody can fight against it there.")
    if (purchase := next(iter(op.rows(Purchase, battle=battle)), None)) is None:
        raise Conflict(f"The purchase of {battle} was undone meanwhile.")
    if purchase.refit:
        raise Refusal("A refit track is free to the force that needs it, and nobody can take its other side.")
    if both := [player.name for player in players_of(op, force) if player in players_of(op, host)]:
        raise Refusal(f"Nobody plays both sides, and {listed(both)} would.")
    return purchase


def _priced(op: Operation, theirs: Purchase) -> Track:
    track = theirs.as_bought
    track.pk = theirs.track_id
    return buying.at_its_price(op, track)


def _drop_enemy_options(op: Operation, theirs: Purchase) -> list[int]:
    """Gives their places."""
    options, extras = theirs.scenario.options, theirs.as_bought.extras
    if dropped := [place for place in theirs.chosen if options[place].changes_the_enemy(extras)]:
        op.save(theirs, chosen=[place for place in theirs.chosen if place not in dropped])
        names = listed(options[place].name for place in dropped)
        op.note(f"There is no generated enemy for an option to change, so this drops {names}, with any bonus.")
    return dropped


def _restore_options(op: Operation, battle: Battle, dropped: list[int]) -> None:
    (theirs,) = op.rows(Purchase, battle=battle, challenger=False)
    op.save(theirs, chosen=sorted([*theirs.chosen, *dropped]))
    names = listed(theirs.scenario.options[place].name for place in dropped)
    op.note(f"With a generated enemy again, this brings back {names}, with any bonus.")


def _dismiss_generated_forces(op: Operation, battle: Battle) -> None:
    for muster in op.rows(Muster, battle=battle):
        for unit in op.rows(NpcUnit, muster=muster):
            op.retire(unit)
        op.retire(muster)
        op.note(f"The {str(muster).lower()} that was prepared for {battle} is dismissed.")


def _challenge(op: Operation, approval: Approval) -> None:
    force, battle = op.get(Force, approval.force_id), op.get(Battle, approval.payload["battle"])
    position, theirs = buying.ready_for_a_track(op, force), _open_purchase(op, battle, force)
    host, track = op.get(Force, battle.force_id), _priced(op, theirs)
    funding = buying.pay_for(op, position, track, may_borrow=approval.payload["may_borrow"])
    dropped = _drop_enemy_options(op, theirs)
    _dismiss_generated_forces(op, battle)
    op.save(battle, opponent=force, engagement=ENGAGEMENT)
    for side in (host, force):
        op.save(SealedDeployment(battle=battle, force=side))
    op.note("Each force has its own objectives. Both deploy in secret, and fill in one report, which a GM confirms.")
    note_the_way_on(op, position, track)
    terms = theirs.terms | {"cost": track.cost} | ({"dropped": dropped} if dropped else {})
    buying.take(op, position, track, theirs.chosen, battle=battle, challenger=True, terms=terms, **funding)
    op.record(f"{force} took the other side of {battle}, against {host}", page=battle.path, battle=str(battle.pk))


CHALLENGE = approvals.Request(buying.CHALLENGING, _challenge)


@action("track.challenge")
def challenge(op: Operation, *, force: Force, battle: Battle) -> None:
    """The force pays the track's whole cost. The buyer's players must agree, or a GM."""
    position, host = buying.ready_for_a_track(op, between_battles(op, force)), op.get(Force, battle.force_id)
    borrows = not position.can_pay(_priced(op, _open_purchase(op, battle, force)))
    payload = {"battle": str(battle.pk), "may_borrow": borrows}
    ask_the_buyer(op, CHALLENGE, force, host, f"fight {host} at {battle}{', on debt' * borrows}", payload)


@action("track.challenge_off", needs=Can.GM)
def call_off_challenge(op: Operation, *, battle: Battle, reason: str) -> None:
    """Until the deployments are revealed. The challenger gets its cost back, and the buyer keeps the track as
    it was bought."""
    require_deploying(battle)
    if not reason:
        raise Refusal("Say why it is called off. Everyone will see it.", field="reason")
    (purchase,) = op.rows(Purchase, battle=battle, challenger=True)
    host, force = op.get(Force, battle.force_id), op.get(Force, purchase.force_id)
    for side in op.rows(SealedDeployment, battle=battle):
        unseal(op, side)
        op.retire(side)
    op.retire(purchase)
    op.post(force, Currency.WP, purchase.terms["cost"], Category.TRACK, f"Refunded: {battle}")
    repay(op, force)
    op.save(battle, opponent=None, engagement=buying.ENGAGEMENT)
    op.note(f"{host} keeps the track, against a generated enemy. Whatever was sealed stays unseen.")
    if dropped := purchase.terms.get("dropped"):
        _restore_options(op, battle, dropped)
    op.outcome.reason = reason
    op.record(f"{op.member} called off the fight of {force} against {host} at {battle}", page=battle.path)
