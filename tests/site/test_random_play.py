"""Random people try random actions, legal and illegal, and undo them. All along the audit holds, and nothing
stalls. When play ends, the pages offer only what can be done, and the campaign moves to another site whole."""

import os
from collections import Counter

import pytest
from django.db import transaction

from campaigns.core import snapshots
from campaigns.core.audit import faults_in
from campaigns.core.models import Campaign, Entry, Row
from campaigns.core.undo import undo
from rules.refusal import Refusal
from tests.features import modules_named
from tests.play import take_back
from tests.scenes import rolled_back, stage
from tests.site.contract_moves import CONTRACT_MOVES
from tests.site.moves import MOVES, Mover, set_the_table
from tests.site.stalls import offered_in_vain, stalled
from tests.transfer.moving import assert_moves_whole

GAMES = int(os.environ.get("WARCHEST_RANDOM_GAMES", "8"))
MOVES_A_GAME, FEWEST_MOVES = 120, 40
# The moves from one check of the whole campaign to the next, unless a run is thorough. A check costs more than a move.
STRIDE = 4
FEATURES = modules_named("moves")


def state(campaign):
    """Every field of every live row."""
    models = (model for model in snapshots.journaled_models() if issubclass(model, Row))
    return {model.__name__: list(model.objects.filter(campaign=campaign).order_by("pk").values()) for model in models}


@pytest.fixture
def table(db, economy):
    return stage(("random play", economy), lambda: set_the_table(economy))


@pytest.fixture
def thorough(everything):
    return everything or "WARCHEST_RANDOM_GAMES" in os.environ


def play_one(mover):
    """Gives the name of the action, if the move was allowed."""
    action, person, arguments = mover.choose()
    entries = Entry.objects.count()
    try:
        foreseen = action.preview(mover.call(person), **arguments)
    except Refusal as refusal:
        foreseen = refusal
    try:
        entry = action(mover.call(person), **arguments)
    except Refusal as refusal:
        refused = refusal.message
    else:
        assert not isinstance(foreseen, Refusal), foreseen
        charged = list(entry.lines.values_list("currency", "amount"))
        quoted = [(line.currency, line.amount) for line in foreseen.lines]
        assert quoted == (charged[: len(quoted)] if foreseen.awaits_dice else charged)
        return action.steps.__name__
    # A refusal that the preview did not foresee would have come after the dice fell.
    assert getattr(foreseen, "message", None) == refused
    assert Entry.objects.count() == entries
    return None


def undo_everything(cast, since, stride):
    undone = 0
    while entry := Entry.objects.filter(number__gt=since, final=False, undone_by=None).last():
        take_back(cast.gm, entry)
        if (undone := undone + 1) % stride == 0:
            assert faults_in(cast.campaign) == [], entry
    assert faults_in(cast.campaign) == []


def check(cast):
    assert faults_in(cast.campaign) == [], Entry.objects.first()
    assert stalled(cast) == [], Entry.objects.first()


def check_pages_and_export(cast):
    with rolled_back():
        assert offered_in_vain(cast) == []
    assert_moves_whole(cast.gm, cast.player)


def play_a_game(cast, seed, moves, thorough, until=frozenset()):
    """Gives the number of times that each kind of move was allowed, with those refused under None.

    Unless it is thorough, it ends early once the moves named in `until` have all been allowed."""
    cast.sign_in()
    stride = 1 if thorough else STRIDE
    start, first_entry = state(cast.campaign), Campaign.objects.get().last_entry
    with transaction.atomic():
        mover, made = Mover(cast, seed, moves), Counter()
        for _ in range(MOVES_A_GAME):
            made[name := play_one(mover)] += 1
            if name and (made.total() - made[None]) % stride == 0:
                check(cast)
            if until and not thorough and until <= made.keys() and made.total() >= FEWEST_MOVES:
                break
        check(cast)
        if thorough or seed == 0:
            check_pages_and_export(cast)
        undo_everything(cast, first_entry, stride)
        assert state(cast.campaign) == start
        transaction.set_rollback(True)
    return made


@pytest.mark.parametrize(
    ("economy", "moves", "musts"),
    [
        pytest.param("chaos", MOVES, ("undo", "confirm_report", "do_work", "sell_units", "approve"), id="tracks"),
        pytest.param("chaos", CONTRACT_MOVES, ("undo", "lock_clauses"), id="both", marks=pytest.mark.postgres),
        pytest.param("fortune", CONTRACT_MOVES, ("undo", "confirm_report", "agree_to_report"), id="contracts"),
    ],
)
def test_the_audit_holds_in_play_and_undoing_every_move_gives_back_the_start(table, moves, musts, thorough):
    made, played, fewest = Counter(), 0, GAMES / 4 if thorough else 1
    for played, seed in enumerate(range(0, 4 * GAMES, 2), 1):
        made.update(play_a_game(table, seed, moves, thorough))
        if played >= fewest and len(made) > len(moves) / 2 and all(made[name] for name in musts):
            break
    assert made[None] > played * MOVES_A_GAME / 10, "too few moves were illegal"
    assert len(made) > len(moves) / 2, f"too few kinds of move were ever allowed: {made}"
    assert min(made[name] for name in musts) > 0, made


def among_ordinary_moves(own):
    """Of every ten moves, about seven are the feature's, two are ordinary, and one is an undo."""
    total = sum(weight for weight, _ in own.values())
    scale = total * 2 / 7 / sum(weight for weight, _ in MOVES.values())
    ordinary = {action: (weight * scale, pick) for action, (weight, pick) in MOVES.items()}
    return ordinary | {undo: (total / 7, Mover.undoing)} | own


def features():
    return [pytest.param(getattr(each, "ECONOMY", "chaos"), each, id=name) for name, each in FEATURES.items()]


@pytest.mark.postgres
@pytest.mark.parametrize(("economy", "feature"), features())
def test_the_same_holds_for_each_feature_and_all_its_moves_can_be_made(table, feature, thorough):
    """Plays until each move has been allowed. `prepare(cast)` may set the scene."""
    if hasattr(feature, "prepare"):
        feature.prepare(table)
    unmade = {action.steps.__name__ for action in feature.MOVES}
    for seed in range(GAMES):
        unmade -= set(play_a_game(table, seed, among_ordinary_moves(feature.MOVES), thorough, until=unmade))
        if not unmade and "WARCHEST_RANDOM_GAMES" not in os.environ:
            break
    assert unmade == set(), "these moves were never allowed"
