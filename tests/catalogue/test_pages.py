import math
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils.html import escape

from campaigns.catalogue.forms import SearchForm, TableForm
from campaigns.catalogue.models import Design
from campaigns.catalogue.selectors import designs_in, matching
from tests.cast import Cast
from tests.formats.lists import megamek, megamek_row

pytestmark = pytest.mark.usefixtures("starter")

LISTS = ["designs", "tables", "design_suggestions", "design_new"]


def get(person, route, *args, headers=None, **query):
    return person.client.get(reverse(route, args=[person.campaign.pk, *args]), query, headers=headers)


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ({"search": "dire wolf"}, ["Daishi (Dire Wolf) A", "Daishi (Dire Wolf) Prime"]),
        ({"search": "marauder", "tech_base": "clan"}, ["Marauder IIC"]),
        ({"search": "atlas", "rules_level": "introductory"}, ["Atlas AS7-D"]),
        ({"kind": "vehicle", "weight_class": "assault", "bv_from": "2,000"}, ["Mars Assault Vehicle"]),
        ({"kind": "mech", "bv_to": "360"}, ["Stinger STG-3R", "Wasp WSP-1L"]),
        ({"year_from": "3063", "year_to": "3063", "kind": "mech"}, ["Fafnir FNR-5", "Uziel UZL-2S"]),
    ],
)
def test_search_and_filters(cast, query, names):
    assert [design.name for design in get(cast.spectator, "designs", **query).context["rows"]] == names


def test_the_pages_of_a_search_hold_every_match_once(cast):
    def names(page):
        text = get(cast.player, "designs", search="a", page=page).text
        return re.findall(r'<td>\s*<a class="name"[^>]*>([^<]+)', text), "Next" in text

    wanted = [escape(design.name) for design in matching(designs_in(cast.campaign), "a")]
    pages = [names(number + 1) for number in range(math.ceil(len(wanted) / 25))]
    assert len(pages) > 2
    assert [name for found, _ in pages for name in found] == wanted
    assert [more for _, more in pages] == [True] * (len(pages) - 1) + [False]
    assert names(99) == names("-1") == pages[0]


def test_the_list_is_paged_and_swaps_as_a_fragment(cast):
    page, fragment = (get(cast.player, "designs", headers=h, page=2) for h in ({}, {"HX-Request": "true"}))
    assert "Page 2 of 16" in page.text
    assert "How to get thousands more designs" in page.text
    assert fragment.text.strip() in page.text
    assert "<html" not in fragment.text


def test_an_empty_search_says_what_the_year_hides(db):
    reply = get(Cast(year=3025).player, "designs", search="fafnir")
    assert "The catalogue has 1 that would, but from after 3025" in reply.text


def test_a_designs_page_shows_its_working(cast):
    reply = get(cast.player, "design", Design.objects.get(name="Atlas AS7-D").pk)
    price, points = reply.context["workings"]
    each = cast.campaign.rules["price.mech.introductory"].value
    assert (price.value, points.value) == (100 * each, cast.campaign.rules["fp.mech.assault"].value)
    assert "Introductory rules: 100 tons ×" in reply.text
    assert "9,626,000 C-bills" in reply.text


def test_a_table_says_where_it_comes_from(cast):
    reply = get(cast.player, "tables", faction="clan_wolf", rating="a", weight_class="heavy")
    assert reply.context["table"].title == "Clan Wolf, A rating, heavy 'Mechs"
    assert "This is not a published table." in reply.text
    assert "Only the Clans" in get(cast.player, "tables", kind="protomech").text


@pytest.mark.parametrize("route", LISTS)
def test_a_stranger_finds_nothing(cast, route):
    assert get(cast.stranger, route).status_code == 404


@pytest.mark.parametrize("junk", ["\0", "a\0b", "9" * 40, "-1", "%_\\", "ß " * 3000], ids=range(6))
def test_junk_in_the_address_is_harmless(cast, junk):
    names = [*SearchForm.base_fields, *TableForm.base_fields, "page", "field"]
    for route in LISTS:
        assert get(cast.player, route, search=junk).status_code == 200
        assert get(cast.player, route, **dict.fromkeys(names, junk)).status_code == 200


@pytest.mark.parametrize("route", LISTS)
def test_queries_do_not_grow_with_the_catalogue(cast, load, route):
    def queries():
        with CaptureQueriesContext(connection) as made:
            get(cast.player, route, search="atlas")
        return len(made)

    queries()
    before = queries()
    load(megamek(*(megamek_row("Atlas", f"X{number}") for number in range(60))))
    assert queries() == before


def test_a_design_is_found_on_the_drawn_tables_only_when_that_is_asked(cast):
    dragon = designs_in(cast.campaign).get(name="Dragon DRG-1N")
    assert "Draconis Combine" not in get(cast.player, "design", dragon.pk).text
    assert "Draconis Combine" in get(cast.player, "design", dragon.pk, drawn=1).text
