import pytest

from campaigns.contracts.bidding import close_bidding
from campaigns.contracts.prompts import prompt_for
from campaigns.contracts.selectors import contracts_seen
from campaigns.core.errors import Conflict, Forbidden
from campaigns.core.force_actions import seat_player
from campaigns.core.models import Entry
from rules.refusal import Refusal
from tests.contracts.deal import Deal
from tests.core.clients import submit
from tests.site.reading import PageReader


def test_a_bid_can_be_changed_until_the_last_is_in(deal, wolves, hawks, bears):
    for amount in (-1, 7_500_001):
        with pytest.raises(Refusal, match="from 0 to 7,500,000"):
            deal.bid(wolves, amount)
    with pytest.raises(Forbidden, match="not invited"):
        deal.bid(bears, 1)
    deal.bid(wolves, 1), deal.bid(wolves, None), deal.bid(wolves, 7_500_000), deal.bid(hawks, 0)
    assert (deal.roles, deal.contract.attacker_pay) == (["Hawks", "Wolves"], 0)
    with pytest.raises(Conflict):
        deal.bid(wolves, 0)


def test_with_one_bid_it_waits_and_holds_both(deal, wolves, hawks):
    deal.bid(wolves, 5), deal.bid(hawks, None)
    assert (deal.contract.stage, deal.party(hawks).open) == ("bidding", True)
    deal.bid(hawks, 6)
    assert deal.roles == ["Wolves", "Hawks"]


def test_a_bid_is_read_as_people_type_it_and_shown_back(game, deal, wolves):
    path = deal.path("bid", wolves)
    for typed in ("", " ", "lots", "1.5", "7.6m"):
        assert submit(game.player, path, amount=typed).status_code == 400, typed
    assert not deal.party(wolves).answered
    for typed in ("1,500,000", "1 500 000", "1.500.000", "1.5m"):
        deal.bid(wolves, 1)
        preview = game.player.client.post(path, {"amount": typed, "preview": "1"}, headers={"hx-request": "true"})
        assert "1,500,000 C-bills" in preview.text
        assert submit(game.player, path, amount=typed).status_code == 302
        assert PageReader(game.player.client.get(path).text).values["amount"] == ["1,500,000"]


def test_of_three_the_highest_goes_free(game, wolves, hawks, bears):
    deal = Deal(game, wolves, hawks, bears)
    deal.bid(wolves, 30), deal.bid(hawks, 20), deal.bid(bears, 10)
    assert (deal.roles, deal.party(wolves).open) == (["Bears", "Hawks"], False)
    seat_player(game.gm.call(), force=wolves.force, member=game.rival.member)
    assert prompt_for(contracts_seen(game.rival.member, [deal.contract])[0]).path == deal.path("list", hawks)


@pytest.mark.parametrize(
    ("rebids", "dice", "roles", "pay"),
    [
        ((None, 90), (), ["Hawks", "Wolves"], 90),
        ((0, None), (), ["Wolves", "Hawks"], 0),
        ((80, 80), (2, 2, 1, 3, 1, 1, 6, 6), ["Hawks", "Wolves"], 80),
    ],
)
def test_a_tie_is_bid_again_once_and_then_rolled_off(deal, wolves, hawks, rebids, dice, roles, pay):
    deal.bid(wolves, 100), deal.bid(hawks, 100)
    assert (deal.contract.rebidding, deal.roles) == (True, [])
    deal.bid(wolves, rebids[0])
    assert deal.bid(hawks, rebids[1], *dice).rolled == bool(dice)
    assert (deal.roles, deal.contract.attacker_pay) == (roles, pay)


def test_a_tie_for_the_defense_leaves_the_attacker_alone(game, wolves, hawks, bears):
    deal = Deal(game, wolves, hawks, bears)
    deal.bid(wolves, 10), deal.bid(hawks, 20), deal.bid(bears, 20)
    with pytest.raises(Conflict, match="tied"):
        deal.bid(wolves, 5)
    assert "cannot go below the attacker&#x27;s, 10." in game.partner.client.get(deal.contract.path).text
    with pytest.raises(Refusal, match="attacker bid 10, so a bid for the defense cannot be below"):
        deal.bid(bears, 9)
    deal.bid(hawks, 19), deal.bid(bears, 10)
    assert (deal.roles, deal.contract.attacker_pay) == (["Wolves", "Bears"], 10)


def test_a_tied_company_cannot_climb_over_a_bid_that_stands(game, wolves, hawks, bears):
    deal = Deal(game, wolves, hawks, bears)
    deal.bid(wolves, 10), deal.bid(hawks, 10), deal.bid(bears, 20)
    with pytest.raises(Refusal, match="cannot be above your first, 10"):
        deal.bid(wolves, 11)


def test_the_first_visit_after_the_deadline_opens_the_bids(game, wolves, hawks, bears, wait):
    deal = Deal(game, wolves, hawks, bears, minutes=5)
    deal.bid(wolves, 20), deal.bid(hawks, 20)
    for roles in ([], ["Hawks", "Wolves"]):
        wait(6)
        with pytest.raises(Conflict):
            deal.bid(bears, 1)
        game.spectator.client.get(game.campaign.path)
        assert (deal.roles, Entry.objects.first().actor) == (roles, "The clock")
        if not roles:
            deal.bid(hawks, 19)


@pytest.mark.parametrize("board", [False, True])
def test_past_its_deadline_a_contract_with_one_bid_takes_the_next(game, wolves, hawks, wait, board):
    deal = Deal(game, wolves, hawks, board=board, minutes=5)
    deal.bid(wolves, 20)
    wait(6)
    game.gm.client.get(game.campaign.path)
    assert deal.roles == []
    deal.bid(hawks, 10)
    assert deal.roles == ["Hawks", "Wolves"]


def test_the_open_board_holds_only_bidders_and_is_closed_by_its_poster(game, wolves, hawks, bears):
    deal = Deal(game, board=True, by=game.player)
    deal.bid(bears, 1), deal.bid(bears, None), deal.bid(wolves, 20)
    assert not deal.party(bears).open
    with pytest.raises(Refusal, match="two bids"):
        close_bidding(game.player.call(), contract=deal.contract)
    deal.bid(hawks, 10)
    with pytest.raises(Forbidden):
        close_bidding(game.rival.call(), contract=deal.contract)
    close_bidding(game.player.call(), contract=deal.contract)
    assert deal.roles == ["Hawks", "Wolves"]
