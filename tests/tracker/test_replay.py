"""The fold that is kept between requests."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.core.events import standing
from campaigns.tracker import events, replay
from campaigns.tracker.events import Line, fold
from tests.scenes import rolled_back

EVENTS = [
    *(events.Counted(card, "body", by, 3) for card in "ab" for by in (1, -1)),
    *(events.ObjectiveCounted(0, 1), events.ObjectiveMarked(1, True), events.TurnEnded(), events.StartedOver()),
]


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.sampled_from(EVENTS), st.sampled_from(["now", "late", "back"]), st.integers(0, 99))))
def test_checkpoints_come_to_the_same_state_as_folding_the_whole_log(taps):
    kept, earlier = replay.Replay(), []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(replay, "CHECKPOINT_EVERY", 2)
        for number, (event, when, pick) in enumerate(taps, 1):
            line = Line(event, number, str(number), *[""] * 5)
            if when == "back" and kept.counted:
                line = line._replace(event=events.TakenBack(), takes_back=kept.counted[pick % len(kept.counted)].number)
            elif when == "late" and kept.turn_ends and isinstance(event, events.Counted):
                line = line._replace(precedes=kept.turn_ends[pick % len(kept.turn_ends)].number)
            kept = kept.copy()
            kept.extend([line])
            earlier.append(kept)
    for each in earlier:
        assert (each.counted, each.state) == (standing(each.lines), fold(standing(each.lines)))
        assert [line.event for line in each.turn_ends] == [events.TurnEnded()] * (each.state.turn - 1)


@pytest.mark.django_db
def test_a_request_reads_only_new_taps_and_forgets_those_that_were_rolled_back(erik, marauder, monkeypatch):
    erik.hit(marauder, "body")
    with rolled_back():
        erik.hit(marauder, "combat")
        assert erik.card("Marauder").count("combat") == 1
    erik.hit(marauder, "movement")
    assert [erik.card("Marauder").count(each) for each in ("body", "combat", "movement")] == [1, 0, 1]
    erik.hit(marauder, "body")
    applied = []
    monkeypatch.setattr(replay, "apply", lambda state, event: applied.append(event) or events.apply(state, event))
    assert (erik.card("Marauder").count("body"), len(applied)) == (2, 1)
