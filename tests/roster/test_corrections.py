from decimal import Decimal

import pytest

from campaigns.catalogue.models import Design
from campaigns.core.approvals import approve
from campaigns.roster.actions import assign_crew, dismiss_crew, edit_unit
from campaigns.roster.construction.acceptance import submit_force
from campaigns.roster.construction.planning import plan_unit
from campaigns.roster.corrections import add_crew, add_unit, correct_crew, correct_unit
from campaigns.roster.models import Crew, Unit
from campaigns.roster.selectors import roster_of
from tests.play import design, fresh, give, unit, waiting
from tests.roster.building import batter, found, season
from tests.roster.checks import Form, made, proven, refused

SKILLS = {"gunnery": 3, "piloting": 4}


@pytest.fixture
def carried(game):
    return found(game.player, carried_over=True)


def test_a_force_is_entered_as_it_stands(game, carried):
    atlas = made(Unit, proven(game, game.player, add_unit, force=carried, design=design(game, "AS7-D"), damage="heavy"))
    crew = made(Crew, proven(game, game.player, add_crew, force=carried, kind="mech", crew_name="Bob", **SKILLS))
    assign_crew(game.player.call(), unit=atlas, crew=crew)
    proven(game, game.player, correct_unit, unit=atlas, downtime=2, kills=7)
    proven(game, game.player, correct_crew, crew=crew, xp=Decimal("3.5"), kills=7, wounds=2, **SKILLS)
    assert (fresh(atlas).downtime, fresh(atlas).worth, fresh(crew).xp, fresh(crew).wounds) == (2, 1000, 3.5, 2)
    refused("has 0", game.player, plan_unit, force=carried, kind="infantry")


def test_any_change_takes_back_the_request_to_accept_it(game, carried):
    entry = add_unit(game.player.call(), force=carried, design=design(game, "Wasp"), crewed=True)
    wasp = made(Unit, entry)
    for action, arguments in (
        (add_unit, {"force": carried, "design": design(game, "AS7-D")}),
        (edit_unit, {"unit": wasp, "nickname": "", "notes": "", "quirk": "easy"}),
        (dismiss_crew, {"crew": wasp.crew}),
    ):
        submit_force(game.player.call(), force=carried)
        request = waiting(carried)
        action(game.player.call(), **arguments)
        refused("lapsed", game.gm, approve, approval=request)


def test_after_acceptance_it_takes_the_gms_word(game, force):
    wasp = {"force": force, "design": design(game, "Wasp")}
    refused("Only a GM", game.player, add_unit, reason="Please", **wasp)
    refused("Give a reason", game.gm, add_unit, **wasp)
    entry = proven(game, game.gm, add_unit, reason="A prize", **wasp)
    assert (entry.reason, entry.lines.count(), made(Unit, entry).owner) == ("A prize", 0, game.player.member)
    assert game.player.client.get(force.url("add_unit")).status_code == 403


def test_corrections_that_make_no_sense_are_refused(game, force):
    platoon, pilot = give(game, force, "Foot Platoon (Rifle)"), unit(force, "Marauder").crew
    usual = {"gunnery": 4, "xp": Decimal(0), "kills": 0, "reason": "Why not"}
    refused("not wounds", game.gm, correct_crew, crew=platoon.crew, piloting=None, wounds=6, **usual)
    refused("if, and only if", game.gm, correct_crew, crew=platoon.crew, piloting=5, **usual)
    refused("halves", game.gm, correct_crew, crew=pilot, piloting=5, **usual | {"xp": Decimal("1.2")})
    refused("one at least", game.gm, correct_unit, unit=platoon, casualties=28, downtime=0, kills=0, reason="Why not")


def test_the_dead_and_the_removed_leave_every_count_and_list(game, force):
    marauder, griffin = unit(force, "Marauder"), unit(force, "Griffin")
    dead = season(game, marauder.crew, wounds=6)
    batter(game, griffin, remove=True)
    roster = roster_of(game.campaign.rules, force)
    assert (roster.fp.value, roster.bv.value, roster.jobs) == (30, 1363 + 1041 + 1101, [])
    assert str(dead.pk) not in Form(game.player, marauder, "assign").html
    assert f'value="{griffin.pk}"' not in Form(game.player, force, "sell").html
    assert [game.spectator.client.get(row.path).status_code for row in (dead, griffin)] == [200, 200]


def test_a_unit_outlives_a_change_to_its_design(game, force):
    Design.objects.filter(name="Marauder MAD-3R").update(name="Renamed", tons=5, retired=True)
    marauder = unit(force, "Marauder")
    assert (marauder.tons, marauder.worth) == (75, 750)
    page = game.player.client.get(marauder.path).text
    assert ("<title>Marauder MAD-3R" in page, "Renamed" in page) == (True, False)


def test_the_entering_pages(game, carried):
    form = Form(game.player, carried, "add_unit").rejects("design", design="Atlantis", crew_name="Bob")
    atlas = made(Unit, form.send(design="Atlas AS7-D", gunnery=0, piloting=1))
    spare = made(Crew, Form(game.player, carried, "add_crew").rejects("crew_name", crew_name="x" * 81).send())
    Form(game.player, atlas, "unit_correct").rejects("kills", kills="").send(damage="minor", kills=3)
    Form(game.player, atlas.crew, "crew_correct").rejects("xp", xp="1.2").send(xp="4,5", abilities=["sniper"])
    crew = fresh(atlas.crew)
    assert (fresh(atlas).damage, crew.skills, crew.xp, crew.abilities) == ("minor", "0/1", 4.5, ["sniper"])
    assert spare.skills == "4/5"


def test_the_gm_corrects_troops_on_their_pages(game, force):
    platoon, squad = give(game, force, "Foot Platoon (Rifle)"), give(game, force, "IS Standard")
    Form(game.gm, platoon.crew, "crew_correct").send(piloting=5, specializations=["anti_mech"], reason="Trained")
    form = Form(game.gm, squad, "unit_correct").rejects("casualties", casualties=3, damaged_suits=2, reason="Ambush")
    form.send(casualties=2, reason="Ambush")
    assert (fresh(platoon.crew).skills, fresh(squad).damage) == ("4/5", "crippled")


def test_two_people_correct_one_crew(game, force):
    crew = unit(force, "Marauder").crew
    first, second, third = (Form(game.gm, crew, "crew_correct") for _ in range(3))
    first.send(kills=3, reason="Miscounted")
    second.send(gunnery=2, reason="Misread")
    assert (fresh(crew).kills, fresh(crew).gunnery) == (3, 2)
    reply = third.client.post(third.path, third.values | {"kills": "5", "reason": "Recounted"})
    assert (reply.status_code, "It is now “3”" in reply.text, fresh(crew).kills) == (409, True, 3)
