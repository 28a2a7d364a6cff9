import pytest

from campaigns.core.approvals import approve, decline
from campaigns.core.models import Line
from campaigns.market.advice import DebtAdvice
from campaigns.market.purchases import hire_infantry
from campaigns.market.sales import sell_units
from campaigns.roster.actions import edit_unit
from campaigns.roster.models import Unit
from campaigns.roster.selectors import roster_of
from tests.core.clients import queries
from tests.play import engage, field_force, fight, fresh, fund, give, purse, unit, waiting
from tests.roster.building import batter
from tests.roster.checks import Form, made, proven, refused


def advice(game, force):
    return DebtAdvice(roster_of(game.campaign.rules, fresh(force)))


def test_damage_sets_the_price(game, force):
    for damage, sp in {"none": 125, "minor": 100, "heavy": 75, "crippled": 62, "destroyed": 25}.items():
        tank = give(game, force, "Scorpion", damage=damage)
        assert sell_units(game.player.call(), force=force, units=[tank]).lines.get().amount == sp


def test_the_pilot_stays_and_the_unit_leaves_every_count(game, force):
    marauder = unit(force, "Marauder")
    proven(game, game.player, sell_units, force=force, units=[marauder, marauder])
    roster = roster_of(game.campaign.rules, force)
    assert (purse(force), roster.fp.value, roster.spare_crews) == ((1000, 750, 0), 27, [marauder.crew])
    refused("is sold", game.player, sell_units, force=force, units=[marauder])


def test_troops_sell_by_their_survivors_and_go_with_the_unit(game, force):
    platoon = batter(game, give(game, force, "Foot Platoon (Rifle)"), casualties=21)
    squad = batter(game, give(game, force, "Elemental"), casualties=1, damaged_suits=4)
    sell_units(game.player.call(), force=force, units=[platoon, squad])
    assert (purse(force), roster_of(game.campaign.rules, force).spare_crews) == ((1000, 24 + 400, 0), [])


def test_what_cannot_be_sold(game, force):
    theirs = unit(field_force(game, game.rival, "Rivals", ["Wasp"]), "Wasp")
    refused("Tick the units", game.player, sell_units, force=force, units=[])
    refused("is not with", game.player, sell_units, force=force, units=[theirs])
    refused(
        "in the shop", game.player, sell_units, force=force, units=[batter(game, unit(force, "Griffin"), downtime=1)]
    )
    engage(game, force)
    refused("is deployed", game.player, sell_units, force=force, units=[unit(force, "Marauder")])


def test_hiring_and_selling_a_platoon_is_no_free_roll_for_skills(game, force):
    platoon = made(Unit, hire_infantry(game.player.call(1, 1), force=force))
    sell_units(game.player.call(), force=force, units=[platoon])
    assert fresh(platoon).active
    decline(game.gm.call(), approval=waiting(force))
    fight(game, force)
    sell_units(game.player.call(), force=force, units=[platoon])
    assert fresh(platoon).status == "sold"


@pytest.mark.parametrize("who", ["partner", "gm"])
def test_a_partners_unit_needs_their_consent_or_the_gms(game, shared_force, who):
    proven(game, game.player, sell_units, force=shared_force, units=[unit(shared_force, "Wolverine")])
    assert purse(shared_force) == (1000, 0, 0)
    refused("not waiting for you", game.player, approve, approval=waiting(shared_force))
    proven(game, getattr(game, who), approve, approval=waiting(shared_force))
    assert (purse(shared_force), Line.objects.last().member) == ((1000, 550, 0), game.partner.member)


def test_consent_is_to_the_sale_as_it_was_asked(game, shared_force):
    wolverine = unit(shared_force, "Wolverine")
    sell_units(game.player.call(), force=shared_force, units=[wolverine])
    batter(game, wolverine, damage="heavy")
    refused("price has changed", game.partner, approve, approval=waiting(shared_force))
    batter(game, wolverine)
    third = game.admit("third", "player", shared_force)
    edit_unit(game.partner.call(), unit=wolverine, nickname="", notes="", owner=third.member)
    refused("changed hands", game.partner, approve, approval=waiting(shared_force))


def test_a_forced_sale_repays_the_debt_and_keeps_the_rest(game, force):
    fund(game, force, debt=1200)
    proven(game, game.player, sell_units, force=force, units=[unit(force, "Hunchback")])
    assert purse(force) == (0, 0, 200)
    sell_units(game.player.call(), force=force, units=[unit(force, "Griffin")])
    assert purse(force) == (0, 450, 0)


def test_the_advice_names_the_least_that_clears_the_debt(game, force):
    for debt, names in {1000: ["Hunchback"], 1400: ["Marauder"], 2100: ["Hunchback", "Griffin"]}.items():
        fund(game, force, debt=debt)
        assert [each.chassis for each in advice(game, force).cheapest()] == names
    fund(game, force, debt=4701)
    assert advice(game, force).cheapest() is None
    fund(game, force, cbills=50_000, debt=10)
    assert advice(game, force).cheapest() == []


def test_the_advice_reckons_with_the_rate_after_the_sale(game, force):
    platoon, wasp = give(game, force, "Foot Platoon (Rifle)"), give(game, force, "Wasp")
    fund(game, force, debt=500)
    assert advice(game, force).cheapest() == [platoon, wasp]
    sell_units(game.player.call(), force=force, units=[platoon, wasp])
    assert purse(force) == (0, 48, 0)


def test_the_selling_page(game, force):
    fund(game, force, debt=100)
    hunchback = unit(force, "Hunchback")
    form = Form(game.player, force, "sell", f"?unit={hunchback.pk}")
    form.rejects("units", units=[]).send()
    assert (form.send_again().status_code, purse(force)) == (302, (0, 450, 0))


def test_the_selling_page_takes_no_more_queries_for_more_units(game, force):
    fund(game, force, debt=100)

    def with_all_ticked():
        return queries(game.player, force.url("sell") + "?" + "&".join(f"unit={u.pk}" for u in Unit.objects.all()))

    few = with_all_ticked()
    for _ in range(6):
        give(game, force, "Wasp")
    assert with_all_ticked() == few
