"""Files in the layouts that other programs write, with what `warchest read` must print for each."""

import json
from io import StringIO

import pytest
from django.core.management import call_command

from tests.real_files import DATA

FIELD = DATA.parent / "field"
CASES = json.loads((FIELD / "cases.json").read_text()) if FIELD.is_dir() else []

pytestmark = [
    pytest.mark.skipif(not FIELD.is_dir(), reason="Set WARCHEST_SHARED to the folder that holds field."),
    pytest.mark.django_db,
]


def read(name):
    printed = StringIO()
    call_command("read", FIELD / name, stdout=printed, stderr=StringIO())
    return json.loads(printed.getvalue())


def only(found, expected):
    """`found`, without the keys that `expected` does not have."""
    if isinstance(expected, dict):
        return {key: only(found.get(key), value) for key, value in expected.items()}
    if isinstance(expected, list) and len(found) == len(expected):
        return list(map(only, found, expected))
    return found


@pytest.mark.parametrize("case", CASES, ids=[case["file"] for case in CASES])
def test_a_file_reads_as_its_program_meant(case):
    assert only(read(case["file"]), case["expect"]) == case["expect"]


def test_a_mekhq_campaign_gives_its_company_and_nobody_from_the_market():
    found = read("08-campaign.cpnx.gz")
    assert (found["name"], found["date"], found["cbills"]) == ("Lantern Company", "3026-05-17", 2_901_600)
    assert (found["units"][0]["callsign"], "pilot" in found["units"][3], "spare_crews" in found) == (
        "Wick",
        False,
        False,
    )
