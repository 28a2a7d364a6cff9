from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from warchest.backups.file import is_backup
from warchest.backups.loading import site_is_used
from warchest.backups.saving import save
from warchest.site import database_errors


class Command(BaseCommand):
    help = "Write the whole site to one file, while it runs. Either database can restore it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="An earlier backup of this name is replaced.")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            if file.exists() and not (is_backup(file) or (file.is_file() and not file.stat().st_size)):
                raise CommandError(f"{file} exists and is not a backup. Give another name.")
            with database_errors():
                if file.exists() and file.stat().st_size and not site_is_used():
                    raise CommandError(
                        f"This site is empty, so {file} was not replaced. Check WARCHEST_DATA_DIR and DATABASE_URL."
                    )
                rows = save(file.resolve())
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from error
        self.stdout.write(f"Saved {rows:,} rows to {file}. It holds every secret of the site, so keep it private.")
