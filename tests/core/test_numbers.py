"""Numbers as people type them."""

from decimal import Decimal

import pytest
from django.core.exceptions import ValidationError

from campaigns.core.fields import TonsField, WholeField
from tests import play
from tests.core.clients import filled, said

WAYS = ["1,500,000", "1 500 000", "1.500.000", "1.5m"]


@pytest.mark.parametrize(
    "text", [*WAYS, "1500000", " +1,5 M ", "1500k", "1'500'000", "1\u202f500\u00a0000", "１５０００００"]
)
def test_a_million_and_a_half(text):
    assert WholeField().clean(text) == 1_500_000


@pytest.mark.parametrize("text", ["-100", "−100", "–100", "-0.1k"])
def test_a_sign_is_never_lost(text):
    assert WholeField(min_value=-1000).clean(text) == -100
    with pytest.raises(ValidationError, match="0 or more"):
        WholeField().clean(text)


@pytest.mark.parametrize(
    "text",
    ["1.5", "1,50", "1,500.000", "0,500", "1,500k", "1.2345k", "1e6", "NaN", "-", "--1", "10²", "½", "1\0", "9" * 5000],
    ids=lambda text: ascii(text[:12]),
)
def test_what_is_unclear_is_not_guessed(text):
    with pytest.raises(ValidationError, match="whole number"):
        WholeField().clean(text)


@pytest.mark.parametrize(
    ("label", "text"), [("Cost, in WP", "75 WP"), ("Enemy's size, ±%", "+75%"), ("Price, in C-bills", "75 c-bills")]
)
def test_a_number_may_carry_the_unit_of_its_label_and_no_other(label, text):
    assert WholeField(label=label).clean(text) == 75
    for other in ("75 SP", text.strip("+75 ")):
        with pytest.raises(ValidationError, match="whole number"):
            WholeField(label=label).clean(other)


@pytest.mark.parametrize(("text", "tons"), [("1.5", "1.5"), ("1,5", "1.5"), ("3,600", "3600"), ("0.025", "0.025")])
def test_tons(text, tons):
    assert TonsField(max_value=10_000).clean(text) == Decimal(tons)


@pytest.mark.parametrize("text", ["NaN", "1e3", "1.2.3", "-1", "10²", "0.0001", ""])
def test_bad_tons(text):
    with pytest.raises(ValidationError):
        TonsField(max_value=10_000).clean(text)


@pytest.mark.parametrize("text", WAYS)
def test_a_typed_sum_is_shown_back_and_then_booked(game, force, text):
    path, client = force.url("purse"), game.gm.client
    form = filled(game.gm, path, wp="1,000", sp="0", cbills=text, debt="0", reason="A patron")
    assert "1,500,000" in client.post(path, {**form, "preview": "1"}, headers={"HX-Request": "true"}).text
    client.post(path, form)
    assert play.fresh(force).cbills == 1_500_000


@pytest.mark.parametrize("empty", [{"wp": ""}, {"wp": " "}, {}])
def test_an_empty_number_is_missing_and_never_zero(game, force, empty):
    form = {"sp": "1.5k", "cbills": "0", "debt": "0", "reason": "A patron", **empty}
    reply = game.gm.client.post(force.url("purse"), form)
    assert (reply.status_code, play.purse(force)) == (400, (1000, 0, 0))
    assert "WP is missing." in said(reply)
    assert 'value="1.5k"' in reply.text
