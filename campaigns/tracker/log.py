"""The one way to write to a table's log."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from campaigns.core.errors import Conflict, Forbidden
from campaigns.core.locking import unjournaled
from campaigns.core.models import Member
from campaigns.core.operation import DiceWouldFall
from campaigns.tracker.models import Tap
from campaigns.tracker.pending import STALE, PendingTap
from campaigns.tracker.report import fill_reports, report_values
from campaigns.tracker.scene import Subject
from campaigns.tracker.state import Line
from campaigns.tracker.table import Table
from campaigns.tracker.verbs import VERBS
from rules.dice import Dice, RandomDice
from rules.refusal import Refusal
from rules.working import Worked

MOST_TAPS = 5000
_KEY = re.compile(r"[0-9a-f]{16,64}")
# A tap's key, and what it says: `do` names its verb.
Sent = tuple[str, Mapping[str, str]]


@dataclass(frozen=True)
class Recorded:
    table: Table
    refusals: dict[str, Refusal]
    counter: int


class _NothingNew(Exception):
    """Leaves the campaign's counter where it was."""


def _work_out(tap: PendingTap) -> str:
    table, verb = tap.table, tap.sent.get("do", "")
    if not (table.takes_part or (verb == "join" and table.member.plays and table.scene.one_off)):
        whom = "Take a side first." if table.scene.one_off and table.member.plays else "You can only watch this table."
        raise Forbidden(whom)
    if table.scene.closed:
        raise Conflict(table.scene.closed)
    if verb not in VERBS:
        raise Refusal(STALE)
    return VERBS[verb](tap)


def _write(table: Table, key: str, sent: Mapping[str, str], dice: Dice) -> None:
    if not _KEY.fullmatch(key):
        raise Refusal(STALE)
    # A full log still takes the battle's end.
    if len(table.lines) >= MOST_TAPS and (sent.get("do") != "end" or table.state.holder):
        raise Refusal(f"A table's log holds {MOST_TAPS:,} taps. End the battle, and finish it in the report.")
    tap, member = PendingTap(table, key, sent, dice), table.member
    words = _work_out(tap)
    line = Line(key, member.pk, member.name, sent["do"], tap.card_key, tap.takes_back, tap.effects, words)
    turn, before = table.state.turn, table.cards.get(line.card)
    table.append(line)
    if before and (after := table.cards.get(line.card)) and after.order not in ("", before.order):
        table.lines[-1] = line = line._replace(words=f"{words}. {after.order}")
    Tap.objects.create(
        **line._asdict(),
        campaign=member.campaign,
        fight=table.scene.fight,
        number=len(table.lines),
        turn=turn,
        rolls=tap.rolls,
        workings=[worked.to_json() for worked in tap.workings],
    )


def record(member: Member, subject: Subject, taps: Sequence[Sent], dice: Dice | None = None) -> Recorded:
    """Each tap counts or is refused on its own, in order. One whose key is in the log already changes nothing."""
    refusals, dice = {}, dice or RandomDice()
    with suppress(_NothingNew), unjournaled(member.campaign) as locked:
        member.campaign = locked
        table = Table.of(member, subject)
        known, before = {line.key for line in table.lines}, report_values(table)
        length = len(known)
        for key, sent in taps:
            try:
                if key not in known:
                    _write(table, key, sent, dice)
                    known.add(key)
            except Refusal as refusal:
                refusals[key] = refusal
        if len(known) == length:
            raise _NothingNew
        fill_reports(table, before)
    return Recorded(table, refusals, locked.counter)


def preview(table: Table, sent: Mapping[str, str]) -> tuple[str, list[Worked]]:
    """A tap's line and its sums, as far as its first roll. It writes nothing."""
    tap, words = PendingTap(table, "", sent, None), ""
    with suppress(DiceWouldFall):
        words = _work_out(tap)
    return words, tap.workings
