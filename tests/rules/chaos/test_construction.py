import pytest

from rules.chaos.construction import Recruit, construction_cost
from rules.refusal import Refusal
from tests.rules.specimens import RULES, marks, mech, platoon, unit


def cp(spec, *crew, rules=RULES, **extras):
    return construction_cost(rules, spec, Recruit(*crew, **extras)).value


def test_the_standard_lance_costs_all_that_a_player_has():
    assert cp(mech(70), 3, 4) + 3 * cp(mech(50), 4, 5) == RULES["start.cp"].value == 73
    assert RULES["start.wp"].value == 1000


def test_eriks_wolfmen():
    assert cp(mech(70)) + 2 * cp(mech(50)) == 30
    assert cp(mech(70), 2, 3) - cp(mech(70)) == 30
    assert cp(mech(70), 2, 3, edge=1) + 2 * cp(mech(50), 4, 5) == 73


def test_each_step_of_a_skill_costs_two_more_than_the_last():
    cost = construction_cost(RULES, mech(), Recruit(2, 0))
    assert [step.amount for step in cost.steps[-6:]] == [2, 4, 6, 8, 10, 12]
    assert marks(cost)[-6:] == ["derived"] * 4 + ["ours", "printed"]


@pytest.mark.parametrize(("gunnery", "piloting", "field"), [(1, 4, "piloting"), (5, 2, "gunnery"), (6, 6, "gunnery")])
def test_skills_too_far_apart_or_worse_than_green_are_refused(gunnery, piloting, field):
    with pytest.raises(Refusal) as refused:
        cp(mech(), gunnery, piloting)
    assert refused.value.field == field


def test_skills_two_apart_are_legal():
    assert cp(mech(), 2, 4) == 9 + 18 + 6


def test_all_twenty_abilities():
    abilities = tuple(RULES.table("cp.ability"))
    assert (len(abilities), cp(mech(), abilities=abilities) - 9) == (20, 102)


@pytest.mark.parametrize(
    ("spec", "extras", "words"),
    [
        (mech(), {"abilities": ("dodge", "dodge")}, "only once"),
        (mech(), {"abilities": ("flying",)}, "no ability called flying"),
        (mech(), {"edge": -1}, "below 0"),
        (platoon(), {"edge": 1}, "Only MechWarriors"),
        (unit("protomech", troopers=5), {"abilities": ("dodge",)}, "Only MechWarriors"),
        (unit("dropship", 1900), {}, "cannot be built"),
        (unit("jumpship", 152_000), {}, "cannot be built"),
    ],
)
def test_what_cannot_be_built(spec, extras, words):
    with pytest.raises(Refusal, match=words):
        cp(spec, **extras)


def test_troops_buy_gunnery_without_a_second_skill_to_keep_up():
    assert cp(platoon(), 2) == 18.5
    assert cp(unit("battle_armor", troopers=4), 3) == 12


def test_a_house_rule_may_start_crews_worse_than_the_table_goes():
    rules = RULES.with_house_rules({"start.piloting": "7"})
    assert cp(mech(), 5, 6, rules=rules) == 11
