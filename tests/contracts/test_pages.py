"""What a contract's pages tell a newcomer, and a whole contract through plain forms."""

import re
from html import unescape

import pytest
from django.http import QueryDict

from campaigns.battles.report import UnitReport
from campaigns.contracts.bidding import place_bid
from campaigns.contracts.models import Contract, Envelope
from campaigns.contracts.prompts import step_path
from campaigns.contracts.search import search
from campaigns.core.force_actions import seat_player
from campaigns.roster.models import Unit
from tests import play
from tests.contracts.deal import OPEN_ENGAGEMENT, Deal
from tests.core.clients import filled
from tests.site.reading import PageReader


def send(person, path, **typed):
    """As a browser with no script does: a page that answers with its bill is sent again."""
    reply = person.client.post(path, {**PageReader(person.client.get(path).text).values, **typed})
    if reply.status_code == 200:
        reply = person.client.post(path, PageReader(reply.text).values)
    assert reply.status_code == 302, path


def test_a_contract_is_played_with_no_script_and_onlookers_see_each_step(game, deal, wolves, hawks):
    contract = deal.contract

    def onlooker_sees(step, words):
        page = game.spectator.client.get(contract.path).text
        assert re.findall(r'aria-current="step">(\w+)', page) == [step]
        assert words in page

    def take(who, route, **typed):
        send(who.person, step_path(route, contract, who.force.pk), **typed)

    take(wolves, "bid", amount="2m")
    onlooker_sees("Bids", "Waiting for Hawks to bid.")
    take(hawks, "bid", amount="3m")
    onlooker_sees("Forces", "Waiting for Wolves and Hawks to choose a force.")
    take(wolves, "list"), take(hawks, "list")
    take(hawks, "clauses", **{"minefields": 1, "minefields-hexes": "0507"})
    onlooker_sees("Clauses", "Waiting for Wolves to choose clauses.")
    take(wolves, "clauses")
    onlooker_sees("Battle", "The battle is being fought.")
    send(wolves.person, deal.contract.battle.url("report"), holder="us", met=0, ending=0)
    onlooker_sees("Report", "Its report waits to be confirmed.")
    send(hawks.person, deal.contract.battle.url("agree"))
    page = hawks.person.client.get(contract.path).text
    assert re.findall(r"Statement of (\w+)", page) == ["Hawks", "Wolves"]


def test_the_bid_page_describes_the_job(game, deal, wolves):
    page = game.player.client.get(step_path("bid", deal.contract, wolves.force.pk)).text
    assert "250 tons, 12 turns" in page


def test_an_agreed_tonnage_sets_the_size(game, wolves, hawks):
    send(game.player, f"{game.campaign.path}contracts/new/", tons=100, size="medium")
    assert Contract.objects.values_list("size", "tons").get() == ("small", 100)


def test_closing_is_offered_to_the_poster_once_there_are_two_bids(game, wolves, hawks):
    contract = Deal(game, wolves, hawks, board=True, by=game.player).contract
    close = contract.url("contract_close")
    for who in (wolves, hawks):
        assert close not in game.player.client.get(contract.path).text
        place_bid(who.person.call(), contract=contract, force=who.force, amount=len(who.force.name))
    assert close in game.player.client.get(contract.path).text
    assert [each.client.get(close).status_code for each in (game.player, game.rival, game.spectator)] == [200, 403, 403]


def test_the_other_side_reads_what_is_claimed_of_each_unit(game, deal, wolves, hawks):
    deal.reach("battle")
    griffin = hawks.unit("Griffin")
    deal.file(wolves, rows={griffin: UnitReport(damage="heavy", wounds=2, kills=1)})
    page = game.rival.client.get(deal.contract.battle.url("agree")).text
    assert re.findall(r'class="spread">([^<]+)<b>([^<]+)', page) == [
        ("Who holds the field", "Wolves"),
        (f"{griffin} ({griffin.crew.name})", "Heavy damage, 2 wounds, 1 kill"),
    ]


def test_keeping_a_prize_is_asked_only_if_its_taker_holds_the_field(game, deal, wolves, hawks):
    deal.reach("clauses")
    deal.sign(wolves), deal.sign(hawks, {"salvage_rights": 2})
    page = game.player.client.get(deal.contract.battle.url("report")).text
    assert page.count('data-when="holder|enemy"') == page.count("Hawks keeps") == 4


def test_a_settled_contract_repairs_the_readers_own_company_in_one_tap(game, deal, wolves, hawks):
    hurt = [Unit.objects.filter(force=who.force).first() for who in (wolves, hawks)]
    deal.settle(rows=dict.fromkeys(hurt, UnitReport(damage="minor")))
    path = deal.contract.path
    assert "Repair it all" not in game.spectator.client.get(path).text
    client = wolves.person.client
    page = client.get(path).text
    assert page.index("Repair it all") < page.index("The bill, job by job") < page.index("Statement of")
    hidden = dict(re.findall(r'type="hidden" name="(.+?)" value="(.*?)"', page))
    assert client.post(wolves.force.url("repairs"), hidden).url == path
    assert [play.fresh(unit).damage for unit in hurt] == ["none", "minor"]
    assert "Repair it all" not in client.get(path).text


def test_the_sheet_gives_each_sides_final_rights(game, wolves, hawks):
    deal = Deal(game, wolves, hawks, mission=OPEN_ENGAGEMENT)
    deal.reach("clauses")
    deal.sign(wolves, {"salvage_rights": 2, "loss_compensation": 1})
    assert "Neither side starts with any rights" in game.player.client.get(deal.contract.url("contract_sheet")).text
    deal.sign(hawks)
    page = game.spectator.client.get(deal.contract.url("contract_sheet")).text
    assert re.findall(r"(\w+) has (\d+)% salvage rights and (\d+)%", page) == [
        ("Wolves", "50", "10"),
        ("Hawks", "0", "0"),
    ]


def test_a_suggestion_keeps_the_trade_for_clause_points_and_fits_beside_it(game, deal, wolves, hawks):
    deal.reach("lists")
    deal.field(wolves), deal.field(hawks, "Hunchback")
    path = deal.path("support", hawks)
    query = unescape(re.findall(r'href="(\?[^"]*traded=2)"', game.rival.client.get(path).text)[0])
    values = PageReader(game.rival.client.get(path + query).text).values
    assert game.rival.client.post(path, values).status_code == 302
    assert (deal.party(hawks).traded, [unit["name"] for unit in deal.party(hawks).support]) == (
        2,
        QueryDict(query[1:]).getlist("pick"),
    )


def test_two_partners_clauses_both_stand_and_a_second_bid_is_asked_again(game, wolves, hawks):
    seat_player(game.gm.call(), force=wolves.force, member=game.partner.member)
    deal = Deal(game, wolves, hawks)
    path = deal.path("bid", wolves)
    stale = filled(game.partner, path, amount="2m")
    deal.bid(wolves, 1_000_000)
    reply = game.partner.client.post(path, stale)
    assert (reply.status_code, "It is now “1,000,000”" in reply.text) == (409, True)
    deal.reach("clauses")
    path = deal.path("clauses", wolves)
    stale = PageReader(game.partner.client.get(path).text).values
    deal.sign(wolves, {"recon": 1})
    assert game.partner.client.post(path, {**stale, "paid_transport": 1}).status_code == 302
    assert Envelope.objects.get(party=deal.party(wolves)).clauses == {"recon": 1, "paid_transport": 1}


@pytest.mark.parametrize(("text", "found"), [("sabotage hawks", 1), ("contract 1", 1), ("765432", 0), ("recon", 0)])
def test_the_search_finds_a_contract_by_what_is_public(game, deal, wolves, text, found):
    deal.bid(wolves, 765_432)
    assert [hit.path for hit in search(game.spectator.member, text)] == [deal.contract.path] * found
