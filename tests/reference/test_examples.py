"""The published example cases."""

import json

import pytest

from campaigns.reference.registry import CALCULATORS
from tests.real_files import EXAMPLES

CASES = json.loads(EXAMPLES.read_text("utf-8")) if EXAMPLES.is_file() else []

pytestmark = pytest.mark.skipif(
    not EXAMPLES.is_file(), reason="Set WARCHEST_SHARED to the folder that holds examples/calculators.json."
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
