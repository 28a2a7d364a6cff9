"""In which turn a tap was made.

The tracker's script says so in `made_in`, and in `start` names the fresh start from which it counts turns. A script
from before those fields existed said neither, so its taps are dated by what else is known of them."""

import re
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta

from django.utils import timezone

from campaigns.core.fields import read_whole
from campaigns.tracker.models import Tap
from campaigns.tracker.pending import LAST_TURN, AlreadyDone, InvalidTap
from campaigns.tracker.table import TrackerState

# A tap's key, and what it says: `do` names its verb.
Sent = tuple[str, Mapping[str, str]]
OLDEST_MS = 10**11


def _whole(sent: Mapping[str, str], name: str, least: int, most: int) -> int | None:
    if not sent.get(name):
        return None
    try:
        if least <= (value := read_whole(sent[name])) <= most:
            return value
    except ValueError:
        pass
    raise InvalidTap(name, f"Send a whole number from {least} to {most}.")


def may_be_late(sent: Mapping[str, str]) -> bool:
    return "made_in" in sent or "age" in sent


def time_made(sent: Mapping[str, str]) -> datetime:
    """`age` is how many milliseconds an undated tap has waited in a phone's storage."""
    return timezone.now() - timedelta(milliseconds=_whole(sent, "age", 0, OLDEST_MS) or 0)


def turn_made(table: TrackerState, sent: Mapping[str, str]) -> int:
    """Never later than the table's turn: the end of a turn that the phone counted on may not stand."""
    current = table.start.key if table.start else ""
    if (start := sent.get("start", current)) != current:
        if not start or any(line.key == start and line.number not in table.gone for line in table.lines):
            raise AlreadyDone("The battle has been started over since that tap.")
        return table.state.turn
    turn = _whole(sent, "made_in", 1, LAST_TURN)
    if turn is None and sent.get("age"):
        ends = Tap.objects.filter(fight=table.scene.fight, number__in=[line.number for line in table.turn_ends])
        turn = 1 + ends.filter(created_at__lte=time_made(sent)).count()
    return min(turn or LAST_TURN, table.state.turn)


def dated(taps: Sequence[Sent]) -> list[Sent]:
    """One phone's taps, in order. An undated one was made no later than the turn that it or the next tap names."""
    turn, result = "", list[Sent]()
    for key, sent in reversed(taps):
        named = sent.get("turn", "")
        if re.fullmatch("[1-9][0-9]{0,2}", named):
            turn = named
        elif sent.get("do") == "reset":
            turn = ""
        undated = "made_in" not in sent and (named or "age" not in sent)
        result.append((key, {**sent, "made_in": turn} if turn and undated else sent))
    return result[::-1]
