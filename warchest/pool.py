"""Lets the first request after a restart of PostgreSQL succeed."""

import psycopg
from django.db import connection
from psycopg_pool import ConnectionPool

_check_one = ConnectionPool.check_connection


def _check(pooled: psycopg.Connection) -> None:
    """One dead connection condemns them all. The pool would try each, with a longer pause each time, and time out."""
    try:
        _check_one(pooled)
    except psycopg.OperationalError:
        connection.pool.drain()  # type: ignore[attr-defined]
        raise


def install() -> None:
    # Django hands the pool this very function, and takes no other in its options.
    ConnectionPool.check_connection = staticmethod(_check)  # type: ignore[method-assign,assignment]
