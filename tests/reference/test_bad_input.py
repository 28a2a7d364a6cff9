"""Whatever is sent to a calculator, it answers with a result or a sentence."""

from math import ceil, floor

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from rest_framework.serializers import CharField, Serializer

from campaigns.reference.fields import Choice, Exact, Flag, Many, Whole, json_number
from campaigns.reference.registry import CALCULATORS

fuzz = settings(derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=[*HealthCheck])

JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | st.just("\ud800\0"),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner, max_size=2),
    max_leaves=3,
)


def values_for(field, *, spoiled):
    """Values within a field's limits. If `spoiled`, any part may be missing or junk."""
    if isinstance(field, Serializer):
        parts = {name: values_for(inner, spoiled=spoiled) for name, inner in field.fields.items()}
        good = st.fixed_dictionaries({}, optional=parts) if spoiled else st.fixed_dictionaries(parts)
    elif isinstance(field, Many):
        good = st.lists(values_for(field.child, spoiled=spoiled), max_size=2)
    elif isinstance(field, Choice):
        good = st.sampled_from(list(field.keys))
    elif isinstance(field, Flag):
        good = st.booleans()
    elif isinstance(field, Whole):
        good = st.integers(field.least, field.most)
    elif isinstance(field, CharField):
        good = st.sampled_from(["", "a", "é" * field.max_length])
    else:
        assert isinstance(field, Exact)
        ends = st.sampled_from([json_number(field.least), json_number(field.most)])
        hundredths = st.integers(ceil(field.least * 100), min(20_000, floor(field.most * 100)))
        good = ends | hundredths.map(lambda count: count / 100)
    return st.integers(0, 7).flatmap(lambda die: JUNK if die == 7 else good) if spoiled else good


@pytest.mark.parametrize("spoiled", [False, True])
@pytest.mark.parametrize("name", CALCULATORS)
def test_anything_gets_a_result_or_a_sentence(ask, name, spoiled):
    @fuzz
    @given(values_for(CALCULATORS[name].question(), spoiled=spoiled))
    def check(body):
        reply = ask(name, body)
        answer = reply.json()
        if reply.status_code == 200:
            assert answer["working"]
        else:
            assert (reply.status_code, answer["detail"][-1]) == (400, ".")
            assert spoiled or "fields" not in answer, "a value within the published limits was not taken"

    check()


@pytest.mark.parametrize(
    "tons",
    [
        *(b"NaN", b"Infinity", b"-Infinity", b"1e999", b"1e999999999", b"1e-999999999", b"1e" + b"9" * 40),
        *(b"9" * 50_000, b"0", b"-50", b"true", b'"50"', b'""', b"[50]", b"{}", b'"' + b"x" * 100_000 + b'"'),
    ],
    ids=lambda tons: tons[:14].decode(),
)
def test_a_wrong_number_is_named_with_its_limits(ask, tons):
    reply = ask("unit-price", b'{"kind": "mech", "tons": %s}' % tons)
    assert (reply.status_code, reply.json()["detail"]) == (400, "tons: Send a number from 0.001 to 10,000,000.")


@pytest.mark.parametrize(
    ("name", "body", "start"),
    [
        ("crew-skill", {"roll": 7.5}, "roll: Send a whole number from 2 to 12."),
        ("crew-skill", {"roll": 13}, "roll: Send a whole number from 2 to 12."),
        ("convert", {"amount": 1, "source": "sp", "target": "wp", "sp_per_wp": 0}, "sp_per_wp: Send a number"),
        ("availability", {"specific": 1}, "specific: Send true or false."),
        ("availability", {"table": "\ud800"}, "table: Choose own, inner_sphere or clan."),
        ("rearm-cost", {"tons": {"standrad": 2}}, "tons: Each key must be introductory, standard, advanced or"),
        ("rearm-cost", {"tons": 2}, "tons: Send a JSON object."),
        ("rearm-cost", b'{"tons": {"standard": 1e-999999999}}', "tons.standard: Send 30 decimal places at most."),
        ("force-rating", {"units": [0] * 501}, "units: Send 500 items at most."),
        ("force-rating", {"units": "mech"}, "units: Send a list."),
        ("force-rating", {"units": [None]}, "units.0: Send a JSON object."),
        ("battle-xp", [], "Send a JSON object."),
        ("battle-xp", b"null", "Send a JSON object."),
        ("battle-xp", b"{kills: 1}", "The body is not valid JSON"),
        ("battle-xp", b'{"damage": "\xff"}', "The body is not valid JSON"),
        pytest.param("battle-xp", b"[" * 100_000, "The JSON is nested too deeply.", id="deep"),
        pytest.param("battle-xp", b" " * 300_000, "A calculator takes 256 kB of JSON at most.", id="long"),
    ],
)
def test_a_wrong_body_is_told_what_would_do(ask, name, body, start):
    reply = ask(name, body)
    assert reply.status_code == 400
    assert reply.json()["detail"].startswith(start)


def test_zero_is_zero_whatever_its_exponent(ask):
    assert ask("battle-xp", b'{"kills": 0e999999999}').json()["xp"] == 1
