import pytest

from campaigns.contracts.making import make_contract, pair_league_night
from campaigns.core.campaign_actions import change_settings
from campaigns.core.models import Campaign
from campaigns.squads.actions import form_squad
from campaigns.squads.fielding import start_firefight
from campaigns.strategic.making import start_game
from campaigns.tracker.actions import set_up_game
from rules.refusal import Refusal
from tests import play
from tests.cast import Cast
from tests.site.reading import html_of

LINKS = {"fortune": "contracts/", "strategic": "strategic/", "table": "table/", "ambush": "squads/"}


def linked(person, *paths):
    html = "".join(html_of(person.client.get(path)) for path in paths)
    return {name for name, end in LINKS.items() if f'/{end}"' in html or f"?book={name}" in html}


@pytest.mark.parametrize("chosen", [[], ["fortune", "table"], ["strategic", "ambush"]])
def test_pages_lead_only_to_the_rule_sets_that_are_on(game, force, chosen):
    battle, home = play.engage(game, force), game.campaign.path
    change_settings(game.gm.call(), rule_sets=chosen)
    pages = (home, force.path, battle.path, f"{home}rules/", f"{home}rules/calculators/")
    assert linked(game.player, *pages) == set(chosen)


def test_no_game_starts_in_a_rule_set_that_is_off(game):
    change_settings(game.gm.call(), rule_sets=[])
    starts = (
        (make_contract, {"size": "small"}, "Contracts"),
        (pair_league_night, {"size": "small", "forces": []}, "Contracts"),
        (start_game, {"first": game.player.member, "second": game.rival.member}, "Strategic turns"),
        (form_squad, {"name": "Alpha"}, "Ambush"),
        (start_firefight, {"squads": []}, "Ambush"),
        (set_up_game, {"name": "Duel", "first_side": "A", "second_side": "B"}, "At the table"),
    )
    for start, arguments, title in starts:
        with pytest.raises(Refusal, match=f"“{title}” is switched off"):
            start(game.gm.call(), **arguments)


def test_a_switch_is_journaled_and_can_be_undone(game):
    entry = change_settings(game.gm.call(), rule_sets=["table", "fortune"])
    assert entry.notes == ["Strategic turns: switched off.", "Ambush: switched off."]
    play.take_back(game.gm, entry)
    assert play.fresh(game.campaign).rule_sets == ["fortune", "strategic", "table", "ambush"]


def test_a_mercenary_league_always_plays_contracts(db):
    cast = Cast(economy="fortune")
    change_settings(cast.gm.call(), rule_sets=[])
    assert linked(cast.gm, cast.campaign.path) == {"fortune"}
    assert 'value="fortune"' not in html_of(cast.gm.client.get(f"{cast.campaign.path}settings/"))


def test_a_new_campaign_has_what_was_ticked(cast):
    cast.stranger.client.post("/campaigns/new/", {"name": "Ours", "year": "3025", "rule_sets": ["ambush", "table"]})
    assert Campaign.objects.get(name="Ours").playing == {
        "chaos",
        "tracks",
        "generator",
        "opposition",
        "table",
        "ambush",
    }
