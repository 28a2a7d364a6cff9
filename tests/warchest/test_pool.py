import pytest
from django.db import connection


@pytest.mark.postgres
@pytest.mark.django_db
def test_a_pool_full_of_dead_connections_still_gives_a_live_one():
    idle = [connection.pool.getconn() for _ in range(9)]
    backends = [each.info.backend_pid for each in idle]
    for each in idle:
        connection.pool.putconn(each)
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity"
            " WHERE datname = current_database() AND state = 'idle'"
        )
    with connection.pool.connection() as fresh:
        assert fresh.info.backend_pid not in backends
