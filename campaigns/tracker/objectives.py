"""How each objective stands at the table."""

from dataclasses import dataclass, replace

from campaigns.battles.engagement import Goal, Tally
from campaigns.battles.report import MOST_TIMES, Fate
from campaigns.tracker.buttons import Button, Gauge, button, checkbox
from campaigns.tracker.cards import Card, fate_of
from campaigns.tracker.provisions import ENEMY, US, other
from campaigns.tracker.table import TrackerState
from rules.markers.statuses import Status
from rules.units import WEIGHED, Damage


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
        gauge = Gauge(self.times, self.goal.most or None)
        # A phone with no connection must be able to take off what it has just added.
        return replace(less, repeats=True), replace(more, repeats=True, gauge=gauge, spent=self.times >= self.most)


def _fallen(table: TrackerState, goal: Goal, tally: Tally) -> list[Card]:
    """Only what everyone can see counts, and of losses only those of a roster."""
    own, holder = ENEMY if goal.opponents else US, table.state.holder
    side = other(own) if tally.of == Tally.Of.KILLS else own
    levels = (Damage.DESTROYED, *[Damage.CRIPPLED] * tally.crippled)
    return [
        card
        for card in table.cards.values()
        if card.piece.side == side and (side != own or card.piece.battle)
        if not (card.piece.hidden or card.timer(Status.UNKNOWN))
        if not tally.kinds or card.piece.kind in tally.kinds
        if card.verdict.damage in levels or card.killer or card.captor or (card.piece.battle and _lost(card, holder))
    ]


def _unnamed_kills(table: TrackerState, tally: Tally) -> int:
    """Those on a force's own cards, beyond the enemies that are marked as fallen. The report counts them too."""
    kinds = [kind for kind in WEIGHED if not tally.kinds or kind in tally.kinds]
    if tally.of != Tally.Of.KILLS or table.versus or not kinds:
        return 0
    cards = [card for card in table.cards.values() if not (card.piece.hidden or card.timer(Status.UNKNOWN))]
    enemies = [card for card in cards if card.piece.side == ENEMY]
    fallen = [card for card in enemies if card.verdict.damage == Damage.DESTROYED or card.killer or card.captor]
    kills = sum(card.count("kills") for card in cards if card.piece.battle)
    unnamed = max(kills - sum(card.piece.kind in WEIGHED for card in fallen), 0)
    return (
        min(unnamed, sum(card.piece.kind in kinds and card not in fallen for card in enemies)) if enemies else unnamed
    )


def _lost(card: Card, holder: str) -> bool:
    fate = fate_of(card, holder)
    return fate == Fate.LOST or (fate == Fate.IMMOBILE and holder == other(card.piece.side))


def objectives_of(table: TrackerState) -> list[Objective]:
    state, found = table.state, []
    for place, goal in enumerate(table.scene.goals):
        if not goal.counted:
            found.append(Objective(place, goal, int(place in state.met)))
            continue
        fallen = _fallen(table, goal, goal.tally) if goal.tally else []
        unnamed = _unnamed_kills(table, goal.tally) if goal.tally else 0
        tallied, by_hand = min(len(fallen) + unnamed, goal.most or MOST_TIMES), state.scores[place]
        unlisted = any(not (card.piece.foe or card.piece.battle) for card in fallen)
        times = min(max(tallied + by_hand, 0), goal.most or MOST_TIMES)
        found.append(Objective(place, goal, times, tallied, bool(by_hand or unlisted)))
    return found
