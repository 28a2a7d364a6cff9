"""What the first release left behind: its stored logs, and its taps that were still unsent."""

import json
from datetime import timedelta
from pathlib import Path
from uuid import uuid4

import msgspec
import pytest
from django.utils import timezone

from campaigns.contracts.table.events import blasts, fates, uses_in
from campaigns.core.events import standing
from campaigns.migrations._one_log import tap_events
from campaigns.tracker.events import Line, fold
from campaigns.tracker.models import Tap
from campaigns.tracker.replay import read_event

SHUTDOWN = {"do": "status", "status": "shutdown", "timer": "1"}


def test_a_stored_log_comes_to_the_state_that_the_release_folded():
    """The file has each tap's verb, card, the number of what it takes back, and its effects."""
    played, rest = json.loads(Path(__file__).with_name("release_log.json").read_text()), {"fight": uuid4()}
    rest |= dict.fromkeys(("member", "actor", "created_at", "turn", "words", "rolls", "workings"))
    taps = [
        rest | {"number": number, "key": number, "verb": verb, "card": card, "takes_back": back, "effects": effects}
        for number, (verb, card, back, effects) in enumerate(played["taps"], 1)
    ]
    lines = [
        Line(read_event(each["data"]), each["number"], *[""] * 6, takes_back=each["takes_back"])
        for each in tap_events(taps)
    ]
    state = fold(standing(lines))
    marks = {
        card: {
            "counts": +each.counts,
            "ticks": sorted(each.ticks),
            "timers": {status: [timer.turns, timer.direction] for status, timer in each.timers.items()},
            "damage": each.damage,
        }
        for card, each in state.marks.items()
    }
    assert played["state"] == {
        **{name: getattr(state, name) for name in ("turn", "turn_limit", "method", "winner", "holder")},
        "met": sorted(state.met),
        "added": [piece.name for piece in state.added.values()],
        "marks": marks,
        "uses": [[u.side, u.clause, turn, u.success] for turn, event in state.history for u in uses_in(event)],
        "blasts": [[each.hex, each.reach] for each in blasts(state)],
    }
    assert fates(state, "enemy", "minefields") == {"0608": "spent"}


@pytest.mark.parametrize("data", [{"type": "method.1", "method": "__class__"}, {"type": "damage.2"}, {"card": "a"}])
def test_an_event_of_an_unknown_shape_or_version_is_not_read(data):
    with pytest.raises(msgspec.ValidationError):
        read_event(data)


def send(phone, *taps):
    return [each["why"] for each in phone.exchange({uuid4().hex: tap for tap in taps}).json()["refused"].values()]


def test_a_page_from_before_the_upgrade_is_dated_by_the_turns_that_its_taps_name(erik, partner, marauder):
    partner.end_turn()
    partner.end_turn()
    hit = {"do": "count", "card": marauder, "what": "body", "by": 1}
    refused = send(erik, SHUTDOWN | {"card": marauder}, {"do": "end_turn", "turn": 1}, hit)
    assert refused == ["Turn 1 has already ended."]
    assert (erik.card("Marauder").timers, erik.card("Marauder").count("body")) == ((), 1)
    assert [tap.turn for tap in Tap.objects.filter(card=marauder)] == [1, 3]


def test_a_tap_that_the_release_stored_is_dated_by_its_age(erik, partner, marauder):
    for minutes in (20, 10):
        partner.end_turn()
        Tap.objects.filter(key=partner.last).update(created_at=timezone.now() - timedelta(minutes=minutes))
    taps = [SHUTDOWN | {"card": marauder, "age": minutes * 60_000} for minutes in (25, 15, 5)]
    assert send(erik, *taps) == []
    assert [tap.turn for tap in Tap.objects.filter(card=marauder)] == [1, 2, 3]


def test_stored_taps_follow_the_turns_that_their_own_phone_ended(erik, marauder):
    shutdown = SHUTDOWN | {"card": marauder}
    assert (
        send(erik, shutdown | {"age": 9000}, {"do": "end_turn", "turn": 1, "age": 6000}, shutdown | {"age": 3000}) == []
    )
    assert (erik.table.state.turn, erik.card("Marauder").timers[0].turns) == (2, 1)
