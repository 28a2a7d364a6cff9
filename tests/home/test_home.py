"""The home page always says what to do next."""

from campaigns.battles.actions import file_report, reopen_report
from campaigns.battles.report import Report, UnitReport
from campaigns.core.force_actions import found_force
from campaigns.core.models import Campaign, Entry
from campaigns.core.undo import undo
from campaigns.market.sales import sell_units
from campaigns.market.searches import ask_for_unit
from campaigns.roster.wishes import Wish
from campaigns.tracks.models import Track
from tests import play


def home(person):
    return person.client.get(person.campaign.path)


def steps(person):
    return [step.title for step in home(person).context["steps"]]


def test_a_visitor_is_welcomed_and_a_member_sees_their_campaigns(client, game):
    assert "Make an account" in client.get("/").text
    assert game.campaign.path in game.player.client.get("/").text
    assert game.campaign.path not in game.stranger.client.get("/").text


def test_a_new_campaign_can_be_played_at_once_and_a_double_tap_makes_only_one(game):
    form = {"name": "Tonight", "year": "3025", "shipped_tracks": "on", "key": "k"}
    first, second = (game.stranger.client.post("/campaigns/new/", form) for _ in range(2))
    campaign = Campaign.objects.get(name="Tonight")
    assert first.url == second.url == campaign.path
    tracks = Track.objects.filter(campaign=campaign)
    assert (tracks.count(), tracks.filter(opening=True).count()) == (14, 2)


def test_a_mercenary_league_has_no_tracks(game):
    game.stranger.client.post(
        "/campaigns/new/", {"name": "League", "year": "3025", "economy": "fortune", "shipped_tracks": "on"}
    )
    assert Campaign.objects.get(name="League").fortune
    assert not Track.objects.exists()


def test_a_campaign_with_no_year_is_refused_beside_the_field(game):
    reply = game.stranger.client.post("/campaigns/new/", {"name": "Tonight", "year": ""})
    assert (reply.status_code, reply.context["form"].errors) == (400, {"year": ["Year is missing."]})
    assert 'value="Tonight"' in reply.text


def test_a_player_is_led_from_founding_to_building(game):
    assert "You have no force yet" in home(game.player).text
    found_force(game.player.call(), name="Wolfmen", faction="mercenary", formation="lance")
    assert steps(game.player) == ["Build Wolfmen"]
    assert "You have 73 CP to spend." in home(game.player).text


def test_a_track_leads_through_deployment_and_the_report_to_repairs(game, force):
    assert steps(game.player) == ["Wolfmen has no next track"]
    assert "The campaign has no tracks" in home(game.gm).text
    first = play.track(game, "First")
    assert (steps(game.player), steps(game.gm)) == (["Choose the next track"], [])
    battle = play.take(game, force, name="Raid", leads_to=[first])
    assert steps(game.player) == ["Deploy to Raid"]
    marauder = play.unit(force, "Marauder")
    play.deploy(game.player.call(), battle=battle, units=[marauder])
    assert steps(game.player) == ["Fight Raid"]
    file_report(game.player.call(), battle=battle, report=Report("us"))
    assert (steps(game.player), steps(game.gm)) == (["The report of Raid is filed"], ["Report of Raid"])
    play.settle(game, battle, {marauder: UnitReport(damage="heavy")})
    assert steps(game.player) == ["Repair, rearm and heal", "Choose the next track"]
    assert "All of it would cost 150 SP." in home(game.player).text


def test_a_report_that_is_sent_back_says_why(game, force):
    battle = play.engage(game, force, name="Raid")
    file_report(game.player.call(), battle=battle, report=Report("us"))
    reopen_report(game.gm.call(), battle=battle, reason="Wrong kills")
    assert steps(game.player) == ["The report of Raid is back with you"]
    assert "Wrong kills" in game.player.client.get(battle.url("report")).text


def test_debt_comes_before_everything_else(game, force):
    play.fight(game, force, {play.unit(force, "Marauder"): UnitReport(damage="heavy")})
    play.fund(game, force, debt=120)
    assert steps(game.player) == ["Wolfmen owes 120 WP"]


def test_a_request_waits_for_those_who_can_answer_it(game, shared_force):
    ask_for_unit(game.player.call(), force=shared_force, wish=Wish("mech", "light"))
    sell_units(game.player.call(), force=shared_force, units=[play.unit(shared_force, "Wolverine")])
    queues = [[each.kind for each in home(person).context["queue"]] for person in (game.gm, game.partner, game.rival)]
    assert queues == [["market.roll", "market.sell"], ["market.sell"], []]
    assert steps(game.player)[-2:] == ["Waiting for a GM", "Waiting for a partner or a GM"]


def test_the_chart_shows_the_warchest_less_debt_and_leaves_out_what_was_undone(game, force):
    play.fund(game, force, debt=250)
    play.fund(game, force, wp=9000)
    undo(game.gm.call(), entry_id=Entry.objects.first().pk)
    ((_, spark),) = home(game.player).context["cards"]
    assert (spark.low, spark.high, spark.points) == (-250, 1000, "0.0,0.0 100.0,30.0")


def test_each_to_do_names_its_force(game, force):
    play.take(game, force)
    (step,) = (step for step in home(game.player).context["steps"] if step.button == "Deploy")
    assert f"Wolfmen · {step.detail}" in " ".join(home(game.player).text.split())
    assert step.full_title == f"Wolfmen: {step.title}"


def test_the_benchmarks_bare_page_is_not_served(client, db):
    assert client.get("/bare/").status_code == 404
