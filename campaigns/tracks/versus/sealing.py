"""Deploying in secret. Nothing here may say which units go, or how many, until both sides have sealed theirs."""

from collections.abc import Sequence

from campaigns.battles.deployment import check_size, check_units, field_units, hold
from campaigns.battles.engagement import terms_of
from campaigns.battles.models import Battle
from campaigns.battles.size import mapsheets_for, set_mapsheets
from campaigns.battles.suggestion import Suggester
from campaigns.core.action import action
from campaigns.core.errors import Conflict
from campaigns.core.models import Force
from campaigns.core.operation import Can, Operation
from campaigns.core.rights import command, require_between_battles, seat_of
from campaigns.core.seals import require_insider
from campaigns.roster.models import Crew, Unit
from campaigns.roster.selectors import Roster
from campaigns.roster.steps import crews_of, decimal, units_of
from campaigns.tracks.versus.models import ENGAGEMENT, SealedDeployment
from rules.advice import Limit, Measure
from rules.chaos import tracks
from rules.chaos.rating import force_points
from rules.names import count
from rules.refusal import Refusal
from rules.working import number


def require_deploying(battle: Battle) -> None:
    if battle.engagement != ENGAGEMENT:
        raise Conflict(f"No two forces fight each other at {battle}.")
    if battle.status != Battle.Status.DEPLOYING:
        raise Conflict(f"Both deployments to {battle} are revealed already.")


def _side(op: Operation, battle: Battle, force: Force) -> SealedDeployment:
    require_deploying(battle)
    if not (found := op.rows(SealedDeployment, battle=battle, force=force)):
        raise Refusal(f"{force} does not fight at {battle}.")
    return found[0]


def unseal(op: Operation, side: SealedDeployment) -> None:
    if side.sealed:
        op.save(op.get(Force, side.force_id), in_battle="")
        op.save(side, sealed=False, units=[])


def _chosen(op: Operation, side: SealedDeployment) -> list[Unit]:
    return [unit for unit in units_of(op, op.get(Force, side.force_id)) if str(unit.pk) in side.units]


def _reveal(op: Operation, battle: Battle, sides: list[SealedDeployment]) -> None:
    op.reveal(f"Both deployments to {battle} are revealed.", battle.path)
    chosen = {op.get(Force, side.force_id): _chosen(op, side) for side in sides}
    sizes = [force_points(op.rules, (unit.spec for unit in own)).titled(force.name) for force, own in chosen.items()]
    kinds = [unit.kind for own in chosen.values() for unit in own]
    workings = [*sizes, set_mapsheets(terms_of(battle).limits) or mapsheets_for(op.rules, kinds)]
    for force, own in chosen.items():
        field_units(op, battle, force, own)
    op.show(*workings)
    stored = [each.to_json() for each in workings]
    op.save(battle, status=Battle.Status.FIGHTING, fp=decimal(sizes[0].value), workings=stored)
    each_side = zip(chosen.items(), sizes, strict=True)
    told = (f"{force} with {count(len(own), 'unit')}, {number(size.value)} FP" for (force, own), size in each_side)
    op.record(f"The deployments to {battle} are revealed: {', against '.join(told)}", battle=str(battle.pk))


def _seal(op: Operation, battle: Battle, side: SealedDeployment, units: Sequence[Unit]) -> None:
    """The whole force is held, whichever units go, so that no refusal elsewhere can give them away."""
    force = op.get(Force, side.force_id)
    if not side.sealed:
        hold(op, require_between_battles(force), battle)
    op.save(side, sealed=True, units=sorted(str(unit.pk) for unit in units))
    sides = op.rows(SealedDeployment, battle=battle)
    for other in (each for each in sides if each.sealed):
        # A GM's correction can still reach a force that is held.
        if sum(not unit.bar_to_fielding for unit in _chosen(op, other)) < len(other.units):
            unseal(op, other)
            op.note(f"The roster of {op.get(Force, other.force_id)} has changed, so it deploys again.")
    if all(each.sealed for each in sides):
        _reveal(op, battle, sides)


@action("battle.seal")
def seal_deployment(op: Operation, *, battle: Battle, force: Force, units: Sequence[Unit]) -> None:
    """It can be changed until the other side seals its own, which reveals both."""
    require_insider(op, force)
    side, units = _side(op, battle, command(op, force)), check_units(op, battle, force, units)
    limit, deployed = check_size(op, force, units, terms_of(battle).limits.share_percent, sealed=True)
    if op.previewing:
        op.show(limit, deployed)
        op.outcome.headline = f"{number(deployed.value)} of {number(limit.value)} FP"
        op.note("Nobody else sees these units, a GM included, until both sides have sealed theirs.")
    op.record(f"{force} sealed its deployment to {battle}", page=battle.path)
    _seal(op, battle, side, units)


@action("battle.seal", needs=Can.GM)
def pass_over(op: Operation, *, battle: Battle, force: Force, reason: str) -> None:
    """For a side that keeps the other waiting: it fields its strongest force within the track's share."""
    side = _side(op, battle, force)
    if side.sealed:
        raise Conflict(f"{force} has sealed its deployment meanwhile.")
    if seat_of(op, force, op.member.pk):
        raise Refusal(f"You play {force}, so choose its units yourself.")
    if not reason:
        raise Refusal("Say why you deploy for them. Everyone will see it.", field="reason")
    roster = Roster(op.rules, force, units_of(op, force), crews_of(op, force))
    for unit in roster.units:
        unit.crew = op.get(Crew, unit.crew_id) if unit.crew_id else None
    limit = tracks.fp_limit(roster.fp.value, terms_of(battle).limits.share_percent)
    suggester = Suggester({}, op.rules, roster.units, Limit(Measure.FP, limit.value))
    if not (units := suggester.units or suggester.able[:1]):
        raise Refusal(f"{force} has nothing to field. Wait for its repairs, or call the fight off.")
    op.outcome.reason = reason
    op.note(f"{force} fields its strongest force within the track's share.")
    op.record(f"{op.member} deployed for {force} to {battle}", page=battle.path)
    _seal(op, battle, side, units)
