from hashlib import sha256

import pytest

from accounts.models import ApiToken, User
from accounts.tokens import find_token, issue_token
from tests.accounts.people import shown_secret, signed_in


def test_a_secret_is_shown_once_and_kept_only_as_a_hash(kai):
    client = signed_in(kai)
    reply = client.post("/accounts/", {"name": "<b>Bot</b>"})
    secret, later = shown_secret(reply), client.get("/accounts/").text
    assert "no-store" in reply["Cache-Control"]
    assert find_token(secret).user == kai
    assert ApiToken.objects.get().digest == sha256(secret.encode()).hexdigest()
    assert secret not in later + repr(ApiToken.objects.values().get())
    assert "&lt;b&gt;Bot&lt;/b&gt;" in later


@pytest.mark.parametrize("name", ["Bot", "", "x" * 81, "a\0b"])
def test_a_reload_or_a_bad_name_makes_no_token(kai, name):
    issue_token(kai, "Bot")
    reply = signed_in(kai).post("/accounts/", {"name": name})
    assert (reply.status_code, list(reply.context["form"].errors), kai.tokens.count()) == (400, ["name"], 1)


def test_an_account_holds_twenty(kai):
    for number in range(20):
        issue_token(kai, f"Bot {number}")
    reply = signed_in(kai).post("/accounts/", {"name": "One more"})
    assert "An account can hold 20 tokens." in reply.text
    assert kai.tokens.count() == 20


def test_only_its_holder_revokes_a_token(kai, owner):
    secret = issue_token(kai, "Bot")
    path = f"/accounts/tokens/{kai.tokens.get().pk}/revoke/"
    signed_in(owner).post(path)
    assert signed_in(kai).get(path).status_code == 405
    assert find_token(secret).name == "Bot"
    assert [signed_in(kai).post(path).url for _ in range(2)] == ["/accounts/"] * 2
    assert find_token(secret) is None


def test_a_token_dies_with_its_account(kai):
    secret = issue_token(kai, "Bot")
    User.objects.update(is_active=False)
    assert find_token(secret) is None
