import pytest

from rules.fortune.clauses import CLAUSES, agree_clauses, bar_to_clause, canceled, clause_points, turn_limit
from rules.fortune.contracts import Mission, Side, Size
from rules.refusal import Refusal
from tests.rules.specimens import RULES

EITHER = {
    "paid_transport": [1],
    "salvage_rights": [2, 4],
    "loss_compensation": [1, 2, 3],
    "bonus_faction_points": [1, 2, 3],
    "time_limit": [1, 2],
    "recon": [1],
    "comms_jammer": [1],
    "artillery": [2],
    "anti_artillery": [1],
    "air_support": [1],
}
ATTACKER = {
    "air_deployment": [1],
    "rapid_assault": [1],
    "fog_of_war": [1],
    "portable_beagle": [1],
    "orbital_bombardment": [4],
}
DEFENDER = {"hidden_units": [1], "minefields": [1, 2], "fortifications": [1], "weapons_emplacement": [1, 2]}


def allowed(key, points, side="attacker", mission="take_the_position", size="large"):
    return bar_to_clause(RULES, key, points, side=side, mission=mission, size=size) is None


def agree(spent, side="attacker", mission="sabotage", faction_points=0):
    points = clause_points(RULES, faction_points=faction_points)
    agreed = agree_clauses(RULES, spent, points, side=side, mission=mission, size="large")
    return agreed.points_left.whole, agreed.salvage_percent, agreed.loss_percent


@pytest.mark.parametrize(("side", "own"), [(Side.ATTACKER, ATTACKER), (Side.DEFENDER, DEFENDER)])
def test_each_of_the_nineteen_has_its_prices_and_its_side(side, own):
    prices = {key: [points for points in range(-1, 7) if allowed(key, points, side)] for key in CLAUSES}
    assert len(prices) == 19
    assert {key: points for key, points in prices.items() if points} == EITHER | own


def test_an_orbital_strike_needs_a_large_game_against_a_fixed_position():
    games = {(m, size) for m in Mission for size in Size if allowed("orbital_bombardment", 4, mission=m, size=size)}
    assert games == {(m, "large") for m in ("escort", "sabotage", "diversion", "recon", "take_the_position")}


def test_only_a_timed_mission_has_a_limit_to_change():
    assert [mission for mission in Mission if not allowed("time_limit", 1, mission=mission)] == ["open_engagement"]


def test_secret_hexes_belong_to_three_clauses():
    hexes = {key: clause.hexes for key, clause in CLAUSES.items() if clause.hexes}
    assert hexes == {"orbital_bombardment": 1, "hidden_units": 24, "minefields": 8}


@pytest.mark.parametrize(("held", "points"), [(-5, 3), (4, 3), (5, 4), (14, 5), (15, 6), (99, 6)])
def test_standing_with_the_employer_adds_points(held, points):
    assert clause_points(RULES, faction_points=held).whole == points


def test_a_house_rule_of_zero_turns_points_for_standing_off():
    house = RULES.with_house_rules({"clause_points.faction_points_each": "0"})
    assert clause_points(house, faction_points=20).whole == 3


def test_support_is_traded_twice_at_most():
    assert clause_points(RULES, faction_points=15, traded=2).whole == 8
    with pytest.raises(Refusal, match="2 points at most"):
        clause_points(RULES, traded=3)


def test_rights_follow_from_the_points_and_the_mission():
    assert agree({"artillery": 0}) == (3, 0, 0)
    assert agree({}, "defender") == (3, 50, 0)
    assert agree({"salvage_rights": 2, "loss_compensation": 1}, "defender") == (0, 100, 10)
    assert agree({"salvage_rights": 4}, "defender", "open_engagement", 5) == (0, 100, 0)
    assert agree({"salvage_rights": 2, "loss_compensation": 3}, faction_points=15) == (1, 50, 30)


@pytest.mark.parametrize(
    ("spent", "words"),
    [
        ({"salvage_rights": 4}, "cannot pass 100%"),
        ({"artillery": 2, "minefields": 2}, "spends 4 points, and this side has 3"),
        ({"artillery": 1}, "Artillery takes 2 points"),
        ({"recon": -1}, "Recon takes 1 point"),
        ({"fog_of_war": 1}, "Only the attacker"),
        ({"nukes": 1}, "no clause called nukes"),
    ],
)
def test_a_refusal_says_why(spent, words):
    with pytest.raises(Refusal, match=words):
        agree(spent, "defender")


@pytest.mark.parametrize(
    ("turns", "more", "fewer", "limit"), [(8, 2, 0, 10), (8, 1, 2, 7), (0, 2, 0, 0), (2, 0, 2, 1), (1, 0, 2, 1)]
)
def test_time_limit_points_net_out_and_leave_a_turn_to_play(turns, more, fewer, limit):
    assert turn_limit(turns, {"time_limit": more}, {"time_limit": fewer}) == limit


def test_recon_and_an_enemy_jammer_cancel_each_other_and_nothing_else():
    pairs = {(ours, theirs) for ours in CLAUSES for theirs in CLAUSES if canceled(ours, {theirs: 1})}
    assert pairs == {("recon", "comms_jammer"), ("comms_jammer", "recon")}
