"""What is left to a force that cannot go on as it is."""

from campaigns.battles.models import Battle
from campaigns.core import approvals
from campaigns.core.action import action
from campaigns.core.errors import Conflict
from campaigns.core.features import provided
from campaigns.core.force_actions import require_word
from campaigns.core.models import Approval, Force
from campaigns.core.operation import Can, Operation
from campaigns.core.rights import between_battles, command, players_of
from campaigns.core.watchers import Watcher
from campaigns.roster.steps import pass_track
from campaigns.tracks.position import Position, position_in
from rules.names import listed
from rules.refusal import Refusal
from rules.units import SHIPS


def _next_page(op: Operation, force: Force) -> str:
    return force.url("force_tracks") if "tracks" in op.campaign.playing else force.path


@action("track.halt", needs=Can.GM)
def halt_sale(op: Operation, *, force: Force, reason: str) -> None:
    if not position_in(op, command(op, force)).forced_sale:
        raise Conflict(f"{force} is not in a forced sale.")
    require_word(op, reason, "halt a forced sale")
    op.save(force, sale_halted=True)
    ways = [way for way, game in (("take a contract", "fortune"), ("refit", "tracks")) if game in op.campaign.playing]
    may = listed([*ways, "disband"], "or")
    op.note(f"The debt of {force.debt:,} {op.campaign.owed_in} carries on. The force may {may}.")
    op.record(f"{op.member} halted the forced sale of {force}", page=_next_page(op, force))


def _require_nothing_to_field(position: Position) -> None:
    if position.can_field:
        raise Refusal(f"Only a force with nothing to field stands down, and {position.can_field[0]} can fight.")
    # Otherwise a force could rest for free by climbing out of its cockpits, or into those of its wrecks.
    unaccepted = {unit.crew_id for unit in position.roster.planned}
    spare = {crew.kind for crew in position.roster.people if crew.kind not in SHIPS and crew.pk not in unaccepted}
    if idle := next((u for u in position.roster.units if u.lacks_only_a_crew and u.kind in spare), None):
        raise Refusal(f"{idle} can fight, once it is given one of the force's idle crews.")


@action("track.stand_down")
def stand_down(op: Operation, *, force: Force) -> None:
    position = position_in(op, between_battles(op, force))
    with op.overridable():
        _require_nothing_to_field(position)
    if position.forced_sale:
        raise Refusal(
            f"{force} owes {force.debt:,} {op.campaign.owed_in}, and must sell until that is repaid or a GM halts the "
            "sale."
        )
    op.note("One track passes, unpaid.")
    # So that two partners who both have the page open do not let two pass.
    op.outcome.quotes.append(str(force.tracks_passed))
    pass_track(op, force)
    op.record(f"{force} stood down for one track", page=_next_page(op, force))


def _disband(op: Operation, approval: Approval) -> None:
    force = command(op, approval.force_id)
    if force.in_battle:
        raise Refusal(f"{force} is deployed to {force.in_battle}. Settle that battle first.")
    if purchase := position_in(op, force).current:
        op.save(purchase, open=False)
        op.save(op.get(Battle, purchase.battle_id), status=Battle.Status.CALLED_OFF)
        op.note(f"{purchase} is called off, with no refund.")
    for watcher in provided(Watcher):
        watcher.disbanding(op, force)
    approvals.lapse(op, force)
    op.save(force, stage=Force.Stage.DISBANDED)
    op.note("The force takes no more part. Its history stays, and its players may found another.")
    op.record(f"{force} disbanded", page=op.campaign.path)


DISBAND = approvals.Request("force.disband", _disband)


@action("force.disband")
def disband(op: Operation, *, force: Force) -> None:
    approvals.ask_consent(op, DISBAND, command(op, force), "disband", {}, of=players_of(op, force))
