"""CSRF, CSP and HTTPS, for the whole site."""

import re

import pytest
from django.test import Client
from django.urls import URLResolver, get_resolver

from tests.accounts.people import PASSWORD, make_user
from tests.warchest.processes import Site
from warchest.environment import BadSetting, open_sign_up


def routes(patterns, prefix=""):
    for each in patterns:
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, prefix + str(each.pattern))
        else:
            yield prefix + str(each.pattern), each


def test_only_what_takes_no_cookie_is_spared_the_csrf_check():
    spared = [
        (path, route) for path, route in routes(get_resolver().url_patterns) if hasattr(route.callback, "csrf_exempt")
    ]
    assert [path for path, _ in spared if not path.startswith("api/")] == []
    ways_in = {way.__name__ for _, route in spared for way in route.callback.cls.authentication_classes}
    assert ways_in == {"BearerAuthentication"}


@pytest.mark.django_db
def test_a_form_from_another_site_changes_nothing():
    kai, client = make_user("kai"), Client(enforce_csrf_checks=True)
    client.force_login(kai)
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get("/accounts/email/").text)[1]
    form = {"email": "new@example.org", "password": PASSWORD}
    signed = form | {"csrfmiddlewaretoken": token}
    assert client.post("/accounts/email/", form).status_code == 403
    assert client.post("/accounts/email/", signed, headers={"origin": "https://other.example.org"}).status_code == 403
    kai.refresh_from_db()
    assert kai.email == ""
    assert client.post("/accounts/email/", signed, headers={"origin": "http://testserver"}).status_code == 302


@pytest.mark.django_db
@pytest.mark.urls("tests.warchest.routes")
@pytest.mark.parametrize("path", ["/", "/accounts/login/", "/nowhere/", "/forbid/", "/crash/"])
def test_every_kind_of_page_carries_the_policy(path):
    reply = Client(raise_request_exception=False).get(path)
    assert set(reply["Content-Security-Policy"].split("; ")) == {
        "default-src 'self'",
        "img-src 'self' data:",
        "base-uri 'none'",
        "form-action 'self'",
        "frame-ancestors 'none'",
    }
    assert (reply["X-Frame-Options"], reply["X-Content-Type-Options"]) == ("DENY", "nosniff")


def test_no_template_has_what_the_policy_would_block(settings):
    inline = re.compile(r"<style|<script(?![^>]*(src=|application/json))|<[^<>]*\s(style|on[a-z]+|hx-on[\w:-]*)=\"")
    templates = list((settings.ASSETS_DIR / "templates").rglob("*.html"))
    assert len(templates) > 100
    assert [path.name for path in templates if inline.search(path.read_text())] == []


def test_the_deployment_checks_pass_with_an_https_address(tmp_path):
    site = Site(tmp_path, WARCHEST_URL="https://warchest.example.org")
    assert "no issues" in site.do("check", "--deploy", "--fail-level", "WARNING")


def test_a_mistyped_sign_up_setting_does_not_open_the_site():
    assert [open_sign_up(value) for value in ("", "open", "invitation")] == [True, True, False]
    with pytest.raises(BadSetting):
        open_sign_up("invite")
