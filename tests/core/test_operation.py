"""The one way to write, and the guards that keep it the only one."""

from types import FunctionType

import pytest
from django.db import transaction

from campaigns.core import snapshots
from campaigns.core.action import action
from campaigns.core.errors import Conflict
from campaigns.core.locking import unjournaled
from campaigns.core.models import Campaign, Category, Entry, Force, Line, Member, Roll, Seat
from campaigns.core.operation import LARGEST_BALANCE
from rules.refusal import Refusal
from tests import play
from tests.core.clients import buy_sp, latest


def run(person, steps, *faces):
    return action("test")(steps)(person.call(*faces))


def new_force(**values):
    return Force(name="New", faction="mercenary", formation="lance", **values)


def test_an_entry_holds_who_what_the_lines_the_rolls_and_each_change(game, force):
    def steps(op):
        op.save(force, notes="Lucky", name=force.name)
        op.post(force, "wp", -10, Category.MARKET, "Stake")
        op.roll("by the server")
        op.roll("by hand", typed=(1, 2))
        op.record("Gambled")

    before = play.fresh(game.campaign)
    entry = play.fresh(run(game.player, steps, 6, 5))
    assert (entry.actor, entry.summary, entry.number) == ("player", "Gambled", before.last_entry + 1)
    assert [(change["before"], change["after"]) for change in entry.changes] == [({"notes": ""}, {"notes": "Lucky"})]
    assert list(entry.lines.values_list("currency", "amount", "balance")) == [("wp", -10, 990)]
    assert list(entry.rolls.values_list("faces", "typed")) == [([6, 5], False), ([1, 2], True)]
    assert game.player.client.get(f"{game.campaign.path}pulse/").json() == {"counter": before.counter + 1, "news": {}}


@pytest.mark.parametrize(
    ("amount", "message"), [(-991, "That takes 991 WP, and Wolfmen has 990"), (LARGEST_BALANCE, "cannot hold more")]
)
def test_a_refusal_takes_back_the_steps_before_it(game, force, amount, message):
    def steps(op):
        op.save(force, notes="Changed")
        op.post(force, "wp", -10, Category.MARKET, "First")
        op.post(force, "wp", amount, Category.MARKET, "Second")

    before = latest(game)
    with pytest.raises(Refusal, match=message):
        run(game.player, steps)
    assert (play.fresh(force).notes, play.purse(force), latest(game)) == ("", (1000, 0, 0), before)


def test_an_action_reads_its_rows_anew(game, force):
    for _ in range(2):
        buy_sp(game.player, force)
    assert (force.wp, play.purse(force)) == (1000, (800, 100, 0))


def test_rows_in_a_tuple_or_a_dict_are_read_anew_too(game, force):
    buy_sp(game.player, force)
    look = action("test")(lambda op, pair, named: op.record(f"{pair[0].wp} {named['force'].wp}"))
    assert look(game.player.call(), (force, 1), {"force": force}).summary == "900 900"


def test_typed_dice_must_be_possible_and_allowed(game):
    with pytest.raises(Refusal):
        run(game.player, lambda op: op.roll("x", typed=(7, 1)))
    run(game.gm, lambda op: op.save(op.campaign, typed_dice=False))
    with pytest.raises(Refusal, match="the server rolls all dice"):
        run(game.player, lambda op: op.roll("x", typed=(6, 1)))


def test_money_moves_only_through_the_ledger(game, force):
    seat = Seat.objects.get()
    for steps in (
        lambda op: op.save(force, wp=5000),
        lambda op: op.save(seat, cp=10),
        lambda op: op.save(new_force(wp=5000)),
        lambda op: op.save(new_force(), sp=5000),
    ):
        with pytest.raises(TypeError, match=r"only through op\.post"):
            run(game.gm, steps)


def test_a_new_row_takes_the_fields_that_are_saved_with_it(game):
    run(game.gm, lambda op: op.save(new_force(), notes="Kept"))
    assert Force.objects.get().notes == "Kept"


def test_an_operation_writes_only_its_own_campaign(game, elsewhere):
    site_design = play.design(game, "Locust LCT-1V")
    for steps in (
        lambda op: op.save(elsewhere.force, notes="Ours now"),
        lambda op: op.post(elsewhere.force, "wp", -1, Category.GM, "Taken"),
        lambda op: op.save(elsewhere.campaign, year=3025),
        lambda op: op.save(site_design, bv=1),
    ):
        with pytest.raises(Conflict, match="not in this campaign"):
            run(game.gm, steps)


def test_a_rehearsal_inside_an_action_leaves_no_trace(game, force):
    def rehearsed(twin):
        twin.save(twin.campaign, year=2500)
        twin.save(twin.member, name="Somebody")
        twin.post(twin.get(Force, force.pk), "wp", -10, Category.GM, "Rehearsed")

    def steps(op):
        held = op.get(Force, force.pk)
        op.rehearse(rehearsed)
        op.record(f"{op.campaign.year} {op.member} {held.wp}")

    assert run(game.player, steps).summary == "3067 player 1000"


def test_an_action_inside_another_fails_even_in_a_preview(game, force):
    nesting = action("test")(lambda op: buy_sp(game.player, force))
    for way in (nesting, nesting.preview):
        with pytest.raises(TypeError, match="inside another"):
            way(game.player.call())
    buy_sp(game.player, force)
    assert play.purse(force) == (900, 50, 0)


def test_a_draft_advances_the_counter_but_not_the_journal(game):
    before = play.fresh(game.campaign)
    with unjournaled(game.campaign):
        pass
    after = play.fresh(game.campaign)
    assert (after.counter, after.last_entry) == (before.counter + 1, before.last_entry)


@pytest.mark.parametrize("model", snapshots.journaled_models())
def test_a_row_cannot_save_or_delete_itself(model):
    with pytest.raises(TypeError, match=r"through op\.save"):
        model().save()
    with pytest.raises(TypeError, match=r"through op\.retire"):
        model().delete()


def test_the_record_is_never_rewritten(game, force):
    run(game.player, lambda op: op.roll("for luck"))
    for model in (Entry, Line, Roll):
        row = model.objects.first()
        for write in (row.save, row.delete):
            with pytest.raises(TypeError, match="only grows"):
                write()


@pytest.mark.parametrize(
    "write",
    [
        lambda game: Campaign.objects.update(year=3025),
        lambda game: Force.objects.bulk_create([new_force(campaign=game.campaign)]),
        lambda game: Member.objects.bulk_update([game.player.member], ["name"]),
        lambda game: Roll.objects.all().delete(),
    ],
    ids=["update", "bulk_create", "bulk_update", "delete"],
)
def test_the_guard_fails_a_stray_write(game, write):
    stray = FunctionType(write.__code__, {**globals(), "__name__": "campaigns.roster.stray"})
    with pytest.raises(AssertionError, match=r"roster\.stray wrote outside an operation"), transaction.atomic():
        stray(game)
