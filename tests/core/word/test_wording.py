"""Words that give a figure give the campaign's own."""

from campaigns.core.house_rules import set_house_rules
from rules.chaos.infantry import REMINDERS
from rules.fortune.clauses import CLAUSES, EMPLACEMENT_UPGRADES
from rules.ruleset import default_ruleset
from rules.strategic.fights import HOW_TO_WIN
from tests import play
from tests.cast import Cast
from tests.contracts.deal import Deal, company
from tests.roster.building import batter


def test_every_figure_in_a_wording_exists_and_each_of_the_clauses_is_told():
    rules, wordings = default_ruleset(), [*(each.wording for each in CLAUSES.values()), *EMPLACEMENT_UPGRADES.values()]
    assert "{" not in rules.worded(" ".join([*wordings, *REMINDERS.values(), *HOW_TO_WIN.values()]))
    assert [row for row in rules.table("clause_in_play") if f"{{clause_in_play.{row}}}" not in "".join(wordings)] == []


def test_a_clause_is_worded_by_the_house_rules_of_its_contract(game):
    set_house_rules(game.gm.call(), figures={"clause_in_play.artillery": "6"})
    wolves, hawks = company(game, game.player, "Wolves"), company(game, game.rival, "Hawks")
    deal = Deal(game, wolves, hawks)
    set_house_rules(game.gm.call(), figures={"clause_in_play.artillery": "12"})
    deal.reach("clauses")
    assert "hits on 6+" in game.player.client.get(deal.path("clauses", wolves)).text
    deal.sign(wolves, {"artillery": 2}), deal.sign(hawks)
    for path in (deal.contract.path, deal.contract.url("contract_sheet"), deal.contract.battle.url("tracker")):
        assert "hits on 6+" in game.player.client.get(path).text, path


def test_the_repairs_page_tells_the_campaigns_rate_of_healing(game, force):
    set_house_rules(game.gm.call(), figures={"healing.rested": "1", "healing.fought_unhurt": "0"})
    batter(game, play.unit(force, "Marauder"), damage="minor")
    assert "mends 1 wound for each track sat out, and 0 for" in game.player.client.get(force.url("repairs")).text


def test_a_founder_is_told_how_many_crews_a_company_gets(db):
    cast = Cast(economy="fortune")
    set_house_rules(cast.gm.call(), figures={"company.greens": "1"})
    assert "C-bills and 5 crews" in cast.gm.client.get(cast.campaign.url("force_new")).text
