"""A lance costs 470,000 to transport; in C-bill campaigns also 49,719 in upkeep and 80,000 in salaries."""

import pytest

from campaigns.battles.actions import confirm_report
from campaigns.battles.report import Report, UnitReport
from campaigns.contracts.models import Standing
from campaigns.core.campaign_actions import change_settings
from campaigns.core.house_rules import set_house_rules
from campaigns.core.models import Approval
from campaigns.market.models import Search
from campaigns.market.searches import ask_for_unit
from campaigns.roster.corrections import correct_unit
from campaigns.roster.models import Unit
from campaigns.roster.wishes import Wish
from rules.refusal import Refusal
from tests import play
from tests.contracts.deal import Deal, company

chaos = pytest.mark.parametrize("economy", ["chaos"], indirect=True)
DESTROYED = UnitReport(damage="destroyed")


def money(deal, who):
    return {name: value for name, value in deal.statement(who).items() if name not in ("Experience", "Faction points")}


def raid(deal, wolves, hawks):
    """The attacker wins with heavy damage to its Marauder, and the defender leaves a wrecked Hunchback."""
    deal.reach("clauses")
    deal.sign(wolves, {"salvage_rights": 2, "loss_compensation": 1})
    deal.sign(hawks, {"loss_compensation": 2, "paid_transport": 1})
    deal.settle(rows={wolves.unit("Marauder"): UnitReport(damage="heavy"), hawks.unit("Hunchback"): DESTROYED})


def test_both_statements_in_c_bills(deal, wolves, hawks):
    raid(deal, wolves, hawks)
    assert money(deal, wolves) == {
        "Mission pay": 5_000_000,
        "Salvage": 346_788,  # Half of 20% of 3,467,875.
        "Compensation": 132_703,  # 10% of 20% of 6,635,125.
        "Transport": 470_000,
        "Upkeep": 49_719,
        "Salaries": 80_000,
        "Net": 4_879_772,
    }
    assert money(deal, hawks) == {
        "Mission pay": 1_875_000,
        "Compensation": 693_575,  # 20% of the whole Hunchback.
        "Upkeep": 41_050,  # On the three units that are left.
        "Salaries": 80_000,
        "Net": 2_447_525,
    }
    assert (wolves.now.cbills, hawks.now.cbills) == (5_879_772, 3_447_525)
    assert (hawks.unit("Hunchback").status, deal.contract.stage) == ("lost", "settled")


def test_rights_follow_the_house_rules_that_the_contract_was_made_under(game, wolves, hawks):
    set_house_rules(game.gm.call(), figures={"clause_rights.salvage": "50", "clause_rights.compensation": "20"})
    deal = Deal(game, wolves, hawks)
    set_house_rules(game.gm.call(), figures={"clause_rights.salvage": "1", "clause_rights.compensation": "1"})
    raid(deal, wolves, hawks)
    assert money(deal, wolves).items() >= {"Salvage": 693_575, "Compensation": 265_405}.items()


@chaos
def test_both_statements_at_chaos_prices(deal, wolves, hawks):
    raid(deal, wolves, hawks)
    # The Hunchback is worth 500 SP, and 100 as a wreck. The Marauder's repair is 150 SP.
    won = {"Mission pay": 5_000_000, "Salvage": 500_000, "Compensation": 150_000, "Transport": 470_000}
    assert money(deal, wolves) == {**won, "Net": 5_180_000}
    assert money(deal, hawks) == {"Mission pay": 1_875_000, "Compensation": 1_000_000, "Net": 2_875_000}
    assert (wolves.now.cbills, hawks.now.cbills, play.purse(wolves.force)) == (5_180_000, 2_875_000, (1000, 0, 0))


@pytest.mark.parametrize(
    ("met", "pay", "points", "xp"),
    [
        ((0, 1), [5_000_000, 3_750_000], [5, 3], [2, 2]),
        ((1,), [2_500_000, 3_750_000], [-2, 3], [1, 2]),
    ],
)
def test_each_side_succeeds_or_fails_on_its_own(deal, wolves, hawks, met, pay, points, xp):
    deal.reach("clauses")
    deal.sign(wolves, {"bonus_faction_points": 2})
    deal.sign(hawks, {"bonus_faction_points": 1})
    deal.settle("neither", met)
    contract = deal.contract
    assert [deal.statement(who)["Mission pay"] for who in (wolves, hawks)] == pay
    held = Standing.objects.order_by("-force__name").values_list("faction", "points")
    assert list(held) == list(zip((contract.employer, contract.target), points, strict=True))
    assert [who.unit("Griffin").crew.xp for who in (wolves, hawks)] == xp


def test_faction_points_stop_at_minus_five_and_buy_clauses_at_five(game, wolves, hawks):
    for points in ([3, -2], [6, -4], [9, -5]):
        deal = Deal(game, wolves, hawks)
        deal.reach("clauses")
        if points[0] == 9:
            deal.sign(wolves, {"salvage_rights": 4})
        else:
            with pytest.raises(Refusal, match="has 3"):
                deal.sign(wolves, {"salvage_rights": 4})
            deal.sign(wolves)
        deal.sign(hawks)
        deal.settle()
        assert [Standing.objects.get(force=who.force).points for who in (wolves, hawks)] == points


def test_borrowed_and_token_forces_are_paid_their_share_of_all_but_compensation(game, deal, wolves, hawks):
    deal.reach("lists")
    deal.lend(wolves, hawks)
    deal.field(wolves, "Marauder", "Hunchback", borrowed=["Atlas AS7-D"])
    deal.field(hawks, "Hunchback")
    deal.sign(wolves, {"salvage_rights": 2, "loss_compensation": 1})
    deal.sign(hawks)
    rows = {str(wolves.unit("Marauder").pk): UnitReport(damage="heavy"), str(hawks.unit("Hunchback").pk): DESTROYED}
    report = Report("us", (0,), rows, extras={"award-attacker": 900_000})
    confirm_report(game.gm.call(), battle=deal.contract.battle, report=report)
    # 125 own tons of 225.
    share = {"Mission pay": 2_777_778, "Bonus": 500_000, "Salvage": 192_660}
    assert money(deal, wolves).items() >= {**share, "Compensation": 132_703, "Transport": 250_000}.items()
    # 50 tons of three quarters of 250, and half of that for failing.
    assert money(deal, hawks).items() >= {"Mission pay": 500_000, "Transport": 100_000}.items()


def test_at_full_rights_a_unit_is_kept_in_place_of_its_cash(deal, wolves, hawks):
    deal.reach("clauses")
    deal.sign(wolves)
    deal.sign(hawks, {"salvage_rights": 2})
    marauder, hunchback = wolves.unit("Marauder"), wolves.unit("Hunchback")
    rows, keep = {marauder: UnitReport(fate="immobile"), hunchback: DESTROYED}, {f"keep-{marauder.pk}": 1}
    with pytest.raises(Refusal, match="only if it is left"):
        deal.file(wolves, "neither", (1,), rows, extras=keep)
    with pytest.raises(Refusal, match="does not offer"):
        deal.file(wolves, extras={f"keep-{hawks.unit('Griffin').pk}": 1})
    deal.settle("enemy", (1,), rows, extras=keep)
    assert deal.statement(hawks)["Salvage"] == 693_575
    kept = Unit.objects.get(force=hawks.force, origin__startswith="Salvaged")
    assert (kept.name, kept.damage, kept.crew, play.fresh(marauder).status) == (marauder.name, "crippled", None, "lost")


def test_a_company_keeps_a_thirteenth_unit(game, wolves):
    swarm = company(game, game.rival, "Swarm", ["Locust LCT-1V"] * 12)
    deal = Deal(game, wolves, swarm)
    deal.reach("clauses")
    deal.sign(wolves)
    deal.sign(swarm, {"salvage_rights": 2})
    prize = wolves.unit("Griffin")
    deal.settle("enemy", (1,), {prize: DESTROYED}, extras={f"keep-{prize.pk}": 1})
    assert Unit.objects.filter(force=swarm.force, status="active").count() == 13


def test_only_new_damage_is_compensated_and_a_track_passes_in_the_shop(game, deal, wolves, hawks):
    correct_unit(game.gm.call(), unit=wolves.unit("Marauder"), downtime=0, kills=0, damage="minor", reason="Scars")
    correct_unit(game.gm.call(), unit=wolves.unit("Griffin"), downtime=2, kills=0, reason="In the shop")
    deal.reach("lists")
    deal.field(wolves, "Marauder")
    deal.field(hawks)
    deal.sign(wolves, {"loss_compensation": 3})
    deal.sign(hawks)
    deal.settle(rows={wolves.unit("Marauder"): UnitReport(damage="heavy")})
    assert deal.statement(wolves)["Compensation"] == 358_297  # 30% of 1,327,025 less 132,703.
    assert (wolves.unit("Griffin").downtime, wolves.now.tracks_passed, wolves.now.in_battle) == (1, 1, "")


def test_requests_for_the_market_lapse_with_the_battle(game, deal, wolves):
    ask_for_unit(game.player.call(), force=wolves.force, wish=Wish("mech", "light"))
    deal.settle()
    assert not Approval.objects.filter(status="waiting").exists()
    assert not Search.objects.filter(status=Search.Status.ASKED).exists()


def test_costs_that_cannot_be_paid_are_owed(game, deal, wolves, hawks):
    play.fund(game, wolves.force, cbills=100_000)
    deal.reach("battle", bid=0)
    deal.settle()
    assert (wolves.now.cbills, wolves.now.debt) == (0, 499_719)
    with pytest.raises(Refusal, match="repay its debt"):
        Deal(game, wolves, hawks)


@chaos
@pytest.mark.parametrize(("wp", "sp", "left"), [(1000, 7, (920, 0, 0)), (50, 0, (0, 0, 44))])
def test_in_chaos_they_come_from_sp_and_wp_and_are_owed_in_wp(game, deal, wolves, wp, sp, left):
    """Transport is 47 SP, at half an SP for each WP."""
    play.fund(game, wolves.force, wp=wp, sp=sp)
    deal.reach("battle", bid=0)
    notes = deal.settle().notes
    assert play.purse(wolves.force) == left
    paid = f"{sp} from its SP, and the rest as a debt of {2 * (47 - sp)} WP at 0.5 SP each"
    assert f"Wolves lacks 470,000 C-bills for its costs. That is 47 SP: {paid}." in notes


@chaos
def test_in_chaos_a_force_takes_one_contract_between_two_tracks(game, deal, wolves, hawks):
    deal.settle()
    play.fight(game, wolves.force)
    with pytest.raises(Refusal, match="Hawks has had a contract since its last track"):
        Deal(game, wolves, hawks)
    play.fight(game, hawks.force)
    assert Deal(game, wolves, hawks).contract.number == 2


@chaos
def test_with_tracks_off_contracts_follow_one_another(game, deal, wolves, hawks):
    deal.settle()
    change_settings(game.gm.call(), tracks_on=False)
    assert "Wolves is free for a contract" in game.player.client.get(game.campaign.path).text
    assert Deal(game, wolves, hawks).contract.number == 2


@chaos
def test_a_force_that_has_bought_a_track_fights_it_first(game, wolves, hawks):
    play.take(game, wolves.force)
    with pytest.raises(Refusal, match=r"Wolves has bought .*, and must fight that first"):
        Deal(game, wolves, hawks)
