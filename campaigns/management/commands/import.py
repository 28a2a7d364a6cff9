from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError
from tqdm import tqdm

from campaigns.catalogue.importing import import_unit_list
from campaigns.catalogue.selectors import site_designs
from campaigns.catalogue.starter import install_starter_designs
from campaigns.formats.listed import UnitList, Unreadable
from campaigns.formats.text import content_of
from campaigns.formats.unit_lists import read_unit_list
from rules.names import count
from warchest.site import prepare


class Command(BaseCommand):
    help = "Load unit lists from MekBay or MegaMek into the site's catalogue."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", nargs="+", type=Path, metavar="FILE_OR_FOLDER")

    def handle(self, *args: Any, **options: Any) -> None:
        self.failed: list[Path] = []
        loaded = 0
        for path in options["paths"]:
            for file, unit_list in self.lists_in(path):
                if not loaded:
                    prepare()
                    install_starter_designs()
                self.load(file, unit_list)
                loaded += 1
        if loaded:
            self.stdout.write(f"The catalogue holds {count(site_designs().count(), 'design')}.")
        if self.failed:
            raise CommandError(f"Nothing was imported from {', '.join(map(str, self.failed))}.")

    def lists_in(self, path: Path) -> Iterator[tuple[Path, UnitList]]:
        """A folder may hold other files too, but each path that was named must give something."""
        found = False
        for file in _files_in(path) if path.is_dir() else [path]:
            try:
                unit_list = read_unit_list(content_of(file))
            except Unreadable as error:
                self.stderr.write(f"{file} was skipped. {error}", self.style.WARNING)
            else:
                found = True
                yield file, unit_list
        if not found:
            self.failed.append(path)

    def load(self, file: Path, unit_list: UnitList) -> None:
        for warning in unit_list.warnings:
            self.stderr.write(f"{file.name}: {warning}", self.style.WARNING)
        try:
            with tqdm(total=len(unit_list.units), desc=file.name, unit=" designs", leave=False, disable=None) as bar:
                tally = import_unit_list(unit_list, bar.update)
        except DatabaseError as error:
            raise CommandError(f"{file} was not imported, because the database failed: {error}") from error
        repeats = f", {count(tally.repeats, 'repeated name')} passed over" if tally.repeats else ""
        self.stdout.write(
            f"{file.name}: {tally.added:,} added, {tally.changed:,} updated, {tally.unchanged:,} unchanged{repeats}."
        )


def _files_in(folder: Path) -> list[Path]:
    shown = (path for path in folder.rglob("*") if not any(part[0] == "." for part in path.relative_to(folder).parts))
    return sorted(path for path in shown if path.is_file())
