"""A contract never hangs: passing over, voiding, and undo."""

import pytest

from campaigns.battles.actions import agree_to_report
from campaigns.contracts.clauses import reveal_hexes
from campaigns.contracts.gm_actions import pass_over, void_contract
from campaigns.contracts.models import Standing
from campaigns.core.audit import faults_in
from campaigns.core.errors import Conflict, Forbidden
from campaigns.core.models import Entry
from campaigns.roster.models import Crew, Unit
from tests.contracts.deal import STAGES, Deal
from tests.play import take_back


def holdings(*companies):
    forces = [(who.now.cbills, who.now.debt, who.now.in_battle, who.now.tracks_passed) for who in companies]
    return forces, [list(model.objects.order_by("pk").values()) for model in (Unit, Crew, Standing)]


def test_a_silent_player_is_passed_over_at_each_step(game, wolves, hawks, bears):
    deal = Deal(game, wolves, hawks, bears, size="small", tons=150)

    def skip(who, by=game.gm):
        pass_over(by.call(), contract=deal.contract, force=who.force)

    deal.bid(wolves, 10), deal.bid(hawks, 10)
    with pytest.raises(Forbidden):
        skip(bears, game.player)
    with pytest.raises(Conflict, match="not waiting"):
        skip(wolves)
    skip(bears), deal.bid(wolves, 9), skip(hawks)
    assert deal.roles == ["Wolves", "Hawks"]
    deal.field(wolves, "Marauder", "Griffin"), skip(hawks)
    assert deal.party(hawks).strength[0].value == 1363 + 1272
    deal.sign(wolves), skip(hawks)
    assert deal.contract.battle.deployments.count() == 4


def test_voiding_at_any_stage_puts_everything_back(game, wolves, hawks):
    before = holdings(wolves, hawks)
    for stage in (*STAGES, "filed"):
        deal = Deal(game, wolves, hawks)
        deal.reach(stage.replace("filed", "battle"))
        if stage == "lists":
            deal.field(wolves)
        elif stage == "filed":
            deal.file(wolves)
        with pytest.raises(Forbidden):
            void_contract(game.player.call(), contract=deal.contract, reason="Losing")
        void_contract(game.gm.call(), contract=deal.contract, reason="Snowed in")
        assert (holdings(wolves, hawks), faults_in(game.campaign)) == (before, []), stage
        assert game.player.client.get(deal.contract.path).status_code == 200
    with pytest.raises(Conflict):
        agree_to_report(game.rival.call(), battle=deal.contract.battle)


def test_only_a_gm_undoes_a_reveal_and_that_voids_the_contract_for_good(game, wolves, hawks):
    before = holdings(wolves, hawks)
    for stage in (*STAGES[1:], "hexes"):
        deal = Deal(game, wolves, hawks)
        entry = deal.reach(stage.replace("hexes", "battle"))
        if stage == "hexes":
            entry = deal.act(reveal_hexes, hawks, clause="minefields")
        with pytest.raises(Forbidden, match="revealed"):
            take_back(game.rival, entry)
        take_back(game.gm, entry)
        assert (deal.contract.void, holdings(wolves, hawks), faults_in(game.campaign)) == (True, before, []), stage
        take_back(game.gm, Entry.objects.filter(undone_by=None, final=False).first())
        assert (deal.contract.void, holdings(wolves, hawks), faults_in(game.campaign)) == (True, before, []), stage


def test_a_player_takes_back_a_bid_that_is_still_sealed(game, deal, wolves):
    take_back(game.player, deal.bid(wolves, 10))
    assert (deal.party(wolves).answered, deal.contract.void) == (False, False)


def test_undoing_a_settlement_lets_it_be_settled_again(game, deal, wolves, hawks):
    deal.reach("battle")
    before, settled = holdings(wolves, hawks), deal.settle()
    paid = wolves.now.cbills
    with pytest.raises(Conflict, match="Undo its settlement"):
        void_contract(game.gm.call(), contract=deal.contract, reason="Too late")
    take_back(game.gm, settled)
    assert (deal.contract.void, deal.contract.stage, holdings(wolves, hawks)) == (False, "battle", before)
    agree_to_report(game.rival.call(), battle=deal.contract.battle)
    assert wolves.now.cbills == paid
