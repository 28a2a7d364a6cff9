"""Forces on one track report one result."""

from collections.abc import Mapping
from typing import Any

from campaigns.battles.drafts import draft_of, replace_draft
from campaigns.battles.models import Battle
from campaigns.battles.report import Report
from campaigns.core.models import Force
from campaigns.core.operation import Operation
from rules.names import listed
from rules.refusal import Refusal


def result_in_words(filed: Mapping[str, Any], objectives: list[str]) -> str:
    met = listed(objectives[place] for place in filed["met"]) or "no objective"
    holder = {"us": "your side", "enemy": "the enemy"}.get(filed["holder"], "neither side")
    return f"{met} met and {holder} holding the field"


def disagree(one: Mapping[str, Any], other: Mapping[str, Any]) -> bool:
    return (one["met"], one["holder"]) != (other["met"], other["holder"])


def agree_on_the_result(op: Operation, battle: Battle, report: Report, objectives: list[str]) -> None:
    """The first report to be confirmed settles the objectives and the field, and fills them in for the others."""
    fight, own = [op.cache.any(Battle, battle.fight_id), *op.rows(Battle, lead=battle.fight_id)], report.to_json()
    for other in (each for each in fight if each != battle and not each.retired):
        if other.status in (Battle.Status.FILED, Battle.Status.SETTLED) and disagree(other.report, own):
            force, result = op.get(Force, other.force_id), result_in_words(other.report, objectives)
            if other.status == Battle.Status.SETTLED:
                with op.overridable():
                    raise Refusal(f"{force} fought beside you, and its confirmed report has {result}. Say the same.")
            else:
                op.note(f"The reports disagree: {force} has filed {result}. The first to be confirmed decides.")
                op.outcome.quotes.append(result)
        elif other.status in (Battle.Status.DEPLOYING, Battle.Status.FIGHTING) and not op.previewing:
            kept = {name: value for name, value in (draft_of(other) or {}).items() if not name.startswith("met-")}
            replace_draft(op, other, kept | {"holder": report.holder} | {f"met-{place}": "on" for place in report.met})
