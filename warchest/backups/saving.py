"""Writes a backup of a site that may be in use."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import BinaryField, QuerySet
from django.utils import timezone

from warchest import __version__
from warchest.backups.file import Header, writing
from warchest.backups.schema import columns_of, models_in, unknown


@contextmanager
def _snapshot() -> Iterator[None]:
    """Every read sees the same moment, and no writer waits."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                yield
        else:
            # `atomic` would take the write lock.
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                connection.connection.rollback()


def save(path: Path) -> int:
    """Returns the number of rows. The database is read as it stands, even if it awaits a migration."""
    with _snapshot():
        loader = MigrationLoader(connection)
        applied = frozenset(loader.applied_migrations)
        if not applied:
            raise CommandError("There is no site here to back up. Check WARCHEST_DATA_DIR and DATABASE_URL.")
        if name := unknown(loader, applied):
            raise CommandError(f"A later release has used this database ({name}). Back it up with that release.")
        rows = 0
        with writing(path, Header(__version__, timezone.now().isoformat(timespec="seconds"), applied)) as write:
            for label, model in models_in(loader.project_state(sorted(applied))).items():
                columns = columns_of(model)
                write({"model": label, "columns": list(columns)})
                at_once = 1 if any(isinstance(field, BinaryField) for field in columns.values()) else 200
                for row in QuerySet(model).order_by().values_list(*columns).iterator(at_once):
                    write(row)
                    rows += 1
            write({"rows": rows})
    return rows


def safety_path(occasion: str, suffix: str = "backup") -> Path:
    folder = Path(settings.DATA_DIR) / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"before-{occasion}-{timezone.now():%Y%m%d-%H%M%S-%f}.{suffix}"
