"""Each rule of a turn, on small games whose figures can be checked by hand."""

from fractions import Fraction

import pytest

from rules.refusal import Refusal
from rules.strategic import accounts, ending, flow, moves
from rules.strategic.costs import Role, Way, token
from rules.strategic.knowledge import known_to
from rules.strategic.state import Exit, Question, Site, Stage
from rules.units import Damage
from tests.strategic.bots import recruit
from tests.strategic.turns import FAST, PLAIN, RADIO, RAVEN, RULES, Turn
from tests.strategic.war import OBJECTIVES, order


def test_objectives_come_from_the_dice_and_the_multiplier():
    found = Turn(["inactive"], ["inactive"], objective_factor=Fraction(3, 2)).game.turn.objectives
    assert [(o.distance, o.value, o.aim) for o in found.values()] == [
        (4, 210, a) for a in ("stand_up", "territory", "grab")
    ]


def test_the_fast_way_doubles_the_distance_on_doubles_and_adds_two_for_a_base():
    game = Turn(["inactive"], ["inactive"], way=Way.FAST).game
    assert [accounts.distance_to(RULES, game, 0, site) for site in Site] == [1, 2, 1, 0, 4]


def test_bean_counting_orders_cost_ready_and_travel_but_move_no_purse():
    turn = Turn(
        ["alpha scout", "alpha rear", "second_base main", "first_base main", "reserve", "inactive"], ["inactive"]
    )
    assert (turn.left(0), turn.game.purses) == (1000 - 5 * 40 - 10 * 4 - 10 * 8, (1000, 1000))


def test_orders_must_be_affordable_but_doing_nothing_always_is():
    with pytest.raises(Refusal, match="1 point more than Red has"):
        Turn(["alpha main"], ["inactive"], incomes=(79, 0))
    broke = Turn(["inactive"], ["inactive"], way=Way.FAST, incomes=(0, 1000)).until(Stage.ROLL)
    assert (broke.game.incomes, broke.game.purses) == ((-960, 40), (0, 80))


def test_the_token_is_half_of_production_less_active_costs_or_by_house_rule_ready_costs():
    force = [recruit(production=101).profile] * 3
    assert token(RULES, force).whole == 151 - 30
    assert token(RULES.with_house_rules({"strategic.fast.token_deducts_ready": "1"}), force).whole == 151 - 120


def test_scouts_fight_and_those_that_fall_back_join_the_main_body_but_not_its_speed():
    turn = Turn([(FAST, "alpha scout"), "alpha main"], ["alpha scout", (recruit(walk=5), "alpha main")]).go("alpha")
    assert "Red is faster" in turn.briefing
    turn.report(exits={1: Exit.FELL_BACK}).commit()
    assert turn.game.open_fights[0].pieces == (2, 1, 4)
    assert "Blue is faster" in turn.briefing


@pytest.mark.parametrize(("face", "chooser"), [(3, "Red"), (4, "Blue")])
def test_equal_speeds_roll_off(face, chooser):
    turn = Turn(["alpha main"], ["alpha main"], dice=(*OBJECTIVES, face)).go("alpha").commit()
    assert f"{chooser} wins the roll-off" in turn.briefing


def test_the_owner_matches_the_scouting_points_with_the_main_body_first():
    scout = recruit(walk=5, probe=4, sensor_tons=Fraction(7, 10))
    turn = Turn([(scout, "alpha scout")], ["alpha main", "alpha main", (recruit(ecm=6), "alpha main"), "alpha rear"])
    turn.go("alpha").do(moves.send_scouts, 0, [1])
    for keys, why in (
        ([2, 3], "3 points short"),
        ([4], "1 point short"),
        ([4, 5], "whole main body"),
        ([1], "choices"),
    ):
        with pytest.raises(Refusal, match=why):
            turn.do(moves.reveal, 1, keys)
    turn.do(moves.reveal, 1, [2, 4])
    assert set(known_to(turn.game, 0).turn.posts) == {1, 2, 4}
    with pytest.raises(Refusal, match="choices"):
        turn.commit(blue={2: Role.REAR_GUARD})


def test_a_force_too_small_to_match_is_all_revealed_and_has_nothing_to_commit():
    turn = (
        Turn([(recruit(walk=9), "alpha scout")], ["alpha main", "alpha rear"]).go("alpha").do(moves.send_scouts, 0, [1])
    )
    assert (turn.game.stage, turn.game.waiting) == (Stage.COMMIT, (0,))
    assert set(known_to(turn.game, None).turn.posts) == {1, 2, 3}


def test_a_ravens_suite_is_a_probe_in_the_main_body_and_ecm_among_the_scouts():
    red = [(RAVEN, "alpha scout"), *["alpha main"] * 3]
    turn = Turn(red, [(FAST, "alpha scout"), (RAVEN, "alpha main"), "alpha main"]).go("alpha")
    turn.report(exits={1: Exit.ADVANCED, 5: Exit.ADVANCED})
    assert [flow.shortfall(RULES, turn.game, side) for side in (0, 1)] == [8 - 6, 5 + 4]
    turn.do(moves.reveal, 0, [2]).do(moves.reveal, 1, [6])
    assert (turn.game.stage, turn.game.waiting, flow.shortfall(RULES, turn.game, 0)) == (Stage.REVEAL, (0,), 2)


def test_scouts_that_find_nobody_win_and_two_such_sides_split():
    turn = Turn(["alpha scout", "alpha main", "bravo scout"], ["bravo scout"]).go("alpha").do(moves.send_scouts, 0, [1])
    assert (turn.won, turn.game.stage, turn.left(0)) == ((140, 0), Stage.CHOOSE, 1000 - 120 - 80)
    assert turn.go("bravo").report(exits={3: Exit.ADVANCED, 4: Exit.ADVANCED}).won == (210, 70)


def test_questions_are_answered_by_the_game_or_by_the_other_player():
    turn = Turn([(recruit(walk=1, comms_tons=Fraction(10)), "alpha scout")], ["alpha main", "alpha main", "alpha rear"])
    turn.go("alpha").do(moves.send_scouts, 0, [1]).do(moves.reveal, 1, [2])
    own = Question(0, words="Any Atlases?")
    turn.do(moves.ask, 0, own).do(moves.answer, 1, None).do(moves.ask, 0, own).do(moves.answer, 1, False)
    for about in ({"about": "units", "least": 2}, {"about": "tons", "least": 101}, {"about": "piece", "piece": 4}):
        turn.do(moves.ask, 0, Question(0, **about))
    said = [note.text.rpartition(" ")[2] for note in turn.game.turn.log[-4:]]
    assert (said, turn.game.stage) == (["No.", "Yes.", "No.", "No."], Stage.COMMIT)


def test_the_second_commitment_settles_active_costs():
    turn = Turn(["alpha main", "alpha rear", "alpha rear"], ["alpha main"], incomes=(160, 1000)).go("alpha")
    with pytest.raises(Refusal, match="40 points more"):
        turn.commit({2: Role.RAID})
    assert turn.commit({1: Role.REAR_GUARD}).left(0) == 40
    assert (turn.won, turn.game.open_fights) == ((0, 140), [])


def test_a_site_is_asked_about_even_by_a_side_with_nobody_there():
    turn = Turn(["alpha main"], ["inactive"]).go("bravo")
    assert (turn.game.stage, turn.game.waiting, turn.commit().won) == (Stage.COMMIT, (0, 1), (0, 0))


def test_only_communication_gear_that_shows_itself_chooses_mapsheets():
    turn = Turn(["alpha main", (RADIO, "alpha rear")], [*["alpha main"] * 4, (RADIO, "alpha rear")])
    assert "Use 2 mapsheets: Red chooses 1; draw any" in turn.go("alpha").commit({2: Role.SUPPORT}).briefing


@pytest.mark.parametrize(
    ("site", "result", "won"),
    [
        ("alpha", {"damage": {3: Damage.DESTROYED}, "exits": {1: Exit.POWERED_DOWN}, "holder": 1}, (140, 0)),
        ("alpha", {"gone": {3}, "exits": {1: Exit.POWERED_DOWN, 2: Exit.POWERED_DOWN}}, (70, 70)),
        ("bravo", {"tally": (200, 201), "holder": 0}, (0, 140)),
        ("charlie", {"tally": (70, 35)}, (70, 35)),
    ],
)
def test_each_objective_has_its_own_scoring(site, result, won):
    assert Turn([f"{site} main"] * 2, [f"{site} main"] * 2).go(site).commit().report(**result).won == won


@pytest.mark.parametrize(
    ("result", "why"), [({"tally": (100, 41)}, "Only 140"), ({"tally": (51, 0), "gone": {1}}, "50")]
)
def test_a_grab_cannot_carry_off_more_than_lay_there_or_than_its_survivors_weigh(result, why):
    with pytest.raises(Refusal, match=why):
        Turn(["charlie main"] * 2, ["charlie main"]).go("charlie").commit().report(**result)


def test_an_unraided_rear_guard_lies_in_wait_for_the_pursuit():
    turn = (
        Turn(["bravo main"], ["bravo main", "bravo main", "bravo rear"]).go("bravo").commit(blue={3: Role.REAR_GUARD})
    )
    turn.report(tally=(2, 1)).do(moves.pursue, 0, [1])
    assert turn.game.open_fights[0].pieces == (1, 2, 3, 4)
    assert "Blue chooses 1 mapsheet and the home edges" in turn.briefing
    assert "with Unit #4 as hidden units" in turn.briefing


@pytest.mark.parametrize(("holder", "pieces", "edges"), [(0, (1, 3, 2), "Red"), (1, (1, 3, 4), "Blue")])
def test_a_raid_is_fought_beside_the_main_battle_and_its_victors_join_the_pursuit(holder, pieces, edges):
    turn = Turn(["bravo main"] * 2, ["bravo main", "bravo rear"]).go("bravo").commit({2: Role.RAID})
    assert [fight.pieces for fight in turn.game.open_fights] == [(1, 3), (2, 4)]
    turn.report(1, holder=holder).report(tally=(2, 1)).do(moves.pursue, 0, [1])
    assert turn.game.open_fights[0].pieces == pieces
    assert f"Use the raid's maps. {edges} chooses the home edges" in turn.briefing


def test_a_loser_whose_units_advanced_may_pursue_those_that_fell_back():
    turn = Turn(["bravo main"] * 2, ["bravo main"]).go("bravo").commit()
    turn.report(tally=(2, 1), exits={1: Exit.FELL_BACK, 3: Exit.ADVANCED}).do(moves.pursue, 1, [3])
    assert (turn.game.open_fights[0].pieces, "at random" in turn.briefing) == ((3, 1), True)


def test_a_result_stands_only_when_both_name_the_same():
    turn = Turn(["alpha main"], ["alpha main"]).go("alpha").commit()
    turn.do(moves.offer_result, 0, 1, 0).do(moves.offer_result, 0, 1, 0).do(moves.offer_result, 1, 1, None)
    assert turn.game.stage == Stage.BATTLE
    assert turn.do(moves.offer_result, 0, 1, None).won == (70, 70)


def test_a_defender_recalls_rear_guards_that_have_not_fought_and_readies_the_rest():
    turn = Turn(["second_base main", "alpha main"], ["alpha rear", "bravo rear", "reserve", "inactive", "bravo main"])
    turn.go("alpha").commit({2: Role.RAID}).report(holder=1).until(Stage.ALARM)
    assert [piece.key for piece in moves.reinforcements(turn.game, 1)] == [4, 5, 6]
    before = turn.left(1)
    turn.do(moves.reinforce, 1, [4, 5, 6]).commit(blue={4: Role.REAR_GUARD})
    assert (before - turn.left(1), turn.game.open_fights[0].pieces) == (4 * 10 + 40, (1, 5, 6))
    assert turn.report(holder=None).until(Stage.REFIT).game.turn.results[Site.SECOND_BASE].tally == (0, 0)


def test_a_recalled_unit_seems_to_stay_where_it_was_seen():
    turn = Turn(["second_base main"], ["alpha rear", "second_base rear"]).go("alpha").commit(blue={2: Role.SUPPORT})
    before = known_to(turn.until(Stage.ALARM).game, 0).turn.posts
    assert known_to(turn.do(moves.reinforce, 1, [2]).game, 0).turn.posts == before


def test_loot_is_five_times_the_main_bodys_speed_in_points_or_inactive_units():
    turn = Turn([(FAST, "second_base main")] * 6, ["inactive", "inactive", "reserve"]).until(Stage.LOOT)
    for loot, why in (
        ({"steal": [9]}, "choices"),
        ({"steal": [7, 8], "points": 41}, "worth 241, and Red may take 240"),
    ):
        with pytest.raises(Refusal, match=why):
            turn.do(ending.loot, 0, **loot)
    game = turn.do(ending.loot, 0, steal=[7], destroy=[8], points=40).until(Stage.ROLL).game
    assert ([len(game.army(side)) for side in (0, 1)], game.purses) == ([7, 1], (1000 - 6 * 120 + 40, 1000 - 40 - 40))


def test_the_fast_way_has_no_points_to_loot():
    turn = Turn(["second_base main"], ["inactive"], way=Way.FAST).until(Stage.LOOT)
    with pytest.raises(Refusal, match="holds 0 points"):
        turn.do(ending.loot, 0, points=1)


def damaged(turn, *keys):
    turn.game = turn.game.marking([turn.game.pieces[key] for key in keys], damage=Damage.CRIPPLED)
    return turn.until(Stage.REFIT)


def test_bean_counting_repairs_inactive_units_and_buys_at_eight_times_production():
    turn = damaged(Turn(["alpha main", "reserve", "inactive"], ["inactive"]), 2, 3)
    for choice, why in ((([2], []), "choices"), (([], [PLAIN] * 2), "takes 1,600 points, and Red has 1,020")):
        with pytest.raises(Refusal, match=why):
            turn.do(ending.refit, 0, *choice)
    turn.do(ending.refit, 0, [3], [PLAIN]).do(ending.refit, 1).do(moves.begin_turn, 1)
    assert [amount for side, amount, _ in turn.ledger if side == 0] == [1000, -40, -80, 140, -30, -800, 1000]
    assert [piece.fit for piece in turn.game.army(0)] == [True, False, True, True]
    with pytest.raises(Refusal, match="crippled"):
        turn.do(moves.give_orders, 0, {2: order("alpha rear")})


def test_the_fast_way_repairs_reserves_free_and_buys_only_with_this_turns_objectives():
    turn = damaged(Turn(["alpha main", "reserve", "inactive"], ["inactive"], way=Way.FAST), 2, 3)
    with pytest.raises(Refusal, match="has 140 from this turn's objectives"):
        turn.do(ending.refit, 0, [], [PLAIN] * 2)
    game = turn.do(ending.refit, 0, [], [PLAIN]).game
    assert (game.purses[0], [piece.fit for piece in game.army(0)]) == (120 + 40 - 10, [True, True, False, True])


def test_a_game_ends_at_its_last_turn_when_a_side_has_no_units_or_on_a_concession():
    assert Turn(["inactive"], ["alpha main"], turns=1).until(Stage.OVER).game.winner == 1
    assert Turn(["inactive"], ["inactive"], turns=1).until(Stage.OVER).game.winner is None
    wiped = Turn(["alpha main"], ["alpha main"]).go("alpha").commit().report(gone={2}).until(Stage.OVER).game
    assert (wiped.number, wiped.winner) == (1, 0)
    for side in (0, 1):
        conceded = Turn(["alpha main"], ["inactive"]).until(Stage.REFIT).do(ending.concede, side).game
        assert (conceded.stage, conceded.scores, conceded.winner) == (Stage.OVER, (140, 0), 1 - side)
    behind = Turn(["inactive"], ["alpha main"]).until(Stage.REFIT).do(ending.concede, 0).game
    assert behind.turn.log[-1].text == "Red concedes. Blue wins, at 140 objective points to 0."
    ahead = Turn(["alpha main"], ["inactive"]).until(Stage.REFIT).do(ending.concede, 0).game
    assert ahead.turn.log[-1].text == "Red concedes. Blue wins, at 0 objective points to 140."
    assert Turn(["alpha main"], ["inactive"]).do(ending.concede, 0).game.winner == 1


def test_a_voided_turn_keeps_its_losses_and_is_not_paid_twice():
    turn = Turn(["alpha main"] * 2, ["alpha main"]).go("alpha").commit().report(gone={1})
    game = turn.take(ending.void_turn(turn.game)).do(moves.begin_turn, 0).game
    assert (game.number, game.purses, turn.won, len(game.army(0))) == (1, (1000, 1000), (0, 0), 1)
