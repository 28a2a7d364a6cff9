"""The thread that finds which of the watched campaigns have changed."""

import asyncio
import logging
import time
from collections.abc import Iterator
from typing import Any
from uuid import UUID

import psycopg
from django.db import connection

from campaigns.core.changes import CHANNEL, Version, notices_in, versions
from warchest.live.hub import Hub

log = logging.getLogger(__name__)
# SQLite cannot call, so it is asked this often, while any tab is open.
LOOK_SECONDS = 0.1
# PostgreSQL is asked this often too, for deadlines and notices, and for a call that a killed worker never made.
SWEEP_SECONDS = 2
RETRY_SECONDS = 1
Watched = dict[UUID, Version | None]


def _ticks(hub: Hub) -> Iterator[Watched]:
    while True:
        time.sleep(LOOK_SECONDS)
        yield hub.watched()


def _calls(hub: Hub) -> Iterator[Watched]:
    """Those that a call names, and all at each sweep. On a connection of its own, outside the pool."""
    parameters: dict[str, Any] = connection.get_connection_params()
    with psycopg.connect(**parameters, autocommit=True) as listener:
        listener.execute(f"LISTEN {CHANNEL}")
        while True:
            yield hub.watched()
            sweep_at = time.monotonic() + SWEEP_SECONDS
            while (left := sweep_at - time.monotonic()) > 0:
                # One look answers all the calls that have come.
                named = {call.payload for call in listener.notifies(timeout=left, stop_after=1)}
                yield {pk: version for pk, version in hub.watched().items() if str(pk) in named}


def look(known: Watched, hub: Hub, loop: asyncio.AbstractEventLoop) -> None:
    now = versions(known)
    if changed := {pk: now.get(pk) for pk in known if pk not in now or now[pk] != known[pk]}:
        loop.call_soon_threadsafe(hub.publish, changed, notices_in(changed))


def watch(hub: Hub, loop: asyncio.AbstractEventLoop) -> None:
    pooled = connection.vendor == "postgresql"
    while True:
        try:
            for watched in _calls(hub) if pooled else _ticks(hub):
                if watched:
                    look(watched, hub, loop)
                if pooled:
                    connection.close()
        except Exception as error:
            log.warning("Open pages hear of no changes until the database answers again: %s", error)
            connection.close()
            time.sleep(RETRY_SECONDS)
