"""Forces on one track report one result."""

from campaigns.battles.drafts import draft_of, replace_draft
from campaigns.battles.models import Battle
from campaigns.battles.report import Report
from campaigns.core.models import Force
from campaigns.core.operation import Operation
from rules.names import listed
from rules.refusal import Refusal


def agree_on_the_result(op: Operation, battle: Battle, report: Report, objectives: list[str]) -> None:
    """The first report to be confirmed settles the objectives and the field, and fills them in for the others."""
    fight = [op.cache.any(Battle, battle.fight_id), *op.rows(Battle, lead=battle.fight_id)]
    for other in (each for each in fight if each != battle and not each.retired):
        if other.status == Battle.Status.SETTLED:
            if (other.report["met"], other.report["holder"]) != (sorted(report.met), report.holder):
                met = listed(objectives[place] for place in other.report["met"]) or "no objective"
                holder = {"us": "your side", "enemy": "the enemy"}.get(other.report["holder"], "neither side")
                with op.overridable():
                    raise Refusal(
                        f"{op.get(Force, other.force_id)} fought beside you, and its confirmed report has {met} met "
                        f"and {holder} holding the field. Say the same."
                    )
        elif other.status in (Battle.Status.DEPLOYING, Battle.Status.FIGHTING) and not op.previewing:
            kept = {name: value for name, value in (draft_of(other) or {}).items() if not name.startswith("met-")}
            replace_draft(op, other, kept | {"holder": report.holder} | {f"met-{place}": "on" for place in report.met})
