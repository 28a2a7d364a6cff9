"""Brings the site's database up to date."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import psycopg
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import Error, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

_MIGRATION_LOCK = int.from_bytes(b"warchest")


def prepare() -> None:
    """Back up and migrate if need be. Prints nothing, and is safe to repeat, also from several processes at once."""
    try:
        with _alone():
            executor = MigrationExecutor(connection)
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                has_data = connection.vendor == "sqlite" and executor.loader.applied_migrations
                _migrate(_back_up() if has_data else None)
    except (Error, sqlite3.Error, OSError) as error:
        where = "that DATABASE_URL names" if connection.vendor == "postgresql" else f"in {settings.DATA_DIR}"
        raise CommandError(f"Cannot use the database {where}: {error}") from error


@contextmanager
def _alone() -> Iterator[None]:
    if connection.vendor == "postgresql":
        if connection.connection is None:
            # The pool would retry until its time ran out, and then not say what was wrong.
            with connection.wrap_database_errors:
                psycopg.connect(**connection.get_connection_params()).close()
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
            try:
                yield
            finally:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])
    else:
        # An empty database is a file lock that works on every system and dies with its process.
        with closing(sqlite3.connect(settings.DATA_DIR / "migration.lock", timeout=600)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            yield


def _back_up() -> Path:
    folder = Path(settings.DATA_DIR) / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    path = folder / f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3"
    with closing(sqlite3.connect(path)) as copy:
        connection.connection.backup(copy)
    return path


def _migrate(backup: Path | None) -> None:
    try:
        call_command("migrate", interactive=False, verbosity=0)
    except Exception as error:
        kept = f" A copy from before the attempt is at {backup}." if backup else ""
        raise CommandError(f"The database could not be brought up to date: {error}.{kept}") from error
