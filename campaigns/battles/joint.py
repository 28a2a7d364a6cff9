"""Forces that fight side by side share one report. Each has a part of it: the rows of its own units, its kills and its
captures. The objectives, the field and the enemy's state are common to all."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any
from uuid import UUID

from campaigns.battles.drafts import count_in, form_values
from campaigns.battles.engagement import Goal
from campaigns.battles.foes import FOE_FIELD
from campaigns.battles.models import Battle
from campaigns.battles.report import Fate, Report, UnitReport, Victim, achieved_in
from campaigns.battles.results import Score
from campaigns.core.errors import Overridable
from campaigns.core.models import Force
from campaigns.core.operation import Operation
from rules.names import listed
from rules.refusal import Refusal
from rules.units import Damage


def beside(op: Operation, battle: Battle) -> list[Battle]:
    """The battles of the other forces that have deployed to this fight."""
    if battle.opponent_id:
        return []
    fight = [op.cache.any(Battle, battle.fight_id), *op.rows(Battle, lead=battle.fight_id)]
    there = (Battle.Status.FIGHTING, *Battle.REPORTED)
    return [each for each in fight if each != battle and not each.retired and each.status in there]


def _sketched_row(values: Mapping[str, str], unit_id: UUID, named: int) -> UnitReport:
    damage, fate = (values.get(f"{unit_id}-{name}", "") for name in ("damage", "fate"))
    wounds, kills, casualties, suits = (
        count_in(values, f"{unit_id}-{name}") or 0 for name in ("wounds", "kills", "casualties", "damaged_suits")
    )
    return UnitReport(
        damage if damage in list(Damage) else Damage.NONE,
        fate if fate in list(Fate) else Fate.USUAL,
        wounds,
        max(kills, named),
        casualties=casualties,
        damaged_suits=suits,
    )


def part_of(battle: Battle, unit_ids: Iterable[UUID]) -> Report:
    """A force's rows and kills: as filed, or until then, as far as its draft can be read."""
    if battle.status in Battle.REPORTED:
        return Report.from_json(battle.report)
    values = form_values(battle)
    named = ((FOE_FIELD.fullmatch(name), value) for name, value in values.items())
    victims = tuple(Victim(found["id"], "", by) for found, by in named if found and found["part"] == "by")
    rows = {str(pk): _sketched_row(values, pk, sum(each.by == str(pk) for each in victims)) for pk in unit_ids}
    return Report(values.get("holder", ""), rows=rows, victims=victims)


def with_result_of(part: Report, whole: Report) -> Report:
    """That part, with what is common to all as `whole` has it."""
    return replace(
        part, holder=whole.holder, met=whole.met, times=whole.times, tallied=whole.tallied, losses=whole.losses
    )


def _said(filed: Mapping[str, Any]) -> tuple[object, ...]:
    """What the report counts by itself is nobody's claim."""
    counted = {*filed.get("tallied", ()), *filed.get("times", ())}
    return filed["holder"], [place for place in filed["met"] if str(place) not in counted], filed.get("times", {})


def disagree(one: Mapping[str, Any], other: Mapping[str, Any]) -> bool:
    return _said(one) != _said(other)


def result_in_words(filed: Mapping[str, Any], goals: Sequence[Goal]) -> str:
    met = listed(str(Score(goals[place], times)) for place, times in achieved_in(filed).items()) or "no objective"
    holder = {"us": "your side", "enemy": "the enemy"}.get(filed["holder"], "neither side")
    return f"{met} met and {holder} holding the field"


def check_agreement(op: Operation, others: Iterable[Battle], report: Report, goals: Sequence[Goal]) -> None:
    """The first part to be confirmed settles the objectives and the field."""
    own = report.to_json()
    for other in (each for each in others if each.status in Battle.REPORTED and disagree(each.report, own)):
        force, result = op.get(Force, other.force_id), result_in_words(other.report, goals)
        if other.status == Battle.Status.SETTLED:
            with op.overridable():
                raise Refusal(f"{force} fought beside you, and its confirmed report has {result}. Say the same.")
        else:
            op.note(f"The reports disagree: {force} has filed {result}. The first to be confirmed decides.")
            op.outcome.quotes.append(result)


def in_part_of(force: Force, refusal: Refusal) -> Refusal:
    """For a refusal of a part that is not on the screen."""
    kind = Overridable if isinstance(refusal, Overridable) else Refusal
    return kind(f"In the part of {force}: {refusal.message}")


def attribute(op: Operation, force: Force, *, since: int) -> str:
    """Where one entry pays several forces: names this one in its workings, and gives its headline."""
    outcome = op.outcome
    outcome.workings[since:] = [each.titled(f"{force}: {each.title}") for each in outcome.workings[since:]]
    return outcome.headline and f"{force} {outcome.headline}"
