"""Running requests at the same moment, each on a connection of its own."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection, connections

from campaigns.core.models import Entry
from rules.refusal import Refusal

# Only so that a broken test ends. Nothing is measured.
PATIENCE = 60


def takes_a_lock(sql):
    return sql.startswith("BEGIN") or " FOR NO KEY UPDATE" in sql


def at_once(*jobs, meet_before=takes_a_lock):
    """Each job's result or refusal. No job runs its first such statement until all are about to."""
    barrier = Barrier(len(jobs), timeout=PATIENCE)

    def run(job):
        waited = []

        def meet(execute, sql, params, many, context):
            if not waited and meet_before(sql):
                waited.append(barrier.wait())
            return execute(sql, params, many, context)

        try:
            with connection.execute_wrapper(meet):
                return job()
        except Refusal as refusal:
            return refusal
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


def one_winner(results):
    """The refusal that the other got."""
    (refusal,) = [result for result in results if isinstance(result, Refusal)]
    assert [type(result) for result in results if result is not refusal] == [Entry]
    return refusal
