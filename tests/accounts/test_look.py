"""Every account and error page, in a real browser."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from accounts.owner import owner_link
from tests.accounts.people import NEW_PASSWORD, PASSWORD
from tests.axe import violations
from tests.site.table import SCREENSHOTS


@pytest.mark.parametrize(("width", "scheme"), [(360, "dark"), (1280, "light")])
def test_from_the_owners_link_to_a_players_reset(page, live_server, kai, settings, width, scheme):
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme)
    complaints = []
    page.on("pageerror", lambda error: complaints.append(str(error)))

    def inspect(heading, name):
        expect(page.locator("h1")).to_have_text(heading)
        assert "Chakra Petch" in page.locator("h1").evaluate("heading => getComputedStyle(heading).fontFamily")
        assert page.evaluate("document.documentElement.scrollWidth") == width
        assert violations(page) == ""
        if SCREENSHOTS:
            page.screenshot(path=Path(SCREENSHOTS) / f"account-{name}-{width}.png", full_page=True)

    def visit(path, heading, name):
        page.goto(live_server.url + path)
        inspect(heading, name)

    def send(button, **fields):
        for name, value in fields.items():
            page.fill(f"[name={name}]", value)
        with page.expect_navigation():
            page.get_by_role("button", name=button).click()

    visit("/accounts/login/", "Sign in", "sign-in")
    visit("/accounts/signup/", "Make an account", "sign-up")
    visit("/accounts/password/reset/", "Forgot your password?", "ask-owner")
    settings.SENDS_MAIL = True
    visit("/accounts/password/reset/", "Forgot your password?", "forgot")
    visit("/nowhere/", "Nothing here", "404")

    page.goto(live_server.url + owner_link())
    send("Make the account", username="natasha", password1="short", password2="short")
    inspect("Make the owner's account", "owner")
    send("Make the account", password1=PASSWORD, password2=PASSWORD)
    page.goto(live_server.url + "/accounts/")
    send("Make a token", name="Discord bot")
    inspect("natasha", "account")
    visit("/accounts/password/change/", "Change your password", "password")
    visit("/accounts/email/", "Your email address", "email")
    visit("/accounts/close/", "Close your account", "close")
    visit("/accounts/users/", "Users", "users")
    page.get_by_role("link", name="Reset link for kai").click()
    send("Issue the link")
    inspect("Reset link for kai", "reset-link")

    page.goto(page.input_value("#secret"))
    inspect("Choose a new password", "new-password")
    send("Set password and sign in", password1=NEW_PASSWORD, password2=NEW_PASSWORD)
    visit("/accounts/users/", "You cannot do that", "403")
    expect(page.locator(".top .who")).to_have_text("kai")
    assert complaints == []
