"""Restores a backup in one transaction: both databases can roll back a change of schema."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import Error, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from accounts.models import User
from campaigns.catalogue.models import Import
from warchest.backups.file import Header, damaged, read_header, read_lines
from warchest.backups.schema import columns_of, models_in, unknown

BATCH_BYTES = 2**20
quote = connection.ops.quote_name


def examine(path: Path) -> Header:
    """Reads the whole file, and touches no database."""
    header = read_header(path)
    if name := unknown(MigrationLoader(None), header.migrations):
        raise CommandError(f"{path} is from a later release ({name}). Upgrade Warchest to restore it.")
    if not any(app == User._meta.app_label for app, _ in header.migrations):
        raise damaged(path)
    for _ in read_lines(path):
        pass
    return header


def site_is_used() -> bool:
    """Starting a server adds the starter designs, and those are no loss."""
    tables = {User._meta.db_table, Import._meta.db_table} & set(connection.introspection.table_names())
    with connection.cursor() as cursor:
        for table in tables:
            cursor.execute(f"SELECT 1 FROM {quote(table)} LIMIT 1")
            if cursor.fetchone():
                return True
    return False


def _drop_tables() -> None:
    """Ours of any release, and none that merely shares the database."""
    named = {MigrationRecorder.Migration._meta.db_table, *(model._meta.db_table for model in apps.get_models())}
    named.add(str(settings.CACHES["default"]["LOCATION"]))
    prefixes = ("accounts_", "campaigns_", "auth_group_", "socialaccount_")
    ours = [
        quote(name) for name in connection.introspection.table_names() if name in named or name.startswith(prefixes)
    ]
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            for table in ours:
                cursor.execute(f"DROP TABLE {table}")
        elif ours:
            cursor.execute(f"DROP TABLE {', '.join(ours)}")


class _Table:
    """Takes rows in batches. Plain SQL, since a model would stamp its own times on them."""

    def __init__(self, model: type[Model], names: list[str]) -> None:
        self.label, columns = model._meta.label_lower, columns_of(model)
        if sorted(names) != sorted(columns):
            raise CommandError(f"The backup's {self.label} has other columns than its migrations give it.")
        self.fields = [columns[name] for name in names]
        table, listed = quote(model._meta.db_table), ", ".join(quote(str(field.column)) for field in self.fields)
        self.insert = f"INSERT INTO {table} ({listed}) VALUES ({', '.join(['%s'] * len(names))})"
        self.batch: list[list[Any]] = []
        self.size = 0
        with connection.cursor() as cursor:
            # A migration may have put rows there.
            cursor.execute(f"DELETE FROM {table}")

    def add(self, row: list[Any], size: int) -> None:
        self.batch.append(row)
        self.size += size
        if self.size > BATCH_BYTES:
            self.flush()

    def flush(self) -> None:
        try:
            with connection.cursor() as cursor:
                rows = (zip(self.fields, row, strict=True) for row in self.batch)
                ready = [[field.get_db_prep_save(field.to_python(v), cursor.db) for field, v in row] for row in rows]
                cursor.executemany(self.insert, ready)
        except (Error, ValidationError, ValueError, TypeError, ArithmeticError) as error:
            raise CommandError(f"The database refused a row of {self.label}: {error}.") from error
        self.batch, self.size = [], 0


def _load(path: Path, models: dict[str, type[Model]]) -> int:
    waiting, table, rows = dict(models), None, 0
    for line, size in read_lines(path):
        if isinstance(line, list) and table:
            table.add(line, size)
            rows += 1
        elif isinstance(line, dict) and str(line.get("model")) in waiting and isinstance(line.get("columns"), list):
            if table:
                table.flush()
            table = _Table(waiting.pop(line["model"]), list(map(str, line["columns"])))
        else:
            raise CommandError("The backup has other tables than its migrations give it.")
    if waiting or not table:
        raise CommandError("The backup lacks tables that its migrations give it.")
    table.flush()
    return rows


@contextmanager
def _all_or_nothing() -> Iterator[None]:
    # SQLite's schema changes need its checks off, and they cannot be switched within a transaction.
    with connection.constraint_checks_disabled(), transaction.atomic():
        yield


def _between_migrations(event: str, *details: Any) -> None:
    """Stands in for the commit that a migration expects: PostgreSQL runs its pending checks, and defers them again."""
    if event == "apply_success" and connection.vendor == "postgresql":
        connection.check_constraints()


def restore(path: Path, header: Header) -> int:
    """Builds the tables as they were when the backup was made, fills them, and migrates on. Returns the row count."""
    with _all_or_nothing():
        _drop_tables()
        executor = MigrationExecutor(connection, _between_migrations)
        models = models_in(executor.migrate(_latest(executor.loader, header)))
        rows = _load(path, models)
        connection.check_constraints()
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
                cursor.execute(statement)
        executor = MigrationExecutor(connection, _between_migrations)
        executor.migrate(executor.loader.graph.leaf_nodes())
        # For what Django does after migrating.
        call_command("migrate", interactive=False, verbosity=0)
    return rows


def _latest(loader: MigrationLoader, header: Header) -> list[tuple[str, str]]:
    """Those that no other follows. Asked for one that it has passed, the executor would migrate backward."""
    followed = {parent.key for key in header.migrations for parent in loader.graph.node_map[key].parents}
    return sorted(header.migrations - followed)
