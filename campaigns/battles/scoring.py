"""A report against its objectives: those that count themselves, those that give XP, and the salvage that they allow."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from campaigns.battles.aftermath import is_lost, reported_damage
from campaigns.battles.engagement import Goal, Tally, Terms
from campaigns.battles.foes import foes_of
from campaigns.battles.joint import beside, part_of
from campaigns.battles.models import Battle, Deployment
from campaigns.battles.report import MOST_TIMES, Report, UnitReport, times_field
from campaigns.battles.results import enemy_states
from campaigns.core.operation import Operation
from campaigns.roster.models import Crew, Unit
from rules.chaos.crews import DEADLY_WOUNDS, wounds_after
from rules.chaos.infantry import troop_condition
from rules.names import count, listed
from rules.refusal import Refusal
from rules.units import OUT_OF_ACTION, WEIGHED, Damage, Kind


@dataclass(frozen=True)
class Casualty:
    """A unit as the battle left it. One that is `gone` was killed, captured or left to the enemy. One whose crew
    is killed is a kill for the other side, although its own side keeps it."""

    kind: str
    damage: str
    gone: bool
    crew_killed: bool = False

    def counts_for(self, tally: Tally) -> bool:
        out = self.gone or self.damage in (OUT_OF_ACTION if tally.crippled else (Damage.DESTROYED,))
        out = out or (self.crew_killed and tally.of == Tally.Of.KILLS)
        return out and (not tally.kinds or self.kind in tally.kinds)


@dataclass(frozen=True)
class Toll:
    """What the battle cost each side. `unnamed` are kills for which the report names no enemy unit."""

    own: list[Casualty]
    enemy: list[Casualty]
    unnamed: int = 0

    def unnamed_for(self, tally: Tally) -> int:
        """No more than the enemy has left of those kinds, if its units are known."""
        kinds = [kind for kind in WEIGHED if not tally.kinds or kind in tally.kinds]
        if tally.of != Tally.Of.KILLS or not kinds:
            return 0
        left = sum(each.kind in kinds and not each.counts_for(tally) for each in self.enemy)
        return min(self.unnamed, left) if self.enemy else self.unnamed

    def count(self, tally: Tally, *, opponents: bool) -> int:
        side = self.enemy if (tally.of == Tally.Of.KILLS) != opponents else self.own
        return min(sum(each.counts_for(tally) for each in side) + self.unnamed_for(tally), MOST_TIMES)


def _crew_killed(op: Operation, each: Deployment, row: UnitReport) -> bool:
    if not row.wounds:
        return False
    crew = op.cache.any(Crew, each.crew_id)
    return wounds_after(Kind(crew.kind), crew.wounds, row.wounds) >= DEADLY_WOUNDS


def _casualty(op: Operation, each: Deployment, unit: Unit, row: UnitReport, holder: str) -> Casualty:
    if not unit.troops:
        damage = reported_damage(row)
        return Casualty(unit.kind, damage, is_lost(row.fate, damage, holder), _crew_killed(op, each, row))
    # Once its force's part is confirmed, the roster holds this battle's losses too, or has moved on.
    before = unit.casualties * each.open
    casualties = unit.troopers if each.unit_lost else min(max(before + row.casualties, 0), unit.troopers)
    suits = min(max(row.damaged_suits, 0), unit.troopers - casualties)
    return Casualty(unit.kind, troop_condition(op.rules, unit.spec, casualties=casualties, damaged_suits=suits), False)


def _casualties(op: Operation, battle: Battle, part: Report, *, opponent: bool = False) -> Iterator[Casualty]:
    deployments, holder = op.rows(Deployment, battle=battle), part.holder_for(opponent=opponent)
    op.cache.load(Unit, (each.unit_id for each in deployments))
    op.cache.load(Crew, (each.crew_id for each in deployments))
    for each in deployments:
        unit = op.cache.any(Unit, each.unit_id)
        if (unit.force_id == battle.opponent_id) == opponent:
            yield _casualty(op, each, unit, part.rows.get(str(unit.pk), UnitReport()), holder)


def _toll(op: Operation, today: Operation, battle: Battle, report: Report) -> Toll:
    if battle.opponent_id:
        return Toll([*_casualties(op, battle, report)], [*_casualties(op, battle, report, opponent=True)])
    parts = {battle: report}
    for other in beside(today, battle):
        units = (each.unit_id for each in today.rows(Deployment, battle=other))
        parts[other] = replace(part_of(other, units), holder=report.holder)
    taken = {each["foe"] for other in parts if other != battle for each in _captures_of(other) if "foe" in each}
    taken |= {capture.foe for capture in report.captures}
    killed, states = {victim.foe for part in parts.values() for victim in part.victims}, enemy_states(report)
    dead = {loss.foe for loss in report.losses if loss.wounds >= DEADLY_WOUNDS}
    kills, gone = sum(row.kills for part in parts.values() for row in part.rows.values()), killed | taken
    foes = foes_of(battle) if kills or gone or report.losses else []
    enemy = [Casualty(foe.kind, states.get(foe.id, Damage.NONE), foe.id in gone, foe.id in dead) for foe in foes]
    known = sum(each.counts_for(Tally(Tally.Of.KILLS, WEIGHED)) for each in enemy)
    own = [each for other, part in parts.items() for each in _casualties(op if other == battle else today, other, part)]
    return Toll(own, enemy, max(kills - known, 0))


def _captures_of(battle: Battle) -> list[dict[str, str]]:
    return [] if battle.status == Battle.Status.FIGHTING else list(battle.report["captures"])


def _with_tallies(report: Report, tallied: dict[int, int]) -> Report:
    counts = {**tallied, **report.times}
    met = [*(place for place in report.met if place not in counts), *(place for place in counts if counts[place])]
    return replace(report, met=tuple(sorted(met)), tallied=tallied)


def counted(
    op: Operation, battle: Battle, report: Report, goals: Sequence[Goal], *, today: Operation | None = None
) -> Report:
    """The report, with the counts that it shows by itself. `op` holds the units as they went in. Beside a force whose
    part is confirmed, the counts are that part's. A correction makes them anew, with the other parts as they are
    `today`."""
    # A counted objective that is only said to be met was achieved once.
    once = {place: 1 for place, goal in enumerate(goals) if goal.counted and not goal.tally and place in report.met}
    report = replace(report, times={**once, **report.times})
    tallies = {place: goal.tally for place, goal in enumerate(goals) if goal.tally}
    if not tallies:
        return _with_tallies(report, {})
    if not today and (settled := [each for each in beside(op, battle) if each.status == Battle.Status.SETTLED]):
        op.note("Kills and losses were counted when the first part of this report was confirmed.")
        return _with_tallies(report, dict(Report.from_json(settled[0].report).tallied))
    toll = _toll(op, today or op, battle, report)
    tallied = {place: toll.count(tally, opponents=goals[place].opponents) for place, tally in tallies.items()}
    for place, tally in tallies.items():
        name, unnamed = goals[place].name, toll.unnamed_for(tally)
        if report.times.get(place, tallied[place]) != tallied[place]:
            op.note(f"{name}: {report.times[place]} is entered, although the report shows {tallied[place]}.")
        elif unnamed and tally.kinds and place not in report.times:
            op.note(f"{name} counts {count(unnamed, 'kill')} of no named unit. If that is wrong, enter the number.")
    return _with_tallies(report, tallied)


def check_objectives(report: Report, goals: Sequence[Goal]) -> None:
    if len(set(report.met)) < len(report.met) or not {*report.met, *report.times} <= set(range(len(goals))):
        raise Refusal("The report names an objective that this battle does not have.")
    for place, times in report.times.items():
        if not goals[place].counted:
            raise Refusal(f"{goals[place].name} is met or not, and takes no count.")
        if not 0 <= times <= MOST_TIMES:
            raise Refusal(f"For {goals[place].name}, enter a number from 0 to {MOST_TIMES}.", field=times_field(place))
    for place in report.achieved:
        if goals[place].excludes in report.achieved:
            raise Refusal(f"Only one side can meet {goals[place].name}.")


def earning_objectives(report: Report, goals: Sequence[Goal], *, opponent: bool) -> int:
    """For XP: each objective or group that earned anything counts once."""
    met = ((place, goals[place]) for place in report.achieved if goals[place].opponents == opponent)
    return len({goal.group or place for place, goal in met if goal.pays and not goal.penalty})


def _bar_to_salvage(report: Report, terms: Terms) -> str:
    """Why the force keeps nothing even if it holds the field."""
    if not terms.salvage.allowed:
        return "This track allows no salvage."
    if terms.salvage.needs and report.achieved.keys().isdisjoint(terms.salvage.needs):
        names = listed(dict.fromkeys(terms.goals[place].name for place in terms.salvage.needs), "or")
        return f"Salvage goes only to a side that has met {names}."
    return ""


def check_salvage(op: Operation, report: Report, terms: Terms) -> None:
    """Between players there are no captures, and the engagement sees to salvage."""
    if report.captures and (bar := _bar_to_salvage(report, terms)):
        with op.overridable():
            raise Refusal(f"{bar} Take the captures out of the report.")
