import pytest
from django.core import mail
from django.core.cache import cache
from django.test import Client

from accounts.actions import open_account
from accounts.limits import SIGN_UPS
from accounts.models import User
from rules.refusal import Refusal
from tests.accounts.people import PASSWORD, sign_in, sign_up_form, together, who

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("typed", "kept"), [("", ""), ("Kai@Example.org", "kai@example.org")])
def test_signing_up_signs_in_with_nothing_to_verify(client, typed, kept):
    reply = client.post("/accounts/signup/", sign_up_form("Kai", email=typed))
    user = User.objects.get()
    assert (reply.url, who(client), who(sign_in("Kai"))) == ("/", "Kai", "Kai")
    assert (user.email.lower(), user.is_owner, mail.outbox) == (kept, False, [])


def test_an_invitation_survives_the_way_through_both_pages(client):
    assert 'href="/accounts/signup/?next=%2Fjoin%2Fabc%2F"' in client.get("/accounts/login/?next=/join/abc/").text
    page = client.get("/accounts/signup/?next=/join/abc/").text
    assert 'href="/accounts/login/?next=%2Fjoin%2Fabc%2F"' in page
    assert 'name="next" value="/join/abc/"' in page
    mistyped = client.post("/accounts/signup/", sign_up_form("kai", password2="other", next="/join/abc/")).text
    assert 'name="next" value="/join/abc/"' in mistyped
    assert client.post("/accounts/signup/", sign_up_form("kai", next="/join/abc/")).url == "/join/abc/"


@pytest.mark.parametrize(
    ("changes", "field", "words"),
    [
        ({"username": ""}, "username", "required"),
        ({"username": "KAI"}, "username", "taken"),
        ({"username": "two words"}, "username", "no spaces"),
        ({"username": "a" * 31}, "username", "at most 30"),
        ({"username": "a\0b"}, "username", "Null characters"),
        ({"password1": "x7!", "password2": "x7!"}, "password1", "too short"),
        ({"password1": "password", "password2": "password"}, "password1", "too common"),
        ({"password2": "something else"}, "password2", "same password"),
        ({"email": "nowhere"}, "email", "valid email"),
        ({"email": "a" * 250 + "@example.org"}, "email", "at most 254"),
    ],
)
def test_bad_input_is_named_beside_its_field(client, kai, changes, field, words):
    reply = client.post("/accounts/signup/", sign_up_form("phelan", **changes))
    errors = reply.context["form"].errors
    assert list(errors) == [field]
    assert words in " ".join(errors[field])
    assert User.objects.count() == 1


def test_a_club_behind_one_address_can_all_sign_up():
    for number in range(30):
        assert Client().post("/accounts/signup/", sign_up_form(f"pilot{number}", password2="typo")).status_code == 200
        assert Client().post("/accounts/signup/", sign_up_form(f"pilot{number}")).status_code == 302
    assert User.objects.count() == 30


def test_a_flood_of_sign_ups_is_told_to_wait(client, monkeypatch):
    monkeypatch.setattr(SIGN_UPS, "most", 2)
    replies = [Client().post("/accounts/signup/", sign_up_form(f"pilot{number}")) for number in range(3)]
    assert [reply.status_code for reply in replies] == [302, 302, 429]
    assert replies[2]["Retry-After"] == "60"
    assert "Wait a minute" in replies[2].text


@pytest.mark.django_db(transaction=True)
def test_one_name_goes_to_one_of_those_who_race_for_it():
    def attempt(number):
        try:
            return open_account(username=["kai", "Kai", "KAI"][number % 3], password=PASSWORD).username.lower()
        except Refusal as refusal:
            return refusal.field

    assert sorted(together(6, attempt)) == ["kai"] + ["username"] * 5


def test_an_address_that_has_an_account_is_taken_like_any_other(client, kai):
    assert client.post("/accounts/signup/", sign_up_form("phelan", email=kai.email)).url == "/"
    assert (who(client), mail.outbox) == ("phelan", [])


@pytest.mark.django_db(transaction=True)
def test_a_limit_counts_exactly_when_all_come_at_once(monkeypatch):
    monkeypatch.setattr(SIGN_UPS, "most", 9)
    cache.clear()
    statuses = together(12, lambda n: Client().post("/accounts/signup/", sign_up_form(f"pilot{n}")).status_code)
    cache.clear()
    assert sorted(statuses) == [302] * 9 + [429] * 3


@pytest.mark.parametrize("sends_mail", [True, False])
def test_the_form_names_both_uses_of_the_address(client, db, settings, sends_mail):
    settings.SENDS_MAIL = sends_mail
    assert "forgotten password, and for your campaigns’ notices" in client.get("/accounts/signup/").text
