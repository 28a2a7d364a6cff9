"""The menu, the search box and a new GM's checklist."""

import pytest

from campaigns.core.access import member_of
from campaigns.core.checklist import checklist
from campaigns.core.menu import Menu
from campaigns.core.search import MOST_HITS
from tests import play
from tests.cast import Cast
from tests.core.clients import submit
from tests.factories import DesignFactory
from tests.site.reading import PageReader


def menu_of(person):
    return Menu(member_of(person.user, person.campaign.pk))


def labels(areas):
    return [area.label for area in areas]


def found(person, text):
    hits = person.client.get(person.campaign.url("search"), {"q": text}).context["found"]
    return {kind: [hit.title for hit in each] for kind, each in hits.items()}


def test_the_menu_has_eight_areas_at_most_and_four_in_a_phones_bar(game, force):
    play.field_force(game, game.gm, "Referees")
    common = ["Forces", "Missions", "Battles", "Story", "Rules"]
    assert labels(menu_of(game.gm).areas) == ["Home", "My force", *common, "Run the campaign"]
    assert labels(menu_of(game.player).areas) == ["Home", "My force", *common]
    assert labels(menu_of(game.player).in_bar) == ["Home", "My force", "Missions", "Battles"]
    assert labels(menu_of(game.spectator).in_bar) == ["Home", "Forces", "Missions", "Battles"]


@pytest.mark.parametrize(
    ("who", "route", "area"),
    [
        ("player", "force", "My force"),
        ("player", "market", "My force"),
        ("player", "force_tracks", "Missions"),
        ("rival", "force", "Forces"),
    ],
)
def test_the_menu_marks_the_area_of_the_page(game, force, who, route, area):
    links = getattr(game, who).client.get(force.url(route)).context["links"]
    assert [each.label for each, _, current, _ in links if current] == [area]


def test_the_search_finds_forces_units_pilots_tracks_rules_and_actions(game, force):
    play.track(game, "Wolf Trap")
    pilot = play.unit(force, "Wolverine").crew
    assert found(game.player, "WOLFM") == {"Forces": ["Wolfmen"]}
    assert found(game.player, "trap wolf") == {"Tracks": ["Wolf Trap"], "Designs": ["Wolf Trap (Tora) WFT-1"]}
    assert any("Wolverine WVR-6R" in title for title in found(game.player, "wolverine")["Units"])
    assert any(pilot.name in title for title in found(game.player, pilot.name)["Pilots"])
    assert found(game.player, "repair")["Rules"]
    assert "Sell units" in found(game.player, "sell")["Actions"]


def test_the_search_lists_a_few_of_each_kind_and_says_when_a_design_is_too_new(game):
    DesignFactory.create_batch(MOST_HITS + 2)
    DesignFactory(chassis="Tomorrow", year=game.campaign.year + 1)
    assert len(found(game.player, "marlinspike")["Designs"]) == MOST_HITS
    assert "not until 3068" in game.player.client.get(game.campaign.url("search"), {"q": "tomorrow"}).text


def test_the_search_offers_only_the_actions_that_its_reader_may_take(game, force):
    assert "Make an invitation" in found(game.gm, "invitation")["Actions"]
    assert "Actions" not in found(game.player, "invitation")
    assert "Actions" not in found(game.spectator, "sell")
    assert "Take a ready-made lance" not in found(game.player, "lance").get("Actions", ())


@pytest.mark.parametrize("who", ["gm", "player", "spectator"])
def test_every_hit_opens_for_whoever_found_it(game, force, who):
    person = getattr(game, who)
    play.engage(game, force)
    replies = (person.client.get(game.campaign.url("search"), {"q": text}) for text in ("a", "re", "or"))
    paths = {hit.path for reply in replies for hits in reply.context["found"].values() for hit in hits}
    assert len(paths) > 20
    assert {path for path in paths if person.client.get(path, follow=True).status_code != 200} == set()


@pytest.mark.parametrize("text", ["<b>x</b>", "%", "\0", "é(" * 500, "a " * 500])
def test_any_text_is_only_text(game, force, text):
    reply = game.player.client.get(game.campaign.url("search"), {"q": text})
    assert reply.status_code == 200
    assert "<b>x" not in reply.text
    assert "Forces" not in reply.context["found"]


def steps(person):
    return [(step.button, done) for step, done in checklist(member_of(person.user, person.campaign.pk))]


def test_a_new_gm_gets_a_checklist_that_follows_what_is_done_and_can_be_hidden(game):
    assert [done for _, done in steps(game.gm)] == [True, False, False, False]
    assert steps(game.player) == []
    play.track(game)
    assert [done for _, done in steps(game.gm)] == [True, False, True, False]
    assert game.campaign.url("discord_connect") in PageReader(game.gm.client.get(game.campaign.path).text).links
    submit(game.gm, game.campaign.url("checklist_hide"))
    assert "Set up the campaign" not in game.gm.client.get(game.campaign.path).text


def test_a_league_is_not_asked_to_choose_tracks(db):
    assert len(steps(Cast(economy="fortune").gm)) == 3
