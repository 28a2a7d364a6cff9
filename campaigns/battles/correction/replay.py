"""Copies of the forces as they went into a settled battle, on which a report can be played out again."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any
from uuid import UUID

from campaigns.battles import actions
from campaigns.battles.aftermath import Combatant, reported_damage
from campaigns.battles.correction.history import History
from campaigns.battles.engagement import Correctable, engagement_of, terms_of
from campaigns.battles.models import Battle, Deployment
from campaigns.battles.report import Report, UnitReport
from campaigns.core import snapshots
from campaigns.core.call import Call
from campaigns.core.models import Campaign, Entry, Journaled, Member, Row, Seat, Touch
from campaigns.core.models.journal import SNAPSHOT_SCHEMA
from campaigns.core.operation import Can, Operation, rehearsal
from campaigns.core.rows import detached
from campaigns.roster.models import Crew, Unit
from rules.chaos.crews import DEADLY_WOUNDS
from rules.units import OUT_OF_ACTION, Damage, worst

ESTIMATED = (
    "The journal does not keep the state in which the units went into this battle, as happens when a campaign moves. "
    "Unless they still show older damage or wounds, they are taken to have gone in sound."
)


def is_estimated(history: History) -> bool:
    return history.confirmation.schema != SNAPSHOT_SCHEMA


def _from_snapshots(twin: Operation, history: History, only: Collection[UUID] = ()) -> None:
    """Who plays, and in which role, stays as it is now. Given `only` some rows, it leaves the others as they are."""
    touches = Touch.objects.filter(subject__in=only or [*history.battle.sides, twin.campaign.pk], changed=True)
    wanted = set(map(str, only))
    since = Entry.objects.filter(pk__in=touches.values("entry"), number__gte=history.confirmation.number)
    before: dict[type[Journaled], dict[UUID, dict[str, Any]]] = defaultdict(lambda: defaultdict(dict))
    for changes in since.order_by("-number").values_list("changes", flat=True):
        for change in reversed(changes):
            if wanted and change["id"] not in wanted:
                continue
            if (model := snapshots.model_of(change)) not in (Member, Seat):
                before[model][UUID(change["id"])].update(snapshots.values_before(change))
    for model, rows in before.items():
        if issubclass(model, Row):
            twin.cache.load(model, rows)
        for pk, values in rows.items():
            row = twin.cache.any(model, pk)
            for name, value in values.items():
                setattr(row, name, value)


def _from_the_report(twin: Operation, history: History) -> None:
    """Without snapshots: whoever has not fought since went in with what they carry beyond what the report gave."""
    rows = Report.from_json(history.battle.report).rows
    for each in twin.rows(Deployment, battle=history.battle):
        unit, crew = twin.cache.any(Unit, each.unit_id), twin.cache.any(Crew, each.crew_id)
        row, unit_rested = rows.get(str(unit.pk), UnitReport()), not history.sorties.get(unit.pk)
        reported = reported_damage(row)
        older = unit_rested and unit.damage not in OUT_OF_ACTION and worst(Damage(unit.damage), reported) != reported
        unit.damage, unit.marks = (unit.damage, unit.marks) if older else (Damage.NONE, {})
        for name in ("casualties", "damaged_suits", "damaged_items"):
            setattr(unit, name, max(getattr(unit, name) - getattr(row, name), 0) * unit_rested)
        unit.status, unit.crew_id, unit.spent_ammo, unit.downtime = Unit.Status.ACTIVE, crew.pk, {}, 0
        wounds = 0 if history.sorties.get(crew.pk) else crew.wounds - row.wounds
        crew.wounds = wounds if 0 < wounds < DEADLY_WOUNDS else 0
        crew.status, crew.edge = Crew.Status.ACTIVE, crew.edge + row.edge


def going_in(call: Call, campaign: Campaign, history: History, *, only_deployed: bool = False) -> Operation:
    """A rehearsal whose rows are as they stood before the report was confirmed. It is much quicker to take back
    `only_deployed` units and crews, but then it can only be read."""
    twin = rehearsal(replace(call, campaign=campaign, member=None, figures={}, offered={}), needs=Can.GM)
    deployments = twin.rows(Deployment, battle=history.battle)
    twin.cache.load(Unit, (each.unit_id for each in deployments))
    twin.cache.load(Crew, (each.crew_id for each in deployments))
    if is_estimated(history):
        _from_the_report(twin, history)
    else:
        deployed = {pk for each in deployments for pk in (each.pk, each.unit_id, each.crew_id)}
        _from_snapshots(twin, history, deployed if only_deployed else ())
    return twin


@dataclass(frozen=True)
class Replay:
    """One report, played out on rows of its own. Its captures are left out, since they depend on nothing else."""

    op: Operation
    combatants: list[Combatant]

    @classmethod
    def of(cls, start: Operation, battle: Battle, report: Report, *, overruling: str) -> "Replay":
        twin = Operation(replace(start.call, overruling=overruling), detached(start.campaign), None, previewing=True)
        twin.cache = start.cache.fork(twin.campaign)
        twin.admit(twin.cache.any(Member, start.member.pk))
        report, terms = replace(report, captures=()), terms_of(battle)
        if isinstance(engagement_of(battle), Correctable):
            return cls(twin, actions.settle(twin, battle.pk, report, terms)[1])
        return cls(twin, actions.apply_to_sides(twin, twin.get(Battle, battle.pk), report, terms))

    def ids(self, model: type[Row], *, added: bool) -> list[UUID]:
        """The rows of this model that the report added, or the older ones that it changed."""
        own = [change for change in self.op.changes if snapshots.model_of(change) is model]
        new = {change["id"] for change in own if change["before"] is None}
        return [UUID(pk) for pk in dict.fromkeys(change["id"] for change in own) if (pk in new) == added]
