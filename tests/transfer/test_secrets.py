"""No file holds a secret, and each still imports into a campaign that can go on."""

import json

import pytest

from campaigns.battles.drafts import save_draft
from campaigns.battles.models import Battle
from campaigns.contracts.models import Contract
from campaigns.core.models import Force
from campaigns.strategic import actions, gm_actions
from campaigns.strategic.models import StrategicGame
from campaigns.tracks.authoring import remove_track
from rules.refusal import Refusal
from tests import play
from tests.contracts.deal import Company, Deal, company
from tests.contracts.sealed import MARKS, SECRETS, Table
from tests.opposition.sides import generate, npcs
from tests.strategic.war import OBJECTIVES, War
from tests.tracker.phones import Phone
from tests.tracks.test_hidden import hidden
from tests.transfer.moving import arrive, claimed, exported, twin

PAIR = ("Wasp WSP-1A", "Locust LCT-1V")


def foretold(person):
    """What the export page says that the file will set back."""
    return person.client.get(f"{person.campaign.path}export/").context["set_back"]


def moved(deal, gm, *people):
    """The same deal on the new site."""
    new = Deal.__new__(Deal)
    new.pk = twin(deal.contract, gm, "number").pk
    new.companies = [Company(who, twin(old.force, gm)) for who, old in zip(people, deal.companies, strict=True)]
    return new


def test_contracts_go_back_to_the_start_of_their_step_and_can_be_finished(game):
    table = Table(game)
    table.seal(SECRETS[0])
    assert MARKS.findall(json.dumps(exported(game.player))) == []
    left = exported(table.playing_gm)
    assert MARKS.findall(json.dumps(left)) == []
    assert len(left["set_back"]) == 6
    assert foretold(table.playing_gm) == left["set_back"]
    gm = arrive(game.gm.user, left)
    rival, player = claimed(gm, "rival"), claimed(gm, "player")
    deals = {stage: moved(deal, gm, rival, player) for stage, deal in table.deals.items()}
    assert deals.pop("void").contract.void
    assert {stage: deal.contract.stage for stage, deal in deals.items()} == {s: s for s in deals} | {"tie": "bidding"}
    for stage, deal in deals.items():
        assert player.client.get(deal.contract.path).status_code == 200
        # Had the player's choice been kept, the rival's would now reveal it.
        steps = {"bidding": lambda who, deal=deal: deal.bid(who, 5 + len(who.force.name)), "lists": deal.field}
        if stage != "battle":
            before, step = deal.contract.stage, steps.get(deal.contract.stage, deal.sign)
            step(deal.companies[0])
            assert deal.contract.stage == before
            step(deal.companies[1])
            assert deal.contract.stage != before
    deals["battle"].settle()


def test_a_strategic_turn_starts_over_or_keeps_its_results(game):
    wars = {moment: War(game, hours=24) for moment in ("muster", "orders", "fight", "refit", "void")}
    wars["muster"].muster(0, ["Atlas AS7-D"])
    for moment in ("orders", "fight", "refit", "void"):
        wars[moment].begin(PAIR, PAIR).orders(0, "alpha main", "charlie rear" if moment != "refit" else "reserve")
    wars["fight"].orders(1, "alpha main"), wars["fight"].open("alpha")
    wars["refit"].orders(1, "reserve"), wars["refit"].play_out()
    wars["refit"].do(1, actions.end_turn)
    gm_actions.void_game(game.gm.call(), game=wars["void"].row, reason="Snowed in")

    left = exported(game.player)
    assert foretold(game.player) == left["set_back"] != []
    assert [word for word in ("Atlas", "rear_guard", '"reserve"') if word in json.dumps(left["tables"])] == []
    gm = arrive(game.gm.user, exported(game.gm))
    people = claimed(gm, "player"), claimed(gm, "rival")
    for war in wars.values():
        war.pk, war.people = twin(war.row, gm, "number").pk, people
        assert [who.client.get(war.row.path).status_code for who in people] == [200, 200]
    assert {moment: (war.state.stage, war.state.waiting) for moment, war in wars.items() if moment != "void"} == {
        "muster": ("muster", (0, 1)),
        "orders": ("orders", (0, 1)),
        "fight": ("roll", (0, 1)),
        "refit": ("refit", (0,)),
    }
    assert Battle.objects.get(campaign=gm.campaign).status == "called_off"
    assert not StrategicGame.objects.filter(campaign=gm.campaign).exclude(deadline=None)
    wars["muster"].begin(PAIR, PAIR)
    wars["fight"].do(0, actions.begin_turn, *OBJECTIVES)
    wars["orders"].orders(0, "bravo main"), wars["orders"].orders(1)
    wars["refit"].do(0, actions.end_turn)
    assert (wars["refit"].state.number, wars["refit"].state.scores[0] > 0) == (2, True)


def test_only_a_gms_file_holds_what_only_gms_see(game, force):
    battle = play.engage(game, force)
    hidden(game, "Secret sequel", follows=[play.track(game)])
    remove_track(game.gm.call(), track=hidden(game, "Secret scrap"))
    generate(game.gm, battle)
    foe = npcs(game, battle)[0]
    Phone(game.gm, battle).hit(str(foe.pk), "kills")
    save_draft(game.campaign, battle, {"story": "Secret draft"}, start={}, gm=True)

    marks = ["Secret sequel", "Secret scrap", "Secret draft", str(foe.pk), f"#{foe.number} {foe.name}"]
    own, theirs = exported(game.gm), exported(game.player)
    assert [mark for mark in marks if mark not in json.dumps(own)] == ["Secret scrap"]
    assert [mark for mark in marks if mark in json.dumps(theirs)] == []
    assert "is not revealed" in theirs["set_back"][0]
    assert (foretold(game.player), foretold(game.gm)) == (theirs["set_back"], [])
    gm = arrive(game.player.user, theirs)
    generate(gm, twin(battle, gm))


def test_a_unit_under_unknown_status_comes_without_its_marks(game):
    deal = Deal(game, company(game, game.player, "Wolves", PAIR), company(game, game.rival, "Hawks", PAIR))
    deal.reach("battle")
    hawks = Phone(game.rival, deal.contract.battle)
    wasp, locust = (hawks.card(name, "enemy").key for name in PAIR)
    earlier = foretold(game.gm)
    hawks.tap("status", card=wasp, status="unknown_status", timer="2")
    assert foretold(game.gm) == [
        *earlier,
        f"The marks that Unknown Status hides in “{deal.contract.battle}” stay behind.",
    ]
    hawks.hit(locust, "kills")
    before = exported(game.gm)["tables"]
    hawks.hit(wasp, "body", 2), hawks.hit(wasp, "kills"), hawks.back()
    assert exported(game.gm)["tables"] == before == exported(game.rival)["tables"] | {"draft": before["draft"]}
    gm = arrive(game.gm.user, exported(game.gm))
    phone = Phone(claimed(gm, "rival"), twin(deal.contract.battle, gm))
    assert [phone.card(name, "enemy").count(what) for name, what in zip(PAIR, ("body", "kills"), strict=True)] == [0, 1]
    phone.back(phone.table.lines[0].key)


def test_nobody_claims_a_place_in_a_force_that_has_sealed_something_since(game, shared_force):
    deal = Deal(game, Company(game.player, shared_force), company(game, game.rival, "Hawks", PAIR))
    deal.reach("lists")
    gm = arrive(game.gm.user, exported(game.gm))
    deal = moved(deal, gm, claimed(gm, "player"), claimed(gm, "rival"))
    deal.field(deal.companies[0])
    with pytest.raises(Refusal, match="Wolfmen holds sealed choices"):
        claimed(gm, "partner")
    deal.field(deal.companies[1])
    claimed(gm, "partner")
    assert Contract.objects.get(campaign=gm.campaign).stage == "clauses"
    assert Force.objects.get(campaign=gm.campaign, name="Wolfmen").seats.filter(member__present=True).count() == 2


def test_nor_in_one_that_has_given_orders(game):
    war = War(game).begin(PAIR, PAIR)
    gm = arrive(game.gm.user, exported(game.gm))
    war.pk, war.people = twin(war.row, gm, "number").pk, (claimed(gm, "player"), None)
    gm_actions.pass_over(gm.call(), game=war.row, side=1)
    with pytest.raises(Refusal, match="holds sealed orders"):
        claimed(gm, "rival")
