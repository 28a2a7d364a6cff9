import pytest

from rules.chaos import crews, training
from rules.refusal import Refusal
from rules.units import Damage
from tests.rules.specimens import RULES, marks


def advance(gunnery, piloting, *improve, raised=()):
    course = training.advancement(RULES, gunnery=gunnery, piloting=piloting, improve=improve, raised=raised)
    return course.xp.value, course.sp.whole


def test_experience_is_kept_in_halves():
    earned = [training.battle_xp(RULES, kills=3, objectives=2, damage=damage).value for damage in Damage]
    assert earned == [4.5, 4.5, 4.5, 5.5, 5.5]
    assert marks(training.battle_xp(RULES, kills=0, objectives=1, damage=Damage.NONE)) == ["printed", "ours"]


def test_a_step_costs_its_cp_in_xp_and_twenty_five_times_that_in_sp():
    steps = [advance(level, level, "gunnery") for level in range(7, 0, -1)]
    assert steps == [(2, 50), (2, 50), (4, 100), (6, 150), (8, 200), (10, 250), (12, 300)]
    assert marks(training.skill_step(RULES, "Gunnery", 1).xp) == ["ours"]


def test_a_pilot_may_become_two_four_but_not_one_four():
    assert advance(3, 4, "gunnery") == (8, 200)
    with pytest.raises(Refusal, match="1/4 is not legal"):
        advance(2, 4, "gunnery")


def test_the_gap_is_judged_after_both_skills_have_risen():
    assert advance(2, 4, "gunnery", "piloting") == (16, 400)


def test_each_skill_rises_one_step_between_tracks_and_stops_at_zero():
    assert advance(4, 5, "piloting", raised=["gunnery"]) == (4, 100)
    with pytest.raises(Refusal, match="only one step"):
        advance(4, 4, "gunnery", "gunnery")
    with pytest.raises(Refusal, match="only one step"):
        advance(4, 4, "gunnery", raised=["gunnery"])
    with pytest.raises(Refusal, match="already 0"):
        advance(0, 1, "gunnery")


def test_a_platoon_with_one_skill_trains_only_that():
    assert advance(2, None, "gunnery") == (10, 250)
    with pytest.raises(Refusal, match="only Gunnery"):
        advance(4, None, "piloting")


@pytest.mark.parametrize(
    ("ability", "xp", "sp", "mark"),
    [
        ("multi_tasker", 2, 50, "printed"),
        ("oblique_attacker", 2, 50, "printed"),
        ("heavy_lifter", 2, 50, "printed"),
        ("jumping_jack", 6, 50, "printed"),
        ("dodge", 4, 100, "ours"),
        ("sniper", 6, 150, "ours"),
        ("marksman", 8, 200, "ours"),
    ],
)
def test_abilities(ability, xp, sp, mark):
    course = training.ability_course(RULES, ability)
    assert (course.xp.value, course.sp.whole, marks(course.xp), marks(course.sp)) == (xp, sp, [mark], [mark])


def test_edge():
    course = training.edge_course(RULES, 3)
    assert (course.xp.value, course.sp.whole) == (3, 150)


def test_prices_stay_whole_under_fractional_house_rules():
    rules = RULES.with_house_rules(
        {"training.general.sp_per_xp": "12.3", "training.sp.edge": "7.5", "crew.bonus.sp": "2.5"}
    )
    assert training.skill_step(rules, "Gunnery", 5).sp.whole == 50
    assert training.edge_course(rules, 1).sp.whole == 8
    assert crews.bonus_cost(rules, 1).whole == 3
