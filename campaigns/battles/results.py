"""How a battle came out, for other features to read."""

from dataclasses import dataclass

from campaigns.battles.engagement import Goal, Terms, terms_of
from campaigns.battles.models import Battle
from campaigns.battles.report import Holder, Report, achieved_in
from rules.names import listed
from rules.units import Damage, worst


@dataclass(frozen=True)
class Score:
    goal: Goal
    times: int
    # Whose goal it is, where each side has its own.
    side: str = ""

    def __str__(self) -> str:
        words = f"{self.goal.name} × {self.times}" if self.goal.counted else self.goal.name
        return f"{words} ({self.side})" if self.side else words


def scores_of(battle: Battle, terms: Terms) -> list[Score]:
    """Every goal, and how often the stored report has it achieved."""
    achieved = achieved_in(battle.report)
    sides = (str(battle.force), str(battle.opponent)) if terms.goals_by_side else ("", "")
    return [Score(goal, achieved.get(place, 0), sides[goal.opponents]) for place, goal in enumerate(terms.goals)]


@dataclass(frozen=True)
class Result:
    """Nothing in it is sealed. `holder` is a name, and empty if neither side holds the field."""

    holder: str
    achieved: list[Score]
    kills: int
    story: str

    def __str__(self) -> str:
        met = listed([str(score) for score in self.achieved if not score.goal.penalty]) or "none"
        return f"{self.holder or 'Neither side'} holds the field. Objectives met: {met}."


def holder_of(battle: Battle) -> str:
    """The name of the side that holds the field in its stored report. It is empty if neither does."""
    names: dict[str, str] = {Holder.US: battle.force.name, Holder.ENEMY: str(battle.opponent or "The enemy")}
    return names.get(battle.report.get("holder"), "")


def result_of(battle: Battle) -> Result | None:
    """None until its report is confirmed."""
    if battle.status != Battle.Status.SETTLED:
        return None
    report = Report.from_json(battle.report)
    achieved = [score for score in scores_of(battle, terms_of(battle)) if score.times]
    return Result(holder_of(battle), achieved, sum(row.kills for row in report.rows.values()), report.story)


def enemy_states(report: Report) -> dict[str, Damage]:
    """By its id, the damage of each enemy unit that the report gives any. A kill with no level is destroyed."""
    states = {loss.foe: Damage(loss.damage) for loss in report.losses}
    for capture in (each for each in report.captures if each.foe):
        states[capture.foe] = worst(states.get(capture.foe, Damage.NONE), Damage(capture.damage))
    killed = {victim.foe: Damage.DESTROYED for victim in report.victims}
    return killed | {foe: damage for foe, damage in states.items() if damage != Damage.NONE}
