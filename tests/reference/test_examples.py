"""The published example cases."""

import json
from fractions import Fraction

import pytest

from campaigns.reference.registry import CALCULATORS
from campaigns.reference.small_forms import SmallForm
from rules import house
from rules.ruleset import default_ruleset
from tests.real_files import EXAMPLES

FILES = (
    [EXAMPLES, *map(EXAMPLES.with_name, ("broken-contracts.json", "counted-objectives.json", "mech-damage.json"))]
    if EXAMPLES.is_file()
    else []
)
CASES = [case for file in FILES for case in json.loads(file.read_text("utf-8"))]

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


def _typed(value, name=""):
    if isinstance(value, dict):
        return [pair for key, each in value.items() for pair in _typed(each, f"{name}.{key}".lstrip("."))]
    if isinstance(value, list):
        places = (f"{name}.{place}" if isinstance(each, dict) else name for place, each in enumerate(value))
        return [pair for place, each in zip(places, value, strict=True) for pair in _typed(each, place)]
    return [] if value is None or value is False else [(name, str(value))]


@pytest.mark.parametrize("name", CALCULATORS)
def test_each_small_form_gives_the_published_answers(rf, name):
    cases = [case for case in CASES if case["calculator"] == name]
    for case in (case for case in cases if len(_typed(case["input"])) < 60):
        form = SmallForm(CALCULATORS[name], default_ruleset(), rf.get("/", [*_typed(case["input"]), ("work", "1")]).GET)
        assert bool(form.errors) == (case["expect"] == "refused"), (case, form.errors)
        if not form.errors:
            shown = {value.replace(",", "").replace("−", "-") for _, value in form.figures}
            numbers = {house.written(Fraction(str(v))) for v in case["expect"].values() if type(v) in (int, float)}
            assert numbers <= shown, case
