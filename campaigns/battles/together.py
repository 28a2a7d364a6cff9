"""Confirming, in one entry, the parts of a report that several forces have filed."""

from campaigns.battles.actions import completed, require_confirmable, settle
from campaigns.battles.drafts import replace_draft
from campaigns.battles.engagement import terms_of
from campaigns.battles.foes import foes_of
from campaigns.battles.joint import (
    attribute,
    beside,
    check_agreement,
    disagree,
    in_part_of,
    result_in_words,
    with_result_of,
)
from campaigns.battles.marks import with_marks
from campaigns.battles.models import Battle
from campaigns.battles.report import Report
from campaigns.battles.stored import values_of, whole_report
from campaigns.core.action import action
from campaigns.core.models import Force
from campaigns.core.operation import Can, Operation
from rules.names import listed
from rules.refusal import Refusal


def _require_one_claim(op: Operation, battle: Battle, parts: dict[Battle, Report]) -> None:
    claimed: dict[tuple[str, str], Force] = {}
    for each, part in parts.items():
        force = op.get(Force, each.force_id)
        deeds = [("kill", victim.foe) for victim in part.victims] + [("capture", one.foe) for one in part.captures]
        for deed, foe in deeds:
            if foe and (first := claimed.setdefault((deed, foe), force)) != force:
                name = next((str(one) for one in foes_of(battle) if one.id == foe), "one unit")
                raise Refusal(f"{first} and {force} both claim the {deed} of {name}. Take it out of one part.")


def _conclude_part(op: Operation, battle: Battle, part: Report, *, own: bool) -> str:
    """Its workings say whose they are, and so does its refusal if it is not the part on the screen."""
    force, shown = op.get(Force, battle.force_id), len(op.outcome.workings)
    try:
        settle(op, battle.pk, part, terms_of(battle))
    except Refusal as refusal:
        if own:
            raise
        raise in_part_of(force, refusal) from None
    return attribute(op, force, since=shown)


@action("battle.confirm", needs=Can.GM)
def confirm_together(op: Operation, *, battle: Battle, report: Report) -> None:
    """`report` is the part of this battle's force, and its objectives, field and enemy losses stand for every part.
    A force that has not filed its own confirms later."""
    require_confirmable(op, battle)
    terms, others = terms_of(battle), beside(op, battle)
    report = completed(op, battle, report, terms)
    check_agreement(op, (each for each in others if each.status == Battle.Status.SETTLED), report, terms.goals)
    parts = {battle: report}
    for other in others:
        force = op.get(Force, other.force_id)
        if other.status in Battle.WAITING:
            parts[other] = with_marks(op, other, with_result_of(whole_report(op.campaign, other), report))
            if disagree(other.report, report.to_json()):
                op.note(f"{force} filed {result_in_words(other.report, terms.goals)}. This result replaces that.")
        elif other.status == Battle.Status.FIGHTING:
            op.note(f"{force} has not filed its part, which is confirmed later.")
    _require_one_claim(op, battle, parts)
    op.outcome.quotes += [each.report_version for each in parts if each.status in Battle.WAITING]
    headlines = [_conclude_part(op, each, part, own=each == battle) for each, part in parts.items()]
    for each, part in parts.items():
        replace_draft(op, each, values_of(part.to_json()))
    op.outcome.headline = ", ".join(headlines)
    forces = listed(op.get(Force, each.force_id).name for each in parts)
    op.record(f"{forces} fought {battle}: {op.outcome.headline}", page=battle.path)
