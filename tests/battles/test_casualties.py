"""What a confirmed report does to platoons and squads."""

from decimal import Decimal

import pytest

from campaigns.battles.report import UnitReport
from campaigns.roster.corrections import correct_crew
from rules.refusal import Refusal
from tests import play
from tests.battles.forms import Tab

# 28 troopers, and 4.
PLATOON, SQUAD = "Foot Platoon (Rifle)", "IS Standard Battle Armor [Laser]"


@pytest.mark.parametrize(
    ("design", "row", "damage", "xp"),
    [
        (PLATOON, UnitReport(casualties=20), "heavy", 1),
        (PLATOON, UnitReport(casualties=21), "crippled", 2),
        (SQUAD, UnitReport(damaged_suits=4), "minor", 1),
        (SQUAD, UnitReport(casualties=1, damaged_suits=3), "heavy", 1),
        (SQUAD, UnitReport(casualties=2), "crippled", 2),
    ],
)
def test_their_condition_follows_from_their_losses(game, force, design, row, damage, xp):
    unit = play.give(game, force, design)
    play.fight(game, force, {unit: row}, holder="enemy")
    unit = play.fresh(unit)
    assert (unit.active, unit.damage, unit.crew.xp) == (True, damage, xp)
    assert (unit.casualties, unit.damaged_suits) == (row.casualties, row.damaged_suits)


def test_losses_add_up_until_a_squad_is_wiped_out(game, force):
    squad = play.give(game, force, SQUAD)
    play.fight(game, force, {squad: UnitReport(casualties=1, damaged_suits=2)})
    battle = play.engage(game, force)
    with pytest.raises(Refusal, match="only 3 troopers"):
        play.settle(game, battle, {squad: UnitReport(casualties=4)})
    with pytest.raises(Refusal, match="fewer suits"):
        play.settle(game, battle, {squad: UnitReport(casualties=1, damaged_suits=3)})
    play.settle(game, battle, {squad: UnitReport(casualties=3)})
    assert (play.fresh(squad).status, play.fresh(squad.crew).status) == ("wiped_out", "dead")


@pytest.fixture
def medics(game, force):
    unit = play.give(game, force, PLATOON)
    skills = {"gunnery": 3, "piloting": None, "xp": Decimal(0), "kills": 0}
    correct_crew(game.gm.call(), crew=unit.crew, **skills, specializations=["paramedics"], reason="For the test")
    return unit


@pytest.mark.parametrize(
    ("lost", "treats_itself", "left"),
    [
        ((7, 10), False, (7, 7)),
        ((8, 10), False, (8, 8)),
        ((8, 10), True, (6, 10)),
        ((0, 1), False, (0, 0)),
        ((0, 28), False, (0, 25)),
        ((28, 10), False, (28, 10)),
    ],
)
def test_paramedics_save_one_for_each_ten_of_them_left(game, force, medics, lost, treats_itself, left):
    other = play.give(game, force, PLATOON)
    own = UnitReport(casualties=lost[0], treats=str(medics.pk) if treats_itself else "")
    play.fight(game, force, {medics: own, other: UnitReport(casualties=lost[1])})
    assert (play.fresh(medics).casualties, play.fresh(other).casualties) == left
    assert play.purse(force) == (1000, 0, 0)


def test_paramedics_treat_only_this_battles_casualties(game, force, medics):
    other = play.give(game, force, PLATOON)
    play.fight(game, force, {other: UnitReport(casualties=5)}, units=[other])
    battle = play.engage(game, force)
    with pytest.raises(Refusal, match="platoon that was in this battle"):
        play.settle(game, battle, {medics: UnitReport(treats=str(play.unit(force, "Griffin").pk))})
    play.settle(game, battle, {medics: UnitReport(treats=str(other.pk))})
    assert play.fresh(other).casualties == 5


def test_the_page_takes_their_losses(game, force, medics):
    squad = play.give(game, force, SQUAD)
    battle, suits = play.engage(game, force), f"{squad.pk}-damaged_suits"
    tab = Tab(game.gm, battle.url("report")).fill({f"{medics.pk}-casualties": 9, f"{medics.pk}-treats": medics.pk})
    assert "fewer suits" in tab.fill({f"{squad.pk}-casualties": 1, suits: 4}, holder="us").refused(suits)
    assert "fewer suits" in Tab(game.player, battle.url("report")).errors[suits]
    tab.fill({suits: 3}).commit()
    assert (play.fresh(medics).strength, play.fresh(squad).strength, play.fresh(squad).damaged_suits) == (21, 3, 3)
