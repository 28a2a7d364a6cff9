from campaigns.core.access import member_of
from campaigns.roster.actions import assign_crew, dismiss_crew, edit_crew
from campaigns.roster.search import search
from tests.play import engage, give, unit
from tests.roster.building import batter, season


def found(person, text):
    member = member_of(person.user, person.campaign.pk)
    return [(hit.kind, hit.title) for hit in search(member, text)]


def test_anyone_finds_a_unit_or_a_pilot(game, force):
    edit_crew(game.player.call(), crew=unit(force, "Griffin").crew, name="Ilse Varga", notes="", callsign="Hammer")
    assert found(game.spectator, "grif") == [("Units", "Griffin GRF-1N")]
    assert found(game.spectator, "hammer ilse") == [("Pilots", "Ilse Varga “Hammer”")]
    assert found(game.player, "train hammer ilse") == [("Actions", "Train Ilse Varga “Hammer”")]


def test_only_actions_that_the_member_may_take_are_found(game, shared_force):
    batter(game, give(game, shared_force, "Foot Platoon (Rifle)"), casualties=25)
    assert found(game.partner, "refit") == [("Actions", "Refit Wolverine WVR-6R")]
    assert found(game.partner, "assign") == [("Actions", "Assign a crew to Wolverine WVR-6R")]
    assert found(game.partner, "rebuild") == [("Actions", "Rebuild Foot Platoon (Rifle)")]
    engage(game, shared_force)
    assert found(game.partner, "refit") == []


def test_the_forces_page_leads_to_training_and_to_a_crew(game, force):
    pupil, novice = season(game, unit(force, "Marauder").crew, xp=20), unit(force, "Hunchback").crew
    griffin, tank = unit(force, "Griffin"), give(game, force, "Ontos")
    assign_crew(game.player.call(), unit=griffin, crew=None)
    dismiss_crew(game.player.call(), crew=tank.crew)
    ways = [pupil.url("train"), griffin.url("assign"), f"{force.url('hire_crew')}?unit={tank.pk}", novice.url("train")]
    assert [way in game.player.client.get(force.path).text for way in ways] == [True, True, True, False]
    assert [way for way in ways if way in game.rival.client.get(force.path).text] == []


def test_a_partners_spare_crew_is_not_offered(game, shared_force):
    griffin, wolverine = unit(shared_force, "Griffin"), unit(shared_force, "Wolverine")
    dismiss_crew(game.player.call(), crew=griffin.crew)
    assign_crew(game.partner.call(), unit=wolverine, crew=None)
    page = game.player.client.get(shared_force.path).text
    assert (griffin.url("assign") in page, f"?unit={griffin.pk}" in page) == (False, True)
    assert wolverine.crew.name not in game.player.client.get(griffin.url("assign")).text
