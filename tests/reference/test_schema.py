"""Each calculator describes its own request and answer in the OpenAPI schema."""

import pytest
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.validation import validate_schema

from campaigns.reference.api import urlpatterns
from campaigns.reference.registry import CALCULATORS


@pytest.fixture(scope="module")
def schema():
    GENERATOR_STATS.reset()
    generated = SchemaGenerator(patterns=urlpatterns).get_schema(public=True)
    assert not GENERATOR_STATS, "the schema was generated with warnings"
    return generated


def component(schema, message):
    name = message["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
    return schema["components"]["schemas"][name]


def test_the_schema_is_valid_and_has_a_route_for_each_calculator(schema):
    validate_schema(schema)
    assert set(schema["paths"]) == {"/rules/", *(f"/rules/{name}/" for name in CALCULATORS)}


def test_a_route_states_its_fields_their_limits_and_their_defaults(schema):
    route = schema["paths"]["/rules/repair-cost/"]["post"]
    request = component(schema, route["requestBody"])
    assert request["required"] == ["kind"]
    assert (request["properties"]["tons"]["minimum"], request["properties"]["tons"]["maximum"]) == (0.001, 10**7)
    assert request["properties"]["damage"]["default"] == "none"
    assert schema["components"]["schemas"]["QuirkChoice"]["enum"] == ["easy", "difficult"]
    assert set(component(schema, route["responses"]["200"])["required"]) == {"sp", "downtime", "working"}
