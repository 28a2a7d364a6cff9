"""The contract sheet on paper, and the live result of leaving the field."""

import pytest
from playwright.sync_api import expect

from campaigns.core.house_rules import set_house_rules
from tests.contracts.deal import Deal, company, two_companies


@pytest.fixture
def start(transactional_db):
    return two_companies("fortune")


def test_a_full_sheet_is_one_page_and_leaving_early_shows_its_cost(game, sit):
    set_house_rules(game.gm.call(), figures={"bonus_switch.club": "1", "bonus_switch.painted": "1"})
    wasps = company(game, game.partner, "Wasps", ["Wasp WSP-1A"] * 12)
    stingers = company(game, game.rival, "Stingers", ["Locust LCT-1V"] * 12)
    deal = Deal(game, wasps, stingers, mission=(1, 1))
    deal.reach("clauses")
    deal.sign(wasps, {"air_support": 1, "fog_of_war": 1, "portable_beagle": 1})
    emplaced = {"minefields": 1, "fortifications": 1, "weapons_emplacement": 1}
    deal.sign(stingers, emplaced, hexes={"minefields": "0507"}, weapon="guns")

    seat = sit(game.partner, deal.contract.url("contract_sheet"))
    expect(seat.main.get_by_role("button", name="Print")).to_be_visible()
    for paper in ("A4", "Letter"):
        margins = dict.fromkeys(("top", "right", "bottom", "left"), "0.5in")
        assert seat.page.pdf(format=paper, margin=margins).count(b"/Type /Page\n") == 1

    seat.page.goto(deal.contract.battle.url("report"))
    seat.tick("Wasps", seat.main.get_by_role("group", name="Who holds the field?"))
    seat.sees("Stingers is paid only if time ran out")
    seat.main.get_by_label("How did the battle end?").select_option(label="A side gave up the field before that")
    seat.sees("Stingers has broken its contract")
    assert seat.errors == []
