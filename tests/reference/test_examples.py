"""The published example cases, which are kept outside the repository."""

import json
import os
from pathlib import Path

import pytest

from campaigns.reference.registry import CALCULATORS

FOLDER = Path(os.environ.get("WARCHEST_SHARED") or Path(__file__).parents[3] / "shared")
FILE = FOLDER / "examples" / "calculators.json"
CASES = json.loads(FILE.read_text("utf-8")) if FILE.is_file() else []

pytestmark = pytest.mark.skipif(
    not FILE.is_file(), reason="Set WARCHEST_SHARED to the folder that holds examples/calculators.json."
)


@pytest.mark.parametrize("name", sorted({case["calculator"] for case in CASES}))
def test_every_example_comes_out_as_published(ask, name):
    assert name in CALCULATORS
    for case in (case for case in CASES if case["calculator"] == name):
        reply = ask(name, case["input"])
        answer = reply.json()
        if case["expect"] == "refused":
            assert (reply.status_code, answer["detail"][-1]) == (400, "."), case
        else:
            assert {key: answer.get(key) for key in case["expect"]} == case["expect"], (case, answer)
            assert answer["working"]
