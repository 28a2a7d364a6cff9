from allauth.account.models import EmailAddress
from django.test import Client

from accounts.actions import close_account
from accounts.models import User
from accounts.tokens import find_token, issue_token
from accounts.watchers import WATCHERS
from tests.accounts.people import PASSWORD, sign_in, sign_up_form, signed_in, who


def test_closing_leaves_a_nameless_row(kai, watcher):
    issue_token(kai, "Bot")
    EmailAddress.objects.create(user=kai, email=kai.email)
    here, there = signed_in(kai), signed_in(kai)
    assert "Your account is closed." in here.post("/accounts/close/", {"password": PASSWORD}, follow=True).text
    kai.refresh_from_db()
    assert watcher.heard == [("closing", "kai")]
    assert (kai.username, kai.email, kai.is_active) == (f"closed account {kai.pk}", "", False)
    assert (kai.has_usable_password(), kai.tokens.count(), EmailAddress.objects.count()) == (False, 0, 0)
    assert (who(here), who(there), who(sign_in("kai"))) == (None, None, None)


def test_the_name_becomes_free(kai):
    close_account(kai)
    Client().post("/accounts/signup/", sign_up_form("kai"))
    assert User.objects.get(username="kai").pk != kai.pk


def test_it_takes_the_password(kai, watcher):
    client = signed_in(kai)
    assert "That is not your password." in client.post("/accounts/close/", {"password": "wrong"}).text
    assert (who(client), watcher.heard) == ("kai", [])


def test_a_refusal_is_shown_and_undoes_what_earlier_watchers_did(kai, watcher):
    class Revoker:
        def closing(self, user):
            user.tokens.all().delete()

    secret, client = issue_token(kai, "Bot"), signed_in(kai)
    watcher.objection = "Hand over Operation Bulldog first."
    WATCHERS.insert(0, Revoker())
    try:
        reply = client.post("/accounts/close/", {"password": PASSWORD})
    finally:
        del WATCHERS[0]
    assert reply.status_code == 400
    assert "Hand over Operation Bulldog first." in reply.text
    assert (who(client), find_token(secret).user) == ("kai", kai)
