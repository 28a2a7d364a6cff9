"""A contract is always due on the list of someone who can move it."""

import pytest

from campaigns.battles.actions import dispute_report
from campaigns.contracts.gm_actions import void_contract
from campaigns.core.member_actions import remove_member
from campaigns.core.models import Campaign
from campaigns.core.situation import Situation
from campaigns.roster.corrections import correct_unit
from tests.contracts.deal import STAGES, Deal
from tests.core.clients import said


def todos(person, deal):
    situation = Situation(Campaign.objects.get(pk=person.campaign.pk))
    return [
        todo
        for todo in situation.todos(person.member)
        if todo.about in {deal.contract.pk, deal.contract.battle_id} - {None}
    ]


def due(person, deal):
    """Their buttons, each of which opens for them."""
    found = [todo for todo in todos(person, deal) if todo.due]
    assert all(person.client.get(todo.path).status_code == 200 for todo in found)
    return [todo.button for todo in found]


@pytest.mark.parametrize("passes", [False, True])
def test_with_one_bid_each_is_told_what_they_can_do_and_the_gm_decides(game, wolves, hawks, wait, passes):
    deal = Deal(game, wolves, hawks, minutes=5)
    deal.bid(wolves, 20)
    assert (due(game.gm, deal), todos(game.gm, deal)[0].detail) == ([], "Waiting for Hawks to bid.")
    if passes:
        deal.bid(hawks, None)
    else:
        wait(6)
    assert "Hawks has made no bid, and the contract needs two" in game.rival.client.get(game.campaign.path).text
    assert "Wolves has the only bid" in todos(game.player, deal)[0].detail
    assert [due(person, deal) for person in (game.player, game.rival, game.gm)] == [[], ["Bid"], ["Decide"]]


def test_the_poster_is_asked_to_close_the_open_board_and_then_a_gm(game, wolves, hawks, bears):
    deal = Deal(game, board=True, by=game.partner)
    deal.bid(wolves, 20)
    assert due(game.rival, deal) == ["View"]
    deal.bid(hawks, 10)
    assert [due(person, deal) for person in (game.partner, game.player, game.gm)] == [["Close the bidding"], [], []]
    remove_member(game.gm.call(), member=game.partner.member)
    assert due(game.gm, deal) == ["Close the bidding"]


def test_an_open_contract_that_no_company_is_free_for_falls_to_a_gm(game, deal, wolves):
    posted = Deal(game, board=True)
    assert (due(game.player, posted), due(game.gm, posted)) == ([], ["View"])
    page = game.player.client.get(posted.contract.path).text
    assert ("Bid as" in page, "Wolves cannot bid: it already holds Contract 1" in page) == (False, True)


@pytest.mark.parametrize("stage", STAGES)
def test_a_gm_is_asked_once_the_players_have_left(game, deal, stage):
    deal.reach(stage)
    for person in (game.player, game.rival):
        remove_member(game.gm.call(), member=person.member)
    assert due(game.gm, deal) == ["Report" if stage == "battle" else "Pass over Wolves"]


def test_a_company_with_nothing_to_field_is_told_so_and_is_not_offered_for_passing_over(game, wolves, bears):
    deal = Deal(game, wolves, bears)
    deal.reach("lists")
    correct_unit(game.gm.call(), unit=bears.unit("Atlas"), downtime=2, kills=0, reason="In the shop")
    assert [due(person, deal) for person in (game.partner, game.gm)] == [["To the force"], ["Decide"]]
    page = game.gm.client.get(deal.contract.path).text
    assert ("Pass over Wolves" in page, "Pass over Bears" in page) == (True, False)


def test_a_void_contract_says_why_to_its_companies_and_in_the_standings(game, deal, wolves, hawks):
    deal.reach("lists")
    void_contract(game.gm.call(), contract=deal.contract, reason="The hall is closed")
    for path in (game.campaign.path, deal.contract.path):
        assert "The hall is closed" in game.rival.client.get(path).text
    assert ">Void<" in game.spectator.client.get(game.campaign.url("standings")).text
    Deal(game, wolves, hawks)
    assert "is void" not in game.rival.client.get(game.campaign.path).text


def test_onlookers_read_that_a_report_is_disputed(game, deal, wolves):
    deal.reach("battle")
    deal.file(wolves)
    dispute_report(game.rival.call(), battle=deal.contract.battle, reason="Not so")
    assert "Its report is disputed" in said(game.spectator.client.get(deal.contract.path))
