import pytest
from django.db import connection
from django.test import Client

from accounts.models import User
from tests.accounts.people import NEW_PASSWORD, PASSWORD, make_user, sign_in, signed_in, who


def test_a_username_signs_in_whatever_its_case(client, kai):
    reply = client.post("/accounts/login/", {"login": "KAI", "password": PASSWORD, "next": "/join/abc/"})
    assert (reply.url, who(client)) == ("/join/abc/", "kai")


@pytest.mark.parametrize(("name", "password"), [("kai", "wrong"), ("nobody", PASSWORD), ("kai@example.org", PASSWORD)])
def test_every_mismatch_gets_the_same_words(client, kai, name, password):
    reply = client.post("/accounts/login/", {"login": name, "password": password})
    assert "That username and password do not match." in reply.text
    assert who(client) is None


@pytest.mark.parametrize(
    "place", ["https://example.org/", "//example.org/", "/\\example.org", "http://[", "//[", "nowhere", "/a\nb"]
)
def test_next_never_leads_off_the_site(client, kai, place):
    assert client.get("/accounts/login/", {"next": place}).status_code == 200
    assert client.post("/accounts/login/", {"login": "kai", "password": PASSWORD, "next": place}).url == "/"
    assert client.post("/accounts/logout/", {"next": place}).url == "/"


def test_ten_wrong_passwords_lock_that_name_alone(kai, owner):
    for port in range(10):
        Client().post("/accounts/login/", {"login": "kai", "password": "wrong"}, headers={"host": f"localhost:{port}"})
    reply = Client().post("/accounts/login/", {"login": "Kai", "password": PASSWORD})
    assert "Too many wrong passwords" in reply.text
    assert who(sign_in("natasha")) == "natasha"
    with connection.cursor() as cursor:
        cursor.execute("SELECT cache_key FROM warchest_cache")
        assert any("wrong-passwords" in key for (key,) in cursor.fetchall())


def test_a_name_with_no_account_locks_in_the_same_way(db):
    replies = [Client().post("/accounts/login/", {"login": "nobody", "password": "wrong"}) for _ in range(11)]
    assert ["Too many wrong passwords" in reply.text for reply in replies] == [False] * 10 + [True]


def test_one_address_cannot_guess_at_many_names(kai):
    for number in range(60):
        Client().post("/accounts/login/", {"login": f"pilot{number}", "password": "wrong"})
    right = {"login": "kai", "password": PASSWORD}
    assert "Too many wrong passwords" in Client().post("/accounts/login/", right, HTTP_X_FORWARDED_FOR="192.0.2.1").text
    assert Client().post("/accounts/login/", right, REMOTE_ADDR="192.0.2.1").status_code == 302


def test_signing_out_takes_a_post(kai):
    client = signed_in(kai)
    client.get("/accounts/logout/")
    assert who(client) == "kai"
    client.post("/accounts/logout/")
    assert who(client) is None


def test_a_new_password_signs_out_other_devices(kai):
    here, there = signed_in(kai), signed_in(kai)
    new = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    assert "not your current password" in here.post("/accounts/password/change/", {"oldpassword": "no", **new}).text
    assert here.post("/accounts/password/change/", {"oldpassword": PASSWORD, **new}).url == "/accounts/"
    assert (who(here), who(there)) == ("kai", None)
    assert (who(sign_in("kai")), who(sign_in("kai", NEW_PASSWORD))) == (None, "kai")


def test_an_account_with_no_password_is_asked_to_set_one(db):
    reply = signed_in(User.objects.create_user("kai")).get("/accounts/password/change/", follow=True)
    assert "<h1>Set a password</h1>" in reply.text


def test_a_deactivated_account_is_told_so(client, db):
    make_user("kai", is_active=False)
    reply = client.post("/accounts/login/", {"login": "kai", "password": PASSWORD}, follow=True)
    assert "<h1>This account is closed</h1>" in reply.text
    assert who(client) is None


@pytest.mark.parametrize("path", ["/admin/", "/accounts/confirm-email/", "/accounts/reauthenticate/"])
def test_stock_pages_that_we_do_not_use_are_absent(kai, path):
    assert signed_in(kai).get(path).status_code == 404
