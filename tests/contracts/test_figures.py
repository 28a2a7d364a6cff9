"""The figures around a contract: the break-even bid, the standings, and terms that outlast a house rule."""

import pytest

from campaigns.battles.actions import confirm_report, dispute_report
from campaigns.battles.report import Report, UnitReport
from campaigns.contracts.lists import choose_support
from campaigns.core.campaign_actions import change_settings
from campaigns.core.errors import Overridable
from rules.refusal import Refusal
from tests import play
from tests.contracts.deal import Deal, company

LANCE_VALUE = 19_887_789


def test_the_break_even_bid_covers_costs_and_likely_repairs(game, hawks, bears):
    # One Atlas: 100 of 250 tons, so it is paid 100/187.5 of its bid.
    value = bears.unit("Atlas").cost
    bid, *costs = bears.person.client.get(Deal(game, bears, hawks).path("bid", bears)).context["costs"]()
    likely = value * (0.4 * 0.02 + 0.25 * 0.2 + 0.1 * 0.3 + 0.05 * 0.8)
    assert [cost.value for cost in costs] == [200_000, round(value / 400), 20_000, pytest.approx(likely, abs=1)]
    assert bid.value == pytest.approx(sum(cost.value for cost in costs) * 1.875, abs=1)


def test_the_standings_rank_by_net_worth(game, deal, wolves, hawks):
    deal.settle()
    page = game.spectator.client.get(f"{game.campaign.path}contracts/standings/")
    costs = 470_000 + 49_719 + 80_000
    assert [
        (str(force), worth.value, record, [each.points for each in points])
        for force, worth, record, points in page.context["table"]
    ] == [
        ("Wolves", 1_000_000 + 5_000_000 - costs + LANCE_VALUE, [1, 0], [3]),
        ("Hawks", 1_000_000 + 1_875_000 - costs + LANCE_VALUE, [0, 1], [-2]),
    ]
    assert "5,000,001" in page.text


def test_the_pay_scale_moves_new_contracts_and_not_signed_ones(game, deal, wolves, hawks):
    change_settings(game.gm.call(), pay_percent=50)
    deal.settle(met=(0, 1))
    assert deal.statement(hawks)["Mission pay"] == 3_750_000
    assert Deal(game, wolves, hawks).contract.max_bid == 3_750_000


def test_an_orbital_strike_takes_a_fourth_point_and_one_secret_hex(game, wolves, hawks):
    deal = Deal(game, wolves, hawks, size="large", tons=400)
    deal.reach("lists")
    deal.field(wolves, "Griffin"), deal.field(hawks)
    deal.act(choose_support, wolves, units=[], traded=1)
    with pytest.raises(Refusal, match="needs one hex"):
        deal.sign(wolves, {"orbital_bombardment": 4}, hexes={"orbital_bombardment": "0101 0202"})
    deal.sign(wolves, {"orbital_bombardment": 4}, hexes={"orbital_bombardment": "0909"})
    deal.sign(hawks)
    assert list(deal.party(wolves).seals) == ["orbital_bombardment"]


def test_lost_troopers_are_compensated_at_the_price_of_replacing_them(game, deal, wolves, hawks):
    platoon = play.give(game, wolves.force, "Foot Platoon (Rifle)")
    deal.reach("lists")
    deal.field(wolves), deal.field(hawks)
    deal.sign(wolves, {"loss_compensation": 1})
    deal.sign(hawks)
    deal.settle(rows={platoon: UnitReport(casualties=10)})
    assert deal.statement(wolves)["Compensation"] == 35_000


def test_a_token_force_cannot_keep_a_whole_unit(deal, wolves, hawks):
    deal.reach("lists")
    deal.field(wolves), deal.field(hawks, "Griffin")
    deal.sign(wolves), deal.sign(hawks, {"salvage_rights": 2})
    prize = wolves.unit("Marauder")
    with pytest.raises(Refusal, match="takes the cash and not the unit"):
        deal.file(hawks, "enemy", rows={prize: UnitReport(damage="destroyed")}, extras={f"keep-{prize.pk}": True})


def test_a_gm_who_plays_cannot_dispute_their_way_to_the_last_word_without_a_reason(game, hawks):
    deal = Deal(game, company(game, game.gm, "Referees"), hawks)
    deal.reach("battle")
    deal.file(hawks, "enemy", (1,))
    dispute_report(game.gm.call(), battle=deal.contract.battle, reason="I won")
    with pytest.raises(Overridable):
        confirm_report(game.gm.call(), battle=deal.contract.battle, report=Report("us", (0,)))
