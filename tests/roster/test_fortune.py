"""The roster and the market of a campaign that keeps its books in C-bills."""

import re
from decimal import Decimal
from html import unescape

import pytest

from campaigns.catalogue.actions import type_in_design
from campaigns.core.approvals import approve
from campaigns.core.house_rules import set_house_rules
from campaigns.core.models import Entry, Line
from campaigns.core.operation import Can, operation
from campaigns.formats.listed import Listed
from campaigns.market.purchases import buy_unit, hire_crew, hire_infantry
from campaigns.market.sales import sell_units
from campaigns.roster.company import buy_first_unit, return_first_unit
from campaigns.roster.construction.acceptance import submit_force
from campaigns.roster.construction.planning import plan_unit
from campaigns.roster.models import Crew, Unit
from campaigns.roster.purse import convert
from campaigns.roster.refits import buy_field_guns, refit_unit
from campaigns.roster.repairs import do_work
from campaigns.roster.training import train
from rules.units import Kind
from tests.market.offers import offer_of
from tests.play import design, fresh, fund, unit, waiting
from tests.roster.building import artillerists, batter, found, season
from tests.roster.checks import OF_A_CREW, OF_A_FORCE, OF_A_UNIT, OF_THE_MARKET, Form, made, proven, refused
from tests.scenes import stage_cast

START, MARAUDER, HUNCHBACK, WASP = 40_000_000, 6_635_125, 3_467_875, 1_646_640
FUNDS = START - MARAUDER - HUNCHBACK
OTHER_MONEY = re.compile(r".{0,40}\b(?:SP|WP|CP|FP|Construction Points|Warchest Debt|[Cc]onvert)\b.{0,40}")


@pytest.fixture
def cast(db):
    return stage_cast(economy="fortune")


def outfit(game, force, name):
    return made(Unit, buy_first_unit(game.player.call(), force=force, design=design(game, name)))


@pytest.fixture
def company(game, new_force):
    outfit(game, new_force, "Marauder MAD-3R")
    outfit(game, new_force, "Hunchback HBK-4G")
    submit_force(game.player.call(), force=new_force)
    approve(game.gm.call(), approval=waiting(new_force))
    return fresh(new_force)


def spent(force, start=FUNDS):
    force = fresh(force)
    assert (force.wp, force.sp) == (0, 0)
    return start - force.cbills


def test_a_new_company_has_c_bills_and_eight_crews_and_nothing_else(game, new_force):
    assert (spent(new_force, START), new_force.seats.get().cp) == (0, 0)
    assert sorted(crew.skills for crew in Crew.objects.all()) == ["4/4", *["4/5"] * 3, *["5/6"] * 4]
    refused("no Construction Points", game.player, plan_unit, force=new_force, kind="infantry")
    old = found(game.rival, "Old", carried_over=True)
    assert (old.cbills, old.crews.count()) == (0, 0)
    refused("not choosing its first", game.rival, buy_first_unit, force=old, design=design(game, "Wasp"))


def test_first_units_take_the_best_idle_crew_and_go_back_for_their_price(game, new_force):
    proven(game, game.player, buy_first_unit, force=new_force, design=design(game, "Pegasus Scout Hover Tank"))
    tank, platoon = unit(new_force, "Pegasus"), outfit(game, new_force, "Foot Platoon (Rifle)")
    assert (tank.crew.skills, tank.crew.kind, spent(new_force, START)) == ("4/4", "vehicle", 865_725 + 510_119)
    proven(game, game.player, return_first_unit, unit=tank)
    return_first_unit(game.player.call(), unit=platoon)
    assert (spent(new_force, START), [crew.kind for crew in Crew.objects.all()]) == (0, ["mech"] * 8)
    assert outfit(game, new_force, "Wasp").crew == tank.crew


def test_a_first_unit_must_be_paid_for_and_goes_back_once(game, new_force):
    wasp = outfit(game, new_force, "Wasp")
    return_first_unit(game.player.call(), unit=wasp)
    refused("That unit is gone", game.player, return_first_unit, unit=wasp)
    refused("Sell something", game.player, buy_first_unit, force=new_force, design=design(game, "Leopard"))
    assert spent(new_force, START) == 0


def test_an_accepted_company_uses_the_market(game, company):
    refused("Use the market", game.player, buy_first_unit, force=company, design=design(game, "Wasp"))
    refused("Use the market", game.player, return_first_unit, unit=unit(company, "Marauder"))
    refused("nothing to convert", game.player, convert, force=company, amount=10_000, source="cbills", target="sp")
    proven(game, game.player, buy_unit, search=offer_of(game, company, "Wasp"))
    assert spent(company) == 750_000 + WASP
    proven(game, game.player, sell_units, force=company, units=[unit(company, "Wasp")])
    assert spent(company) == 750_000


def test_a_new_companys_best_pilot_commands_it(game, new_force):
    assert Crew.objects.get(force=new_force, commander=True).skills == "4/4"


def test_a_company_buys_a_thirteenth_unit(game, new_force):
    wasps = [outfit(game, new_force, "Wasp") for _ in range(13)]
    assert [wasp.crew is not None for wasp in wasps] == [True] * 8 + [False] * 5
    submit_force(game.gm.call(), force=new_force)
    buy_unit(game.player.call(), search=offer_of(game, new_force, "Wasp"))
    assert Unit.objects.filter(force=new_force).count() == 14


def test_a_house_rule_limits_the_roster(game, new_force):
    set_house_rules(game.gm.call(), figures={"company.most_units": "12"})
    wasps = [outfit(game, new_force, "Wasp") for _ in range(12)]
    refused("12 units at most", game.player, buy_first_unit, force=new_force, design=design(game, "Wasp"))
    submit_force(game.gm.call(), force=new_force)
    refused("12 units at most", game.player, hire_infantry, force=new_force)
    offer = offer_of(game, new_force, "Wasp")
    refused("12 units at most", game.player, buy_unit, search=offer)
    sell_units(game.player.call(), force=new_force, units=wasps[:1])
    buy_unit(game.player.call(), search=offer)
    assert spent(new_force, START) == 12 * WASP + 750_000


def test_a_repair_costs_a_share_of_the_value(game, company):
    marauder = unit(company, "Marauder")
    bills = {"minor": (132_703, 0), "heavy": (1_327_025, 0), "crippled": (1_990_538, 1), "destroyed": (5_308_100, 2)}
    for damage, (bill, tracks) in bills.items():
        before = fresh(company).cbills
        batter(game, marauder, damage=damage)
        sale = sell_units.preview(game.player.call(), force=fresh(company), units=[fresh(marauder)])
        assert [(line.currency, line.amount) for line in sale.lines] == [("cbills", MARAUDER - bill)]
        do_work(game.player.call(), force=company, orders={f"repair-{marauder.pk}": None})
        assert (spent(company, before), fresh(marauder).downtime) == (bill, tracks)


def test_other_prices_are_ten_thousand_c_bills_for_each_sp(game, company):
    marauder = unit(company, "Marauder")
    pilot = season(game, marauder.crew, wounds=2, xp=6)
    with operation(game.gm.call(), "roster.correct", needs=Can.GM) as op:
        op.save(op.get(Unit, marauder.pk), spent_ammo={"introductory": "2"})
        op.record("Fired")
    for sp, action, arguments in (
        (2 * 5, do_work, {"force": company, "orders": {f"rearm-{marauder.pk}": None}}),
        (2 * 50, do_work, {"force": company, "orders": {f"heal-{pilot.pk}": None}}),
        (6 * 25, train, {"crew": pilot, "improve": ["gunnery"]}),
        (50 + 2 * 50, hire_crew, {"force": company, "kind": "mech", "bonus": 2}),
        (98 + 50, hire_infantry, {"force": company, "bonus": 1}),
        (75, refit_unit, {"unit": marauder, "refit": "ab", "design": design(game, "Marauder MAD-5D")}),
    ):
        before = fresh(company).cbills
        action(game.gm.call(), **arguments)
        assert spent(company, before) == sp * 10_000
    written = [*Entry.objects.values_list("summary", "notes"), *Line.objects.values_list("label")]
    assert [found for each in written for found in OTHER_MONEY.findall(str(each))] == []


def test_a_first_units_bill_leads_to_what_is_unknown_of_its_design(game, new_force):
    type_in_design(game.player.call(), unit=Listed("Badger", "", Kind.MECH, Decimal(55)))
    bills = (
        buy_first_unit.preview(game.player.call(), force=new_force, design=design(game, n)) for n in ("Badger", "Wasp")
    )
    assert [[label for label, _ in bill.detours] for bill in bills] == [["Enter its BV and cost first"], []]


def test_neither_a_refit_nor_a_hire_sells_for_more_than_was_paid(game, company):
    marauder = unit(company, "Marauder")
    refit_unit(game.gm.call(), unit=marauder, refit="ab", design=design(game, "Marauder MAD-5D"))
    hired = [
        made(Unit, hire_infantry(game.player.call(), force=company, **what))
        for what in ({"troopers": 21}, {"design": design(game, "Foot Platoon (Laser)")})
    ]
    sell_units(game.gm.call(), force=company, units=[marauder, *hired])
    assert spent(company) == 750_000 - MARAUDER


def test_field_guns_cost_their_own_price(game, company):
    buy_field_guns(game.player.call(), unit=artillerists(game, company), weapon="AC/5", guns=3, cbills_each=125_000)
    assert spent(company) == 375_000


def test_a_company_in_debt_may_only_sell(game, company):
    fund(game, company, debt=4_000_000)
    refused("owes 4,000,000 C-bills.*only sell[.]", game.player, hire_crew, force=company, kind="mech")
    assert "for the least, sell Marauder MAD-3R." in Form(game.player, company, "sell").html
    proven(game, game.player, sell_units, force=company, units=[unit(company, "Hunchback")])
    assert (fresh(company).cbills, fresh(company).debt) == (0, 532_125)
    entry = sell_units(game.player.call(), force=company, units=[unit(company, "Marauder")])
    assert (fresh(company).cbills, fresh(company).debt) == (MARAUDER - 532_125, 0)
    assert OTHER_MONEY.findall(str([entry.summary, entry.notes, *entry.lines.values_list("label")])) == []


def test_no_page_speaks_of_other_money(game, company):
    def slips(row, names):
        for name in names:
            page = game.gm.client.get(row.url(name))
            assert page.status_code in (200, 302)
            # A working may show a price in SP on its way to C-bills.
            main = re.sub(r"<details.*?</details>", "", page.text.partition("<main")[2], flags=re.DOTALL)
            text = unescape(re.sub(r"<[^>]*>", " ", main)).replace("There are no Construction Points", "")
            yield from ((name, found) for found in OTHER_MONEY.findall(text))

    marauder, platoon = batter(game, unit(company, "Marauder"), damage="heavy"), artillerists(game, company)
    season(game, marauder.crew, wounds=1)
    said = [
        *slips(found(game.rival, "Starting"), OF_A_FORCE),
        *slips(company, OF_A_FORCE + OF_THE_MARKET),
        *slips(marauder, OF_A_UNIT),
        *slips(marauder.crew, OF_A_CREW),
        *slips(platoon.crew, OF_A_CREW),
    ]
    fund(game, company, debt=5)
    assert [*said, *slips(company, OF_THE_MARKET)] == []
