import json
from collections.abc import Callable
from typing import Any

import pytest
from django.test import Client


@pytest.fixture
def ask(settings: Any) -> Callable[..., Any]:
    """Posts to a calculator: bytes as they are, anything else as JSON. There is no database to fall back on."""
    settings.API_CALLS_PER_MINUTE = 10**9
    # An address of their own keeps these thousands of calls out of other tests' rate limit.
    client = Client(REMOTE_ADDR="127.0.0.2")

    def post(calculator: str, body: Any, **extra: Any) -> Any:
        data = body if isinstance(body, bytes) else json.dumps(body)
        return client.post(f"/api/v1/rules/{calculator}/", data, "application/json", **extra)

    return post
