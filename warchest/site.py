"""Brings the site's database up to date."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import Error, connection
from django.db.migrations.executor import MigrationExecutor

from warchest.backups.saving import safety_path, save
from warchest.backups.schema import unknown

_MIGRATION_LOCK = int.from_bytes(b"warchest")


def prepare(*, create: bool = True) -> Path | None:
    """Migrates if need be, and returns the copy that it took before an upgrade.

    It prints nothing, and is safe to repeat, also from several processes at once.
    """
    with database_errors(OSError), alone():
        executor = MigrationExecutor(connection)
        applied = executor.loader.applied_migrations
        if not (create or applied):
            raise CommandError("There is no site here. Check WARCHEST_DATA_DIR and DATABASE_URL.")
        if name := unknown(executor.loader, [key for key in applied if key[0] in ("accounts", "campaigns")]):
            raise CommandError(f"A later release has used this database ({name}). Upgrade Warchest to use it.")
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            return None
        _migrate(copy := _back_up() if applied else None)
        return copy


@contextmanager
def database_errors(*others: type[Exception]) -> Iterator[None]:
    """For commands: says plainly what is wrong with the database."""
    caught: tuple[type[Exception], ...] = (Error, sqlite3.Error, *others)
    try:
        if connection.vendor == "postgresql" and connection.connection is None:
            # The pool would retry until its time ran out, and then not say what was wrong.
            with connection.wrap_database_errors:
                connection.Database.connect(**connection.get_connection_params()).close()  # type: ignore[attr-defined]
        yield
    except caught as error:
        where = "that DATABASE_URL names" if connection.vendor == "postgresql" else f"in {settings.DATA_DIR}"
        raise CommandError(f"Cannot use the database {where}: {error}") from error


@contextmanager
def alone() -> Iterator[None]:
    """Keeps out any other process that would change the schema."""
    if connection.vendor == "postgresql":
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
    if connection.vendor == "postgresql":
        save(path := safety_path("upgrade"))
        return path
    path = safety_path("upgrade", "sqlite3")
    with closing(sqlite3.connect(path)) as copy:
        connection.connection.backup(copy)
    return path


def _migrate(backup: Path | None) -> None:
    try:
        call_command("migrate", interactive=False, verbosity=0)
    except Exception as error:
        kept = f" A copy from before the attempt is at {backup}." if backup else ""
        raise CommandError(f"The database could not be brought up to date: {error}.{kept}") from error
