import pytest
from django.test import Client

from accounts.owner import owner_link
from tests.accounts.people import signed_in

FIELDS = ["login", "username", "password", "oldpassword", "password1", "password2", "email", "name", "next"]
PAGES = ["", "login/", "logout/", "signup/", "email/", "close/", "users/", "password/change/", "password/reset/"]


@pytest.mark.parametrize(
    "value", ["", "\0", "/\0", "İß\u202e🤖", "//[", "a@\n.b", "a@" + "ü" * 70 + ".org", "9" * 5000]
)
def test_no_account_page_breaks(kai, settings, monkeypatch, value):
    settings.SENDS_MAIL = True
    monkeypatch.setattr("accounts.forms.later", lambda work: work())
    fields = dict.fromkeys(FIELDS, value)
    paths = [owner_link(), *(f"/accounts/{page}" for page in PAGES)]
    statuses = set()
    for path in paths:
        for client in (Client(), signed_in(kai)):
            statuses |= {client.get(path, fields).status_code, client.post(path, fields).status_code}
            statuses.add(client.put(path, value, content_type="application/json").status_code)
    assert statuses == {200, 302, 400, 403, 405}
