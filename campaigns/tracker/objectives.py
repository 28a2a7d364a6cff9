"""How each objective stands at the table."""

from dataclasses import dataclass, replace

from campaigns.battles.engagement import Goal, Tally
from campaigns.battles.report import MOST_TIMES, Fate, Holder
from campaigns.battles.scoring import Casualty, Toll
from campaigns.tracker.buttons import Button, button, checkbox
from campaigns.tracker.cards import Card, fate_of
from campaigns.tracker.provisions import ENEMY, US, other
from campaigns.tracker.table import TrackerState
from rules.units import WEIGHED


@dataclass(frozen=True)
class Objective:
    """`tallied` is what the cards show for a goal that counts kills or losses. Players add to it, or take from it."""

    place: int
    goal: Goal
    times: int
    tallied: int = 0
    # Whether the report would count otherwise by itself.
    stated: bool = True

    @property
    def most(self) -> int:
        return self.goal.most or MOST_TIMES

    @property
    def met(self) -> bool:
        return self.times > 0

    @property
    def side(self) -> str:
        return ENEMY if self.goal.opponents else US

    def keys(self) -> tuple[Button, ...]:
        name, place = self.goal.name, self.place
        if not self.goal.counted:
            labels = ("Mark it", "Applies") if self.goal.penalty else ("Mark met", "Met")
            return (checkbox(labels[self.met], "objective", f"objective {place}", on=self.met, says=name, place=place),)
        less, more = (
            button(label, "score", f"{name} {label}", place=place, by=by) for label, by in (("−1", -1), ("+1", 1))
        )
        # A phone with no connection must be able to take off what it has just added.
        return replace(less, repeats=True), replace(more, repeats=True, spent=self.times >= self.most)


def _casualty(card: Card, holder: str, *, salvaged: bool) -> Casualty:
    fate = fate_of(card, holder) if card.piece.battle else Fate.USUAL
    lost = fate == Fate.LOST or (fate == Fate.IMMOBILE and holder == other(card.piece.side))
    gone = lost or bool(card.killer or (card.captor and salvaged))
    return Casualty(card.piece.kind, card.damage_taken, gone, card.crew_killed)


def _tallied(table: TrackerState, goal: Goal, tally: Tally, *, salvaged: bool) -> tuple[int, bool]:
    """The count as the report makes it, and whether it includes a unit that the report does not list. Only what
    everyone can see counts, and of losses only those of a roster."""
    side, holder = ENEMY if goal.opponents else US, table.state.holder
    seen = [(card, _casualty(card, holder, salvaged=salvaged)) for card in table.cards.values() if card.public]
    own = [each for card, each in seen if card.piece.side == side and card.piece.battle]
    enemy = [each for card, each in seen if card.piece.side != side]
    kills = 0 if table.versus else sum(card.count("kills") for card, _ in seen if card.piece.battle)
    named = sum(each.counts_for(Tally(Tally.Of.KILLS, WEIGHED)) for each in enemy)
    unlisted = [each for card, each in seen if card.piece.side != side and not (card.piece.foe or card.piece.battle)]
    return (
        Toll(own, enemy, max(kills - named, 0)).count(tally, opponents=False),
        tally.of == Tally.Of.KILLS and any(each.counts_for(tally) for each in unlisted),
    )


def _objective(table: TrackerState, place: int, goal: Goal, *, salvaged: bool) -> Objective:
    if not goal.counted:
        return Objective(place, goal, int(place in table.state.met))
    tallied, unlisted = _tallied(table, goal, goal.tally, salvaged=salvaged) if goal.tally else (0, False)
    most, by_hand = goal.most or MOST_TIMES, table.state.scores[place]
    tallied = min(tallied, most)
    return Objective(place, goal, min(max(tallied + by_hand, 0), most), tallied, bool(by_hand or unlisted))


def keeps_salvage(table: TrackerState) -> bool:
    """Whether the units that are marked for salvage are captured. They may themselves meet the objective it needs."""
    goals, needs = table.scene.goals, table.scene.salvage.needs
    met = (_objective(table, place, goals[place], salvaged=True).met for place in needs)
    return table.state.holder == Holder.US and (not needs or any(met))


def objectives_of(table: TrackerState) -> list[Objective]:
    salvaged = keeps_salvage(table)
    return [_objective(table, place, goal, salvaged=salvaged) for place, goal in enumerate(table.scene.goals)]
