"""Choosing who fights, and calling a battle off."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from uuid import UUID

from campaigns.battles.engagement import Limits, depart, terms_of
from campaigns.battles.foes import foes_of
from campaigns.battles.models import Battle, Deployment
from campaigns.battles.size import counted_mapsheets, set_mapsheets
from campaigns.core import approvals
from campaigns.core.action import action
from campaigns.core.call import digest
from campaigns.core.errors import Conflict
from campaigns.core.models import Force
from campaigns.core.operation import Operation
from campaigns.core.rights import command, require_between_battles
from campaigns.roster.construction.acceptance import ACCEPT
from campaigns.roster.models import Crew, Unit
from campaigns.roster.steps import crews_of, decimal, units_of
from rules.chaos import tracks
from rules.chaos.rating import force_points
from rules.names import count, listed
from rules.refusal import Refusal
from rules.units import SHIPS
from rules.working import Mark, Worked, nearest, number


def deployment_version(unit_ids: Iterable[UUID]) -> str:
    return digest(" ".join(sorted(map(str, unit_ids))))[:20]


def _mapsheets(
    op: Operation, units: Sequence[Unit], limits: Limits, others: int | None, other_infantry: int | None
) -> Worked:
    infantry = sum(unit.troops for unit in units)
    whole = len(units) - infantry
    if others is not None or other_infantry is not None:
        return tracks.mapsheets(op.rules, units=whole + (others or 0), infantry=infantry + (other_infantry or 0))
    percent = 100 + limits.opposing_percent + limits.allied_percent
    sheets = tracks.mapsheets(
        op.rules, units=nearest(Fraction(whole * percent, 100)), infantry=nearest(Fraction(infantry * percent, 100))
    )
    return sheets.note("The other sides' units are estimated, as though they were like yours", Mark.OURS)


def check_units(op: Operation, battle: Battle, force: Force, units: Sequence[Unit]) -> list[Unit]:
    """Gives each of them once."""
    if not units:
        raise Refusal("Tick the units that go.", field="units")
    elsewhere = {each.unit_id: each for each in op.rows(Deployment, open=True) if each.battle_id != battle.pk}
    for unit in units:
        if unit.force_id != force.pk:
            raise Refusal(f"{unit} is not with {force}.", field="units")
        if unit.pk in elsewhere:
            first = op.get(Battle, elsewhere[unit.pk].battle_id)
            raise Refusal(f"{unit} is already deployed to {first}.", field="units")
        if unit.bar_to_fielding:
            raise Refusal(f"{unit} {unit.bar_to_fielding}, and cannot deploy.", field="units")
    return list(dict.fromkeys(units))


def check_size(
    op: Operation, force: Force, units: Sequence[Unit], share_percent: int, *, sealed: bool = False
) -> tuple[Worked, Worked]:
    """Gives the most FP that may deploy, and those of the units."""
    # The opposition is a share of the FP deployed, so ships alone would face nobody.
    if not (fighting := sum(unit.kind not in SHIPS for unit in units)):
        raise Refusal("Ships have no FP, and cannot fight a battle alone. Tick another unit too.", field="units")
    limit = tracks.fp_limit(force_points(op.rules, (unit.spec for unit in units_of(op, force))).value, share_percent)
    deployed = force_points(op.rules, (unit.spec for unit in units)).titled("Deployed")
    with op.overridable():
        # The journal quotes what a GM overrules.
        if sealed and op.call.overruling and deployed.value > limit.value and fighting > 1:
            raise Refusal("That is more than this track's share.", field="units")
        tracks.check_deployment(deployed.value, limit.value, lone_unit=fighting == 1)
    return limit, deployed


def field_units(op: Operation, battle: Battle, force: Force, units: Sequence[Unit]) -> None:
    crews = {crew.pk: crew for crew in crews_of(op, force)}
    for unit in units:
        assert unit.crew_id
        crew: Crew = crews[unit.crew_id]
        op.save(Deployment(battle=battle, unit=unit, crew=crew, unit_name=str(unit), crew_name=crew.name))


def hold(op: Operation, force: Force, battle: Battle) -> None:
    """The force leaves for the battle, and does nothing else until that is over."""
    op.save(force, in_battle=battle.name)
    approvals.lapse(op, force, keep=ACCEPT.kind)
    depart(op, force)


@action("battle.deploy")
def deploy(
    op: Operation,
    *,
    battle: Battle,
    units: list[Unit],
    others: int | None = None,
    other_infantry: int | None = None,
    version: str = "",
) -> None:
    """Until a report is filed, deploying again replaces the first choice. `others` and `other_infantry` count the
    opposing and allied units, for the mapsheets. `version` is the `deployment_version` that the sender saw."""
    force = command(op, battle.force_id)
    if battle.opponent_id or battle.status not in Battle.UNREPORTED:
        raise Conflict(f"{battle} is past deployment.")
    units, earlier = check_units(op, battle, force, units), op.rows(Deployment, battle=battle)
    if version and version != deployment_version(each.unit_id for each in earlier):
        now = listed([each.unit_name for each in earlier]) or "no unit"
        raise Conflict(f"The deployment changed while you had this open, to {now}. Send yours again to replace it.")
    if battle.status == Battle.Status.DEPLOYING:
        require_between_battles(force)
    limits = terms_of(battle).limits
    limit, deployed = check_size(op, force, units, limits.share_percent)
    opposing = tracks.other_side_fp("Opposing force", deployed.value, limits.opposing_percent)
    allied = (
        [tracks.other_side_fp("Allied force", deployed.value, limits.allied_percent)] if limits.allied_percent else []
    )
    sheets = set_mapsheets(limits) or counted_mapsheets(op.rules, battle, None, [unit.kind for unit in units])
    size = [deployed, opposing, *allied, sheets or _mapsheets(op, units, limits, others, other_infantry)]
    op.show(limit, *size)
    op.outcome.headline = f"{number(deployed.value)} of {number(limit.value)} FP, against {opposing.whole} FP"
    if (battle.status == Battle.Status.FIGHTING or battle.lead_id) and foes_of(battle):
        op.note("The opposing force is already revealed. If the FP change, fit it to them on the battle's page.")

    for each in earlier:
        op.retire(each)
    field_units(op, battle, force, units)
    op.save(
        battle, status=Battle.Status.FIGHTING, fp=decimal(deployed.value), workings=[part.to_json() for part in size]
    )
    hold(op, force, battle)
    op.record(
        f"{force} deployed {count(len(units), 'unit')}, {number(deployed.value)} FP, to {battle}", page=battle.path
    )


def call_off(op: Operation, battle: Battle) -> None:
    """It will not be fought, and any units that were deployed to it are free again."""
    op.save(battle, status=Battle.Status.CALLED_OFF)
    for deployment in op.rows(Deployment, battle=battle):
        op.save(deployment, open=False)
