from django.utils.html import escape

from campaigns.roster.actions import assign_crew, dismiss_crew, edit_crew, edit_unit
from tests.api.bots import Caller
from tests.core.clients import queries
from tests.play import engage, fight, fresh, give, unit
from tests.roster.checks import Form, proven, refused


def test_a_pilot_is_in_one_unit_at_a_time(game, force):
    marauder, griffin = unit(force, "Marauder"), unit(force, "Griffin")
    refused("already in Griffin", game.player, assign_crew, unit=marauder, crew=griffin.crew)
    proven(game, game.player, assign_crew, unit=marauder, crew=griffin.crew, swap=True)
    assert (fresh(marauder).crew, fresh(griffin).crew) == (griffin.crew, marauder.crew)


def test_crews_keep_to_their_kind_and_stay_put_in_battle(game, force):
    marauder, tank = unit(force, "Marauder"), give(game, force, "Ontos")
    refused("for an assault vehicle", game.player, assign_crew, unit=tank, crew=marauder.crew, swap=True)
    refused("Troopers stay", game.player, dismiss_crew, crew=give(game, force, "IS Standard").crew)
    engage(game, force)
    refused("is deployed", game.player, assign_crew, unit=marauder, crew=None)


def test_a_dismissed_pilot_leaves_the_unit_empty(game, force):
    marauder = unit(force, "Marauder")
    proven(game, game.player, dismiss_crew, crew=marauder.crew)
    assert fresh(marauder).bar_to_fielding == "has no crew"
    refused("no longer with", game.player, assign_crew, unit=marauder, crew=marauder.crew)


def test_a_partners_unit_and_pilot_are_theirs(game, shared_force):
    wolverine, griffin = unit(shared_force, "Wolverine"), unit(shared_force, "Griffin")
    refused("belongs to partner", game.player, assign_crew, unit=griffin, crew=wolverine.crew, swap=True)
    refused("belongs to partner", game.player, dismiss_crew, crew=wolverine.crew)
    refused("belongs to partner", game.player, edit_unit, unit=wolverine, nickname="Mine", notes="")
    refused("does not play", game.player, edit_unit, unit=griffin, nickname="", notes="", owner=game.rival.member)


def test_a_platoon_and_its_troopers_change_hands_together(game, shared_force):
    platoon, player, partner = give(game, shared_force, "Foot Platoon (Rifle)"), game.player, game.partner
    proven(game, player, edit_unit, unit=platoon, nickname="", notes="", owner=partner.member)
    assert fresh(platoon.crew).owner == partner.member
    proven(game, partner, edit_crew, crew=platoon.crew, name="Grunts", notes="", owner=player.member)
    assert fresh(platoon).owner == player.member


def test_a_player_cannot_cheapen_repairs_with_a_quirk(game, force):
    marauder = unit(force, "Marauder")
    refused("only a GM", game.player, edit_unit, unit=marauder, nickname="", notes="", quirk="easy")
    Form(game.gm, marauder, "unit_edit").send(quirk="difficult")
    Form(game.player, marauder, "unit_edit").send(nickname="Old Smoky")
    assert (fresh(marauder).nickname, fresh(marauder).quirk) == ("Old Smoky", "difficult")


def test_the_everyday_pages(game, shared_force):
    marauder, griffin = unit(shared_force, "Marauder"), unit(shared_force, "Griffin")
    name, crew = "<b>Ō'Brien & Söhne</b>", marauder.crew
    Form(game.player, marauder, "unit_edit").rejects("nickname", nickname="x" * 61, notes="Kept").send(nickname=name)
    Form(game.player, crew, "crew_edit").rejects("name", name="", notes="Kept").send(name=name)
    for row in (marauder, crew):
        html = game.rival.client.get(row.path).text
        assert (escape(name) in html, name in html) == (True, False)
    Form(game.player, griffin, "assign").rejects("crew", crew=crew.pk).send(crew=crew.pk, swap="on")
    Form(game.player, crew, "dismiss").send()
    assert (fresh(griffin).crew, fresh(marauder).crew) == (None, griffin.crew)


def test_a_crew_is_given_a_callsign_and_the_command(game, force):
    first, second = unit(force, "Marauder").crew, unit(force, "Griffin").crew
    Form(game.player, first, "crew_edit").rejects("callsign", callsign="x" * 41).send(callsign="Hammer", commander="on")
    page = game.rival.client.get(force.path).text
    assert (escape(f"{first} “Hammer”") in page, page.count(">Commander<")) == (True, 1)
    entry = proven(game, game.player, edit_crew, crew=second, name=second.name, notes="", commander=True)
    assert entry.notes == [f"{second} commands {force}, in place of {first}."]
    edit_crew(game.player.call(), crew=first, name="Ilse", notes="")
    assert [(fresh(crew).callsign, fresh(crew).commander) for crew in (first, second)] == [
        ("Hammer", False),
        ("", True),
    ]


def test_the_api_sets_a_callsign_and_keeps_what_is_left_out(game, force):
    crew, caller = unit(force, "Marauder").crew, Caller(game.player)
    caller.send(f"crews/{crew.pk}/edit/", {"callsign": "Hammer", "commander": True})
    caller.send(f"crews/{crew.pk}/edit/", {"name": "Ilse Varga"})
    first = caller.read(f"forces/{force.pk}/")["crews"][0]
    assert (first["name"], first["callsign"], first["commander"]) == ("Ilse Varga", "Hammer", True)


def test_the_command_does_not_pass_in_battle_or_to_a_crew_that_has_left(game, force):
    gone, serving = unit(force, "Marauder").crew, unit(force, "Griffin").crew
    dismiss_crew(game.player.call(), crew=gone)
    refused("no longer with", game.player, edit_crew, crew=gone, name="Kit", notes="", commander=True)
    engage(game, force)
    refused("keeps its commander", game.player, edit_crew, crew=serving, name="Kit", notes="", commander=True)


def test_a_page_offers_only_what_its_reader_may_do(game, shared_force):
    wolverine = unit(shared_force, "Wolverine")
    owners = [wolverine.url(route) for route in ("refit", "assign", "unit_edit")]
    owners += [wolverine.crew.url(route) for route in ("train", "dismiss", "crew_edit")]

    def offered(person):
        pages = person.client.get(wolverine.path).text + person.client.get(wolverine.crew.path).text
        return [path for path in owners if path in pages]

    assert (offered(game.partner), offered(game.player)) == (owners, [])
    engage(game, shared_force)
    assert offered(game.partner) == [wolverine.url("unit_edit"), wolverine.crew.url("crew_edit")]


def test_records_take_no_more_queries_for_a_longer_history(game, force):
    marauder = unit(force, "Marauder")
    fight(game, force)
    few = [queries(game.player, row.path) for row in (marauder, marauder.crew)]
    for _ in range(2):
        fight(game, force)
    assert [queries(game.player, row.path) for row in (marauder, marauder.crew)] == few
