"""The tracker's logs, as far as somebody who plays neither side may read them."""

from collections import defaultdict
from typing import Any
from uuid import UUID

from campaigns.battles.models import Battle
from campaigns.core.events import EventRoll
from campaigns.core.export import Copy, Exported
from campaigns.core.export.shapes import Working, conforms, one_of
from campaigns.core.models import Member
from campaigns.tracker.events import BattleEnded, Ignored, UnitAdded, UnitRemoved
from campaigns.tracker.models import Game, Tap
from campaigns.tracker.replay import any_event, replay_of
from campaigns.tracker.table import TrackerState
from rules.markers.statuses import Status


def tap_key(number: int) -> str:
    """Stands in for the key that the browser made."""
    return f"{number:016x}"


def _renamed(value: Any, cards: dict[str, str]) -> Any:
    if isinstance(value, list):
        return [_renamed(item, cards) for item in value]
    if isinstance(value, dict):
        return {name: _renamed(item, cards) for name, item in value.items()}
    return cards.get(value, value) if isinstance(value, str) else value


def _readable(table: TrackerState, taps: list[Tap]) -> list[Tap]:
    """Marks from before a fresh start are in nobody's log, and may have been made under Unknown Status."""
    shown = {key for key, card in table.cards.items() if not card.veiled}
    start, kept = table.start.number if table.start else 0, dict[int, Tap]()
    for tap, line in zip(taps, table.lines, strict=False):
        cards = shown if tap.number > start else set()
        if isinstance(line.event, BattleEnded) and line.event.revealed:
            tap.data["revealed"] = [card for card in line.event.revealed if card in cards]
        if tap.takes_back:
            readable = tap.takes_back in kept
        else:
            readable = not tap.card or tap.card in cards or isinstance(line.event, UnitAdded | UnitRemoved)
        if readable and not isinstance(line.event, Ignored):
            kept[tap.number] = tap
    return list(kept.values())


def _renumber(taps: list[Tap]) -> None:
    """An added unit's key is made from its tap's, so it changes with that."""
    numbers: dict[int | None, int] = {tap.number: number for number, tap in enumerate(taps, 1)}
    cards = {tap.card: f"a{tap_key(numbers[tap.number])}" for tap in taps if tap.verb == "add"}
    for number, tap in enumerate(taps, 1):
        tap.number, tap.takes_back, tap.precedes = number, numbers.get(tap.takes_back), numbers.get(tap.precedes)
        tap.card, tap.data = cards.get(tap.card, tap.card), _renamed(tap.data, cards)


def _hide_marks(copy: Copy) -> None:
    onlooker = Member(campaign=copy.campaign, role=copy.member.role)
    logs: dict[UUID, list[Tap]] = defaultdict(list)
    for tap in copy.rows(Tap):
        logs[tap.fight].append(tap)
    subjects: list[Battle | Game] = [*copy.rows(Battle, retired=False), *copy.rows(Game, retired=False)]
    kept = []
    for subject in (subject for subject in subjects if subject.pk in logs):
        table = TrackerState.of(onlooker, subject)
        _renumber(taps := _readable(table, logs[subject.pk]))
        kept += taps
        copy.notes += [
            f"{card} is under Unknown Status in “{subject}”, and comes without its marks."
            for card in table.cards.values()
            if card.veiled
        ]
    copy.replace(Tap, kept)


def _warn_of_hidden_marks(copy: Copy) -> None:
    """Names each fight under way in which `_hide_marks` may hold marks back. Naming the units would take its scene."""
    placed = Tap.objects.filter(campaign=copy.campaign, data__status=Status.UNKNOWN.value)
    if not (fights := set(placed.values_list("fight", flat=True))):
        return
    names = {each.fight_id: each.name for each in copy.rows(Battle, retired=False) if each.status in Battle.OPEN}
    names |= {game.pk: game.name for game in copy.rows(Game, retired=False)}
    for fight in (fight for fight in names if fight in fights):
        if any(Status.UNKNOWN in marks.timers for marks in replay_of(fight).state.marks.values()):
            copy.notes.append(f"The marks that Unknown Status hides in “{names[fight]}” stay behind.")


def _fill_key(tap: Tap) -> None:
    tap.key = tap_key(tap.number)


TABLES = [
    Exported(Game, {"objectives": list[str]}, has_page=True),
    Exported(
        Tap,
        {"log": one_of([Tap.Log.TABLE]), "data": dict, "rolls": list[EventRoll], "workings": list[Working]},
        checks={"data": lambda data: conforms(data, any_event())},
        withheld=("key", "fingerprint"),
        fill=_fill_key,
        finish=_hide_marks,
        warn=_warn_of_hidden_marks,
    ),
]
