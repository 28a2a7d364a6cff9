import pytest

from campaigns.core.force_actions import seat_player
from campaigns.roster.construction.planning import drop_plan, plan_standard_lance, plan_unit, replan_crew
from campaigns.roster.models import Crew, Unit
from rules.chaos.construction import Recruit
from tests.play import fresh
from tests.roster.building import cp, found, plan
from tests.roster.checks import Form, made, proven, refused

COSTS = {
    "mech": {"light": 6, "medium": 9, "heavy": 12, "assault": 16},
    "fighter": {"light": 6, "medium": 9, "heavy": 12},
    "vehicle": {"light": 4, "medium": 5, "heavy": 7, "assault": 10},
    "battle_armor": {"": 2},
    "infantry": {"": 0.5},
    "protomech": {"": 10},
}
ABILITIES = {
    2: "multi_tasker oblique_attacker heavy_lifter",
    4: "blood_stalker fist_fire dodge hot_dog melee_specialist speed_demon",
    6: "range_master sharpshooter sniper jumping_jack maneuvering_ace melee_master natural_grace tactical_genius",
    8: "marksman weapon_specialist combat_intuition",
}


@pytest.mark.parametrize("kind", COSTS)
def test_every_kind_costs_its_row(game, kind):
    force = found(game.player, faction="clan_wolf")
    for weight, cost in COSTS[kind].items():
        before = cp(game.player, force)
        plan(game.player, force, kind, weight)
        assert before - cp(game.player, force) == cost


def test_all_twenty_abilities_cost_their_rows(game, new_force):
    unit = plan(game.player, new_force)
    costs = {ability: cost for cost, abilities in ABILITIES.items() for ability in abilities.split()}
    assert len(costs) == 20
    for ability, cost in costs.items():
        replan_crew(game.player.call(), unit=unit, recruit=Recruit(abilities=(ability,)))
        assert (cp(game.player, new_force), fresh(unit.crew).abilities) == (73 - 9 - cost, [ability])


def test_eriks_wolfmen_take_all_73_cp(game, new_force):
    ace = {"kind": "mech", "weight_class": "heavy", "recruit": Recruit(2, 3, edge=1)}
    commander = made(Unit, proven(game, game.player, plan_unit, force=new_force, **ace)).crew
    for _ in range(2):
        plan(game.player, new_force, recruit=Recruit(4, 5))
    assert (commander.skills, commander.edge, cp(game.player, new_force)) == ("2/3", 1, 0)
    refused(r"takes 0\.5 CP", game.player, plan_unit, force=new_force, kind="infantry")


def test_the_standard_lance_takes_all_73_cp(game, new_force):
    proven(game, game.player, plan_standard_lance, force=new_force)
    built = [(unit.sort, unit.crew.skills) for unit in Unit.objects.all()]
    assert built == [("heavy 'Mech", "3/4"), *[("medium 'Mech", "4/5")] * 3]
    assert cp(game.player, new_force) == 0
    refused("takes 28 CP", game.player, plan_standard_lance, force=new_force)


def test_troops_buy_gunnery_alone(game, new_force):
    squad = plan(game.player, new_force, "battle_armor", recruit=Recruit(3))
    platoon = plan(game.player, new_force, "infantry", recruit=Recruit(3))
    assert (squad.crew.skills, platoon.crew.skills) == ("3/4", "3/–")
    assert cp(game.player, new_force) == 73 - 12 - 10.5


def test_what_cannot_be_built_is_refused(game, new_force):
    for words, options in {
        "cannot be built with CP": {"kind": "dropship"},
        "Only a Clan force": {"kind": "protomech"},
        "Choose a weight class": {"kind": "mech"},
        "Fighters are light": {"kind": "fighter", "weight_class": "assault"},
        "2 apart": {"kind": "mech", "weight_class": "light", "recruit": Recruit(3, 6)},
        "Only MechWarriors": {"kind": "infantry", "recruit": Recruit(edge=1)},
    }.items():
        refused(words, game.player, plan_unit, force=new_force, **options)
    clan = found(game.player, "Wolves", "clan_wolf")
    refused("from 1 to 5", game.player, plan_unit, force=clan, kind="protomech", protomechs=0)


def test_changing_ones_mind_gives_the_cp_back(game, new_force):
    unit = plan(game.player, new_force, recruit=Recruit(3, 4))
    proven(game, game.player, replan_crew, unit=unit, recruit=Recruit(4, 5), crew_name="Erik")
    assert (cp(game.player, new_force), fresh(unit.crew).name) == (73 - 15, "Erik")
    proven(game, game.player, drop_plan, unit=unit)
    assert (cp(game.player, new_force), Unit.objects.count(), Crew.objects.count()) == (73, 0, 0)


def test_each_player_spends_their_own_cp(game, new_force):
    seat_player(game.gm.call(), force=new_force, member=game.partner.member)
    theirs = plan(game.partner, new_force)
    plan(game.gm, new_force, "vehicle", owner=game.partner.member)
    assert (cp(game.player, new_force), cp(game.partner, new_force), fresh(new_force).wp) == (73, 59, 1000)
    refused("belongs to partner", game.player, plan_unit, force=new_force, kind="infantry", owner=game.partner.member)
    refused("belongs to partner", game.player, replan_crew, unit=theirs, recruit=Recruit(4, 5))
    refused("belongs to partner", game.player, drop_plan, unit=theirs)


def test_the_planning_pages(game, new_force):
    form = Form(game.player, new_force, "plan").rejects("edge", edge="lots", crew_name="Erik")
    form.rejects("piloting", gunnery=2, abilities=["sniper"])
    form.send(weight_class="heavy", gunnery=4, piloting=5, edge=2, abilities=["sniper", "dodge"])
    assert cp(game.player, new_force) == 73 - (12 + 6 + 2 + 10)
    unit = Unit.objects.get()
    Form(game.player, unit, "replan").rejects("edge", edge="-1").send(abilities=[])
    assert cp(game.player, new_force) == 73 - 20
    Form(game.player, unit, "plan_drop").send()
    Form(game.player, new_force, "plan_lance").send()
    assert (Unit.objects.count(), cp(game.player, new_force)) == (4, 0)


def test_hidden_fields_are_ignored_for_a_platoon(game, new_force):
    Form(game.player, new_force, "plan").send(kind="infantry", piloting=0, edge=9, abilities=["sniper"])
    Form(game.player, Unit.objects.get(), "replan").send(gunnery=4)
    assert cp(game.player, new_force) == 73 - 4.5
