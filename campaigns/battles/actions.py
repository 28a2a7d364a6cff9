"""Filing and confirming a report."""

import json
from uuid import UUID

from campaigns.battles.aftermath import apply_report
from campaigns.battles.drafts import replace_draft
from campaigns.battles.engagement import ENGAGEMENTS, terms_of
from campaigns.battles.models import Battle
from campaigns.battles.report import Holder, Report
from campaigns.battles.report_form import values_of
from campaigns.core.action import action
from campaigns.core.errors import Conflict, Forbidden
from campaigns.core.models import Force
from campaigns.core.operation import Can, Operation, digest
from campaigns.core.rights import command
from rules.refusal import Refusal


def bar_to_reporting(battle: Battle, *, confirming: bool) -> Conflict | None:
    if battle.status == Battle.Status.DEPLOYING:
        return Conflict(f"Nobody has deployed to {battle} yet.")
    if battle.status not in Battle.OPEN:
        return Conflict(f"{battle} is over. To correct its report, a GM undoes the entry that confirmed it.")
    if battle.status == Battle.Status.FILED and not confirming:
        return Conflict("The report is filed, and waits for a GM. Take it back to change it.")
    return None


def _settle(op: Operation, battle_id: UUID, report: Report) -> str:
    battle = op.get(Battle, battle_id)
    force, goals = op.get(Force, battle.force_id), terms_of(battle).goals
    if len(set(report.met)) < len(report.met) or not set(report.met) <= set(range(len(goals))):
        raise Refusal("The report names an objective that this battle does not have.")
    if report.holder not in list(Holder):
        raise Refusal("Say who holds the field.", field="holder")
    ENGAGEMENTS[battle.engagement].settle(op, battle, report)
    apply_report(op, force, battle, report)
    op.save(force, in_battle="")
    op.save(battle, status=Battle.Status.SETTLED, report=report.to_json())
    return f"{len(report.met)} of {len(goals)} objectives met"


def _quote(op: Operation, report: Report) -> None:
    """Partners share one draft, so what is agreed to is the whole report, not only its money."""
    op.outcome.quotes.append(digest(json.dumps(report.to_json() | {"story": ""}, sort_keys=True)))


@action("battle.file")
def file_report(op: Operation, *, battle: Battle, report: Report) -> None:
    force = command(op, battle.force_id)
    if bar := bar_to_reporting(battle, confirming=False):
        raise bar
    if not op.member.is_gm and any(row.bonus_xp for row in report.rows.values()):
        raise Forbidden("Only a GM awards extra XP.")

    def settle(twin: Operation) -> None:
        _settle(twin, battle.pk, report)

    result = op.rehearse(settle)
    op.outcome.headline, op.outcome.expected = result.headline, result.shifts
    _quote(op, report)
    op.outcome.workings, op.outcome.notes = (
        result.workings,
        [*result.notes, "None of this counts until a GM confirms it."],
    )
    op.save(battle, status=Battle.Status.FILED, report=report.to_json())
    replace_draft(op, battle, values_of(report.to_json()))
    op.record(f"{force} filed its report of {battle}", page=battle.path)


@action("battle.reopen")
def reopen_report(op: Operation, *, battle: Battle, reason: str = "") -> None:
    force = command(op, battle.force_id)
    if battle.status != Battle.Status.FILED:
        raise Conflict("That report is not waiting for a GM.")
    op.save(battle, status=Battle.Status.FIGHTING)
    op.outcome.reason = reason
    op.record(f"{op.member} reopened the report of {force} on {battle}", page=battle.url("report"))


@action("battle.confirm", needs=Can.GM)
def confirm_report(op: Operation, *, battle: Battle, report: Report) -> None:
    """One entry settles WP, debt, XP, healing and downtime. `report` may correct the one that was filed."""
    force = command(op, battle.force_id)
    if bar := bar_to_reporting(battle, confirming=True):
        raise bar
    corrected = battle.status == Battle.Status.FILED and battle.report != json.loads(json.dumps(report.to_json()))
    result = _settle(op, battle.pk, report)
    _quote(op, report)
    replace_draft(op, battle, values_of(report.to_json()))
    if corrected:
        op.note(f"{op.member} corrected the report that was filed.")
    op.record(f"{force} fought {battle}: {result}", page=battle.path)
