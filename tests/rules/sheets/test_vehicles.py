import pytest

from rules.markers.crippling import Standing
from rules.refusal import Refusal
from rules.ruleset import default_ruleset
from rules.sheets import tables, verdict
from rules.sheets.acts import Attack, EndPhase, EndTurn, Fire, Hit
from rules.sheets.movement import movement, piloting_target
from rules.sheets.printed import layout_of, troop_layout
from rules.sheets.state import Check, Marks, Side
from tests.builds import HOVER, PLATOON, SUITS, TANK, VTOL, altered
from tests.rules.sheets.playing import Game


def critical(game, location, total):
    return game.do(Hit(location, 0, critical=True)).roll(Check.CRITICAL, total)


def summary(game):
    return verdict.summary(default_ruleset(), game.layout, game.sheet, Marks())


def test_damage_does_not_transfer_and_one_location_is_the_end():
    game = Game(TANK).do(Hit("rear", 25))
    assert (game.level, game.do(Hit("rear", 1)).level, game.due) == ("minor", "crippled", [])
    assert (game.do(Hit("rear", 50)).marks.structure, game.level, game.due) == ({"rear": 6}, "destroyed", [])


def test_hit_locations():
    def column(build, side):
        struck = (tables.hit_location(layout_of(build), side, total) for total in range(2, 13))
        return " ".join(each.location + "C" * each.critical + "M" * each.motive for each in struck)

    assert column(TANK, Side.LEFT) == "leftC leftM leftM frontM left left leftC rearM turret turret turretC"
    assert column(VTOL, Side.REAR) == "rearC rotor rotor left rear rear rear right rotor rotor rotorC"


def test_motive_damage_repeats_but_its_modifiers_do_not():
    game = Game(HOVER)
    for total, cruise in ((3, 10), (4, 9), (5, 5)):
        game.do(Hit("left", 1, Side.LEFT, motive=True)).roll(Check.MOTIVE, total)
        assert movement(game.layout, game.sheet).walk == cruise
    assert (piloting_target(game.layout, game.sheet).whole, game.level) == (10, "heavy")
    game.do(Hit("front", 1, motive=True)).roll(Check.MOTIVE, 9)
    assert (game.level, game.standing.immobile) == ("crippled", True)


def test_a_rotor_takes_a_tenth_and_slows():
    game = Game(VTOL).do(Hit("rotor", 10))
    assert (game.marks.armor, movement(game.layout, game.sheet).walk) == ({"rotor": 1}, 8)
    assert (critical(game, "rotor", 11).level, game.standing.standing) == ("crippled", Standing.OUT)


def test_a_result_that_cannot_apply_gives_way_to_the_next():
    # No cargo and no weapon on its side, so 6 and 7 come to 8.
    assert critical(Game(TANK), "left", 6).sheet.states == {"stunned_next": 1}
    assert critical(Game(TANK), "left", 12).marks.faults == {"engine": 1, "turret_lock": 1}
    assert critical(Game(VTOL), "left", 12).level == "destroyed"
    assert critical(critical(Game(TANK), "turret", 7), "turret", 7).marks.faults == {"turret_lock": 1}


def test_a_stunned_crew_loses_the_next_turn():
    game = critical(Game(TANK), "left", 8).do(Fire("front:1"), EndTurn())
    assert movement(game.layout, game.sheet)[:2] == (4, 4)
    with pytest.raises(Refusal, match="nobody to fire"):
        game.do(Fire("front:1"))
    assert game.do(EndTurn(), Fire("front:1")).sheet.states == {}


def test_crew_hits_reach_the_report():
    game = critical(critical(Game(TANK), "front", 6), "front", 10)
    assert (summary(game).wounds, piloting_target(game.layout, game.sheet).whole) == (1, 8)
    assert (summary(critical(game, "front", 6)).wounds, game.standing.standing, game.level) == (6, Standing.OUT, "none")


def test_ammunition_with_and_without_case():
    assert critical(Game(TANK), "turret", 11).level == "destroyed"
    game = critical(Game(altered(TANK, body="IS Ammo LRM-10;ISCASE")), "turret", 11)
    assert (game.marks.armor, game.marks.structure, summary(game).ammo) == ({"rear": 26}, {}, {"introductory": 1})


def test_weapons_jam_and_are_lost():
    game = critical(Game(TANK), "turret", 8).pick("turret:3", Check.WEAPON_JAM)
    critical(game, "turret", 10).pick("turret:1", Check.WEAPON_LOST).do(EndPhase())
    for key, words in (("turret:3", "PPC is jammed"), ("turret:1", "LRM 10 is destroyed")):
        with pytest.raises(Refusal, match=words):
            game.do(Fire(key))


def test_troopers_and_suits():
    platoon = Game(PLATOON).do(Attack(21))
    assert (summary(platoon).casualties, platoon.level, summary(platoon).marks) == (21, "crippled", Marks())
    squad = Game(SUITS).do(Hit("t1", 20), Attack(10)).pick("t2", Check.LOCATION)
    assert (summary(squad).casualties, summary(squad).damaged_suits, squad.level) == (1, 1, "heavy")
    assert verdict.losses(squad.layout, verdict.marks_of_losses(squad.layout, 2, 1)) == (2, 1)


def test_suits_of_unknown_armor_go_by_steps():
    squad = Game(SUITS)
    squad.layout = troop_layout("battle_armor", 4)
    assert verdict.losses(squad.layout, squad.do(Hit("t1", 20)).marks) == (0, 1)
    assert verdict.losses(squad.layout, squad.do(Hit("t1", 1)).marks) == (1, 0)
