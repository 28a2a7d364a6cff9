"""What a confirmed report does to 'Mechs, vehicles, ships and their crews."""

from decimal import Decimal
from fractions import Fraction

import pytest

from campaigns.battles.models import Deployment
from campaigns.battles.report import Capture, UnitReport
from campaigns.catalogue.models import Design
from campaigns.roster.corrections import correct_crew
from campaigns.roster.models import Unit
from campaigns.roster.repairs import do_work
from campaigns.roster.selectors import roster_of
from rules.refusal import Refusal
from tests import play
from tests.play import take_back


@pytest.fixture
def griffin(force):
    return play.unit(force, "Griffin")


def result(unit):
    return Deployment.objects.filter(unit=unit).last().result


def test_a_row_left_alone_is_unharmed(game, force, griffin):
    play.fight(game, force, {play.unit(force, "Marauder"): UnitReport(damage="destroyed", wounds=6)}, holder="enemy")
    unit = play.fresh(griffin)
    assert (unit.active, unit.damage, unit.spent_ammo, unit.crew.wounds) == (True, "none", {}, 0)
    assert result(griffin) == "Unharmed, 1 XP"


@pytest.mark.parametrize(
    ("row", "met", "xp"),
    [
        (UnitReport(kills=3), [], Fraction(5, 2)),
        (UnitReport(damage="heavy"), [0, 1], 3),
        (UnitReport(damage="crippled"), [], 2),
        (UnitReport(damage="destroyed", kills=1, bonus_xp=2), [1], Fraction(11, 2)),
    ],
)
def test_xp_goes_to_those_who_deployed(game, force, griffin, row, met, xp):
    play.fight(game, force, {griffin: row}, units=[griffin], met=met)
    crew, idle = play.fresh(griffin.crew), play.unit(force, "Marauder").crew
    assert (crew.xp, crew.kills, play.fresh(griffin).kills, crew.battles) == (xp, row.kills, row.kills, 1)
    assert (idle.xp, idle.battles) == (0, 0)


def test_damage_never_improves_and_ammunition_adds_up(game, force, griffin):
    play.fight(game, force, {griffin: UnitReport(damage="heavy", ammo={"introductory": "0.5"})})
    play.fight(game, force, {griffin: UnitReport(damage="minor", ammo={"introductory": "1", "advanced": "1"})})
    assert (play.fresh(griffin).damage, result(griffin)) == ("heavy", "Heavy damage, 2 t of ammunition spent, 1 XP")
    entry = play.fight(game, force)
    assert result(griffin) == "No new damage, 1 XP"
    # 55 tons × 2, and 1.5 × 5 + 30 rounded up.
    assert entry.notes[-1].endswith("would then cost 148 SP.")


def test_a_damaged_experimental_item_is_heavy_damage(game, force, griffin):
    entry = play.fight(game, force, {griffin: UnitReport(damaged_items=1)})
    assert (play.fresh(griffin).damage, entry.notes[-1][-7:]) == ("heavy", "210 SP.")


@pytest.mark.parametrize(
    ("damage", "fate", "holder", "expected"),
    [
        ("destroyed", "", "enemy", ("lost", "destroyed")),
        ("destroyed", "", "neither", ("active", "destroyed")),
        ("destroyed", "recovered", "enemy", ("active", "destroyed")),
        ("crippled", "", "enemy", ("active", "crippled")),
        ("minor", "immobile", "enemy", ("lost", "crippled")),
        ("minor", "immobile", "us", ("active", "crippled")),
        ("destroyed", "lost", "us", ("lost", "destroyed")),
    ],
)
def test_the_field_decides_a_wrecks_fate_and_its_pilot_comes_home(game, force, griffin, damage, fate, holder, expected):
    play.fight(game, force, {griffin: UnitReport(damage=damage, fate=fate)}, holder=holder)
    unit, crew = play.fresh(griffin), play.fresh(griffin.crew)
    assert (unit.status, unit.damage, crew.active, crew.xp) == (*expected, True, 2)


def test_six_wounds_kill_and_the_dead_stay_only_in_the_history(game, force, griffin):
    play.fight(game, force, {griffin: UnitReport(wounds=4)})
    entry = play.fight(game, force, {griffin: UnitReport(wounds=2, kills=1, fate="lost")}, met=[0])
    crew, roster = play.fresh(griffin.crew), roster_of(game.campaign.rules, force)
    assert (crew.status, crew.xp, crew.kills) == ("dead", 1, 1)
    assert (roster.fp.value, len(roster.people), roster.jobs) == (30, 3, [])
    assert result(griffin) == f"Lost to the enemy, 1 kill, {crew} is killed"
    assert griffin.name in game.spectator.client.get(entry.page).text
    take_back(game.gm, entry)
    assert (play.fresh(griffin).crew, play.fresh(crew).active, play.fresh(crew).wounds) == (crew, True, 4)


def test_a_pilot_heals_one_wound_fighting_unhurt_and_two_at_rest(game, force):
    hurt, unhurt, resting = (play.unit(force, name) for name in ("Marauder", "Hunchback", "Griffin"))
    play.fight(game, force, dict.fromkeys((hurt, unhurt, resting), UnitReport(wounds=3)))
    play.fight(game, force, {hurt: UnitReport(wounds=1)}, units=[hurt, unhurt])
    assert [play.fresh(unit.crew).wounds for unit in (hurt, unhurt, resting)] == [4, 2, 1]


@pytest.mark.parametrize(
    ("design", "wounds", "bill"),
    [
        ("Scorpion Light Tank", 1, 25 + 100),
        ("Seydlitz SYD-21", 0, 20 * 2),
        ("Centaur", 0, 25 * 5),
        ("Leopard (2537)", 1, 1900 * 4 + 100),
        ("Scout JumpShip (2712)", 1, 90_000 * 4 + 100),
    ],
)
def test_every_kind_takes_damage_and_only_pilots_heal_with_time(game, force, design, wounds, bill):
    unit = play.give(game, force, design)
    play.fight(game, force, {unit: UnitReport(damage="heavy", wounds=1)})
    play.fight(game, force)
    assert (play.fresh(unit.crew).wounds, roster_of(game.campaign.rules, force).repair_bill) == (wounds, bill)


def test_downtime_runs_only_once_the_work_is_paid_for(game, force, griffin):
    play.fight(game, force, {griffin: UnitReport(damage="destroyed")})
    play.fight(game, force)
    do_work(game.player.call(), force=force, orders={f"repair-{griffin.pk}": None})
    for left in (1, 0):
        play.fight(game, force)
        assert play.fresh(griffin).downtime == left
    assert play.fresh(griffin.crew).battles == 1


def test_spent_edge_is_gone(game, force, griffin):
    correct_crew(
        game.gm.call(), crew=griffin.crew, gunnery=4, piloting=5, xp=Decimal(0), kills=0, edge=2, reason="For the test"
    )
    battle = play.engage(game, force)
    with pytest.raises(Refusal, match="only 2 Edge"):
        play.settle(game, battle, {griffin: UnitReport(edge=3)})
    play.settle(game, battle, {griffin: UnitReport(edge=1)})
    assert play.fresh(griffin.crew).edge == 1


def test_a_report_that_cannot_be_true_changes_nothing(game, force, griffin):
    battle = play.engage(game, force, [griffin])
    for rows, more, message in (
        ({play.unit(force, "Marauder"): UnitReport(kills=1)}, {}, "not deployed"),
        ({griffin: UnitReport(edge=-1)}, {}, "below 0"),
        ({griffin: UnitReport(wounds=-1)}, {}, "below 0"),
        ({}, {"met": [0, 0]}, "objective"),
        ({}, {"met": [2]}, "objective"),
        ({}, {"holder": ""}, "who holds the field"),
    ):
        with pytest.raises(Refusal, match=message):
            play.settle(game, battle, rows, **{"met": [0], **more})
    assert (play.purse(force), play.fresh(battle).status) == ((700, 0, 0), "fighting")


def test_the_holder_of_the_field_keeps_captures_free_as_they_stand(game, force):
    battle, locust = play.engage(game, force), play.design(game, "Locust LCT-1V")
    captures = (Capture(locust, "crippled"),)
    with pytest.raises(Refusal, match="holds the field"):
        play.settle(game, battle, captures=captures)
    with pytest.raises(Refusal, match="people, not salvage"):
        play.settle(game, battle, holder="us", captures=(Capture(play.design(game, "Foot Platoon (Rifle)"), "none"),))
    entry = play.settle(game, battle, holder="us", captures=captures)
    Design.objects.filter(pk=locust.pk).update(name="Renamed", tons=100)
    unit = play.unit(force, "Locust")
    assert (unit.damage, unit.crew, unit.worth, unit.owner) == ("crippled", None, 200, game.player.member)
    assert play.purse(force) == (700, 0, 0)
    assert "Captured: Locust LCT-1V, crippled" in game.player.client.get(battle.path).text
    take_back(game.gm, entry)
    assert Unit.objects.count() == 4
