"""Taps on the battle as a whole: turns, initiative, objectives, its end, and taking a tap back."""

from campaigns.battles.report import Holder
from campaigns.core.errors import Forbidden
from campaigns.tracker.actions import MOST_TURNS
from campaigns.tracker.pending import LAST_TURN, Misfit, Moot, PendingTap
from campaigns.tracker.provisions import SIDES
from campaigns.tracker.state import MARKERS, METHODS, State
from campaigns.tracker.table import Table
from campaigns.tracker.verbs.clauses import hunt, hunting
from campaigns.tracker.verbs.initiative import settle_initiative
from rules.markers.statuses import Status
from rules.refusal import Refusal


def end_turn(tap: PendingTap) -> str:
    turn, table = tap.this_turn(), tap.table
    if table.time_is_up or turn == LAST_TURN:
        raise Moot("Time is up. End the battle, or change the turn limit.")
    hunts = [hunt(tap, side) for side in SIDES if hunting(table, side)]
    # Otherwise, ending turn after turn would be a way to peek.
    held = [card.key for card in table.cards.values() if card.veiled]
    tap.effect(State.end_turn, *[held] * bool(held))
    return ". ".join([f"Turn {turn} ended", *hunts, *["Time is up"] * (turn == table.turn_limit)])


def initiative(tap: PendingTap) -> str:
    tap.this_turn()
    if tap.state.winner:
        raise Moot(f"{tap.names[tap.state.winner]} has this turn's initiative already.")
    if "winner" not in tap.sent:
        return settle_initiative(tap, {})
    tap.require_real_dice()
    winner = tap.choice("winner", SIDES)
    tap.effect(State.initiative, winner, {})
    return f"{tap.names[winner]} won the initiative"


def objective(tap: PendingTap) -> str:
    goals, met = tap.table.scene.goals, bool(tap.whole("on", 0, 1))
    place = tap.whole("place", 0, len(goals) - 1)
    if (place in tap.state.met) == met:
        raise Moot("That is marked already.")
    tap.effect(State.objective, place, met)
    return f"Objective {'met' if met else 'no longer met'}: {goals[place].name}"


def turn_limit(tap: PendingTap) -> str:
    limit = tap.whole("turns", 0, MOST_TURNS, "The turn limit")
    if limit == tap.table.turn_limit:
        raise Moot("That is the turn limit already.")
    tap.effect(State.choose, "turn_limit", limit)
    return f"The turn limit is now {limit}" if limit else "There is now no turn limit"


def method(tap: PendingTap) -> str:
    chosen = tap.choice("method", METHODS)
    if chosen == tap.state.method:
        raise Moot("That is chosen already.")
    tap.effect(State.choose, "method", chosen)
    return f"Playing with {'hit markers' if chosen == MARKERS else 'record sheets'}"


def result_of(table: Table, holder: str) -> str:
    return f"{table.scene.names.get(holder, 'Neither side')} holds the field"


def end(tap: PendingTap) -> str:
    """It lifts Unknown Status only where the actor sees through it, so that ending a battle is no way to peek."""
    holder = tap.choice("holder", list(Holder))
    veils = [card for card in tap.table.cards.values() if card.timer(Status.UNKNOWN) and not card.veiled]
    if holder == tap.state.holder and not veils:
        raise Moot("The battle has ended that way already.")
    for card in veils:
        tap.effect(State.clear, card.key, Status.UNKNOWN.value)
    tap.effect(State.choose, "holder", holder)
    return f"The battle ended. {result_of(tap.table, holder)}"


def resume(tap: PendingTap) -> str:
    if not tap.state.holder:
        raise Moot("The battle goes on already.")
    tap.effect(State.choose, "holder", "")
    return "The battle goes on"


def may_reset(table: Table) -> bool:
    return table.may_tap and (table.member.is_gm or not table.versus or table.scene.one_off)


def reset(tap: PendingTap) -> str:
    if not may_reset(tap.table):
        raise Forbidden("Between players, only a GM starts a battle over.")
    for card in tap.table.cards.values():
        if bar := tap.table.bar_to_marking(card):
            raise Forbidden(f"{bar} Starting over has to wait.")
    return "Started over, from turn 1"


def join(tap: PendingTap) -> str:
    table, side = tap.table, tap.choice("side", SIDES)
    if not table.scene.one_off:
        raise Misfit("do", "Only a one-off game has sides to join.")
    if side == table.side:
        raise Moot("You are on that side already.")
    placed = (effect for line in table.lines for effect in line.effects if effect[0] == State.place.__name__)
    if table.side and any(Status.UNKNOWN in effect for effect in placed):
        raise Forbidden("Nobody changes sides in a game that has had Unknown Status.")
    tap.effect(State.seat, str(table.member.pk), side)
    return f"{table.member} plays {tap.names[side]}"


def back(tap: PendingTap) -> str:
    table = tap.table
    line = next((line for line in table.log if line.key == tap.sent.get("of")), None)
    if line is None or not table.may_take_back(line):
        raise Moot("That tap can no longer be taken back." if line is None else "That is taken back already.")
    if line.card in table.cards:
        tap.card(line.card)
    turns = (each for each in table.log if each.verb == "end_turn" and each.key not in table.gone)
    if line.verb == "end_turn" and line != next(turns):
        raise Refusal("Take back the later turns first.")
    tap.takes_back = line.key
    return f"Took back “{line.words}”"


VERBS = (end_turn, initiative, objective, turn_limit, method, end, resume, reset, join, back)
