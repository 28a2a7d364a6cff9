from fractions import Fraction

import pytest

from rules.markers.crippling import Standing
from rules.refusal import Refusal
from rules.ruleset import default_ruleset
from rules.sheets import aiming, heat, verdict
from rules.sheets.acts import AddHeat, Attack, EndPhase, EndTurn, Fire, Hit, Move, Set, Skip
from rules.sheets.aiming import Aim
from rules.sheets.movement import movement
from rules.sheets.state import Check, Marks, Mode, Side
from tests.builds import ATLAS, AXMAN, LOCUST, OMNI, altered
from tests.rules.sheets.playing import Game

AC20, LRM20 = "rt:1", "lt:2"


def test_ticking_spends_ammunition_once_and_unticking_gives_it_back():
    game = Game(ATLAS).do(Fire(AC20), Fire(AC20))
    assert game.marks.spent == {"rt:11": 1}
    assert game.do(Fire(AC20, bin="rt:12")).marks.spent == {"rt:12": 1}
    assert (game.do(Fire(AC20, 0)).marks, game.sheet.fired) == (Marks(), {})


def test_an_empty_bin_gives_way_to_the_next_and_then_the_gun_is_silent():
    game = Game(ATLAS).do(*[Fire(AC20), EndTurn()] * 10)
    assert game.marks.spent == {"rt:11": 5, "rt:12": 5}
    with pytest.raises(Refusal, match="has no ammunition"):
        game.do(Fire(AC20))


def test_a_weapon_that_was_lost_in_this_phase_still_fires():
    game = Game(ATLAS).do(Hit("rt", 53), Skip(), Fire(AC20), EndPhase())
    assert heat.heat_after(game.layout, game.sheet).steps[0].amount == 7
    with pytest.raises(Refusal, match="is destroyed"):
        game.do(EndTurn(), Fire(AC20))


def test_heat_and_its_scale():
    game = Game(OMNI)
    game.do(Move(Mode.RUN, 8), *(Fire(weapon.key) for weapon in game.layout.weapons), EndTurn())
    # 2 for running and 50 from weapons, less 17 double sinks.
    assert (game.sheet.heat, game.due, game.target(Check.SHUTDOWN)) == (18, [Check.SHUTDOWN], 6)
    assert heat.effects(18) == ["−3 walking MP", "+3 to hit", "Shutdown, avoid on 6+"]
    assert movement(game.layout, game.sheet)[:2] == (2, 3)
    assert (game.roll(Check.SHUTDOWN, 5).target(Check.PILOTING), movement(game.layout, game.sheet).walk) == (8, 0)
    assert (game.do(Skip(), EndTurn()).sheet.heat, game.sheet.states) == (0, {})


def test_damage_adds_to_heat():
    game = Game(AXMAN).strike("Engine").strike("Jump Jet").do(Skip(), Move(Mode.JUMP, 2), AddHeat(40))
    assert (heat.heat_after(game.layout, game.sheet).whole, movement(game.layout, game.sheet).jump) == (3, 3)
    omni = Game(OMNI).strike("Heat Sink").strike("Heat Sink")
    assert heat.cooling(omni.layout, omni.sheet) == 32


def test_great_heat_shuts_down_hurts_and_sets_off_the_worst_bin():
    game = Game(ATLAS, heat=50, marks=Marks(spent={"lt:9": 5, "lt:10": 5, "rt:11": 4, "rt:12": 3}))
    game.strike("Life Support").do(EndTurn())
    assert (game.sheet.states, game.sheet.wounds, game.target(Check.AMMUNITION)) == ({"shutdown": 1}, 2, 8)
    assert "rt:12" in game.roll(Check.AMMUNITION, 7).marks.slots


def test_the_number_to_hit():
    game = Game(ATLAS, gunnery=3, heat=8).strike("Sensors").do(EndPhase(), Move(Mode.WALK, 3))
    worked = aiming.to_hit(game.layout, game.sheet, LRM20, Aim(5, target_hexes=7, target_jumped=True, light_woods=1))
    assert {step.label: step.amount for step in worked.steps} == {
        **{"Gunnery": 3, "Minimum range": 2, "Attacker's movement": 1, "Target's movement": 4},
        **{"Woods": 1, "Heat": 1, "Sensors": 2},
    }
    with pytest.raises(Refusal, match="9 hexes at most"):
        aiming.to_hit(game.layout, game.sheet, AC20, Aim(10))


def test_a_shoulder_replaces_the_arms_other_hits():
    game = Game(AXMAN).strike("Upper Arm", "la").do(EndPhase())
    assert aiming.to_hit(game.layout, game.sheet, "la:5", Aim(4)).whole == 4 + 2 + 1 - 2
    game.strike("Shoulder", "la").do(EndPhase())
    assert aiming.to_hit(game.layout, game.sheet, "la:5", Aim(4)).whole == 4 + 2 + 4 - 2


@pytest.mark.parametrize(
    ("torso", "shots", "attack"),
    [
        ("PPC*3", 1, Attack(10)),
        ("SRM 6*2;IS Ammo SRM-6", 1, Attack(2, rack=6, group=2)),
        ("LRM 10*2;ISArtemisIV;IS Ammo LRM-10 Artemis-capable", 1, Attack(1, rack=10, group=5, modifier=2)),
        ("LRM 10*2;ISArtemisIV;IS Ammo LRM-10", 1, Attack(1, rack=10, group=5)),
        ("ISLBXAC10*6;IS LB 10-X AC Ammo", 1, Attack(10)),
        ("ISLBXAC10*6;IS LB 10-X Cluster Ammo", 1, Attack(1, rack=10, group=1)),
        ("ISUltraAC5*5;IS Ultra AC/5 Ammo", 2, Attack(5, rack=2, group=5)),
        ("ISStreakSRM2;IS Streak SRM 2 Ammo", 1, Attack(4, group=2)),
        ("RL10", 1, Attack(1, rack=10, group=5)),
    ],
)
def test_what_a_hit_brings_to_the_target(torso, shots, attack):
    game = Game(altered(LOCUST, LT=torso)).do(Fire("lt:1", shots))
    assert aiming.attack_of(game.layout, game.sheet, "lt:1", 3, Side.FRONT) == attack


def test_physical_attacks():
    game = Game(AXMAN).strike("Lower Arm", "la").strike("Foot", "ll").do(EndPhase())
    assert {blow.name: (blow.modifier, blow.damage) for blow in aiming.blows(game.layout, game.sheet)} == {
        **{"Punch, left arm": (2, 3), "Punch, right arm": (0, 7), "Hatchet": (-1, 13)},
        **{"Kick, right leg": (-2, 13), "Kick, left leg": (-1, 13)},
    }


def test_a_mech_that_is_shut_down_destroyed_or_senseless_lands_no_blow():
    for mark in (Set("state", 1, "shutdown"), Set("state", 1, "unconscious"), Set("structure", 0, "ct")):
        game = Game(AXMAN).do(mark)
        assert aiming.blows(game.layout, game.sheet) == []


def test_empty_bins_force_a_withdrawal_and_no_repair():
    game = Game(altered(LOCUST, CT="@core;IS Ammo MG - Full")).do(Set("shots", 0, "ct:11"))
    assert (game.level, game.standing.standing) == ("none", Standing.WITHDRAWS)


def test_the_report_counts_this_games_ammunition_and_lost_bins_in_full():
    start = Marks(spent={"rt:11": 2})
    game = Game(ATLAS, marks=start).do(Fire(AC20), Set("structure", 0, "lt"))
    summary = verdict.summary(default_ruleset(), game.layout, game.sheet, start)
    assert (summary.damage, summary.ammo) == ("crippled", {"introductory": Fraction("3.2")})
    assert summary.marks.repaired().spent == {"rt:11": 3, "lt:9": 6, "lt:10": 6, "lt:11": 15}
