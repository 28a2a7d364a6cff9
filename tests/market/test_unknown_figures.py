"""A purchase asks for a BV or a cost that the catalogue lacks."""

from decimal import Decimal

from campaigns.catalogue.actions import type_in_design
from campaigns.formats.listed import Listed
from campaigns.market.purchases import buy_unit
from campaigns.roster.models import Unit
from rules.units import Kind
from tests.core.clients import submit
from tests.market.offers import offer_of
from tests.play import design, fund
from tests.roster.checks import Form, made


def test_the_bill_leads_to_an_unknown_bv_and_the_unit_is_bought_with_it(game, force):
    fund(game, force, sp=5000)
    type_in_design(game.player.call(), unit=Listed("Badger", "", Kind.MECH, Decimal(55)))
    offer = offer_of(game, force, "Badger")
    ((label, path),) = buy_unit.preview(game.player.call(), search=offer).detours
    detour = f"{path}?next={offer.url('offer')}"
    assert f'href="{detour}">{label}' in Form(game.player, offer, "offer").html
    assert label == "Enter its BV first"
    assert submit(game.player, detour, bv="1234").url == offer.url("offer")
    assert "is unknown" not in Form(game.player, offer, "offer").html
    assert made(Unit, buy_unit(game.player.call(), search=offer)).bv == design(game, "Badger").bv == 1234
