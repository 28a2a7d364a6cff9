import re
import socket
import threading
from datetime import datetime, timedelta

import pytest
from allauth.account.forms import default_token_generator
from django.core import mail
from django.core.cache import cache
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts import later
from accounts.models import User
from accounts.tokens import issue_token
from tests.accounts.mail_server import mail_server_for
from tests.accounts.people import NEW_PASSWORD, PASSWORD, follow_reset, shown_secret, sign_in, signed_in, who


@pytest.fixture
def forget(client, transactional_db, settings, monkeypatch):
    """Asks for a reset link, and waits for what the request left for later."""
    settings.SENDS_MAIL = True
    # The limit on reset mails is counted there, and no flush empties it.
    cache.clear()
    monkeypatch.setattr(later, "PAUSE_SECONDS", (0, 0))

    def ask(address):
        reply = client.post("/accounts/password/reset/", {"email": address})
        finish_later()
        return reply

    return ask


def finish_later():
    for thread in threading.enumerate():
        if thread.name == later.THREAD_NAME:
            thread.join()


def issue(owner, user):
    return signed_in(owner).post(f"/accounts/users/{user.pk}/reset/")


def test_the_owner_issues_a_link_that_works_once(owner, kai, watcher):
    signed_in(owner).get(f"/accounts/users/{kai.pk}/reset/")
    assert watcher.heard == []
    old_device = signed_in(kai)
    link = shown_secret(issue(owner, kai))
    assert watcher.heard == [("reset", "kai", "natasha")]
    assert who(follow_reset(link)) == "kai"
    assert who(follow_reset(link)) is None
    assert (who(old_device), who(sign_in("kai")), who(sign_in("kai", NEW_PASSWORD))) == (None, None, "kai")


@pytest.mark.parametrize(("hours", "becomes"), [(71, "kai"), (73, None)])
def test_a_link_lasts_three_days(owner, kai, monkeypatch, hours, becomes):
    link = shown_secret(issue(owner, kai))
    monkeypatch.setattr(default_token_generator, "_now", lambda: datetime.now() + timedelta(hours=hours))
    assert who(follow_reset(link)) == becomes


def test_a_link_has_the_public_address(owner, kai, settings):
    settings.SITE_URL = "http://warchest.example.org"
    assert shown_secret(issue(owner, kai)).startswith("http://warchest.example.org/accounts/password/reset/key/")


def test_there_is_no_link_that_the_journals_missed(owner, kai, watcher):
    watcher.objection = "The journal is closed."
    reply = issue(owner, kai)
    assert (reply.status_code, shown_secret(reply)) == (403, None)
    assert "The journal is closed." in reply.text


def test_only_the_owner_sees_users_or_issues_links(client, owner, kai, watcher):
    assert client.get("/accounts/users/").url == "/accounts/login/?next=/accounts/users/"
    assert signed_in(kai).get("/accounts/users/").status_code == 403
    assert issue(kai, owner).status_code == 403
    assert watcher.heard == []


def test_no_link_for_oneself_or_a_closed_account(owner):
    closed = User.objects.create_user("gone", is_active=False)
    assert [issue(owner, user).status_code for user in (owner, closed, User(pk=10**30))] == [404] * 3


def test_the_list_of_users_is_searched_and_paged(owner, django_assert_num_queries):
    User.objects.bulk_create(User(username=f"Pilot{number:02}", is_active=number > 0) for number in range(43))
    client = signed_in(owner)

    def listed(**query):
        return [user.username for user in client.get("/accounts/users/", query).context["rows"]]

    with django_assert_num_queries(4):
        assert listed()[:2] == ["natasha", "Pilot01"]
    assert listed(page="2") == listed(page="9" * 5000) == listed(search="pilot4\0") == ["Pilot40", "Pilot41", "Pilot42"]


@pytest.mark.parametrize("key", ["1-abc", "zzzzzzzzzzzzz-a-b", "z" * 40 + "-a", "1-set-password"])
def test_a_mangled_link_says_that_it_does_not_work(client, kai, key):
    assert "<h1>This link no longer works</h1>" in client.post(f"/accounts/password/reset/key/{key}/").text


def test_a_site_without_mail_says_to_ask_the_owner(client, kai):
    assert "ask its owner" in client.get("/accounts/password/reset/").text
    assert "ask its owner" in client.post("/accounts/password/reset/", {"email": kai.email}).text
    assert mail.outbox == []


def test_a_site_with_mail_sends_a_link_to_known_addresses_only(forget, kai):
    replies = [forget(to) for to in ("KAI@example.org", "x@example.org")]
    assert [reply.url for reply in replies] == ["/accounts/password/reset/done/"] * 2
    [letter] = mail.outbox
    assert (letter.to, letter.subject) == (["kai@example.org"], "Reset your Warchest password")
    assert who(follow_reset(re.search(r"http\S+", letter.body)[0])) == "kai"


def test_a_mail_server_that_is_down_fails_no_request(forget, kai, settings, caplog):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        settings.EMAIL_HOST, settings.EMAIL_PORT = deaf.getsockname()
        reply = forget(kai.email)
    assert reply.url == "/accounts/password/reset/done/"
    assert "check EMAIL_URL" in caplog.text


def test_a_replaced_address_can_no_longer_reset(forget, kai):
    browser = signed_in(kai)
    forget("kai@example.org")
    old_link = re.search(r"http\S+", mail.outbox.pop().body)[0]
    assert browser.post("/accounts/email/", {"email": "new@example.org", "password": "wrong"}).status_code == 400
    assert User.objects.get().email == "kai@example.org"
    browser.post("/accounts/email/", {"email": "New@example.org", "password": PASSWORD})
    for address in ("kai@example.org", "new@example.org"):
        forget(address)
    assert [letter.to for letter in mail.outbox] == [["new@example.org"]]
    assert who(follow_reset(old_link)) is None


def test_asking_does_the_same_work_for_any_address(client, kai, settings, monkeypatch):
    settings.SENDS_MAIL, left, counts = True, [], []
    monkeypatch.setattr("accounts.forms.later", left.append)
    for address in ("first@example.org", kai.email, "nobody@example.org"):
        with CaptureQueriesContext(connection) as queries:
            client.post("/accounts/password/reset/", {"email": address})
        counts.append(len(queries))
        assert not any("accounts_user" in query["sql"] for query in queries)
    assert (counts[1], len(left), mail.outbox) == (counts[2], 3, [])


def test_the_answer_does_not_wait_for_a_real_mail_server(client, forget, kai, settings):
    with mail_server_for(settings) as server:
        server.open.clear()
        assert client.post("/accounts/password/reset/", {"email": kai.email}).status_code == 302
        assert server.letters == []
        server.open.set()
        finish_later()
    [letter] = server.letters
    assert letter["To"] == kai.email
    assert who(follow_reset(re.search(r"http\S+", letter.get_content())[0])) == "kai"


def test_a_reset_lifts_the_lock_on_signing_in(owner, kai):
    for _ in range(10):
        sign_in("kai", "wrong")
    assert who(sign_in("kai")) is None
    follow_reset(shown_secret(issue(owner, kai)))
    assert who(sign_in("Kai", NEW_PASSWORD)) == "kai"


@pytest.mark.parametrize("way", ["change", "reset"])
@pytest.mark.parametrize(("ticked", "left"), [({}, 1), ({"revoke_tokens": "on"}, 0)])
def test_a_new_password_offers_to_revoke_the_tokens(owner, kai, way, ticked, left):
    client = signed_in(kai) if way == "change" else Client()
    path = "/accounts/password/change/" if way == "change" else client.get(shown_secret(issue(owner, kai))).url
    assert "Revoke" not in client.get(path).text
    for user in (kai, owner):
        issue_token(user, "Bot")
    assert "Revoke my 1 API token" in client.get(path).text
    client.post(path, {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD, **ticked})
    assert (who(sign_in("kai", NEW_PASSWORD)), kai.tokens.count(), owner.tokens.count()) == ("kai", left, 1)


@pytest.mark.parametrize("trouble", ["refuses", "hangs"])
def test_a_mail_server_in_trouble_is_logged_and_the_next_request_works(forget, kai, settings, caplog, trouble):
    with mail_server_for(settings) as server:
        with server.in_trouble(trouble, settings):
            assert forget(kai.email).url == "/accounts/password/reset/done/"
        assert ("check EMAIL_URL" in caplog.text, server.letters) == (True, [])
        forget(kai.email)
    assert who(follow_reset(re.search(r"http\S+", server.letters[0].get_content())[0])) == "kai"
