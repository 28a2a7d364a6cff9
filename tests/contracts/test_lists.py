"""Force lists, borrowing and support. The Marauder is 1,363 BV, the Hunchback 1,041 and the Griffin 1,272."""

import pytest

from campaigns.contracts.lists import (
    SupportUnit,
    answer_borrowing,
    answer_more_units,
    ask_for_more_units,
    ask_to_borrow,
    choose_support,
    lock_list,
)
from campaigns.contracts.suggestions import suggest_support
from campaigns.market.sales import sell_units
from rules.refusal import Refusal
from tests import play
from tests.contracts.deal import Deal, company
from tests.core.clients import submit
from tests.site.reading import PageReader


def test_a_list_is_of_ones_own_ready_units_within_the_tonnage(game, wolves, hawks):
    wreck = play.give(game, wolves.force, "Locust LCT-1V", damage="crippled")
    deal = Deal(game, wolves, hawks, size="small", tons=100)
    deal.reach("lists", bid=1)
    for units, said in (
        ([], "one of your own"),
        ([hawks.unit("Griffin")], "not with Wolves"),
        ([wreck], "crippled"),
        ([wolves.unit("Griffin"), wolves.unit("Hunchback")], "105 tons, and the limit is 100"),
    ):
        with pytest.raises(Refusal, match=said):
            deal.act(lock_list, wolves, units=units)
    with pytest.raises(Refusal, match="two units"):
        deal.field(wolves, "Griffin", linked=["Griffin", "Marauder"])
    deal.field(wolves, "Griffin")
    for name in ("Griffin", "Marauder"):
        with pytest.raises(Refusal, match="deployed to Contract 1"):
            sell_units(game.player.call(), force=wolves.force, units=[wolves.unit(name)])


def test_c3_adds_to_the_bv_and_the_weaker_side_gets_four_fifths_of_the_gap(deal, wolves, hawks):
    deal.reach("lists")
    deal.field(wolves, "Wolverine")
    deal.field(wolves, "Marauder", "Hunchback", "Griffin", linked=["Marauder", "Hunchback"])
    deal.field(hawks, "Griffin")
    assert [[part.value for part in deal.party(who).strength] for who in (wolves, hawks)] == [[3796], [1272, 2019]]


def test_borrowing_needs_consent_and_counts_toward_the_tonnage(game, deal, wolves, hawks):
    deal.reach("lists")
    deal.act(ask_to_borrow, wolves)
    with pytest.raises(Refusal, match="not asking"):
        deal.act(answer_borrowing, wolves, allow=True)
    deal.act(answer_borrowing, hawks, allow=False)
    with pytest.raises(Refusal, match="consent"):
        deal.field(wolves, "Griffin", borrowed=["Atlas AS7-D"])
    deal.lend(wolves, hawks)
    with pytest.raises(Refusal, match="255 tons"):
        deal.field(wolves, "Griffin", borrowed=["Atlas AS7-D"] * 2)
    with pytest.raises(Refusal, match="8 units at most"):
        deal.field(wolves, "Griffin", borrowed=["Locust LCT-1V"] * 9)
    submit(game.player, deal.path("list", wolves), units=[wolves.unit("Griffin").pk], **{"design-0": "Atlas AS7-D"})
    deal.field(hawks)
    assert deal.party(wolves).strength[0].value == 1272 + 1897


def test_support_and_traded_points_come_out_of_one_budget(game, deal, wolves, hawks):
    deal.reach("lists")
    deal.field(wolves, "Marauder", "Hunchback", "Griffin"), deal.field(hawks, "Griffin")
    locust, atlas = (SupportUnit(play.design(game, name)) for name in ("Locust LCT-1V", "Atlas AS7-D"))
    for who, choice, said in (
        (wolves, {"units": []}, "Only the weaker side"),
        (hawks, {"units": [atlas], "traded": 1}, "474 BV over the budget of 1,923"),
        (hawks, {"units": [SupportUnit(atlas.design, 3, 4)]}, "over the budget"),
        (hawks, {"units": [], "traded": 3}, "2 points at most"),
        (hawks, {"units": [locust] * 9}, "8 support units at most"),
    ):
        with pytest.raises(Refusal, match=said):
            deal.act(choose_support, who, **choice)
    submit(game.rival, deal.path("support", hawks), traded=2, **{"design-0": "Locust LCT-1V"})
    assert [unit["name"] for unit in deal.party(hawks).support] == ["Locust LCT-1V"]
    deal.sign(hawks, {"loss_compensation": 3, "artillery": 2})
    with pytest.raises(Refusal, match="before the clauses"):
        deal.act(choose_support, hawks, units=[atlas])


def test_suggestions_fit_the_budget_and_use_nine_tenths_of_it(game):
    assert suggest_support(game.campaign, 1) == []
    for budget in (728, 1923, 6000, 12_000):
        suggested = suggest_support(game.campaign, budget)
        assert all(bv <= budget and len(designs) <= 8 for bv, designs in suggested)
        assert suggested[0][0] >= budget * 0.9


def test_a_company_fields_twelve_units_unless_both_sides_agree(game, wolves):
    swarm = company(game, game.partner, "Swarm", ["Locust LCT-1V"] * 13)
    deal = Deal(game, swarm, wolves, tons=300)
    deal.reach("lists")
    assert len(PageReader(game.partner.client.get(deal.path("list", swarm)).text).values["units"]) == 12
    for allow in (False, True):
        with pytest.raises(Refusal, match="fields 12 at most"):
            deal.field(swarm)
        deal.act(ask_for_more_units, swarm)
        assert deal.path("allow_more_units", wolves) in game.player.client.get(game.campaign.path).text
        deal.act(answer_more_units, wolves, allow=allow)
    deal.field(swarm)
    assert deal.party(swarm).list_locked
