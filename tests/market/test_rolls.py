import pytest

from campaigns.catalogue.models import Design
from campaigns.catalogue.tables import table_for
from campaigns.core.approvals import approve, decline, withdraw
from campaigns.core.campaign_actions import change_settings
from campaigns.core.models import Entry
from campaigns.core.undo import dependents_of, undo
from campaigns.market.models import Search
from campaigns.market.purchases import buy_unit
from campaigns.market.searches import ask_for_unit, enter_find, roll_search
from campaigns.roster.wishes import Wish
from rules.refusal import Refusal
from tests.market.offers import ANY_MEDIUM, ask, offer_of, rolls_left
from tests.play import design, fight, fresh, waiting
from tests.roster.checks import Form, made, proven, refused

FROM_MY_BOOK = Wish("mech", "medium", own_book=True)


def test_dice_fall_when_the_gm_approves(game, force):
    search = ask(game.player, force)
    refused("not waiting for you", game.player, approve, approval=waiting(force))
    refused("still waiting for a GM", game.player, roll_search, search=search)
    proven(game, game.gm, approve, 2, 2, 5, 6, approval=waiting(force))
    table = table_for(game.campaign, faction="mercenary", rating="d", kind="mech", weight_class="medium")
    assert (fresh(search).status, fresh(search).name, rolls_left(force)) == ("offered", table.rows[11].name, 3)


def test_a_miss_uses_the_roll_up_for_good(game, force):
    search = ask(game.player, force)
    asked, request = Entry.objects.first(), waiting(force)
    approve(game.gm.call(1, 2), approval=request)
    assert (fresh(search).status, rolls_left(force)) == ("failed", 3)
    refused("no longer waiting", game.gm, approve, approval=request)
    refused("no longer waiting", game.player, withdraw, approval=request)
    refused("found nothing", game.player, roll_search, search=search)
    refused("found nothing", game.player, buy_unit, search=search)
    refused("only a GM", game.player, undo, entry_id=asked.pk, together_with=[e.pk for e in dependents_of(asked)])


@pytest.mark.parametrize(("who", "action"), [("gm", decline), ("player", withdraw)])
def test_a_roll_that_is_not_made_comes_back(game, force, who, action):
    search = ask(game.player, force)
    proven(game, getattr(game, who), action, approval=waiting(force))
    assert (fresh(search).status, rolls_left(force)) == ("canceled", 4)


def test_the_gm_changes_the_target_with_a_reason(game, force):
    search, request = ask(game.player, force), waiting(force)
    refused("Say why", game.gm, approve, approval=request, target=7)
    refused("2 to 12", game.gm, approve, approval=request, target=13, reason="Never")
    entry = approve(game.gm.call(3, 3), approval=request, target=7, reason="A backwater")
    assert (fresh(search).status, fresh(search).target.value, entry.reason) == ("failed", 7, "A backwater")


def test_a_gms_own_request_goes_to_another_gm_if_there_is_one(game, force):
    entry = proven(game, game.gm, ask_for_unit, force=force, wish=ANY_MEDIUM)
    assert (made(Search, entry).status, "Self-approved" in " ".join(entry.notes)) == ("offered", True)
    second, search = game.admit("second", "gm"), ask(game.gm, force)
    refused("another GM", game.gm, approve, approval=waiting(force))
    approve(second.call(), approval=waiting(force))
    assert fresh(search).status == "offered"


def test_a_campaign_may_approve_automatically(game, force):
    change_settings(game.gm.call(), auto_approve=True)
    entry = proven(game, game.player, ask_for_unit, 1, 1, force=force, wish=ANY_MEDIUM)
    assert (made(Search, entry).status, rolls_left(force)) == ("failed", 3)


def test_real_dice_wait_for_the_approval_and_count_once(game, force):
    search = ask(game.player, force, own_dice=True)
    assert not approve(game.gm.call(), approval=waiting(force), target=9, reason="Scarce").rolled
    entry = proven(game, game.player, roll_search, search=search, faces=(4, 4))
    assert (fresh(search).status, entry.rolls.get().typed) == ("failed", True)
    refused("found nothing", game.player, roll_search, search=search, faces=(6, 6))


def test_the_server_rolls_if_real_dice_were_forbidden_meanwhile(game, force):
    search = ask(game.player, force, own_dice=True)
    approve(game.gm.call(), approval=waiting(force))
    change_settings(game.gm.call(), typed_dice=False)
    assert not Form(game.player, search, "search_roll").send().rolls.first().typed


def test_a_find_from_the_players_book(game, force):
    search = ask(game.player, force, FROM_MY_BOOK)
    refused("still waiting for a GM", game.player, enter_find, search=search, design=design(game, "Enforcer ENF-4R"))
    approve(game.gm.call(), approval=waiting(force))
    refused("not a medium", game.player, enter_find, search=search, design=design(game, "Orion"))
    Design.objects.filter(name__startswith="Uziel").update(rules_level="experimental")
    refused("is Experimental", game.player, enter_find, search=search, design=design(game, "Uziel"))
    proven(game, game.player, enter_find, search=search, design=design(game, "Enforcer ENF-4R"))
    assert (fresh(search).status, fresh(search).tons) == ("offered", 50)


def test_rolls_and_offers_lapse_when_the_force_goes_to_battle(game, force):
    offer, asked = offer_of(game, force, "Wasp"), ask(game.player, force)
    request = waiting(force)
    fight(game, force)
    assert (fresh(offer).status, fresh(asked).status, rolls_left(force)) == ("lapsed", "canceled", 0)
    refused("lapsed when the force deployed", game.player, buy_unit, search=offer)
    refused("lapsed", game.gm, approve, approval=request)


def test_the_pages_from_approval_to_offer(game, force):
    search = ask(game.player, force, FROM_MY_BOOK, own_dice=True)
    assert game.gm.client.post(waiting(force).path).status_code == 302
    for route in ("search_roll", "search_book", "offer"):
        seen = [person.client.get(search.url(route)).status_code for person in (game.player, game.rival, game.stranger)]
        assert seen == [200, 403, 404]
    Form(game.player, search, "search_roll").rejects("die_1", die_1=7, die_2=2).send(die_1=2, die_2=2)
    Form(game.player, search, "search_book").rejects("design", design="Wasp").send(design="Enforcer ENF-4R")
    assert "500 SP" in game.player.client.get(force.url("market")).text


def test_the_market_says_why_a_roll_was_never_made(game, force):
    ask(game.player, force)
    decline(game.gm.call(), approval=waiting(force), reason="Not on this world")
    ask(game.player, force)
    withdraw(game.player.call(), approval=waiting(force))
    page = game.player.client.get(force.url("market"))
    assert [roll.ending for roll in page.context["dealings"].past] == ["Withdrawn", "Declined by a GM"]
    assert ("Declined by a GM" in page.text, page.text.count("Not on this world")) == (True, 1)


def test_a_gm_may_overrule_a_target_above_twelve(game, force):
    asked = {"force": force, "wish": Wish("", table="clan_wolf", design=design(game, "Dire Wolf Prime"))}
    said = refused(
        r"Prime is A-rated. The target would be 13.* \+ 3 \(A Clan table\)", game.player, ask_for_unit, **asked
    )
    assert "lower rating" not in said.message
    with pytest.raises(Refusal, match="would be 13"):
        ask_for_unit(game.player.call(overruling="Please"), **asked)
    search = made(Search, ask_for_unit(game.gm.call(6, 6, overruling="Spoils of a Trial"), **asked))
    assert (search.target.whole, search.status) == (12, "offered")
