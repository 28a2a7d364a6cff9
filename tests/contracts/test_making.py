import pytest

from campaigns.contracts.gm_actions import void_contract
from campaigns.contracts.making import make_contract, pair_league_night
from campaigns.contracts.models import Bye, Contract
from campaigns.core.errors import Forbidden
from campaigns.core.models import Roll
from campaigns.roster.corrections import correct_unit
from rules.refusal import Refusal
from tests import play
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


LARGE_SABOTAGE = (3,) * 7 + (4, 4)


def league_night(game, *companies):
    pair_league_night(game.gm.call(*LARGE_SABOTAGE * 2), forces=[who.force for who in companies], size="large")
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
        Deal.of(
            game, Contract.objects.first(), *(who for who in (wolves, hawks, bears) if who.force.name in pair)
        ).settle()
    assert sorted(bye.force.name for bye in Bye.objects.all()) == ["Bears", "Hawks", "Wolves"]
    assert [who.now.tracks_passed for who in (wolves, hawks, bears)] == [3, 3, 3]


@pytest.mark.parametrize(("acts", "downtime"), [(False, 2), (True, 1)])
def test_a_bye_is_shown_until_its_whole_night_is_void(game, wolves, hawks, bears, acts, downtime):
    correct_unit(game.gm.call(), unit=wolves.unit("Griffin"), downtime=2, kills=0, reason="In the shop")
    league_night(game, wolves, hawks, bears)
    pages = (game.campaign.path, game.campaign.url("contracts"))
    assert all("Wolves has a bye" in game.player.client.get(path).text for path in pages)
    if acts:
        play.fund(game, wolves.force, cbills=5)
    void_contract(game.gm.call(), contract=Contract.objects.get(), reason="Next week")
    assert (Bye.objects.count(), wolves.unit("Griffin").downtime) == (0, downtime)
    assert not any("Wolves has a bye" in game.player.client.get(path).text for path in pages)


def test_pairing_warns_of_a_company_with_nothing_to_field(game, wolves, bears):
    correct_unit(game.gm.call(), unit=bears.unit("Atlas"), downtime=2, kills=0, reason="In the shop")
    preview = pair_league_night.preview(game.gm.call(), forces=[wolves.force, bears.force], size="small")
    assert [note for note in preview.notes if "has no unit that can go" in note] == [
        "Warning: Bears has no unit that can go. It must repair, crew or buy one before it can fight."
    ]
    assert "Bears has no unit that can go." in game.player.client.get(game.campaign.url("contract_new")).text
