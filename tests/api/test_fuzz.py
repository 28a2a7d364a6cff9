"""schemathesis finds no 500 and no answer outside the schema. `scripts/fuzz-api` tries every operation, at length."""

import os
import random
from collections import Counter
from contextlib import contextmanager

import schemathesis
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections
from hypothesis import HealthCheck, Phase, given, seed, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from accounts.tokens import issue_token
from tests.api.routes import api_routes
from tests.scenes import rolled_back
from tests.site.reading import ONLY

CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]
LONG = int(os.environ.get("WARCHEST_FUZZ", "0"))
SEED = int(os.environ.get("WARCHEST_SEED", "1"))
OPERATIONS, EXAMPLES = 24, LONG or 3


@contextmanager
def same_connection():
    """Keeps the test's transaction open across a request, as Django's test client does."""
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    try:
        yield
    finally:
        for signal in (request_started, request_finished):
            signal.connect(close_old_connections)


def plausible(chance, field):
    if choices := [choice["value"] for choice in field.get("choices", ())]:
        return chance.sample(choices, min(2, len(choices))) if field["kind"] == "choices" else chance.choice(choices)
    whole = chance.choice([field.get("min", 0), field.get("max", 9), 2])
    return {"flag": chance.random() < 0.5, "design": "Atlas AS7-D", "text": "Words"}.get(field["kind"], whole)


class Fuzzer:
    def __init__(self, world, client):
        self.world, self.client, self.chance, self.statuses = world, client, random.Random(SEED), Counter()
        self.routes = {route.in_schema: route for route in api_routes()}
        self.tokens = [f"Bearer {issue_token(who.user, 'Fuzz')}" for who in (world.cast.gm, world.cast.player)]

    def aim(self, case, route):
        """Real ids and a rightful token. Every other body is made to fit its form, so that it reaches the action."""
        for _ in range(4):
            ids, token = self.chance.choice(route.fillings(self.world)), self.chance.choice(self.tokens)
            if not (route.command and route.writes):
                break
            address = route.address(self.world.cast.campaign, ids)
            form = self.client.get(f"/api/v1/{address}", headers={"authorization": token})
            if form.status_code != 200:
                continue
            if isinstance(case.body, dict) and self.chance.random() < 0.6:
                fields = {each["name"]: each for each in form.json()["fields"] if each["kind"] != "files"}
                wanted = (n for n, each in fields.items() if self.chance.random() < (0.9 if each["required"] else 0.2))
                kept = {name: case.body[name] for name in case.body if name in fields and self.chance.random() < 0.3}
                case.body = {name: plausible(self.chance, fields[name]) for name in wanted} | kept
                case.query = {name: value for name, value in case.query.items() if name != "price"}
            break
        real = dict(zip(route.parameters, map(str, ids), strict=True)) | {
            "campaign_id": str(self.world.cast.campaign.pk)
        }
        case.path_parameters = {name: real[name] for name in case.path_parameters}
        return token

    def run(self, operation):
        modes = schemathesis.GenerationMode
        cases = operation.as_strategy(generation_mode=modes.POSITIVE)
        if operation.method.lower() == "post" and operation.body:
            cases |= operation.as_strategy(generation_mode=modes.NEGATIVE)

        @seed(SEED)
        @settings(
            max_examples=EXAMPLES,
            deadline=None,
            database=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(cases)
        def fuzz(case):
            route = self.routes.get(operation.path)
            case.headers["Authorization"] = self.aim(case, route) if route else self.tokens[0]
            with rolled_back(), same_connection():
                reply = case.call(headers={"Host": "localhost", "Accept-Encoding": "identity"})
            self.statuses[reply.status_code] += 1
            case.validate_response(reply, checks=CHECKS)

        fuzz()


def test_schemathesis_finds_nothing(db, world, client, settings):
    settings.API_CALLS_PER_MINUTE = 10**9
    schema, fuzzer = schemathesis.openapi.from_dict(client.get("/api/v1/schema/").json()), Fuzzer(world, client)
    schema.app = get_wsgi_application()
    listed = [(path, method) for path, methods in schema.raw_schema["paths"].items() for method in methods]
    if ONLY:
        listed = [(path, method) for path, method in listed if path in fuzzer.routes]
    faults = {}
    for path, method in listed if LONG or ONLY else random.Random(SEED).sample(listed, OPERATIONS):
        try:
            fuzzer.run(schema[path][method])
        except (Exception, BaseExceptionGroup) as fault:
            faults[method, path] = fault
            print(method, path, repr(fault)[:600], *map(str, getattr(fault, "exceptions", ())))
    print(f"{fuzzer.statuses.total()} calls:", dict(sorted(fuzzer.statuses.items())))
    assert list(faults) == []
    assert fuzzer.statuses[200] > fuzzer.statuses[404]
