import time

import pytest
from django.test import Client

from accounts import limits
from tests.accounts.people import NEW_PASSWORD, PASSWORD, sign_in, signed_in, who

pytestmark = pytest.mark.django_db


def test_a_try_stops_counting_when_it_is_old(monkeypatch):
    limit, now = limits.Limit("tries", 2), time.time()

    def allowed_after(seconds):
        monkeypatch.setattr(time, "time", lambda: now + seconds)
        return limit.allows("kai")

    assert [allowed_after(seconds) for seconds in (0, 30, 59, 61, 62)] == [True, True, False, True, False]


@pytest.mark.parametrize(
    ("first", "second", "shared"),
    [
        ("2001:db8::1", "2001:db8::2", True),
        ("2001:db8::1", "2001:db8:0:1::1", False),
        ("192.0.2.1", "::ffff:192.0.2.1", True),
        ("::ffff:192.0.2.1", "::ffff:192.0.2.2", False),
    ],
)
def test_which_addresses_share_a_count(rf, first, second, shared):
    assert (len({limits.address_of(rf.get("/", REMOTE_ADDR=each)) for each in (first, second)}) == 1) == shared


@pytest.mark.parametrize(("limit", "path"), [(limits.SIGN_INS, "login/"), (limits.SIGN_UPS, "signup/")])
def test_sending_a_form_counts_and_reading_it_does_not(client, monkeypatch, limit, path):
    monkeypatch.setattr(limit, "most", 1)
    tries = [client.generic(method, f"/accounts/{path}") for method in ("GET", "POST", "GET", "POST", "PUT")]
    assert [reply.status_code == 429 for reply in tries] == [False, False, False, True, True]


def test_a_right_password_takes_back_only_its_own_try(kai):
    for _ in range(9):
        assert who(sign_in("kai", "wrong")) is None
        assert who(sign_in("kai")) == "kai"
    sign_in("kai", "wrong")
    assert who(sign_in("kai")) is None


def test_one_mailbox_cannot_be_flooded_from_many_addresses(settings, monkeypatch):
    settings.SENDS_MAIL = True
    monkeypatch.setattr("accounts.forms.later", lambda work: None)
    replies = [
        Client().post("/accounts/password/reset/", {"email": email}, REMOTE_ADDR=f"192.0.2.{number}")
        for number, email in enumerate(["kai@example.org", "Kai@example.org"] * 3)
    ]
    assert [reply.status_code for reply in replies] == [302] * 5 + [429]


def test_the_form_for_a_new_password_is_no_way_to_guess_the_old(kai, owner):
    def change(user, old):
        fields = {"oldpassword": old, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
        return signed_in(user).post("/accounts/password/change/", fields).status_code

    assert [change(kai, "wrong") for _ in range(6)] == [200] * 5 + [429]
    assert change(owner, PASSWORD) == 302
