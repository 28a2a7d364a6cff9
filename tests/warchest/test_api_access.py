import multiprocessing

import pytest

from accounts.tokens import issue_token
from tests.accounts.people import make_user, signed_in
from warchest import settings as shipped
from warchest.throttle import CallsPerMinute

pytestmark = [pytest.mark.django_db, pytest.mark.urls("tests.warchest.routes")]


@pytest.fixture(autouse=True)
def _own_counts(settings, tmp_path):
    settings.CACHES = settings.CACHES | {"throttle": shipped.CACHES["throttle"] | {"LOCATION": tmp_path}}


def bearer(name):
    return {"authorization": f"Bearer {issue_token(make_user(name), 'Bot')}"}


def test_a_token_names_its_user_in_one_query(client, django_assert_num_queries):
    headers = bearer("kai")
    with django_assert_num_queries(1):
        assert client.get("/api/private/", headers=headers).json() == {"user": "kai"}


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer wc_wrong", "Bearer a b", "Basic a2FpOng=", "Bearer \xff\0"])
def test_anything_else_is_401(client, header):
    reply = client.get("/api/private/", headers={"authorization": header})
    assert (reply.status_code, reply["WWW-Authenticate"], list(reply.json())) == (401, "Bearer", ["detail"])


def test_a_browsers_cookie_does_not_open_the_api():
    assert signed_in(make_user("kai")).get("/api/private/").status_code == 401


def test_the_schema_is_open_and_names_the_token(client):
    schema = client.get("/api/v1/schema/?format=json").json()
    assert schema["components"]["securitySchemes"]["token"]["scheme"] == "bearer"


def test_a_call_past_the_limit_must_wait(client, settings, monkeypatch, django_assert_num_queries):
    assert CallsPerMinute().num_requests == 2000
    settings.API_CALLS_PER_MINUTE = 3
    monkeypatch.setattr(CallsPerMinute, "timer", lambda _: 100)
    with django_assert_num_queries(0):
        assert {client.get("/api/public/").status_code for _ in range(3)} == {200}
    monkeypatch.setattr(CallsPerMinute, "timer", lambda _: 117.5)
    refused = client.get("/api/public/", headers={"x-forwarded-for": "192.0.2.1"})
    assert (refused.status_code, refused["Retry-After"]) == (429, "43")
    assert client.get("/api/public/", REMOTE_ADDR="192.0.2.1").status_code == 200
    monkeypatch.setattr(CallsPerMinute, "timer", lambda _: 160)
    assert client.get("/api/public/").status_code == 200


def test_users_behind_one_address_are_counted_apart(client, settings):
    settings.API_CALLS_PER_MINUTE = 1
    kai, phelan = bearer("kai"), bearer("phelan")
    assert [client.get("/api/private/", headers=who).status_code for who in (kai, kai, phelan)] == [200, 429, 200]


def test_workers_share_the_count(client, settings):
    settings.API_CALLS_PER_MINUTE = 1
    worker = multiprocessing.get_context("fork").Process(target=client.get, args=["/api/public/"])
    worker.start()
    worker.join()
    assert client.get("/api/public/").status_code == 429
