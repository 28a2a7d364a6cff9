"""A GM corrects a confirmed report in place. The `game` fixture audits the books after each test."""

import random

import pytest
from django.db import transaction

from campaigns.battles.actions import confirm_report
from campaigns.battles.correction.actions import correct_report
from campaigns.battles.models import Battle, Deployment
from campaigns.battles.report import Capture, Report, UnitReport
from campaigns.core.audit import faults_in
from campaigns.core.errors import Conflict, Forbidden, NothingAsked
from campaigns.core.house_rules import set_house_rules
from campaigns.core.models import Entry, Force
from campaigns.market.sales import sell_units
from campaigns.roster.models import Crew, Unit
from campaigns.roster.repairs import do_work
from campaigns.tracks.models import Purchase
from rules.refusal import Refusal
from tests import play
from tests.battles.forms import as_quoted
from tests.strategic.war import War
from tests.transfer.moving import arrive, exported, twin

HEAVY, MINOR = UnitReport(damage="heavy"), UnitReport(damage="minor")


def correct(gm, battle, rows=None, *, met=(), holder="neither", **more):
    report = Report(holder, tuple(met), {str(unit.pk): row for unit, row in (rows or {}).items()}, **more)
    return as_quoted(correct_report, gm, battle=battle, report=report, reason="Misread")


def fought(game, force, rows=None, **report):
    battle = play.engage(game, force, cost=0)
    play.settle(game, battle, rows, **report)
    return battle


def pay_for(game, force, **jobs):
    """Gives the bill."""
    entry = do_work(game.player.call(), force=force, orders={f"{work}-{row.pk}": None for work, row in jobs.items()})
    return -sum(line.amount for line in entry.lines.filter(category="repair"))


def left_out(entry):
    return " ".join(note for note in entry.notes if note.startswith("Not carried through"))


def books(*forces):
    """All that a report can change."""
    unit = (
        "name",
        "status",
        "damage",
        "kills",
        "casualties",
        "damaged_suits",
        "damaged_items",
        "downtime",
        "crew__name",
    )
    units = Unit.objects.filter(force__in=forces).exclude(status="removed")
    return [
        sorted(
            str((*row[:-1], {level: float(t) for level, t in sorted(row[-1].items())}))
            for row in units.values_list(*unit, "spent_ammo")
        ),
        list(
            Crew.objects.filter(force__in=forces).values_list(
                "status", "wounds", "kills", "xp_halves", "edge", "battles"
            )
        ),
        list(
            Force.objects.filter(pk__in=[f.pk for f in forces]).values_list(
                "wp", "sp", "cbills", "debt", "tracks_passed"
            )
        ),
        list(Deployment.objects.values_list("result", "crew_died", "unit_lost")),
        list(Purchase.objects.values_list("earned")),
    ]


def any_report(rng, units, prizes):
    rows = {}
    for unit in rng.sample(units, 4):
        losses = {"casualties": rng.choice([0, 1, unit.strength - 1, unit.strength])}
        harm = {
            "damage": rng.choice(["none", "minor", "heavy", "crippled", "destroyed"]),
            "fate": rng.choice(["", "", "immobile", "lost"]),
            "wounds": rng.choice([0, 1, 3, 6]),
            "ammo": rng.choice([{}, {"standard": "1.5"}]),
        }
        rows[str(unit.pk)] = UnitReport(kills=rng.randrange(3), **(losses if unit.troops else harm))
    holder = rng.choice(["us", "us", "enemy"])
    captures = [Capture(rng.choice(prizes), rng.choice(["minor", "destroyed"])) for _ in range(rng.randrange(3))]
    return Report(holder, tuple(rng.sample([0, 1], rng.randrange(3))), rows, tuple(captures * (holder == "us")))


@pytest.fixture
def griffin(force):
    return play.unit(force, "Griffin")


@pytest.mark.parametrize("seed", range(3))
def test_each_correction_leaves_the_books_as_if_that_report_had_been_confirmed(game, force, griffin, seed):
    for name in ("Foot Platoon (Rifle)", "Gnome Battle Armor", "Scorpion Light Tank"):
        play.give(game, force, name)
    fought(game, force, {griffin: UnitReport(damage="minor", wounds=3)})
    battle, rng = play.engage(game, force), random.Random(seed)
    prizes = [play.design(game, name) for name in ("Locust LCT-1V", "Wasp WSP-1A")]
    first, *others = (any_report(rng, list(force.units.all()), prizes) for _ in range(5))
    expected = []
    for report in others:
        with transaction.atomic():
            confirm_report(game.gm.call(), battle=battle, report=report)
            expected.append(books(force))
            transaction.set_rollback(True)
    confirm_report(game.gm.call(), battle=battle, report=first)
    before, entries = books(force), []
    for report, right in zip(others, expected, strict=True):
        entries.append(correct_report(game.gm.call(), battle=battle, report=report, reason="Misread"))
        assert (books(force), left_out(entries[-1])) == (right, "")
    play.take_back(game.gm, entries[0])
    assert (books(force), play.fresh(battle).report) == (before, first.to_json())


def test_what_came_after_stands_and_one_entry_shows_the_working(game, force, griffin):
    battle = fought(game, force, met=[0])
    later = fought(game, force, {griffin: MINOR}, met=[1])
    entries = Entry.objects.count()
    entry = correct(game.gm, battle, {griffin: UnitReport(kills=1)}, met=[0, 1])
    assert (Entry.objects.count(), Entry.objects.exclude(undone_by=None).count()) == (entries + 1, 0)
    assert (play.purse(force), play.fresh(later).status, play.fresh(griffin).damage) == (
        (1800, 0, 0),
        "settled",
        "minor",
    )
    changes = {worked.title: worked.value for worked in entry.worked}
    assert (entry.reason, changes["Change in earnings"], changes[f"{griffin.crew}: change in XP"]) == (
        "Misread",
        300,
        1.5,
    )
    play.take_back(game.gm, entry)
    assert (play.purse(force), play.fresh(griffin.crew).kills) == ((1500, 0, 0), 0)


def test_earnings_that_are_spent_become_debt_and_new_ones_repay_it(game, force):
    battle = fought(game, force, met=[0, 1])
    play.fund(game, force, wp=100)
    correct(game.gm, battle)
    assert play.purse(force) == (0, 0, 400)
    correct(game.gm, battle, met=[1])
    assert play.purse(force) == (0, 0, 100)


def test_only_a_gm_corrects_a_confirmed_report_and_says_why(game, force):
    battle = play.engage(game, force)
    with pytest.raises(Conflict, match="no confirmed report"):
        correct(game.gm, battle)
    play.settle(game, battle)
    with pytest.raises(Forbidden):
        correct(game.player, battle, met=[0])
    with pytest.raises(NothingAsked):
        correct(game.gm, battle)
    with pytest.raises(Refusal, match="Say why"):
        correct_report(game.gm.call(), battle=battle, report=Report("us"), reason="")
    call = game.gm.call()
    for _ in range(2):
        correct_report(call, battle=battle, report=Report("us", (0,)), reason="Misread")
    assert play.purse(force) == (900, 0, 0)


def test_it_goes_by_the_house_rules_of_the_battles_day(game, force, griffin):
    battle = fought(game, force)
    set_house_rules(game.gm.call(), figures={"xp.kill": "5"})
    correct(game.gm, battle, {griffin: UnitReport(kills=1)})
    assert play.fresh(griffin.crew).xp == 1.5


def test_work_that_was_paid_for_and_not_needed_is_refunded_once(game, force, griffin):
    battle = fought(game, force, {griffin: UnitReport(damage="crippled", wounds=2, ammo={"standard": "2"})})
    bill, sp = pay_for(game, force, repair=griffin, rearm=griffin, heal=griffin.crew), play.fresh(force).sp
    correct(game.gm, battle, {griffin: UnitReport(damage="minor", wounds=1, ammo={"standard": "1"})})
    assert sp < play.fresh(force).sp < sp + bill
    assert (play.fresh(griffin).damage, play.fresh(griffin).downtime) == ("none", 0)
    assert left_out(correct(game.gm, battle)) == ""
    correct(game.gm, battle, {griffin: UnitReport(damage="crippled")})
    correct(game.gm, battle, {griffin: MINOR})
    assert (play.fresh(force).sp, play.fresh(griffin).damage) == (sp + bill, "minor")


def test_worse_damage_than_was_repaired_comes_back_with_the_money(game, force, griffin):
    battle = fought(game, force, {griffin: MINOR})
    bill, sp = pay_for(game, force, repair=griffin), play.fresh(force).sp
    correct(game.gm, battle, {griffin: HEAVY})
    assert (play.fresh(force).sp, play.fresh(griffin).damage) == (sp + bill, "heavy")


@pytest.mark.parametrize("repaired", ["between", "after", "never"])
def test_a_later_battles_damage_and_its_repair_stand(game, force, griffin, repaired):
    battle = fought(game, force, {griffin: HEAVY})
    bill = pay_for(game, force, repair=griffin) if repaired == "between" else 0
    fought(game, force, {griffin: HEAVY})
    if repaired == "after":
        pay_for(game, force, repair=griffin)
    sp, damage = play.fresh(force).sp, play.fresh(griffin).damage
    entry = correct(game.gm, battle)
    assert (play.fresh(force).sp, play.fresh(griffin).damage) == (sp + bill, damage)
    assert ("nothing is refunded" in left_out(entry)) == (repaired == "after")


def test_it_says_what_it_cannot_carry_through(game, force, griffin):
    battle = fought(game, force, {griffin: UnitReport(damage="heavy", kills=2)})
    sell_units(game.player.call(), force=force, units=[griffin])
    purse = play.purse(force)
    said = left_out(correct(game.gm, battle))
    assert "Griffin GRF-1N has been sold since, so the change to its damage is left out." in said
    assert (play.purse(force), play.fresh(griffin.crew).kills) == (purse, 0)


def test_a_deployed_unit_is_not_taken_out_of_action(game, force, griffin):
    battle = fought(game, force)
    play.engage(game, force)
    for row in (UnitReport(damage="crippled"), UnitReport(wounds=6), UnitReport(fate="lost")):
        with pytest.raises(Refusal, match="out of action, and Wolfmen is deployed"):
            correct(game.gm, battle, {griffin: row})
    correct(game.gm, battle, {griffin: HEAVY})
    assert play.fresh(griffin).damage == "heavy"


def test_a_battle_from_before_a_move_is_corrected_too(game, force, griffin):
    marauder, wasp = play.unit(force, "Marauder"), Capture(play.design(game, "Wasp WSP-1A"), "minor")
    rows = {griffin: UnitReport(damage="destroyed", fate="lost", wounds=6), marauder: HEAVY}
    fought(game, force, rows, holder="us", captures=(wasp,))
    bill, sp = pay_for(game, force, repair=marauder), play.fresh(force).sp
    wp, gm = play.fresh(force).wp, arrive(game.stranger.user, exported(game.gm))
    moved, unit = Battle.objects.get(campaign=gm.campaign), twin(griffin, gm, "name")
    entry = correct(gm, moved, {unit: UnitReport(damage="heavy", wounds=2)}, met=[1])
    unit = play.fresh(unit)
    assert (unit.status, unit.damage, unit.crew.status, unit.crew.wounds) == ("active", "heavy", "active", 2)
    assert (play.purse(unit.force), unit.crew.xp) == ((wp + 300, sp + bill, 0), 2)
    assert play.unit(unit.force, "Wasp").status == "removed"
    assert "taken to have gone in sound" in entry.notes[-1]
    assert list(faults_in(play.fresh(gm.campaign))) == []


def test_in_a_strategic_fight_only_what_the_game_did_not_read_is_corrected(game):
    war = War(game).begin()
    for side in (0, 1):
        war.orders(side, "alpha main")
    war.open("alpha")
    battle = war.encounter().battle
    war.fight("us")
    unit, state = battle.deployments.first().unit, war.state
    for changed in ({"holder": "enemy"}, {"holder": "us", "rows": {unit: HEAVY}}):
        with pytest.raises(Refusal, match=r"The game has played on .* undo entry"):
            correct(game.gm, battle, **changed)
    correct(game.gm, battle, {unit: UnitReport(kills=1, wounds=2)}, holder="us")
    assert (play.fresh(unit.crew).kills, play.fresh(unit.crew).wounds, war.state) == (1, 2, state)
