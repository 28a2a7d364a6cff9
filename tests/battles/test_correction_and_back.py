"""Correcting a report away and back, with anything in between, never leaves a force better off."""

import pytest

from campaigns.battles.report import Capture, UnitReport
from campaigns.market.sales import sell_units
from campaigns.roster.actions import assign_crew
from campaigns.roster.corrections import award_xp
from campaigns.roster.refits import refit_unit
from campaigns.roster.repairs import do_work
from campaigns.roster.training import train
from rules.refusal import Refusal
from tests import play
from tests.battles.test_correction import HEAVY, MINOR, books, correct, fought, pay_for

A_TON, LOST = UnitReport(ammo={"standard": "1"}), UnitReport(fate="lost")


@pytest.fixture(autouse=True)
def funded(game, force):
    """So that no bill converts WP."""
    play.fund(game, force, wp=5000, sp=50_000)


@pytest.fixture
def griffin(force):
    return play.unit(force, "Griffin")


@pytest.fixture
def twin(game, force, griffin):
    """It has the same name, so a bill's lines do not tell the two apart."""
    return play.give(game, force, griffin.name)


def sp(force):
    return play.fresh(force).sp


def pay_for_both(game, force, work, *rows):
    before = sp(force)
    do_work(game.player.call(), force=force, orders={f"{work}-{row.pk}": None for row in rows})
    return before - sp(force)


def test_another_units_job_on_the_same_bill_is_not_refunded(game, force, griffin, twin):
    battle = fought(game, force, {griffin: UnitReport(damage="minor", ammo={"standard": "1"}), twin: A_TON})
    pay_for(game, force, repair=griffin, rearm=twin)
    before = sp(force)
    correct(game.gm, battle, {griffin: MINOR, twin: A_TON})
    assert (sp(force), play.fresh(griffin).spent_ammo) == (before, {})


def test_equal_jobs_are_each_refunded_once(game, force, griffin, twin):
    both = {griffin: A_TON, twin: A_TON}
    battle, before = fought(game, force, both), sp(force)
    bill = pay_for_both(game, force, "rearm", griffin, twin)
    for rows in ({twin: A_TON}, both, {twin: UnitReport(kills=1, ammo={"standard": "1"})}):
        correct(game.gm, battle, rows)
        assert sp(force) == before - bill // 2
    correct(game.gm, battle)
    assert sp(force) == before


def test_a_later_battles_healing_is_not_refunded(game, force, griffin):
    battle = fought(game, force, {griffin: UnitReport(wounds=1)})
    fought(game, force)
    fought(game, force)
    assert play.fresh(griffin.crew).wounds == 0
    fought(game, force, {griffin: UnitReport(wounds=1)})
    pay_for(game, force, heal=griffin.crew)
    before = sp(force)
    correct(game.gm, battle)
    assert sp(force) == before


@pytest.mark.parametrize("since", ["sold", "refitted", "lost", "damaged"])
def test_a_prize_that_has_gone_on_is_not_dropped(game, force, griffin, since):
    capture = Capture(play.design(game, play.unit(force, "Marauder").name), "none")
    battle, prize = fought(game, force, holder="us", captures=(capture,)), force.units.latest("created_at")
    if since == "sold":
        sell_units(game.player.call(), force=force, units=[prize])
    elif since == "refitted":
        refit_unit(game.gm.call(), unit=prize, refit="ab", design=play.design(game, "Marauder MAD-5D"))
    else:
        assign_crew(game.player.call(), unit=prize, crew=griffin.crew, swap=True)
        fought(game, force, {prize: LOST if since == "lost" else HEAVY})
    with pytest.raises(Refusal, match=r"Marauder .* undo that"):
        correct(game.gm, battle, holder="us")


@pytest.mark.parametrize("truth", [HEAVY, LOST])
def test_a_unit_that_was_sold_as_sound_is_not_corrected_for_the_worse(game, force, griffin, truth):
    battle = fought(game, force, {griffin: truth})
    correct(game.gm, battle)
    sell_units(game.player.call(), force=force, units=[griffin])
    with pytest.raises(Refusal, match=r"has been sold since.* undo that"):
        correct(game.gm, battle, {griffin: truth})


@pytest.mark.parametrize(
    ("later", "row"),
    [(LOST, LOST), *((UnitReport(wounds=a), UnitReport(wounds=b)) for a, b in ((6, 6), (3, 6), (3, 4)))],
)
def test_a_later_battles_losses_are_not_swallowed(game, force, griffin, later, row):
    battle = fought(game, force)
    fought(game, force, {griffin: later})
    with pytest.raises(Refusal, match="undo that"):
        correct(game.gm, battle, {griffin: row})


def test_xp_that_is_spent_is_not_taken_back_until_a_gm_makes_it_up(game, force, griffin):
    battle = fought(game, force, {griffin: UnitReport(kills=2)})
    train(game.player.call(), crew=griffin.crew, edge=2)
    with pytest.raises(Refusal, match="has already spent 1 XP"):
        correct(game.gm, battle)
    award_xp(game.gm.call(), force=force, people=[griffin.crew], xp=1, reason="Let it stand")
    correct(game.gm, battle)
    assert play.fresh(griffin.crew).xp == 0


def test_edge_is_not_used_twice(game, force, griffin):
    fought(game, force, {griffin: UnitReport(kills=2)})
    train(game.player.call(), crew=griffin.crew, edge=1)
    all_of_it = {griffin: UnitReport(edge=play.fresh(griffin.crew).edge)}
    battle = fought(game, force)
    fought(game, force, all_of_it)
    with pytest.raises(Refusal, match=r"has since used \d Edge"):
        correct(game.gm, battle, all_of_it)


@pytest.mark.parametrize(
    ("name", "work", "harm"),
    [
        ("Griffin GRF-1N", "rearm", {"ammo": {"standard": "2"}}),
        ("Foot Platoon (Rifle)", "replace", {"casualties": 2}),
        ("Gnome Battle Armor", "repair", {"damaged_suits": 2}),
    ],
)
def test_work_that_is_refunded_for_a_lost_unit_is_due_again_when_it_comes_back(game, force, name, work, harm):
    unit = play.give(game, force, name)
    battle = fought(game, force, {unit: UnitReport(**harm)})
    unpaid = books(force)
    pay_for(game, force, **{work: unit})
    correct(game.gm, battle, {unit: UnitReport(fate="lost", **harm)})
    correct(game.gm, battle, {unit: UnitReport(**harm)})
    assert books(force) == unpaid
