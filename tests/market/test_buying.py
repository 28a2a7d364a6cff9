import pytest

from campaigns.catalogue.models import Design
from campaigns.core.approvals import approve
from campaigns.market.purchases import buy_field_gun, buy_infantry_gear, buy_item, buy_unit
from campaigns.market.searches import buy_rolls
from campaigns.roster.models import Gear, Unit
from campaigns.roster.refits import refit_unit
from tests.market.offers import equipment_offer, offer_of
from tests.play import field_force, fresh, fund, give, purse, unit, waiting
from tests.roster.building import artillerists
from tests.roster.checks import Form, made, proven, refused

PRICES = {
    "Wasp": 200,
    "Raven RVN-3L": 700,
    "Adder Prime": 1400,
    "Shilone": 1300,
    "Vedette": 250,
    "Fulcrum": 500,
    "Epona": 1500,
    "Roc": 175,
    "Leopard": 19_000,
    "IS Standard": 200,
    "Elemental": 500,
    "Foot Platoon (Laser XCT)": 196,
    "Clan Heavy Jump": 280,
}


@pytest.fixture(autouse=True)
def _rolls_and_5000_sp(game, force):
    buy_rolls(game.player.call(), force=force)
    fund(game, force, sp=5000)


def test_every_kind_costs_its_row(game, force):
    fund(game, force, sp=10**5)
    paid = {}
    for name in PRICES:
        entry = buy_unit(game.player.call(), search=offer_of(game, force, name, "clan_wolf"))
        paid[name], bought = -entry.lines.get().amount, made(Unit, entry)
        assert (bought.crew is not None) == bought.troops
    assert paid == PRICES


def test_an_offer_is_for_one_unit(game, force):
    offer = offer_of(game, force, "Wasp")
    refused("for a unit", game.player, buy_item, search=offer)
    proven(game, game.player, buy_unit, search=offer)
    refused("That offer has already been bought", game.player, buy_unit, search=offer)
    assert purse(force) == (0, 4800, 0)


def test_an_offer_stands_until_it_can_be_paid_and_keeps_its_figures(game, force):
    offer = offer_of(game, force, "IS Standard")
    fund(game, force, sp=199)
    refused("can raise only 199", game.player, buy_unit, search=offer)
    Design.objects.filter(name=offer.name).update(troopers=6, retired=True)
    fund(game, force, sp=250)
    squad = made(Unit, proven(game, game.player, buy_unit, 5, 4, search=offer, bonus=1))
    assert (squad.troopers, squad.crew.skills, purse(force)) == (4, "3/4", (0, 0, 0))


def test_a_gm_buys_for_the_player_who_asked(game, shared_force):
    entry = buy_unit(game.gm.call(), search=offer_of(game, shared_force, "Wasp", person=game.partner))
    assert made(Unit, entry).owner == entry.lines.get().member == game.partner.member


def test_an_experimental_item_is_installed_once(game, force):
    offer = equipment_offer(game, force, "item", "Null signature system")
    proven(game, game.player, buy_item, search=offer)
    assert (offer.target.value, purse(force)) == (9, (0, 4800, 0))
    item, marauder = Gear.objects.get(), unit(force, "Marauder")
    refit_unit(game.player.call(), unit=unit(force, "Griffin"), refit="ab", gear=[item])
    stale = waiting(force)
    Form(game.gm, marauder, "refit").send(refit="cd", gear=[item.pk])
    assert (fresh(item).unit, purse(force)) == (marauder, (0, 4650, 0))
    refused("no longer in the force's stores", game.gm, approve, approval=stale)


def test_advanced_gear_costs_the_whole_price_of_each_trooper(game, force):
    offer = equipment_offer(game, force, "infantry_gear", "Sneak suits", rules_level="advanced")
    theirs = unit(field_force(game, game.partner, "Others", ["Foot Platoon (Rifle)"]), "Foot")
    refused("is not with", game.gm, buy_infantry_gear, search=offer, platoon=theirs)
    platoon = give(game, force, "Foot Platoon (Rifle)")
    proven(game, game.player, buy_infantry_gear, search=offer, platoon=platoon)
    assert (purse(force), fresh(platoon).spec.grade, fresh(platoon).worth) == ((0, 5000 - 28 * 4, 0), "advanced", 98)


def test_an_advanced_field_gun_needs_its_roll_and_artillerists(game, force):
    gun = {
        "search": equipment_offer(game, force, "field_gun", "Thumper", rules_level="advanced"),
        "cbills_each": 187_500,
    }
    refused("Artillerists", game.player, buy_field_gun, platoon=give(game, force, "Foot Platoon (Rifle)"), **gun)
    proven(game, game.player, buy_field_gun, platoon=artillerists(game, force), **gun)
    assert (purse(force), Gear.objects.get().count) == ((0, 5000 - 19, 0), 1)


def test_a_purchase_sent_twice_is_one_unit_and_one_charge(game, force):
    form = Form(game.player, offer_of(game, force, "Wasp"), "offer")
    form.send()
    assert form.send_again().status_code == 302
    form.sent["key"] = "a fresh key"
    assert form.send_again().status_code == 400
    assert (Unit.objects.filter(chassis="Wasp").count(), purse(force)) == (1, (0, 4800, 0))


def test_the_other_offer_pages(game, force):
    form = Form(game.player, offer_of(game, force, "IS Standard"), "offer")
    form.rejects("die_1", crew_name="Toads", dice="typed", die_1="", die_2=3).send(crew_name="Toads", bonus=2)
    Form(game.player, equipment_offer(game, force, "item", "Chameleon"), "offer").send()
    platoon = artillerists(game, force)
    form = Form(game.player, equipment_offer(game, force, "infantry_gear", "Sneak suits"), "offer")
    form.rejects("platoon", platoon="").send(platoon=platoon.pk)
    form = Form(game.player, equipment_offer(game, force, "field_gun", "Thumper"), "offer")
    form.rejects("cbills_each", platoon=platoon.pk, cbills_each="").send(platoon=platoon.pk, cbills_each="100 000")
    assert purse(force) == (0, 5000 - 300 - 200 - 28 * 14 - 10, 0)
