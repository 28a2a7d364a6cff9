import pytest

from campaigns.contracts.gm_actions import void_contract
from campaigns.contracts.making import make_contract, pair_league_night
from campaigns.contracts.models import Bye, Contract
from campaigns.core.errors import Forbidden
from campaigns.core.models import Roll
from rules.refusal import Refusal
from tests.contracts.deal import Deal, company
from tests.core.clients import submit


def test_the_terms_are_rolled_in_view_of_all(game, wolves, hawks):
    entry = make_contract(game.player.call(5, 5, 3, 3, 3, 3, 3, 4, 4), size="small", forces=[wolves.force, hawks.force])
    made = Contract.objects.get()
    assert (made.tons, made.mission, made.max_bid, made.defender_pay) == (200, "sabotage", 6_000_000, 3_000_000)
    assert (made.defender_salvage, made.turns, Roll.objects.filter(entry=entry).count()) == (50, 12, 5)
    assert made.employer != made.target


def test_what_cannot_be_made_is_refused(game, wolves, hawks, bears):
    both = [wolves.force, hawks.force]
    for terms, said in (
        ({"forces": [wolves.force, wolves.force]}, "two companies"),
        ({"forces": both, "tons": 100}, "250, 300 or 350"),
        ({"forces": both, "minutes": 0}, "from a minute"),
    ):
        with pytest.raises(Refusal, match=said):
            make_contract(game.player.call(), size="medium", **terms)
    with pytest.raises(Forbidden):
        Deal(game, wolves, hawks, by=game.spectator)
    Deal(game, wolves, hawks)
    with pytest.raises(Refusal, match="Hawks already holds Contract 1"):
        Deal(game, bears, hawks)


def test_the_form_invites_companies_or_posts_to_the_board(game, wolves, hawks):
    path, ticked = f"{game.campaign.path}contracts/new/", [wolves.force.pk, hawks.force.pk]
    assert submit(game.player, path, offered="invited", size="small").status_code == 400
    for offered, invited in (("board", 0), ("invited", 2)):
        reply = submit(game.player, path, offered=offered, forces=ticked, size="small", tons=150)
        made = Contract.objects.first()
        assert (reply.url, made.tons, made.parties.count(), made.open_board) == (made.path, 150, invited, not invited)


def league_night(game, *companies):
    pair_league_night(game.gm.call(), forces=[who.force for who in companies], size="medium")
    live = Contract.objects.filter(stage="bidding", void=False)
    return {frozenset(map(str, contract.parties.all())) for contract in live}


def test_a_league_night_avoids_rematches(game, deal, wolves, hawks, bears):
    deal.settle()
    owls = company(game, game.gm, "Owls", ["Locust LCT-1V"])
    pairs = league_night(game, wolves, hawks, bears, owls)
    assert len(pairs) == 2
    assert {"Wolves", "Hawks"} not in pairs


def test_the_bye_goes_round_and_counts_as_a_track(game, wolves, hawks, bears):
    with pytest.raises(Forbidden):
        pair_league_night(game.player.call(), forces=[wolves.force, hawks.force], size="small")
    for _ in range(3):
        (pair,) = league_night(game, wolves, hawks, bears)
        assert Bye.objects.latest("created_at").force.name not in pair
        void_contract(game.gm.call(), contract=Contract.objects.first(), reason="Next week")
    assert [who.now.tracks_passed for who in (wolves, hawks, bears)] == [1, 1, 1]
