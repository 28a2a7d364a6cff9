"""The thread that finds which of the watched campaigns have changed."""

import asyncio
import logging
import time
from collections.abc import Iterator
from typing import Any

import psycopg
from django.db import connection

from campaigns.core.changes import CHANNEL, notices_in, versions
from warchest.live.hub import Hub

log = logging.getLogger(__name__)
# SQLite cannot call, so it is asked this often, while any tab is open.
LOOK_SECONDS = 0.1
# PostgreSQL is asked this often too, for deadlines and notices, and for a call that a killed worker never made.
SWEEP_SECONDS = 2
RETRY_SECONDS = 1


def _ticks() -> Iterator[None]:
    while True:
        time.sleep(LOOK_SECONDS)
        yield


def _calls() -> Iterator[None]:
    """On a connection of its own, outside the pool."""
    parameters: dict[str, Any] = connection.get_connection_params()
    with psycopg.connect(**parameters, autocommit=True) as listener:
        listener.execute(f"LISTEN {CHANNEL}")
        while True:
            yield
            # One look answers all the calls that have come.
            list(listener.notifies(timeout=SWEEP_SECONDS, stop_after=1))


def look(hub: Hub, loop: asyncio.AbstractEventLoop) -> None:
    known = hub.watched()
    now = versions(known)
    if changed := {pk: now.get(pk) for pk in known if pk not in now or now[pk] != known[pk]}:
        loop.call_soon_threadsafe(hub.publish, changed, notices_in(changed))


def watch(hub: Hub, loop: asyncio.AbstractEventLoop) -> None:
    pooled = connection.vendor == "postgresql"
    while True:
        try:
            for _ in _calls() if pooled else _ticks():
                if hub.watched():
                    look(hub, loop)
                if pooled:
                    connection.close()
        except Exception as error:
            log.warning("Open pages hear of no changes until the database answers again: %s", error)
            connection.close()
            time.sleep(RETRY_SECONDS)
