"""The one way to write to a table's log."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from campaigns.core import events
from campaigns.core.errors import Conflict, Forbidden
from campaigns.core.locking import unjournaled
from campaigns.core.models import Member
from campaigns.core.operation import DiceWouldFall
from campaigns.tracker.events import Ignored, Line
from campaigns.tracker.lateness import Sent, may_be_late, time_made, turn_made
from campaigns.tracker.models import Tap
from campaigns.tracker.pending import STALE, AlreadyDone, PendingTap, Verb
from campaigns.tracker.report import fill_reports, report_values
from campaigns.tracker.scene import Subject
from campaigns.tracker.table import TrackerState
from campaigns.tracker.verbs import verbs
from rules.dice import Dice, RandomDice
from rules.refusal import Refusal
from rules.working import Worked

MOST_TAPS = 5000
_KEY = re.compile(r"[0-9a-f]{16,64}")


@dataclass(frozen=True)
class Recorded:
    table: TrackerState
    refusals: dict[str, Refusal]
    counter: int


class _NothingNew(Exception):
    """Leaves the campaign's counter where it was."""


def _verb(table: TrackerState, sent: Mapping[str, str]) -> Verb:
    name = sent.get("do", "")
    if not (table.takes_part or (name == "join" and table.member.plays and table.scene.one_off)):
        whom = "Take a side first." if table.scene.one_off and table.member.plays else "You can only watch this table."
        raise Forbidden(whom)
    if table.scene.closed:
        raise Conflict(table.scene.closed)
    if not (verb := verbs().get(name)):
        raise Refusal(STALE)
    return verb


def _as_seen(table: TrackerState, verb: Verb, sent: Mapping[str, str]) -> TrackerState:
    """The table to which a tap applies."""
    turn = table.state.turn if verb.name == "back" else turn_made(table, sent)
    if verb.name == "reset" and turn < table.state.turn:
        raise AlreadyDone(f"Play has gone on to turn {table.state.turn}, so the battle was not started over.")
    return table.in_turn(turn) if verb.dated else table


def _write(table: TrackerState, key: str, sent: Mapping[str, str], dice: Dice) -> Line:
    if not _KEY.fullmatch(key):
        raise Refusal(STALE)
    # A full log still takes the battle's end.
    if len(table.lines) >= MOST_TAPS and (sent.get("do") != "end" or table.state.holder):
        raise Refusal(f"A table's log holds {MOST_TAPS:,} taps. End the battle, and finish it in the report.")
    verb, made, member = _verb(table, sent), time_made(sent), table.member
    tap = PendingTap(table, key, sent, dice)
    try:
        tap = PendingTap(_as_seen(table, verb, sent), key, sent, dice)
        event, words = verb.work(tap)
    except AlreadyDone as done:
        if not may_be_late(sent) or len(table.lines) >= MOST_TAPS:
            raise
        event, words = Ignored(), done.message
    turn, before = tap.state.turn, tap.table.cards.get(tap.card_key)
    precedes = None if tap.table is table else table.turn_ends[turn - 1].number
    number = len(table.lines) + 1
    line = Line(event, number, key, member.pk, member.name, verb.name, tap.card_key, words, precedes, tap.takes_back)
    table.append(line)
    if before and (after := table.in_turn(turn).cards.get(line.card)) and after.order not in ("", before.order):
        line = table.replay.reword_last(f"{words}. {after.order}")
    events.append(
        Tap,
        member,
        event,
        rolls=tap.rolls,
        workings=tap.workings,
        log=Tap.Log.TABLE,
        fight=table.scene.fight,
        created_at=made,
        turn=turn,
        **{name: getattr(line, name) for name in ("number", "key", "verb", "card", "words", "precedes", "takes_back")},
    )
    return line


def record(member: Member, subject: Subject, taps: Sequence[Sent], dice: Dice | None = None) -> Recorded:
    """Each tap counts or is refused on its own, in order. One whose key is in the log already changes nothing."""
    refusals, dice = dict[str, Refusal](), dice or RandomDice()
    with suppress(_NothingNew), unjournaled(member.campaign) as locked:
        member.campaign = locked
        table = TrackerState.of(member, subject)
        known, before = table.replay.by_key, report_values(table)
        length = len(known)
        for key, sent in taps:
            try:
                line = known.get(key) or _write(table, key, sent, dice)
                if isinstance(line.event, Ignored) and line.member_id == member.pk:
                    raise AlreadyDone(line.words)
            except Refusal as refusal:
                refusals[key] = refusal
        if len(known) == length:
            raise _NothingNew
        fill_reports(table, before)
    return Recorded(table, refusals, locked.counter)


def preview(table: TrackerState, sent: Mapping[str, str]) -> tuple[str, list[Worked]]:
    """A tap's line and its sums, as far as its first roll. It writes nothing."""
    verb, words = _verb(table, sent), ""
    tap = PendingTap(_as_seen(table, verb, sent), "", sent, None)
    with suppress(DiceWouldFall):
        _, words = verb.work(tap)
    return words, tap.workings
