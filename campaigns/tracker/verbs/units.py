"""Taps on a unit's card."""

from campaigns.core.errors import Conflict, offer
from campaigns.tracker import events
from campaigns.tracker.cards import MOST, Card
from campaigns.tracker.forms import UnitForm
from campaigns.tracker.pending import STALE, AlreadyDone, InvalidTap, PendingTap, Result, Verb
from campaigns.tracker.provisions import US, Piece
from campaigns.tracker.table import TrackerState
from rules.markers.hits import category_of
from rules.names import lower_first
from rules.refusal import Refusal
from rules.units import WEIGHED, Damage

MOST_ADDED = 100
TROOPS_ARE_COUNTED = "This unit takes no such damage. `count` one of its tallies."


def _counted(card: Card, what: str, by: int) -> tuple[events.Counted, str]:
    """The words are empty if the count is at its limit."""
    tally = card.tally(what)
    if tally is None:
        raise InvalidTap("what", offer(each.what for each in card.tallies))
    if not by:
        raise InvalidTap("by", "Send a whole number other than 0.")
    event, after = events.Counted(card.key, what, by, tally.most), min(max(tally.count + by, 0), tally.most)
    if not (change := after - tally.count):
        return event, ""
    noun = tally.noun if change == 1 else f"{tally.label.lower()} {'+' if change > 0 else '−'}{abs(change)}"
    limit = f"of {tally.most + tally.before}" if tally.most != MOST else "in all"
    return event, f"{noun}, {after + tally.before} {limit}"


def count(tap: PendingTap) -> Result:
    card, by = tap.card(), tap.whole("by", -MOST, MOST)
    event, words = _counted(card, tap.sent.get("what", ""), by)
    if not words:
        raise AlreadyDone(f"{card} has no more of those to {'mark' if by > 0 else 'remove'}.")
    return event, f"{card}: {words}"


def damage_die(tap: PendingTap) -> Result:
    card = tap.card()
    if not card.machine:
        raise InvalidTap("card", TROOPS_ARE_COUNTED)
    face = tap.roll("for damage", 1)
    category = category_of(face)
    event, words = _counted(card, category.value, 1)
    return event, f"{card}: damage die {face}, {words or f'{category}, which is already at its limit'}"


def tick(tap: PendingTap) -> Result:
    card, on = tap.card(), bool(tap.whole("on", 0, 1))
    what = tap.choice("what", card.conditions)
    if (what in card.ticks) == on:
        raise AlreadyDone("That is marked already." if on else "That is cleared already.")
    label = card.conditions[what]
    words = lower_first(label) if on else f"cleared “{label}”"
    return events.ConditionMarked(card.key, what, on), f"{card}: {words}"


def damage(tap: PendingTap) -> Result:
    card, level = tap.card(), tap.choice("level", list(Damage))
    if not card.machine:
        raise InvalidTap("card", TROOPS_ARE_COUNTED)
    if level == card.stated:
        raise AlreadyDone("That is marked already.")
    words = {"none": "no damage", "minor": "minor damage", "heavy": "heavy damage"}
    return events.DamageMarked(card.key, Damage(level)), f"{card}: {words.get(level, level)}"


def edges_of(table: TrackerState, card: Card) -> dict[str, str]:
    """The ways in which it can leave the field, if the report asks."""
    exits = table.scene.provisions.exits
    return dict(exits.edges) if exits and card.piece.battle else {}


def leave(tap: PendingTap) -> Result:
    card = tap.card()
    edges = edges_of(tap.table, card)
    edge = tap.choice("way", edges)
    if edge == card.exit:
        raise AlreadyDone("That is marked already.")
    return events.ExitMarked(card.key, edge), f"{card}: {lower_first(edges[edge])}"


def killers_of(table: TrackerState, card: Card) -> dict[str, str]:
    """Who can be credited with it. Between players, kills are counted on the killer's card alone."""
    if card.piece.side == US or table.versus or card.piece.hidden or card.piece.kind not in WEIGHED:
        return {}
    return {key: str(each) for key, each in table.cards.items() if each.piece.battle}


def captors_of(table: TrackerState, card: Card) -> dict[str, str]:
    if card.piece.side == US or table.versus or not (card.piece.design and table.scene.salvage.allowed):
        return {}
    return {str(battle.pk): battle.force.name for battle in table.scene.battles}


def credit(tap: PendingTap) -> Result:
    card = tap.card()
    killers = killers_of(tap.table, card)
    killer = tap.choice("killer", ["", *killers])
    if killer == card.killer:
        raise AlreadyDone("That is marked already.")
    words = f"killed by {killers[killer]}" if killer else "nobody's kill"
    return events.KillCredited(card.key, killer), f"{card}: {words}"


def capture(tap: PendingTap) -> Result:
    card = tap.card()
    captors = captors_of(tap.table, card)
    captor = tap.choice("captor", ["", *captors])
    if captor == card.captor:
        raise AlreadyDone("That is marked already.")
    words = f"salvage for {captors[captor]}, if it holds the field" if captor else "not salvaged"
    own = tap.table.scene.own_battle
    by = str(tap.table.member.pk) if own and captor == str(own.pk) else ""
    return events.Captured(card.key, captor, by), f"{card}: {words}"


def add(tap: PendingTap) -> Result:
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
    return events.UnitAdded(piece), f"Added {piece.name} to {tap.names[piece.side]}"


def remove(tap: PendingTap) -> Result:
    card = tap.card()
    if card.key not in tap.state.added:
        raise Refusal("Only a unit that was added at the table can be removed from it.")
    return events.UnitRemoved(card.key), f"Removed {card}"


VERBS = (
    Verb(count, ("card", "what", "by")),
    Verb(damage_die, ("card",)),
    Verb(tick, ("card", "what", "on")),
    Verb(damage, ("card", "level")),
    Verb(leave, ("card", "way")),
    Verb(credit, ("card", "killer")),
    Verb(capture, ("card", "captor")),
    Verb(add, form=UnitForm, dated=False),
    Verb(remove, ("card",)),
)
