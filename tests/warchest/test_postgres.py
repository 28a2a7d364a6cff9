from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from django.db import connection

from tests.warchest.faults import until
from warchest.postgres import look

pytestmark = [pytest.mark.postgres, pytest.mark.django_db]


def test_one_dead_connection_has_the_pool_replace_them_all():
    first, *idle = [connection.pool.getconn() for _ in range(9)]
    backends = [each.info.backend_pid for each in (first, *idle)]
    for each in idle:
        connection.pool.putconn(each)
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_terminate_backend(pid, 10000) FROM unnest(%s) AS pid", [backends])
    with pytest.raises(psycopg.OperationalError):
        first.execute("SELECT 1")
    connection.pool.putconn(first)
    look(set())
    assert all(each.closed for each in idle)
    with connection.pool.connection() as fresh:
        assert fresh.info.backend_pid not in backends


def test_a_query_that_waits_for_a_lock_is_left_alone():
    with connection.pool.connection() as waiting, ThreadPoolExecutor(1) as pool, connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(1)")
        query = pool.submit(waiting.execute, "SELECT 7, pg_advisory_xact_lock(1)")
        until(lambda: waiting in look(set()))
        look({waiting})
        cursor.execute("SELECT pg_advisory_unlock(1)")
        assert query.result().fetchone()[0] == 7
