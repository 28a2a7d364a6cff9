from dataclasses import replace

import pytest

from campaigns.battles.correction.actions import correct_report
from campaigns.battles.foes import foes_of
from campaigns.battles.report import Capture, Loss, Report, UnitReport, Victim
from campaigns.core.errors import Conflict
from campaigns.core.models import Entry
from campaigns.core.undo import dependents_of
from campaigns.opposition import actions, enemies
from campaigns.opposition.history import history_of
from campaigns.opposition.models import NamedEnemy
from rules.refusal import Refusal
from tests import play
from tests.opposition.sides import BY_BV, generate, jackals, muster_of, npcs, rolling
from tests.scenes import stage
from tests.transfer.moving import assert_moves_whole

SCARS = {"version": 1, "armor": {"ct": 3}, "structure": {"la": 1}}


def loss(unit, damage, **more):
    return Loss(str(unit.pk), unit.name, damage, **more)


def meet(game, force, enemy, **terms):
    battle = play.engage(game, force, cost=0, opposing_percent=150, **terms)
    generate(game.gm, battle, enemy=enemy, bounds=BY_BV, mix="mechs", reveal=True)
    return battle, npcs(game, battle)


def _first_meeting(game, force):
    enemy = jackals(game)
    battle, units = meet(game, force, enemy)
    leader, killed, taken, crippled, *_ = units
    marauder = play.unit(force, "Marauder")
    entry = play.settle(
        game,
        battle,
        {marauder: UnitReport(kills=1)},
        holder="us",
        victims=(Victim(str(killed.pk), killed.name, str(marauder.pk)),),
        captures=(Capture(taken.design, "crippled", str(taken.pk)),),
        losses=(loss(leader, "heavy", wounds=2, sheet=SCARS), loss(crippled, "crippled")),
    )
    return enemy, battle, units, entry


@pytest.fixture
def met(game, force):
    return stage("a named enemy, met once", lambda: _first_meeting(game, force))


def returned(units):
    return {unit.first_id: unit.damage for unit in units if unit.first_id}


def test_its_commander_and_survivors_return_with_their_damage(game, force, met):
    enemy, _, (leader, killed, taken, crippled, *rest), _ = met
    history = history_of(enemy)
    assert {each.identity: each.fate for each in history.fallen} == {
        killed.pk: "Destroyed",
        taken.pk: "Captured by Wolfmen",
    }
    battle, units = meet(game, force, enemy)
    assert (units[0].pilot, units[0].name, units[0].skills) == ("Red Mara", leader.name, leader.skills)
    assert returned(units) == {leader.pk: "heavy", **{unit.pk: "none" for unit in rest}}
    assert (units[0].marks, foes_of(battle)[0].sheet) == (SCARS, SCARS)
    assert_moves_whole(game.gm)
    other = play.engage(game, play.field_force(game, game.rival, "Others", play.LANCE[:1]))
    with pytest.raises(Refusal, match="can come once that is over"):
        generate(game.gm, other, enemy=enemy)
    with pytest.raises(Conflict, match="can repair once"):
        enemies.repair_enemy(game.gm.call(), enemy=enemy)

    play.settle(game, battle, {play.unit(force, "Griffin"): UnitReport(damage="destroyed")}, holder="enemy")
    assert history_of(enemy).survivors[0].damage == "heavy"
    enemies.repair_enemy(game.gm.call(), enemy=enemy)
    ready = {each.identity: (each.damage, each.battles) for each in history_of(enemy).survivors if each.ready}
    assert (ready[leader.pk], ready[crippled.pk]) == (("none", 2), ("none", 1))
    (record,) = history_of(enemy).records
    assert (record.force, record.won, record.lost, record.kills, record.losses) == (force, 1, 1, 1, 2)
    assert "Won 1, lost 1." in game.spectator.client.get(enemy.path).text


def test_undo_and_correction_carry_through(game, force, met):
    enemy, first, (leader, killed, taken, crippled, *_), entry = met
    battle, _ = meet(game, force, enemy)
    report = replace(Report.from_json(play.fresh(first).report), victims=(), losses=(loss(leader, "destroyed"),))
    report = replace(report, captures=(Capture(taken.design, "crippled", str(taken.pk)),))
    correct_report(game.gm.call(), battle=first, report=report, reason="We mixed them up")
    assert "has been corrected" in game.gm.client.get(battle.path).text
    actions.fit_muster(rolling(game.gm), muster=muster_of(battle))
    units = npcs(game, battle)
    (seat,) = [unit for unit in units if unit.pilot]
    assert (seat.first_id, seat.skills, leader.pk in returned(units)) == (None, leader.skills, False)
    assert {killed.pk, crippled.pk} <= {each.identity for each in history_of(enemy).survivors if each.ready}
    assert "has been corrected" not in game.gm.client.get(battle.path).text

    play.take_back(game.gm, entry)
    history = history_of(enemy)
    assert (history.veterans, history.records, history.underway) == ([], [], [first])


def test_undoing_a_battle_takes_the_next_one_that_its_survivors_came_to(game, met):
    enemy, _, _, entry = met
    meet(game, play.field_force(game, game.rival, "Others", play.LANCE[:2]), enemy)
    assert [each.kind for each in dependents_of(entry)] == ["opposition.generate"]


def test_any_revealed_enemy_can_be_named_and_a_dead_commander_stays_dead(game, force):
    battle = play.engage(game, force, cost=0)
    muster = generate(game.gm, battle)
    with pytest.raises(Conflict, match="revealed"):
        enemies.adopt_muster(game.gm.call(), muster=muster, name="Nameless")
    actions.reveal_muster(game.gm.call(), muster=muster)
    best = max(npcs(game, battle), key=lambda unit: unit.crewed_bv)
    play.settle(game, battle, losses=(loss(best, "destroyed", wounds=6),))
    game.gm.client.post(muster.url("opposition_name"), {"name": "Ash Riders", "commander": "Old Tom"})
    enemy = NamedEnemy.objects.get()
    assert "Old Tom was killed at" in game.player.client.get(enemy.path).text
    assert "Ash Riders" in game.player.client.get(game.campaign.url("search"), {"q": "old tom"}).text

    battle, units = meet(game, force, enemy)
    assert not any(unit.pilot for unit in units)
    play.take_back(game.gm, Entry.objects.first())
    same = {"name": enemy.name, "faction": enemy.faction, "quality": enemy.quality}
    enemies.edit_enemy(game.gm.call(), enemy=enemy, commander="Young Tom", **same)
    generate(game.gm, battle, enemy=enemy)
    assert [unit.pilot for unit in npcs(game, battle) if unit.pilot] == ["Young Tom"]
    with pytest.raises(Refusal, match="already"):
        enemies.name_enemy(game.gm.call(), **same | {"name": "ash riders"})
