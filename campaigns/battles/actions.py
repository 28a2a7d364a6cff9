"""Filing a report, and confirming it: by a GM, or by the other side of a battle between players."""

import json
from dataclasses import replace
from typing import Any
from uuid import UUID

from campaigns.battles.aftermath import Combatant, apply_report, take_damage
from campaigns.battles.drafts import awaited_key, draft_of, replace_draft
from campaigns.battles.engagement import Terms, engagement_of, terms_of
from campaigns.battles.foes import check_foes, commands_the_enemy
from campaigns.battles.joint import beside, check_agreement
from campaigns.battles.marks import with_marks
from campaigns.battles.models import Battle, Deployment
from campaigns.battles.report import Holder, Report
from campaigns.battles.scoring import check_objectives, check_salvage, counted, earning_objectives
from campaigns.battles.stored import values_of, whole_report
from campaigns.core.action import action
from campaigns.core.call import digest
from campaigns.core.errors import Conflict, Forbidden
from campaigns.core.models import Force
from campaigns.core.operation import Can, Operation
from campaigns.core.rights import command, players_of, seat_of
from campaigns.roster.models import Crew, Unit
from rules.refusal import Refusal


def _who_confirms(battle: Battle) -> str:
    return "the other side or a GM" if battle.opponent_id and not terms_of(battle).gm_confirms else "a GM"


def bar_to_reporting(battle: Battle, *, confirming: bool) -> Conflict | None:
    if battle.status == Battle.Status.DEPLOYING:
        return Conflict(f"Nobody has deployed to {battle} yet.")
    if battle.status not in Battle.OPEN:
        return Conflict(f"{battle} is over. A GM can correct its report from the battle's page.")
    if battle.status in Battle.WAITING and not confirming:
        return Conflict(f"The report is filed, and waits for {_who_confirms(battle)}. Take it back to change it.")
    return None


def _side(op: Operation, battle: Battle) -> Force | None:
    """The force that the actor plays in the battle."""
    return next((op.get(Force, pk) for pk in battle.sides if seat_of(op, pk, op.member.pk)), None)


def _check(op: Operation, battle: Battle, terms: Terms, report: Report) -> None:
    check_objectives(report, terms.goals)
    if report.holder not in list(Holder):
        raise Refusal("Say who holds the field.", field="holder")
    if not report.rows.keys() <= {str(each.unit_id) for each in op.rows(Deployment, battle=battle)}:
        raise Refusal("The report names a unit that was not deployed.")
    if not report.extras.keys() <= {extra.name for extra in terms.extras} or min(report.extras.values(), default=0) < 0:
        raise Refusal("The report claims something that this battle does not offer.")
    check_foes(battle, report)
    check_salvage(op, report, terms)


def completed(op: Operation, battle: Battle, report: Report, terms: Terms, *, today: Operation | None = None) -> Report:
    """The report with all that follows from it. `op` holds the units as they went in."""
    check_objectives(report, terms.goals)
    op.cache.load_where(Unit, force=battle.sides, status=[Unit.Status.ACTIVE])
    op.cache.load_where(Crew, force=battle.sides, status=[Crew.Status.ACTIVE])
    return counted(op, battle, with_marks(op, battle, report), terms.goals, today=today)


def _require_every_row(op: Operation, battle: Battle) -> None:
    """The table may hold a row back, such as one that Unknown Status hides. Only the unit's own side knows it."""
    draft = draft_of(battle) or {}
    for each in op.rows(Deployment, battle=battle):
        why = draft.get(awaited_key(each.unit_id))
        if why and not seat_of(op, op.get(Unit, each.unit_id).force_id, op.member.pk):
            with op.overridable():
                raise Refusal(f"The report waits for {each}. {why}")


def _require_version(battle: Battle, version: str) -> None:
    if version and version != battle.report_version:
        raise Conflict("The report has changed since you opened this page. Read it again first.")


def quote_report(op: Operation, report: Report) -> None:
    """It is agreed to as a whole, not only for its money, since several people share the draft."""
    op.outcome.quotes.append(digest(json.dumps(report.to_json() | {"story": ""}, sort_keys=True)))


def apply_to_sides(op: Operation, battle: Battle, report: Report, terms: Terms) -> list[Combatant]:
    """Check the report, and apply it to the units and crews of each side."""
    _check(op, battle, terms, report)
    op.outcome.page = terms.page or battle.path
    sides = {force: take_damage(op, force, battle, report) for force in (op.get(Force, pk) for pk in battle.sides)}
    combatants = [each for own in sides.values() for each in own]
    forfeits = terms.forfeits(op, battle, report, combatants) if terms.forfeits else ()
    for force, own in sides.items():
        met = earning_objectives(report, terms.goals, opponent=force.pk == battle.opponent_id)
        forfeit = force.pk in forfeits
        apply_report(op, force, battle, report, own, objectives=met, skirmish=terms.skirmish, forfeit=forfeit)
        if not terms.skirmish:
            op.save(force, in_battle="")
    return combatants


def settle(op: Operation, battle_id: UUID, report: Report, terms: Terms) -> tuple[str, list[Combatant]]:
    """Apply the report to the units, the crews and the books. Gives the journal's line for it, and those who fought."""
    battle, outcome = op.get(Battle, battle_id), op.outcome
    quote_report(op, report)
    (first_workings, first_notes), outcome.workings, outcome.notes = (outcome.workings, outcome.notes), [], []
    combatants = apply_to_sides(op, battle, report, terms)
    # The money is worked out last, and shown first.
    (workings, notes), outcome.workings, outcome.notes = (outcome.workings, outcome.notes), first_workings, first_notes
    summary = engagement_of(battle).settle(op, battle, report, combatants)
    outcome.workings += workings
    outcome.notes += notes
    op.save(battle, status=Battle.Status.SETTLED, report=report.to_json())
    return summary, combatants


def _foresee(op: Operation, battle: Battle, report: Report, terms: Terms) -> str:
    """Show what confirming the report would come to. Gives the page that would then show it."""

    def steps(twin: Operation) -> None:
        check_agreement(twin, beside(twin, battle), report, terms.goals)
        settle(twin, battle.pk, report, terms)

    result, outcome = op.rehearse(steps), op.outcome
    outcome.headline, outcome.expected = result.headline, result.shifts
    outcome.workings, outcome.grave_notes = result.workings, result.grave_notes
    outcome.quotes += result.quotes
    outcome.notes += [*result.notes, f"None of this counts until {_who_confirms(battle)} confirms it."]
    return result.page


@action("battle.file")
def file_report(op: Operation, *, battle: Battle, report: Report) -> None:
    force = command(op, _side(op, battle) or battle.force_id)
    if bar := bar_to_reporting(battle, confirming=False):
        raise bar
    if not op.member.is_gm and any(row.bonus_xp for row in report.rows.values()):
        raise Forbidden("Only a GM awards extra XP.")
    terms = terms_of(battle)
    if not op.member.is_gm and any(extra.for_gm and extra.name in report.extras for extra in terms.extras):
        raise Forbidden("Only a GM awards a bonus.")
    _require_every_row(op, battle)
    if len(players := players_of(op, force)) > 1 and op.member in players:
        own = (replace(capture, owner=capture.owner or str(op.member.pk)) for capture in report.captures)
        report = replace(report, captures=tuple(own))
    report = completed(op, battle, report, terms)
    page = _foresee(op, battle, report, terms)
    op.save(battle, status=Battle.Status.FILED, filed_by=force, dispute="", agreed=False, report=report.to_json())
    replace_draft(op, battle, values_of(report.to_json()))
    op.record(f"{force} filed its report of {battle}", page=page)


@action("battle.reopen")
def reopen_report(op: Operation, *, battle: Battle, reason: str = "") -> None:
    force = command(op, battle.filed_by_id or battle.force_id)
    if battle.status not in Battle.WAITING:
        raise Conflict("That report is not waiting for a GM.")
    op.outcome.quotes.append(f"{battle.status} {battle.report_version}")
    reasons = [battle.dispute, reason] if battle.status == Battle.Status.DISPUTED else [reason]
    op.save(battle, status=Battle.Status.FIGHTING, agreed=False, dispute=" – ".join(filter(None, reasons)))
    op.outcome.reason = reason
    op.record(f"{op.member} reopened the report of {force} on {battle}", page=battle.url("report"))


def require_confirmable(op: Operation, battle: Battle) -> None:
    command(op, battle.force_id)
    if bar := bar_to_reporting(battle, confirming=True):
        raise bar
    if battle.status not in Battle.WAITING:
        _require_every_row(op, battle)


def _differs(filed: dict[str, Any], report: Report) -> bool:
    """What the report counts by itself also follows other forces' parts."""
    own = json.loads(json.dumps(report.to_json()))
    counted_places = {int(place) for place in own.get("tallied", ())}
    one, other = (each | {"tallied": None, "met": set(each["met"]) - counted_places} for each in (filed, own))
    return bool(one != other)


@action("battle.confirm", needs=Can.GM)
def confirm_report(op: Operation, *, battle: Battle, report: Report) -> None:
    """One entry settles money, debt, XP, healing and downtime. `report` may correct the one that was filed."""
    require_confirmable(op, battle)
    terms = terms_of(battle)
    report = completed(op, battle, report, terms)
    corrected = battle.status in Battle.WAITING and _differs(battle.report, report)
    if battle.opponent_id and _side(op, battle) and (corrected or not battle.agreed):
        with op.overridable():
            raise Refusal("You play in this battle, so both sides should agree on its report.")
    if battle.status in Battle.WAITING:
        op.outcome.quotes.append(battle.report_version)
    check_agreement(op, beside(op, battle), report, terms.goals)
    summary, _ = settle(op, battle.pk, report, terms)
    replace_draft(op, battle, values_of(report.to_json()))
    if corrected:
        op.note(f"{op.member} corrected the report that was filed.")
    op.record(summary)


def _require_other_side(op: Operation, battle: Battle) -> str:
    """Gives its name. Against a generated enemy, the other side is the member who commands it."""
    side, commander = _side(op, battle), commands_the_enemy(op.member, battle)
    if not commander and (not battle.opponent_id or side is None or side.pk == battle.filed_by_id):
        raise Forbidden("Only the side that did not file the report can answer it.")
    if battle.status not in Battle.WAITING:
        raise Conflict("No report is waiting for an answer.")
    return f"{op.member}, for the enemy," if commander else str(side)


@action("battle.confirm")
def agree_to_report(op: Operation, *, battle: Battle, version: str = "") -> None:
    """It settles the battle, unless that is left to a GM. `version` is the `report_version` of what was read."""
    side = _require_other_side(op, battle)
    _require_version(battle, version)
    op.outcome.quotes.append(battle.report_version)
    terms = terms_of(battle)
    if battle.opponent_id and (op.member.is_gm or not terms.gm_confirms):
        summary, _ = settle(op, battle.pk, Report.from_json(battle.report), terms)
        return op.record(summary)
    if battle.agreed:
        raise Conflict("You have agreed to this report already. It waits for a GM.")
    _foresee(op, battle, whole_report(op.campaign, battle), terms)
    op.save(battle, status=Battle.Status.FILED, agreed=True, dispute="")
    return op.record(f"{side} agreed to the report of {battle}", page=battle.path)


@action("battle.dispute")
def dispute_report(op: Operation, *, battle: Battle, reason: str, version: str = "") -> None:
    side = _require_other_side(op, battle)
    _require_version(battle, version)
    if not reason:
        raise Refusal("Say what is wrong with it.", field="reason")
    op.save(battle, status=Battle.Status.DISPUTED, agreed=False, dispute=reason)
    op.outcome.reason = reason
    op.record(f"{side} disputed the report of {battle}", page=battle.path)
