"""Giving up the field. A lance is 235 tons, so 47 are a fifth: the Hunchback is 50, and the Griffin 55."""

import pytest

from campaigns.battles.actions import confirm_report, file_report
from campaigns.battles.engagement import terms_of
from campaigns.battles.report import Report, UnitReport
from campaigns.contracts.engagement import ContractEngagement
from campaigns.contracts.models import Contract, Standing
from campaigns.core.action import action
from campaigns.core.errors import Conflict, Forbidden, Overridable
from campaigns.core.house_rules import set_house_rules
from campaigns.core.operation import Can, rehearsal
from campaigns.roster.corrections import correct_unit
from rules.refusal import Refusal
from tests import play
from tests.battles.forms import Tab
from tests.contracts.deal import OPEN_ENGAGEMENT, Deal
from tests.core.clients import Bot, said

EARLY = {"ending": 1}


@action("contract.make")
def _as_first_released(op, *, contract):
    op.save(contract, breakable=Contract().breakable, most_units=Contract().most_units)


def test_a_company_that_leaves_unharmed_gets_nothing_and_no_time_passes(game, deal, wolves, hawks):
    correct_unit(game.gm.call(), unit=hawks.unit("Griffin"), downtime=1, kills=0, reason="In the shop")
    deal.reach("lists")
    deal.field(wolves), deal.field(hawks, "Marauder", "Hunchback")
    deal.sign(wolves), deal.sign(hawks, {"paid_transport": 1, "loss_compensation": 2})
    deal.settle(rows={hawks.unit("Marauder"): UnitReport(damage="minor", kills=1)}, extras=EARLY)
    costs = {"Transport": 250_000, "Upkeep": 49_719, "Salaries": 80_000}
    assert deal.statement(hawks) == {**costs, "Net": -379_719, "Faction points": -4}
    assert (hawks.unit("Griffin").downtime, hawks.unit("Marauder").crew.xp, hawks.now.tracks_passed) == (1, 0, 0)
    assert (deal.statement(wolves)["Mission pay"], wolves.now.tracks_passed) == (5_000_000, 1)
    assert Standing.objects.get(force=hawks.force).points == -4
    assert "Contract broken" in game.spectator.client.get(deal.contract.path).text


@pytest.mark.parametrize(
    ("holder", "met", "damage", "extras", "broken"),
    [
        ("us", (0,), "none", {}, [False, False]),
        ("us", (0, 1), "none", EARLY, [False, False]),
        ("us", (0,), "heavy", EARLY, [False, False]),
        ("us", (0,), "minor", EARLY, [False, True]),
        ("us", (0,), "minor", {**EARLY, "stripped": 1}, [False, False]),
        ("enemy", (1,), "none", EARLY, [True, False]),
        ("neither", (), "none", EARLY, [True, True]),
    ],
)
def test_time_success_and_losses_excuse_leaving(deal, wolves, hawks, holder, met, damage, extras, broken):
    hunchback = hawks.unit("Hunchback")
    extras = {name.replace("stripped", f"{hunchback.pk}-stripped"): value for name, value in extras.items()}
    deal.settle(holder, met, {hunchback: UnitReport(damage=damage)}, extras=extras)
    assert [deal.party(who).broken for who in (wolves, hawks)] == broken


@pytest.mark.parametrize(("who", "ending", "broken"), [("rival", 0, False), ("rival", 1, True), ("gm", 1, True)])
def test_a_person_must_say_how_the_battle_ended_if_a_contract_hangs_on_it(game, deal, hawks, who, ending, broken):
    deal.reach("battle")
    tab = Tab(getattr(game, who), deal.contract.battle.url("report")).fill({"met-0": "on"}, holder="us")
    assert "Hawks is paid only if time ran out" in tab.save(htmx=True).text
    assert "decides whether Hawks has broken its contract" in tab.refused("ending")
    assert deal.contract.battle.status == "fighting"
    tab.fill(ending=ending).commit()
    if who != "gm":
        Tab(game.gm, deal.contract.battle.url("report")).commit()
    assert deal.party(hawks).broken == broken


@pytest.mark.parametrize("typed", [{"met-1": "on"}, {"award-breach-defender": 1}])
def test_the_ending_may_stay_blank_if_it_decides_nothing(game, deal, hawks, typed):
    deal.reach("battle")
    Tab(game.gm, deal.contract.battle.url("report")).fill({"met-0": "on", **typed}, holder="us").commit()
    assert (deal.contract.stage, deal.party(hawks).broken) == (Contract.Stage.SETTLED, False)


def test_a_caller_of_the_api_who_omits_the_ending_says_that_time_ran_out(game, deal, hawks):
    deal.reach("battle")
    reply = Bot(game.gm).post(
        f"campaigns/{game.campaign.pk}/battles/{deal.contract.battle.pk}/report/", {"holder": "us", "met-0": True}
    )
    assert reply.status_code == 200, reply.text
    assert (deal.contract.stage, deal.party(hawks).broken) == (Contract.Stage.SETTLED, False)


def test_damage_that_a_unit_brought_excuses_nothing(game, deal, hawks):
    correct_unit(game.gm.call(), unit=hawks.unit("Marauder"), downtime=0, kills=0, damage="heavy", reason="Scars")
    deal.reach("battle")
    with pytest.raises(Refusal, match="minor damage at least"):
        deal.file(hawks, extras={**EARLY, f"{hawks.unit('Marauder').pk}-stripped": 1})
    deal.settle(rows={hawks.unit("Marauder"): UnitReport(damage="heavy")}, extras=EARLY)
    assert deal.party(hawks).broken


def test_with_no_turn_limit_time_never_runs_out(game, wolves, hawks):
    deal = Deal(game, wolves, hawks, mission=OPEN_ENGAGEMENT)
    deal.settle()
    assert (deal.party(hawks).broken, "Mission pay" in deal.statement(hawks)) == (True, False)


@pytest.mark.parametrize(("ending", "ruling", "broken"), [(1, 1, False), (0, 2, True)])
def test_a_gm_overrules_it_with_a_reason(game, deal, hawks, ending, ruling, broken):
    deal.reach("battle")
    battle, report = (
        deal.contract.battle,
        Report("us", (0,), extras={"ending": ending, "award-breach-defender": ruling}),
    )
    with pytest.raises(Forbidden):
        file_report(game.rival.call(), battle=battle, report=report)
    with pytest.raises(Overridable):
        confirm_report(game.gm.call(), battle=battle, report=report)
    entry = confirm_report(game.gm.call(overruling="We saw it"), battle=battle, report=report)
    assert (deal.party(hawks).broken, entry.reason) == (broken, "We saw it")


def test_a_contract_rolled_without_the_rule_keeps_its_terms(game, wolves, hawks):
    deal = Deal(game, wolves, hawks, mission=OPEN_ENGAGEMENT)
    _as_first_released(game.gm.call(), contract=deal.contract)
    deal.settle()
    assert deal.statement(hawks)["Mission pay"] == 5_000_000
    assert "may call one at the end of any turn" in game.gm.client.get(deal.contract.url("contract_sheet")).text


def test_the_bonuses_are_off_until_a_gm_offers_them(game, deal, wolves, hawks):
    deal.reach("battle")
    set_house_rules(game.gm.call(), figures={"bonus_switch.club": "1", "bonus_switch.painted": "1"})
    claims = {"club": 1, "painted-defender": 1}
    with pytest.raises(Refusal, match="does not offer"):
        deal.file(wolves, extras=claims)
    deal.settle()
    second = Deal(game, wolves, hawks)
    assert "Played at the club: 200,000 C-bills" in said(game.player.client.get(second.contract.path))
    second.settle(extras=claims)
    assert [second.statement(who)["Bonus"] for who in (wolves, hawks)] == [200_000, 250_000]


def test_a_report_that_crosses_the_undoing_of_the_signing_is_a_conflict(game, deal, wolves):
    signing = deal.reach("battle")
    battle = deal.contract.battle
    play.take_back(game.gm, signing)
    with pytest.raises(Conflict, match="undone meanwhile"):
        terms_of(battle)
    op = rehearsal(game.player.call(), needs=Can.PLAY)
    with pytest.raises(Conflict, match="undone meanwhile"):
        ContractEngagement().settle(op, battle, Report("us"), [])
