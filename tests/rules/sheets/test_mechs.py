import pytest

from rules.dice import RandomDice
from rules.markers.crippling import Standing
from rules.refusal import Refusal
from rules.ruleset import default_ruleset, ruleset_under
from rules.sheets import play, reading, verdict
from rules.sheets.acts import Attack, EndPhase, EndTurn, Fall, Hit, Move, Pilot, Roll, Set, Skip, Stand
from rules.sheets.movement import movement, piloting_target
from rules.sheets.state import Check, Marks, Mode, Side, Table
from tests.builds import ATLAS, AXMAN, LOCUST, OMNI, QUAD, altered
from tests.rules.sheets.playing import Game


def test_a_hit_goes_through_armor_and_structure_and_on_inward():
    game = Game(LOCUST).do(Hit("la", 18))
    assert (game.marks.armor, game.marks.structure) == ({"la": 4, "lt": 8}, {"la": 3, "lt": 3})
    assert game.sheet.said == ("Left arm: 4 armor and 3 structure, destroyed.", "Left torso: 8 armor and 3 structure.")
    assert (game.due, game.level) == ([Check.CRITICAL], "heavy")


def test_criticals_of_a_location_with_nothing_to_hit_move_inward():
    assert Game(LOCUST).do(Hit("lt", 9)).roll(Check.CRITICAL, 8).first(Check.SLOT).location == "ct"


def test_criticals_that_find_a_location_emptied_in_the_same_phase_are_lost():
    game = Game(altered(LOCUST, LT="Medium Laser")).do(Hit("lt", 9)).roll(Check.CRITICAL, 10).pick("lt:1")
    assert game.do(Hit("lt", 1)).roll(Check.CRITICAL, 8).due == []
    assert game.do(EndPhase(), Hit("lt", 1)).roll(Check.CRITICAL, 8).first(Check.SLOT).location == "ct"


def test_a_twelve_blows_off_a_limb_and_takes_three_slots_of_a_torso():
    game = Game(ATLAS).do(Hit("ra", 1, critical=True)).roll(Check.CRITICAL, 12)
    assert reading.gone(game.layout, game.marks, "ra")
    assert game.do(Hit("ct", 1, critical=True)).roll(Check.CRITICAL, 12).due == [Check.SLOT] * 3


def test_ammunition_goes_from_structure_to_structure_and_wounds_the_pilot():
    game = Game(ATLAS, marks=Marks(spent={"rt:11": 3})).strike("AC/20 Ammo")
    # Two shots of 20: the torso's 21, and 19 of the center's 31, behind its armor.
    assert (game.marks.structure, "ct" in game.marks.armor) == ({"rt": 21, "ra": 17, "ct": 19}, False)
    assert (game.sheet.wounds, game.due.count(Check.CONSCIOUSNESS), game.level) == (2, 2, "crippled")
    assert Game(ATLAS).strike("AC/20 Ammo").level == "destroyed"
    assert not Game(ATLAS, marks=Marks(spent={"rt:11": 5})).strike("AC/20 Ammo").marks.structure


def test_case_saves_the_center_but_not_an_inner_sphere_xl_engine():
    axman, clan = Game(AXMAN).strike("AC/20 Ammo"), Game(OMNI).strike("LRM 20 Ammo", "lt")
    assert "ct" not in axman.marks.structure | clan.marks.structure
    assert (axman.level, axman.standing.standing) == ("crippled", Standing.OUT)
    assert (clan.level, clan.standing.standing) == ("crippled", Standing.WITHDRAWS)


def test_case_ii_takes_one_point_and_the_rear_armor():
    game = Game(altered(ATLAS, RT="IS Ammo AC/20;ISCASEII")).strike("AC/20 Ammo")
    assert (game.marks.structure, game.marks.armor) == ({"rt": 1}, {"rt_rear": 10})
    assert Check.CRITICAL not in game.roll(Check.CASE_II, 8).due


def test_a_gauss_rifle_explodes_once():
    game = Game(altered(ATLAS, RT="ISGaussRifle*7")).strike("Gauss").strike("Gauss")
    assert (game.marks.structure, game.sheet.wounds) == ({"rt": 20}, 2)


def test_only_a_destroyed_location_that_held_explosives_still_rolls():
    assert Check.CRITICAL in Game(ATLAS).do(Hit("rt", 53)).due
    assert Check.CRITICAL not in Game(ATLAS).do(Hit("ra", 51)).due


@pytest.mark.parametrize(
    ("build", "slots", "paces", "modifier"),
    [
        (LOCUST, [("Foot", "ll")], (7, 11), 1),
        (LOCUST, [("Foot", "ll"), ("Hip", "ll")], (4, 6), 2),
        (LOCUST, [("Hip", "ll"), ("Hip", "rl")], (0, 0), 4),
        (LOCUST, [("Gyro", "")], (8, 12), 3),
        (altered(LOCUST, gyro="heavy_duty"), [("Gyro", "")], (8, 12), 1),
        (QUAD, [], (4, 6), -2),
        (QUAD, [("Hip", "la")], (2, 3), 0),
    ],
)
def test_hits_to_legs_and_gyro(build, slots, paces, modifier):
    game = Game(build)
    for slot in slots:
        game.strike(*slot)
    assert movement(game.layout, game.sheet)[:2] == paces
    assert (piloting_target(game.layout, game.sheet).whole, game.due) == (5 + modifier, [Check.PILOTING] * len(slots))


def test_lost_legs():
    biped, quad = Game(LOCUST).do(Hit("ll", 12)), Game(QUAD).do(Set("structure", 0, "la"))
    assert (biped.due, biped.target(Check.FALL_WOUND)) == ([Check.FALL, Check.FALL_WOUND], 10)
    assert (movement(biped.layout, biped.sheet)[:2], movement(quad.layout, quad.sheet)[:2]) == ((1, 1), (3, 5))
    assert piloting_target(quad.layout, quad.sheet).whole == 5
    assert movement(quad.layout, quad.do(Set("structure", 0, "rl")).sheet)[:2] == (1, 1)
    assert (biped.do(Hit("rl", 12)).level, biped.standing.immobile) == ("crippled", True)


def test_twenty_damage_in_a_phase_calls_for_one_roll_and_adds_to_the_others():
    game = Game(ATLAS).do(Pilot(), Hit("ct", 10), Hit("lt", 10), Hit("rt", 10))
    assert [due.modifier for due in game.sheet.due] == [1, 1]
    assert Game(ATLAS).do(Hit("ct", 10), EndPhase(), Hit("ct", 10)).due == []


def test_a_failed_roll_is_a_fall_and_standing_up_costs_heat():
    game = Game(ATLAS).do(Pilot(), Pilot()).roll(Check.PILOTING, 4).roll(Check.FALL, 4)
    assert game.due == [Check.LOCATION, Check.LOCATION, Check.FALL_WOUND]
    game.roll(Check.LOCATION, 7).roll(Check.LOCATION, 8).roll(Check.FALL_WOUND, 4).roll(Check.CONSCIOUSNESS, 3)
    assert (game.marks.armor, game.sheet.wounds, game.sheet.states) == ({"ct_rear": 5, "lt_rear": 5}, 1, {"prone": 1})
    assert (game.do(Stand()).roll(Check.PILOTING, 5).sheet.states, game.sheet.extra_heat) == ({}, 1)
    assert (game.do(Fall(3)).first(Check.FALL).amount, game.target(Check.FALL_WOUND)) == (40, 7)


def test_running_on_a_bad_hip_asks_once_and_not_after_a_change_of_mind():
    game = Game(ATLAS).strike("Hip").do(Skip(), Move(Mode.RUN, 2), Move(Mode.RUN, 3))
    assert (game.due, game.do(Move(Mode.WALK, 1)).due) == ([Check.PILOTING], [])


def test_an_unconscious_pilot_fails_piloting_rolls_and_wakes_from_the_next_turn():
    game = Game(ATLAS, wounds=1).do(Hit("hd", 2), Pilot())
    assert game.target(Check.CONSCIOUSNESS) == 5
    game.roll(Check.CONSCIOUSNESS, 4)
    assert (game.due, game.sheet.wounds, movement(game.layout, game.sheet).walk) == ([Check.FALL], 3, 0)
    assert game.do(Skip(), EndTurn()).due == []
    assert "unconscious" not in game.do(EndTurn()).roll(Check.WAKE, 7).sheet.states


def test_only_a_named_pilot_can_outlive_the_head():
    assert Game(ATLAS).do(Hit("hd", 12)).sheet.wounds == 6
    game = Game(ATLAS)
    game.sheet = play.start(default_ruleset(), Marks(), gunnery=4, piloting=5)
    # 1 for the hit on the head, and then 1d6 + 1, + 2 for a weapon of 12 damage.
    assert game.do(Hit("hd", 12)).roll(Check.CATASTROPHE, 1).sheet.wounds == 5
    assert (game.due, game.level, game.standing.standing) == ([], "crippled", Standing.OUT)


def test_a_cluster_is_placed_in_groups_and_a_two_floats():
    game = Game(ATLAS).do(Attack(1, Side.LEFT, rack=20, group=5, modifier=2)).roll(Check.CLUSTER, 5)
    assert [due.amount for due in game.sheet.due] == [5, 5, 2]
    game.roll(Check.LOCATION, 2).roll(Check.FLOATING, 4)
    assert (game.marks.armor, game.sheet.due[0].check, game.sheet.due[0].location) == ({"la": 5}, Check.CRITICAL, "la")


def test_a_kick_has_its_own_table_and_a_piloting_roll():
    game = Game(QUAD).do(Attack(10, Side.REAR, Table.KICK)).roll(Check.LOCATION, 6)
    assert (game.marks.armor, game.due) == ({"rl": 10}, [Check.PILOTING])


def test_answers_that_cannot_be():
    game = Game(ATLAS).do(Hit("ct", 1, critical=True))
    for act, words in [
        (Roll("1.1", 13), "from 2 to 12"),
        (Roll("9.9", 7), "no longer due"),
        (Hit("turret", 5), "no such location"),
        (Attack(1, rack=35), "no row"),
        (Attack(500, group=1), "80 locations"),
        (Set("armor", 48, "ct"), "0 to 47"),
        (Set("fault", 1, "engine"), "no such box"),
    ]:
        with pytest.raises(Refusal, match=words):
            game.do(act)
        assert play.replay(game.layout, game.sheet, act, "x").marks == game.marks


def test_rolls_that_nobody_answers_do_not_pile_up():
    game = Game(ATLAS).do(*[Pilot()] * (play.MOST_DUE + 5))
    assert len(game.due) == play.MOST_DUE
    assert game.do(*play.roll_all(game.layout, game.sheet, RandomDice(1))).due == []


def test_withdrawal_follows_the_rules_being_played():
    game = Game(ATLAS, wounds=4).strike("Engine")
    assert (game.level, game.standing.reasons) == ("heavy", ("4 pilot hits",))
    strict = ruleset_under({"crippling.engine_hits": "1", "crippling.pilot_hits": "5"})
    assert verdict.standing(strict, game.layout, game.sheet).reasons == ("1 engine hit",)
