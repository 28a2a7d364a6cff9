from urllib.parse import urldefrag

import pytest
from bs4 import BeautifulSoup

from campaigns.core.campaign_actions import change_settings
from campaigns.core.house_rules import set_house_rules


def hits(person, text):
    return person.client.get(person.campaign.url("search"), {"q": text}).context["found"].get("Rules", [])


@pytest.mark.parametrize(
    ("text", "title", "place"),
    [
        ("repair vehicles", "Repair, SP a ton: vehicles", "Crippled"),
        ("their price", "Availability rolls bought together, and their price in SP", "Their price in SP"),
        ("painted fully", "Fully painted force: Off", "Fully painted force"),
        ("employers", "Employers, about 3025", "Periphery"),
        ("sp", "SP", "SP"),
        ("gunnery lower better", "G/P", "G/P"),
    ],
)
def test_a_rule_leads_to_its_place_on_the_page(game, text, title, place):
    first = hits(game.spectator, text)[0]
    path, anchor = urldefrag(first.path)
    (found,) = BeautifulSoup(game.spectator.client.get(path).text, "html.parser").find_all(id=anchor)
    assert first.title == title
    assert place in found.text


def test_it_finds_the_campaigns_own_figures_and_rule_sets(game):
    set_house_rules(game.gm.call(), figures={"repair.mech.heavy": "3"})
    assert hits(game.player, "repair fighters heavy")[0].title == "Heavy: 3"
    assert all(hits(game.player, text) for text in ("employers", "gatling"))
    change_settings(game.gm.call(), rule_sets=[])
    assert hits(game.player, "employers") == hits(game.player, "gatling") == []
