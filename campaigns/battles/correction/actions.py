"""Correcting a confirmed report."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from campaigns.battles.actions import completed, quote_report
from campaigns.battles.aftermath import check_captures
from campaigns.battles.correction.carrying import Carrier
from campaigns.battles.correction.history import CORRECTION, History
from campaigns.battles.correction.payments import STILL_PAID, Payments
from campaigns.battles.correction.prizes import carry_prizes, prizes_as_confirmed, prizes_as_corrected
from campaigns.battles.correction.replay import ESTIMATED, Replay, going_in, is_estimated
from campaigns.battles.engagement import Correctable, engagement_of, terms_of
from campaigns.battles.foes import check_foes
from campaigns.battles.joint import attribute, beside, in_part_of, with_result_of
from campaigns.battles.marks import with_marks
from campaigns.battles.models import Battle, Deployment
from campaigns.battles.report import Report
from campaigns.battles.scoring import check_salvage
from campaigns.battles.stored import whole_report
from campaigns.core.action import action
from campaigns.core.effects import effects_of
from campaigns.core.errors import NothingAsked
from campaigns.core.models import Force
from campaigns.core.operation import Can, Operation
from campaigns.roster.models import Crew, Unit
from campaigns.roster.purse import sweep
from rules.names import lower_first
from rules.refusal import Refusal
from rules.working import Worked

UNCHANGED = "Change whatever was wrong, and the difference appears here."
BY_HAND = "To make up for what is not carried through, a GM can set the purse, or correct a unit or crew."


def _what_the_game_read(report: Report, replay: Replay) -> list[Any]:
    answers = {name: answer for name, answer in report.extras.items() if answer}
    return [report.holder, answers, [(e.unit.damage, e.unit.casualties, e.unit.status) for e in replay.combatants]]


def _replays(op: Operation, history: History, start: Operation, report: Report) -> tuple[Replay, Replay]:
    battle = history.battle
    confirmed = Report.from_json(battle.report)
    old = Replay.of(start, battle, confirmed, overruling="It was confirmed")
    new = Replay.of(start, battle, report, overruling=op.call.overruling)
    if new.op.outcome.reason:
        op.note(f"The GM goes ahead although the rules refuse this report: {new.op.outcome.reason}")
    if not isinstance(engagement_of(battle), Correctable) and (
        _what_the_game_read(confirmed, old) != _what_the_game_read(report, new)
    ):
        raise Refusal(
            "The game has played on from who held the field, the score, and each unit's damage and place, so those "
            f"cannot be corrected here. To change them, undo entry {history.confirmation.number} in the journal. "
            "Wounds, kills, Edge, ammunition, XP and the story can be corrected."
        )
    return old, new


def _carry_results(op: Operation, old: Replay, new: Replay) -> None:
    """Each unit's line on the battle's page, and the working of any change in experience."""
    for before, after in zip(old.combatants, new.combatants, strict=True):
        if before.deployment.result != after.deployment.result:
            row = op.get(Deployment, after.deployment.pk)
            right = after.deployment
            change = f"{row}: {lower_first(right.result)}. The report had: {lower_first(row.result)}."
            op.note(change, grave=right.crew_died or right.unit_lost)
            op.save(row, result=right.result, crew_died=right.crew_died, unit_lost=right.unit_lost)
        had, due = (each.xp or Worked("", "XP") for each in (before, after))
        if had.value != due.value:
            op.show(due.plus("Less what the report gave", -had.value).titled(f"{after.crew}: change in XP"))


def _carry_rosters(op: Operation, history: History, report: Report, old: Replay, new: Replay) -> Carrier:
    battle = history.battle
    crews, units = (
        [*dict.fromkeys(old.ids(model, added=False) + new.ids(model, added=False))] for model in (Crew, Unit)
    )
    for each in (op, old.op, new.op):
        each.cache.load(Crew, crews)
        each.cache.load(Unit, units)
    gained = [
        unit
        for force in battle.sides
        for unit in op.rows(Unit, force=force)
        if unit.pk in history.touched and unit.created_at >= history.confirmation.created_at
        if unit.status != Unit.Status.REMOVED
    ]
    unmoved = []
    for force in (op.get(Force, pk) for pk in battle.sides):
        before, after = (each.op.get(Force, force.pk).tracks_passed for each in (old, new))
        unmoved += [force.pk] * (force.tracks_passed == before)
        op.save(force, tracks_passed=max(force.tracks_passed + after - before, 0))
    payments = Payments(history, [*crews, *units, *(unit.pk for unit in gained)])
    carrier = Carrier(op, history, old.op.rules, payments, unmoved)
    # Crews first, so that one who lives after all can take their seat again.
    for pk in crews:
        carrier.crew(old.op.get(Crew, pk), new.op.get(Crew, pk))
    for pk in units:
        carrier.unit(old.op.get(Unit, pk), new.op.get(Unit, pk))
    carry_prizes(carrier, gained, prizes_as_confirmed(battle, old), prizes_as_corrected(op, battle, report, new))
    return carrier


@dataclass(frozen=True)
class Corrected:
    """One battle's report, carried through to its units and crews."""

    history: History
    report: Report
    old: Replay
    new: Replay
    carrier: Carrier


def _carry(op: Operation, history: History, start: Operation, report: Report) -> Corrected:
    battle = history.battle
    check_captures(op, battle, report)
    check_foes(battle, report)
    check_salvage(op, report, terms_of(battle))
    old, new = _replays(op, history, start, report)
    _carry_results(op, old, new)
    return Corrected(history, report, old, new, _carry_rosters(op, history, report, old, new))


def _carry_beside(op: Operation, battle: Battle, report: Report) -> Iterator[Corrected]:
    """Forces that fought side by side have one result, so their confirmed parts follow."""
    for other in (each for each in beside(op, battle) if each.status == Battle.Status.SETTLED):
        history, force = History.of(other), op.get(Force, other.force_id)
        try:
            start = going_in(op.call, op.campaign, history)
            part = with_marks(start, other, with_result_of(whole_report(op.campaign, other), report))
            if part.to_json() != other.report:
                op.note(f"The part of {force} gets the same result.")
                yield _carry(op, history, start, part)
        except Refusal as refusal:
            raise in_part_of(force, refusal) from None


def _pay(op: Operation, parts: list[Corrected]) -> None:
    # Refunds are paid first, so that they can cover what is taken back, and are shown last.
    refunds, op.outcome.workings, headlines = op.outcome.workings, [], []
    for part in parts:
        battle, shown, op.outcome.headline = part.history.battle, len(op.outcome.workings), ""
        if isinstance(engagement := engagement_of(battle), Correctable):
            engagement.correct(op, battle, part.old.op, part.new.op)
        for force in battle.sides:
            if force in part.carrier.refunded:
                sweep(op, op.get(Force, force))
        if len(parts) > 1:
            headlines.append(attribute(op, op.get(Force, battle.force_id), since=shown))
    op.outcome.headline = ", ".join(filter(None, headlines)) or op.outcome.headline
    op.show(*refunds)


@action(CORRECTION, needs=Can.GM)
def correct_report(op: Operation, *, battle: Battle, report: Report, reason: str) -> None:
    """Put `report` in place of the confirmed one, and give the books the difference. Later entries stand."""
    history = History.of(battle)
    start = going_in(op.call, op.campaign, history)
    report = completed(start, start.get(Battle, battle.pk), report, terms_of(battle), today=op)
    if report.to_json() == battle.report:
        raise NothingAsked(UNCHANGED)
    if not reason and not op.previewing:
        raise Refusal("Say why the report is corrected.", field="reason")
    op.outcome.notes += start.outcome.notes
    parts = [_carry(op, history, start, report), *_carry_beside(op, battle, report)]
    op.outcome.notes += effects_of(op)
    _pay(op, parts)
    left_out = [f"Not carried through: {sentence}" for part in parts for sentence in part.carrier.left_out]
    op.outcome.notes[:0] = [*left_out, BY_HAND] if left_out else []
    op.outcome.grave_notes += left_out
    op.outcome.notes += [ESTIMATED] * is_estimated(history)
    op.outcome.quotes += [battle.report_version, *op.outcome.notes]
    quote_report(op, report)
    for part in parts:
        op.save(part.history.battle, report=part.report.to_json())
    op.outcome.reason = reason
    op.outcome.answer[STILL_PAID] = {key: paid for part in parts for key, paid in part.carrier.still_paid.items()}
    op.record(f"{op.member} corrected the report of {battle}", page=parts[0].new.op.outcome.page or battle.path)
