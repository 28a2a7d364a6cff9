"""Each page of the roster and the market, opened and sent for things that it was not made for."""

import pytest

from campaigns.core.force_actions import seat_player
from campaigns.core.models import Entry
from campaigns.market.sales import sell_units
from tests.core.clients import FormFields
from tests.play import fund, give, unit
from tests.roster.building import plan
from tests.roster.checks import OF_A_CREW, OF_A_FORCE, OF_A_UNIT, OF_THE_MARKET

OPEN_TO_ALL = ("force", "former", "build", "market", "unit", "crew")


def paths(row, names):
    return [row.url(name) for name in names]


@pytest.mark.parametrize("sort", ["planned", "sold", "Foot Platoon (Rifle)", "Elemental", "Roc", "Leopard"])
def test_no_page_fails_for_any_sort_of_unit(game, force, sort):
    if sort == "planned":
        seat_player(game.gm.call(), force=force, member=game.partner.member)
        subject = plan(game.partner, force, "infantry")
    elif sort == "sold":
        subject = give(game, force, "Foot Platoon (Rifle)")
        sell_units(game.gm.call(), force=force, units=[subject])
    else:
        subject = give(game, force, sort)
    for path in paths(subject, OF_A_UNIT) + paths(subject.crew, OF_A_CREW):
        opened = game.gm.client.get(path)
        assert opened.status_code in (200, 302)
        filled = FormFields(opened.text).values | {"equipment": "Lasers", "reason": "Why not", "preview": "1"}
        assert game.gm.client.post(path, filled).status_code in (200, 302, 400)


def test_nonsense_in_every_field_changes_nothing(game, force):
    fund(game, force, debt=5)
    entries = Entry.objects.count()
    for path in paths(force, OF_A_FORCE + OF_THE_MARKET):
        fields = FormFields(game.gm.client.get(path + "?unit=x&owner=x").text).names
        assert game.gm.client.post(path, dict.fromkeys(fields, "\0-9" * 99)).status_code in (200, 302, 400)
    assert Entry.objects.count() == entries


def test_outsiders_see_the_records_and_no_form(game, force):
    marauder = unit(force, "Marauder")
    for row, names in (
        (force, OF_A_FORCE + OF_THE_MARKET),
        (marauder, OF_A_UNIT),
        (marauder.crew, OF_A_CREW),
    ):
        for name in names:
            path = row.url(name)
            assert game.stranger.client.post(path).status_code == 404
            assert (game.rival.client.post(path).status_code == 403) == (name not in OPEN_TO_ALL)
