from decimal import Decimal

import pytest
from rest_framework.test import APIClient

from campaigns.catalogue.actions import type_in_design
from campaigns.catalogue.starter import starter_units
from campaigns.formats.listed import Listed
from rules.units import Kind

ADDRESS = "/api/v1/designs/"


@pytest.fixture
def api(cast, starter):
    client = APIClient()
    client.force_authenticate(cast.player.user)
    return client


def test_search(api):
    answer = api.get(ADDRESS, {"search": "atlas as7-d"}).json()
    [atlas] = answer["results"]
    assert {"name": "Atlas AS7-D", "kind": "mech", "tons": 100, "bv": 1897, "cost": 9_626_000}.items() <= atlas.items()
    assert answer["next"] is None


def test_the_exact_name_comes_first(api):
    assert api.get(ADDRESS, {"search": "union c 2829"}).json()["results"][0]["name"] == "Union C (2829)"


def test_pages_hold_the_sites_designs_only(api, cast):
    type_in_design(cast.player.call(), unit=Listed("Badger", "", Kind.MECH, Decimal(55)))
    names, address = set(), ADDRESS
    while address:
        page = api.get(address).json()
        names, address = names | {design["name"] for design in page["results"]}, page["next"]
    assert len(names) == len(starter_units())
    assert "Badger" not in names


@pytest.mark.parametrize("junk", ["\0", "9" * 40, "%"])
def test_junk_is_harmless(api, junk):
    assert api.get(ADDRESS, {"search": junk, "limit": junk, "offset": junk}).json()["results"] == []


def test_it_needs_a_token(db):
    assert APIClient().get(ADDRESS).status_code == 401
