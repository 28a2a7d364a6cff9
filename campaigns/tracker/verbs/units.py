"""Taps on a unit's card."""

from dataclasses import asdict

from campaigns.core.errors import Conflict, offer
from campaigns.tracker.cards import MOST, Card
from campaigns.tracker.forms import UnitForm
from campaigns.tracker.pending import STALE, Misfit, Moot, PendingTap
from campaigns.tracker.provisions import US, Piece
from campaigns.tracker.state import State
from campaigns.tracker.table import REMOVED, Table
from rules.markers.hits import category_of
from rules.names import lower_first
from rules.refusal import Refusal
from rules.units import WEIGHED, Damage

MOST_ADDED = 100
TROOPS_ARE_COUNTED = "This unit takes no such damage. `count` one of its tallies."


def _counted(tap: PendingTap, card: Card, what: str, by: int) -> str:
    tally = card.tally(what)
    if tally is None:
        raise Misfit("what", offer(each.what for each in card.tallies))
    if not by:
        raise Misfit("by", "Send a whole number other than 0.")
    after = min(max(tally.count + by, 0), tally.most)
    if after == tally.count:
        return ""
    # From the count that is stored, which a changed limit or a credited kill may have left apart from the one shown.
    tap.effect(State.count, card.key, what, after - tap.state.marks[card.key].counts[what])
    change = after - tally.count
    noun = tally.noun if change == 1 else f"{tally.label.lower()} {'+' if change > 0 else '−'}{abs(change)}"
    return f"{noun}, {after + tally.before}" + (f" of {tally.most + tally.before}" if tally.most != MOST else " in all")


def count(tap: PendingTap) -> str:
    card, by = tap.card(), tap.whole("by", -MOST, MOST)
    if not (words := _counted(tap, card, tap.sent.get("what", ""), by)):
        raise Moot(f"{card} has no more of those to {'mark' if by > 0 else 'remove'}.")
    return f"{card}: {words}"


def damage_die(tap: PendingTap) -> str:
    card = tap.card()
    if not card.machine:
        raise Misfit("card", TROOPS_ARE_COUNTED)
    face = tap.roll("for damage", 1)
    category = category_of(face)
    words = _counted(tap, card, category.value, 1) or f"{category}, which is already at its limit"
    return f"{card}: damage die {face}, {words}"


def tick(tap: PendingTap) -> str:
    card, on = tap.card(), bool(tap.whole("on", 0, 1))
    what = tap.choice("what", card.conditions)
    if (what in card.ticks) == on:
        raise Moot("That is marked already." if on else "That is cleared already.")
    tap.effect(State.tick, card.key, what, on)
    label = card.conditions[what]
    return f"{card}: {lower_first(label)}" if on else f"{card}: cleared “{label}”"


def damage(tap: PendingTap) -> str:
    card, level = tap.card(), tap.choice("level", list(Damage))
    if not card.machine:
        raise Misfit("card", TROOPS_ARE_COUNTED)
    if level == card.stated:
        raise Moot("That is marked already.")
    tap.effect(State.mark, card.key, "damage", level)
    words = {"none": "no damage", "minor": "minor damage", "heavy": "heavy damage"}
    return f"{card}: {words.get(level, level)}"


def killers_of(table: Table, card: Card) -> dict[str, str]:
    """Who can be credited with it. Between players, kills are counted on the killer's card alone."""
    if card.piece.side == US or table.versus or card.piece.kind not in WEIGHED:
        return {}
    return {key: str(each) for key, each in table.cards.items() if each.piece.battle}


def captors_of(table: Table, card: Card) -> dict[str, str]:
    if card.piece.side == US or table.versus or not card.piece.design:
        return {}
    return {str(battle.pk): battle.force.name for battle in table.scene.battles}


def credit(tap: PendingTap) -> str:
    card = tap.card()
    killers = killers_of(tap.table, card)
    killer = tap.choice("killer", ["", *killers])
    if killer == card.killer:
        raise Moot("That is marked already.")
    tap.effect(State.mark, card.key, "killer", killer)
    return f"{card}: killed by {killers[killer]}" if killer else f"{card}: nobody's kill"


def capture(tap: PendingTap) -> str:
    card = tap.card()
    captors = captors_of(tap.table, card)
    captor = tap.choice("captor", ["", *captors])
    if captor == card.captor:
        raise Moot("That is marked already.")
    tap.effect(State.mark, card.key, "captor", captor)
    return f"{card}: salvage for {captors[captor]}, if it holds the field" if captor else f"{card}: not salvaged"


def add(tap: PendingTap) -> str:
    form = UnitForm(tap.sent, table=tap.table)
    tap.form(form)
    if len(tap.state.added) >= MOST_ADDED:
        raise Refusal(f"A table takes {MOST_ADDED} added units at most.")
    figures = form.figures()
    taken = {card.piece.name for key, card in tap.table.cards.items() if key in tap.state.added}
    names = (figures["name"] + (f" #{number}" if number > 1 else "") for number in range(1, len(taken) + 2))
    piece = Piece(**{**figures, "key": f"a{tap.key[:32]}", "name": next(n for n in names if n not in taken)})
    if piece.key in tap.state.added:
        raise Conflict(STALE)
    tap.card_key = piece.key
    tap.effect(State.add, asdict(piece))
    return f"Added {piece.name} to {tap.names[piece.side]}"


def remove(tap: PendingTap) -> str:
    card = tap.card()
    if card.key not in tap.state.added:
        raise Refusal("Only a unit that was added at the table can be removed from it.")
    tap.effect(State.tick, card.key, REMOVED, True)
    return f"Removed {card}"


VERBS = (count, damage_die, tick, damage, credit, capture, add, remove)
