"""The OpenAPI schema is valid, and true to the answers."""

import pytest
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.validation import validate_schema
from jsonschema import Draft7Validator

from campaigns.core.api.schema import KeptGenerator
from campaigns.core.approvals import approve
from tests.api.routes import with_nulls
from tests.core.clients import Bot, buy_sp, latest


@pytest.fixture
def schema(client):
    return client.get("/api/v1/schema/").json()


def test_the_schema_is_json_and_valid_with_no_warnings(client):
    GENERATOR_STATS.reset()
    KeptGenerator.kept = {}
    schema = client.get("/api/v1/schema/").json()
    assert not GENERATOR_STATS, "the schema was generated with warnings"
    validate_schema(schema)


def test_it_is_yaml_on_request(client):
    assert client.get("/api/v1/schema/?format=yaml").text.startswith("openapi: 3")


def test_every_campaign_write_takes_a_key_and_a_token(schema):
    posts = [route["post"] for path, route in schema["paths"].items() if "post" in route and "v1/rules/" not in path]
    assert len(posts) >= 2
    for post in posts:
        assert "Idempotency-Key" in [each["name"] for each in post["parameters"] if each["in"] == "header"]
        assert post["security"] == [{"token": []}]


def test_the_answers_are_those_that_it_describes(game, force, asked, schema):
    bot, stranger, campaign = Bot(game.gm), Bot(game.stranger), game.campaign.pk
    rolled = approve(game.gm.call(), approval=asked)
    buy_sp(game.player, force)
    for method, path, reply in (
        ("post", "entries/{entry_id}/undo/", bot.undo(rolled.pk)),
        ("post", "entries/{entry_id}/undo/", bot.undo(rolled.pk, {"reason": None})),
        ("post", "entries/{entry_id}/undo/", bot.undo(latest(game).pk)),
        ("post", "forces/{force_id}/convert/", bot.convert(force)),
        ("post", "forces/{force_id}/convert/", bot.convert(force, 0)),
        ("get", "campaigns/", bot.get("campaigns/")),
        ("get", "campaigns/{campaign_id}/forces/", bot.get(f"campaigns/{campaign}/forces/")),
        ("get", "campaigns/{campaign_id}/journal/", bot.get(f"campaigns/{campaign}/journal/")),
        ("get", "campaigns/{campaign_id}/journal/", stranger.get(f"campaigns/{campaign}/journal/")),
    ):
        described = schema["paths"][f"/api/v1/{path}"][method]["responses"][str(reply.status_code)]
        shape = described["content"]["application/json"]["schema"]
        Draft7Validator({**shape, "components": with_nulls(schema["components"])}).validate(reply.json())
        assert reply.json().keys() <= schema["components"]["schemas"][shape["$ref"].split("/")[-1]]["properties"].keys()
