import sys
from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from warchest.backups.loading import examine, restore, site_is_used
from warchest.backups.saving import safety_path, save
from warchest.site import alone, database_errors


def _confirm(made_at: str) -> None:
    if not (sys.stdin and sys.stdin.isatty()):
        raise CommandError("This site is in use. Add --replace to put the backup in place of all that it holds.")
    with suppress(EOFError):
        if input(f"This site is in use. Replace all of it with the backup of {made_at}? Type yes: ").strip() == "yes":
            return
    raise CommandError("You did not type yes.")


class Command(BaseCommand):
    help = "Make this site what a backup holds, on either database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="What `warchest backup` wrote.")
        parser.add_argument("--replace", action="store_true", help="Do not ask before replacing a site that is in use.")

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        try:
            rows = self.restore(file, replace)
        except OSError as error:
            raise CommandError(
                f"Cannot use {error.filename or file}: {error.strerror}. Nothing was changed."
            ) from error
        except CommandError as error:
            raise CommandError(f"{error} Nothing was changed.") from error
        self.stdout.write(f"Restored {rows:,} rows. Everyone must sign in again; passwords and API tokens still work.")

    def restore(self, file: Path, replace: bool) -> int:
        header = examine(file)
        with database_errors(), alone():
            if site_is_used():
                if not replace:
                    _confirm(header.made_at)
                save(kept := safety_path("restore"))
                self.stdout.write(f"The site as it was is saved in {kept}.")
            return restore(file, header)
