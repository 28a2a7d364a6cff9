"""Who may make a sealed choice, and the ways round a seal that must stay shut."""

import pytest

from campaigns.contracts.bidding import place_bid
from campaigns.contracts.clauses import lock_clauses, reveal_hexes
from campaigns.contracts.gm_actions import void_contract
from campaigns.contracts.lists import lock_list
from campaigns.core.errors import Forbidden, PriceChanged
from campaigns.core.force_actions import seat_player
from campaigns.core.models import Seat
from rules.refusal import Refusal
from tests.contracts.deal import STAGES, Deal, company
from tests.play import take_back


def steps(who):
    return {
        "bidding": (place_bid, {"amount": 5_000_000}),
        "lists": (lock_list, {"units": [who.unit("Griffin")]}),
        "clauses": (lock_clauses, {"spent": {}}),
        "battle": (reveal_hexes, {"clause": "minefields"}),
    }


def test_neither_a_gm_nor_the_rival_makes_a_sealed_choice_for_a_company(game, deal, hawks):
    for stage, (action, arguments) in steps(hawks).items():
        deal.reach(stage)
        for person in (game.gm, game.player, game.spectator):
            with pytest.raises(Forbidden):
                action(person.call(), contract=deal.contract, force=hawks.force, **arguments)


def test_the_last_choice_reveals_nothing_in_a_preview_or_at_a_wrong_price(deal, wolves, hawks):
    for stage in STAGES[:3]:
        action, arguments = steps(wolves)[stage]
        deal.act(action, wolves, **arguments | ({"amount": 1_234_567} if stage == "bidding" else {}))
        arguments = {"contract": deal.contract, "force": hawks.force, **steps(hawks)[stage][1]}
        with pytest.raises(PriceChanged) as changed:
            action(hawks.person.call(shown="wrong"), **arguments)
        for outcome in (changed.value.outcome, action.preview(hawks.person.call(), **arguments)):
            assert "Wolves" not in repr(outcome)
        assert deal.contract.stage == stage
        assert action(hawks.person.call(), **arguments).revealed


def test_nobody_joins_a_company_that_holds_a_secret(game, deal, wolves):
    deal.bid(wolves, 5_000_000)
    for stage in STAGES:
        deal.reach(stage)
        with pytest.raises(Refusal, match="holds sealed choices"):
            seat_player(game.gm.call(), force=wolves.force, member=game.gm.member)
    with pytest.raises(Refusal, match="holds sealed choices"):
        game.admit("newcomer", "player", wolves.force)
    deal.settle()
    seat_player(game.gm.call(), force=wolves.force, member=game.gm.member)
    assert Seat.objects.filter(force=wolves.force).count() == 2


def test_voiding_and_joining_and_undoing_both_shows_a_gm_nothing(game, deal, hawks):
    deal.reach("battle")
    voided = void_contract(game.gm.call(), contract=deal.contract, reason="Just looking")
    seat_player(game.gm.call(), force=hawks.force, member=game.gm.member)
    for page in (deal.contract.path, deal.contract.url("contract_sheet")):
        assert "0507, 0608" not in game.gm.client.get(page).text
    take_back(game.gm, voided)
    assert "0507, 0608" not in game.gm.client.get(deal.contract.path).text
    assert "0507, 0608" in game.rival.client.get(deal.contract.path).text


def test_nobody_plays_both_sides(game, wolves, hawks):
    cubs = company(game, game.player, "Cubs", ["Locust LCT-1V"])
    with pytest.raises(Refusal, match="both sides"):
        Deal(game, wolves, cubs)
    board = Deal(game, board=True)
    board.bid(wolves, 1)
    with pytest.raises(Refusal, match="both sides"):
        board.bid(cubs, 2)
    Deal(game, cubs, hawks)
    with pytest.raises(Refusal, match="both sides"):
        seat_player(game.gm.call(), force=hawks.force, member=game.player.member)
