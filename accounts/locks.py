"""Locks that the database holds, so that they end with their transaction or their process."""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256

from django.db import connection, transaction


@contextmanager
def one_at_a_time(name: str) -> Iterator[None]:
    """For when there is no row to lock. A SQLite transaction is alone already."""
    with transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                number = int.from_bytes(sha256(name.encode()).digest()[:8], signed=True)
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [number])
        yield
