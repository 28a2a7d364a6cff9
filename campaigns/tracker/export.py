"""The tracker's logs, as far as somebody who plays neither side may read them."""

from collections import defaultdict
from typing import Any, Literal
from uuid import UUID

from django.db.models import QuerySet

from campaigns.battles.models import Battle
from campaigns.battles.report import Holder
from campaigns.core.export import Copy, Exported
from campaigns.core.export.shapes import Id, Record, Small, Working, between, conforms, one_of, record_of
from campaigns.core.models import Member
from campaigns.tracker.models import Game, Tap
from campaigns.tracker.provisions import EMPLACEMENT, SIDES, Piece
from campaigns.tracker.state import METHODS, RESET, Line, fold
from campaigns.tracker.table import Table
from rules.fortune.clauses import CLAUSES
from rules.markers.statuses import Status
from rules.units import Damage, Kind

_Side: Any = one_of(SIDES)
_Clause = one_of(CLAUSES)
_Piece = record_of(
    Piece, side=_Side, kind=one_of([*Kind, EMPLACEMENT]), size=Small, casualties=Small, wounds=Small, edge=Small
)
# An effect names a method to call and sometimes an attribute to set, so nothing but these may pass.
EFFECTS: list[tuple[Any, ...]] = [
    ("count", str, str, between(-9999, 9999)),
    ("tick", str, str, bool),
    ("mark", str, Literal["damage"], Damage),
    ("mark", str, Literal["killer", "captor"], str),
    ("place", str, Status, Small | None, str, str),
    ("clear", str, Status),
    ("fail_repair", str, Status),
    ("end_turn",),
    ("end_turn", list[str]),
    ("initiative", one_of(SIDES, blank=True), dict[_Side, int]),
    ("choose", Literal["turn_limit"], Small),
    ("choose", Literal["method"], one_of(METHODS)),
    ("choose", Literal["holder"], one_of(Holder, blank=True)),
    ("objective", Small, bool),
    ("seat", Id, one_of(SIDES, blank=True)),
    ("add", _Piece),
    ("use", _Side, _Clause, bool),
    ("shoot", str, str, bool, bool, bool),
    ("blast", str, str, Small),
    ("reveal", _Side, _Clause, str, str),
]


class TapRoll(Record):
    label: str
    faces: list[Small]
    sides: Small
    typed: bool
    kept: bool = True


def _known(effect: list[Any]) -> bool:
    return any(
        effect[:1] == [name] and len(effect) == 1 + len(shapes) and all(map(conforms, effect[1:], shapes))
        for name, *shapes in EFFECTS
    )


# Their first argument is a card.
_MARKING = ("count", "tick", "mark", "place", "clear", "fail_repair")


def tap_key(number: int) -> str:
    """Stands in for the key that the browser made."""
    return f"{number:016x}"


def _renamed(value: Any, cards: dict[str, str]) -> Any:
    if isinstance(value, list):
        return [_renamed(item, cards) for item in value]
    if isinstance(value, dict):
        return {name: _renamed(item, cards) for name, item in value.items()}
    return cards.get(value, value) if isinstance(value, str) else value


def _readable(table: Table, taps: list[Tap]) -> list[Tap]:
    """Marks from before a fresh start are in nobody's log, and may have been made under Unknown Status."""
    shown = {key for key, card in table.cards.items() if not card.veiled}
    start = max((tap.number for tap in taps if tap.verb == RESET and tap.key not in table.gone), default=0)
    kept: dict[str, Tap] = {}
    for tap in taps:
        cards = shown if tap.number > start else set()
        if tap.takes_back:
            readable = tap.takes_back in kept
        elif not (readable := tap.verb in ("add", "remove")):
            readable = not tap.card or tap.card in cards
            tap.effects = [effect for effect in tap.effects if effect[0] not in _MARKING or effect[1] in cards]
        if readable:
            kept[tap.key] = tap
    return list(kept.values())


def _renumber(taps: list[Tap]) -> None:
    """An added unit's key is made from its tap's, so it changes with that."""
    keys = {tap.key: tap_key(number) for number, tap in enumerate(taps, 1)}
    cards = {tap.card: f"a{keys[tap.key]}" for tap in taps if tap.verb == "add"}
    for number, tap in enumerate(taps, 1):
        tap.number, tap.takes_back = number, keys.get(tap.takes_back, "")
        tap.card, tap.effects = cards.get(tap.card, tap.card), _renamed(tap.effects, cards)


def _hide_marks(copy: Copy) -> None:
    onlooker = Member(campaign=copy.campaign, role=copy.member.role)
    logs: dict[UUID, list[Tap]] = defaultdict(list)
    for tap in copy.rows(Tap):
        logs[tap.fight].append(tap)
    subjects: list[Battle | Game] = [*copy.rows(Battle, retired=False), *copy.rows(Game, retired=False)]
    kept = []
    for subject in (subject for subject in subjects if subject.pk in logs):
        table = Table.of(onlooker, subject)
        _renumber(taps := _readable(table, logs[subject.pk]))
        kept += taps
        copy.notes += [
            f"{card} is under Unknown Status in “{subject}”, and comes without its marks."
            for card in table.cards.values()
            if card.veiled
        ]
    copy.replace(Tap, kept)


def _logs_naming_unknown_status(campaign_id: UUID) -> QuerySet[Tap, Any]:
    naming = Tap.objects.filter(campaign=campaign_id, effects__icontains=Status.UNKNOWN.value)
    return Tap.objects.filter(fight__in=naming.values("fight")).values_list("fight", *Line._fields)


def _warn_of_hidden_marks(copy: Copy) -> None:
    """Names each fight under way in which `_hide_marks` may hold marks back. Naming the units would take its scene."""
    logs: dict[UUID, list[Line]] = defaultdict(list)
    for fight, *line in _logs_naming_unknown_status(copy.campaign.pk):
        logs[fight].append(Line(*line))
    veiled = [pk for pk, log in logs.items() if any(Status.UNKNOWN in each.timers for each in fold(log).marks.values())]
    if not veiled:
        return
    names = {each.fight_id: each.name for each in copy.rows(Battle, retired=False) if each.status in Battle.OPEN}
    names |= {game.pk: game.name for game in copy.rows(Game, retired=False)}
    copy.notes += [f"The marks that Unknown Status hides in “{names[pk]}” stay behind." for pk in veiled if pk in names]


def _fill_key(tap: Tap) -> None:
    tap.key = tap_key(tap.number)


TABLES = [
    Exported(Game, {"objectives": list[str]}, has_page=True),
    Exported(
        Tap,
        {"effects": list[list[Any]], "rolls": list[TapRoll], "workings": list[Working]},
        checks={"effects": lambda effects: all(map(_known, effects))},
        withheld=("key",),
        fill=_fill_key,
        finish=_hide_marks,
        warn=_warn_of_hidden_marks,
    ),
]
