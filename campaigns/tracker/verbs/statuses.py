"""Placing a status marker, repairing it and clearing it."""

from campaigns.tracker import events
from campaigns.tracker.cards import Card
from campaigns.tracker.pending import AlreadyDone, PendingTap, Result, Verb
from campaigns.tracker.state import Timer
from rules.markers.statuses import TIMER_DICE, Status, repair_target, status_of, timed
from rules.names import count, name_of
from rules.refusal import Refusal
from rules.special.hexes import direction_of

ROLLED = "rolled"
# A die to roll, or the turns that a real one showed.
TIMERS = {f"d{sides}": f"Roll a d{sides}" for sides in TIMER_DICE}
TYPED_TIMERS = {str(turns): count(turns, "turn") for turns in range(1, max(TIMER_DICE) + 1)}


def status(tap: PendingTap) -> Result:
    card, which = tap.card(), tap.choice("status", [ROLLED, *Status])
    timer = tap.choice("timer", TIMERS | TYPED_TIMERS) if which == ROLLED or timed(which) else ""
    if card.timer(which):
        raise AlreadyDone(f"{card} has that status already.")
    if timer in TYPED_TIMERS:
        tap.require_real_dice()
    if which == ROLLED:
        which = status_of(tap.roll("for a status", 1)).value
    turns, direction = None, ""
    if timed(which):
        turns = int(timer) if timer in TYPED_TIMERS else tap.roll("for the timer", 1, int(timer[1:]))
        if running := card.timer(which):
            turns = max(turns, running.turns or 0)
    if which == Status.MOVE_HINDERED:
        direction = direction_of(tap.roll("for the direction", 1))
    event = events.StatusPlaced(card.key, Status(which), turns, direction, str(tap.table.member.pk), card.piece.side)
    lasts = f" for {count(turns, 'turn')}" if turns else ""
    return event, f"{card}: {name_of(which)}{lasts}" + (f", moving {direction} only" if direction else "")


def _timer(tap: PendingTap) -> tuple[Card, Timer]:
    card, which = tap.card(), tap.choice("status", list(Status))
    if not (timer := card.timer(which)):
        raise AlreadyDone(f"{card} no longer has {name_of(which)}.")
    return card, timer


def repair(tap: PendingTap) -> Result:
    card, timer = _timer(tap)
    if not timed(timer.status):
        raise Refusal("An abandoned unit needs a pilot, not a repair.")
    if timer.tried:
        raise AlreadyDone("That repair has been rolled this turn.")
    target, name = repair_target(tap.rules), name_of(timer.status)
    roll = tap.roll(f"to repair {name}", 1)
    event = (events.StatusEnded if roll >= target else events.RepairFailed)(card.key, Status(timer.status))
    return event, f"{card}: {name} is {'repaired' if roll >= target else 'not repaired'}, {roll} against {target}+"


def clear(tap: PendingTap) -> Result:
    card, timer = _timer(tap)
    words = f"{name_of(timer.status)} ends" if timed(timer.status) else "a pilot enters"
    return events.StatusEnded(card.key, Status(timer.status)), f"{card}: {words}"


VERBS = (Verb(status, ("card", "status", "timer")), Verb(repair, ("card", "status")), Verb(clear, ("card", "status")))
