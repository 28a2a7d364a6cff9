import pytest

from rules.chaos import infantry
from rules.refusal import Refusal
from rules.units import Motive
from tests.rules.specimens import RULES, mech, platoon, unit

SQUAD = unit("battle_armor", troopers=4)
ANY = "foot jump motorized mechanized"


def trained(specialization, spec, gunnery=3, held=0):
    return infantry.specialization_cost(RULES, specialization, spec, gunnery=gunnery, held=held).whole


def test_the_printed_trooper_examples_round_up_for_each_trooper():
    assert trained("anti_mech", platoon(28)) == 28 * 2
    assert infantry.infantry_refit_cost(RULES, platoon(28), advanced=False).whole == 28 * 2
    assert infantry.infantry_refit_cost(RULES, platoon(28), advanced=True).whole == 28 * 4


def test_a_refit_starts_from_the_platoons_own_price():
    assert infantry.infantry_refit_cost(RULES, platoon(10, motive="jump", level="advanced"), advanced=False).whole == 70


def test_replacements_round_up_only_their_total():
    assert infantry.replacement_cost(RULES, platoon(28), 5).whole == 18
    assert infantry.replacement_cost(RULES, SQUAD, 2).whole == 100


@pytest.mark.parametrize(
    ("specialization", "share", "motives"),
    [
        ("anti_mech", "0.5", "foot jump"),
        ("artillerists", "0.25", "motorized mechanized"),
        ("bridge_builders", "0.25", "mechanized"),
        ("demolition_engineers", "0.3", ANY),
        ("firefighters", "0.25", ANY),
        ("minesweepers", "0.25", "foot jump"),
        ("sensor_engineers", "0.25", ANY),
        ("fieldwork_engineers", "0.25", "mechanized"),
        ("marines", "0.5", ANY),
        ("mountain_troops", "0.3", ANY),
        ("paramedics", "0.25", ANY),
        ("paratroops", "0.25", "foot"),
        ("scuba", "0.4", "foot motorized"),
        ("xenoplanetary", "0.5", ANY),
    ],
)
def test_each_specialization_has_its_share_and_its_motive_types(specialization, share, motives):
    assert str(RULES[f"specialization.{specialization}"]) == share
    assert specialization in infantry.REMINDERS
    for motive in Motive:
        if motive in motives.split():
            assert trained(specialization, platoon(motive=motive)) >= 28
        else:
            with pytest.raises(Refusal, match="infantry only"):
                trained(specialization, platoon(motive=motive))


def test_a_platoon_holds_four_specializations_less_its_gunnery():
    assert [infantry.specialization_slots(gunnery) for gunnery in range(6)] == [4, 3, 2, 1, 0, 0]
    assert trained("marines", platoon(10), gunnery=0, held=3) == 20
    with pytest.raises(Refusal, match="4 specializations at most"):
        trained("marines", platoon(), gunnery=0, held=4)
    with pytest.raises(Refusal, match="Gunnery 3 or better"):
        trained("marines", platoon(), gunnery=4)


def test_only_conventional_infantry_specializes_or_takes_infantry_refits():
    with pytest.raises(Refusal, match="Only conventional infantry"):
        trained("marines", SQUAD)
    with pytest.raises(Refusal, match="Only conventional infantry"):
        infantry.infantry_refit_cost(RULES, mech(), advanced=False)


def test_condition_follows_from_losses():
    platoons = [infantry.troop_condition(RULES, platoon(28), casualties=lost) for lost in (0, 1, 20, 21, 28)]
    squads = [infantry.troop_condition(RULES, SQUAD, casualties=lost, damaged_suits=1) for lost in (0, 1, 2, 4)]
    assert platoons == ["none", "heavy", "heavy", "crippled", "destroyed"]
    assert squads == ["minor", "heavy", "crippled", "destroyed"]


def test_exactly_three_quarters_lost_means_new_skills():
    assert [infantry.needs_new_skills(RULES, troopers=28, casualties=lost) for lost in (20, 21)] == [False, True]


def test_the_anti_mech_skill_starts_from_gunnery():
    assert [infantry.anti_mech_skill(spec, 4) for spec in (platoon(), platoon(motive="jump"), SQUAD)] == [5, 6, 5]


def test_field_guns_are_bought_at_the_c_bill_rate():
    assert infantry.field_gun_cost(RULES, guns=3, cbills_each=125_000).whole == 38


def test_paramedics_save_one_for_every_ten_rounded_up():
    assert [infantry.paramedic_saves(RULES, left) for left in (0, 1, 10, 11)] == [0, 1, 1, 2]
