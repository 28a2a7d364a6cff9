"""Keeps requests from waiting on a PostgreSQL that has frozen or restarted.

A frozen server's sockets stay open, so no timeout of libpq's ends a query that was sent to it.
"""

import logging
import os
import socket
import threading
import time
from contextlib import suppress
from typing import Any

import psycopg
from django.db import connection
from psycopg.pq import TransactionStatus

log = logging.getLogger(__name__)
LOOK_SECONDS = 1
# A server that takes longer than this to accept a connection, while a query waits, counts as frozen.
PROBE_SECONDS = 4
_pooled: set["PooledConnection"] = set()


class PooledConnection(psycopg.Connection):
    """The pool's `connection_class`, by which the watchdog knows its connections."""

    @classmethod
    def connect(cls, *args: Any, **kwargs: Any) -> Any:
        _pooled.add(opened := super().connect(*args, **kwargs))
        return opened


def _is_frozen() -> bool:
    """A slow query, or one that waits for a lock, is left alone."""
    parameters: dict[str, Any] = connection.get_connection_params() | {"connect_timeout": PROBE_SECONDS}
    try:
        psycopg.connect(**parameters).close()
    except psycopg.OperationalError as error:
        return isinstance(error, psycopg.errors.ConnectionTimeout)
    return False


def _cut(pooled: PooledConnection) -> None:
    """Whoever waits on it gets the error of a lost connection."""
    with suppress(OSError, psycopg.OperationalError), socket.socket(fileno=os.dup(pooled.fileno())) as duplicate:
        duplicate.shutdown(socket.SHUT_RDWR)


def look(busy_before: set[PooledConnection]) -> set[PooledConnection]:
    """Returns the connections that are in mid-query, for the next look."""
    closed = {each for each in _pooled.copy() if each.closed}
    _pooled.difference_update(closed)
    if any(each.broken for each in closed):
        # The pool would try each of the others, with a longer pause each time, and time out.
        connection.pool.drain()  # type: ignore[attr-defined]
    busy = {each for each in _pooled.copy() if each.info.transaction_status == TransactionStatus.ACTIVE}
    if busy & busy_before and _is_frozen():
        log.error("PostgreSQL does not answer. Closing the connections to it.")
        for each in _pooled.copy():
            _cut(each)
    return busy


def _watch() -> None:
    busy: set[PooledConnection] = set()
    while True:
        time.sleep(LOOK_SECONDS)
        try:
            busy = look(busy)
        except Exception:
            log.exception("Could not check the connections to PostgreSQL.")


def start_watchdog() -> None:
    threading.Thread(target=_watch, name="postgres watchdog", daemon=True).start()
