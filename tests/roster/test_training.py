import pytest

from campaigns.roster.training import specialize, train
from tests.play import fight, fresh, fund, give, purse, unit
from tests.roster.building import season
from tests.roster.checks import Form, proven, refused

PLATOONS = {
    "foot": "Foot Platoon (Rifle)",
    "jump": "Jump Platoon (Rifle)",
    "motorized": "Motorized Platoon (Rifle)",
    "mechanized": "Mechanized Hover Platoon (Rifle)",
}
# SP a trooper for foot (3.5), jump (7), motorized (14) and mechanized (20) infantry; None where it is barred.
SPECIALIZATIONS = {
    "anti_mech": (2, 4, None, None),
    "artillerists": (None, None, 4, 5),
    "bridge_builders": (None, None, None, 5),
    "demolition_engineers": (2, 3, 5, 6),
    "firefighters": (1, 2, 4, 5),
    "minesweepers": (1, 2, None, None),
    "sensor_engineers": (1, 2, 4, 5),
    "fieldwork_engineers": (None, None, None, 5),
    "marines": (2, 4, 7, 10),
    "mountain_troops": (2, 3, 5, 6),
    "paramedics": (1, 2, 4, 5),
    "paratroops": (1, None, None, None),
    "scuba": (2, None, 6, None),
    "xenoplanetary": (2, 4, 7, 10),
}


@pytest.fixture
def pilot(game, force):
    fund(game, force, sp=5000)
    return season(game, unit(force, "Marauder").crew, xp=30)


def test_both_skills_rise_one_step_between_two_tracks(game, force, pilot):
    proven(game, game.player, train, crew=pilot, improve=["gunnery", "piloting"])
    assert (fresh(pilot).skills, fresh(pilot).xp, purse(force)) == ("3/4", 20, (0, 4750, 0))
    refused("only one step", game.player, train, crew=pilot, improve=["gunnery"])
    fight(game, force)
    train(game.player.call(), crew=pilot, improve=["gunnery"])
    fight(game, force)
    refused("1/4 is not legal", game.player, train, crew=pilot, improve=["gunnery"])


def test_abilities_and_edge(game, force, pilot):
    proven(game, game.player, train, crew=pilot, abilities=["jumping_jack", "sniper", "multi_tasker"], edge=2)
    assert (fresh(pilot).xp, fresh(pilot).edge, purse(force)) == (30 - 16, 2, (0, 5000 - 50 - 150 - 50 - 100, 0))
    refused("only once", game.player, train, crew=pilot, abilities=["sniper"])


def test_training_that_cannot_be_had(game, shared_force, pilot):
    refused("Choose what", game.player, train, crew=pilot)
    refused("takes 31 XP", game.player, train, crew=pilot, edge=31)
    refused("below 0", game.player, train, crew=pilot, edge=-1)
    refused("belongs to player", game.partner, train, crew=pilot, edge=1)
    platoon = give(game, shared_force, PLATOONS["foot"]).crew
    refused("Only MechWarriors", game.player, train, crew=platoon, edge=1)
    refused("only Gunnery", game.player, train, crew=platoon, improve=["piloting"])
    refused("Only conventional", game.player, specialize, crew=pilot, specialization="marines")


@pytest.mark.parametrize(("place", "motive"), list(enumerate(PLATOONS)))
def test_all_fourteen_specializations(game, force, place, motive):
    fund(game, force, sp=10_000)
    for specialization, prices in SPECIALIZATIONS.items():
        platoon = give(game, force, PLATOONS[motive], gunnery=3)
        course = {"crew": platoon.crew, "specialization": specialization}
        if prices[place] is None:
            refused("infantry only", game.player, specialize, **course)
        else:
            assert specialize(game.player.call(), **course).lines.get().amount == -prices[place] * platoon.troopers


@pytest.mark.parametrize(("motive", "skills"), [("foot", "3/3"), ("jump", "3/4")])
def test_the_anti_mech_skill_is_gained_and_then_trained(game, force, motive, skills):
    crew = season(game, give(game, force, PLATOONS[motive], gunnery=3).crew, xp=6)
    proven(game, game.player, specialize, crew=crew, specialization="anti_mech")
    train(game.player.call(), crew=crew, improve=["piloting"])
    assert fresh(crew).skills == skills


def test_gunnery_sets_how_many_specializations(game, force):
    crew = give(game, force, PLATOONS["foot"]).crew
    refused("Gunnery 3 or better", game.player, specialize, crew=crew, specialization="marines")
    season(game, crew, gunnery=2)
    for specialization in ("marines", "scuba"):
        specialize(game.player.call(), crew=crew, specialization=specialization)
    refused("already has", game.player, specialize, crew=crew, specialization="marines")
    refused("2 specializations at most", game.player, specialize, crew=crew, specialization="paramedics")


def test_the_training_pages(game, force, pilot):
    Form(game.player, pilot, "train").rejects("edge", edge="a few", abilities=["dodge"]).send(improve=["gunnery"])
    crew = give(game, force, PLATOONS["foot"], gunnery=3).crew
    form = Form(game.player, crew, "specialize")
    assert ("Paratroops (28 SP)" in form.html, 'value="artillerists"' in form.html) == (True, False)
    forbidden = game.player.client.post(form.path, form.values | {"specialization": "artillerists"})
    assert (forbidden.status_code, list(forbidden.context["form"].errors)) == (400, ["specialization"])
    form.send(specialization="paratroops")
    assert 'value="paratroops"' not in Form(game.player, crew, "specialize").html
    assert (fresh(pilot).skills, fresh(crew).specializations) == ("3/5", ["paratroops"])
    assert purse(force) == (0, 5000 - 150 - 28, 0)


def test_a_gm_may_overrule_missing_xp_and_a_second_step(game, force):
    fund(game, force, sp=1000)
    crew = season(game, unit(force, "Griffin").crew, xp=1.5)
    refused("takes 4 XP", game.gm, train, crew=crew, improve=["piloting"])
    train(game.gm.call(overruling="Academy"), crew=crew, improve=["piloting"])
    refused("only one step", game.gm, train, crew=crew, improve=["piloting"])
    train(game.gm.call(overruling="Academy"), crew=crew, improve=["piloting"])
    crew = fresh(crew)
    assert (crew.skills, crew.xp, crew.raised, purse(force)) == ("4/3", 0, ["piloting"], (0, 1000 - 100 - 150, 0))
