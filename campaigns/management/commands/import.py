from functools import partial
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError
from tqdm import tqdm

from campaigns.catalogue.imported_tables import tables_of
from campaigns.catalogue.importing import READING, import_for_site, plan_import
from campaigns.catalogue.plans import Options, Plan, Verdict
from campaigns.catalogue.selectors import site_designs
from campaigns.catalogue.starter import install_starter_designs
from campaigns.formats.archives import hidden
from campaigns.formats.cells import printable
from campaigns.formats.parcel import Parcel, TooMuch
from campaigns.formats.text import content_of
from rules.factions import FACTIONS
from rules.names import count
from warchest.site import prepare

SORTS = {"design": "Designs", "table": "Tables", "change of name": "Changes of name"}


class Command(BaseCommand):
    help = "Load unit lists, designs, changes of name and random assignment tables into the site's catalogue."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", nargs="+", type=Path, metavar="FILE_OR_FOLDER")
        parser.add_argument("--preview", action="store_true", help="List what would be added and changed, and stop.")
        parser.add_argument(
            "--faction",
            action="append",
            choices=list(FACTIONS),
            metavar="FACTION",
            help="Whose tables to make from force generator files. Default: all of %(choices)s.",
        )
        parser.add_argument("--year", type=int, help="The year of those tables. Default: that of the latest era.")

    def handle(self, *args: Any, **options: Any) -> None:
        if not 1 <= (options["year"] or 1) <= 9999:
            raise CommandError("Give a --year from 1 to 9999.")
        parcel = Parcel()
        with tqdm(desc=READING, leave=False, disable=None) as self.bar:
            self.stage = READING
            failed = [path for path in options["paths"] if not self.gather(parcel, path)]
            chosen = Options(factions=tuple(dict.fromkeys(options["faction"] or FACTIONS)), year=options["year"])
            if parcel.eras and not chosen.year and not any(era.year for era in parcel.eras):
                raise CommandError("The force generator's file does not say its year. Give one with --year.")
            plan = self.load(parcel, chosen, preview=options["preview"]) if parcel.sorts else None
        for file, reason in parcel.skipped:
            self.stderr.write(f"{file} was skipped. {reason}", self.style.WARNING)
        for file, warning in parcel.warnings:
            self.stderr.write(f"{file}: {warning}", self.style.WARNING)
        if plan is not None:
            self.report(plan, preview=options["preview"], verbose=options["verbosity"] > 1)
        if failed:
            raise CommandError(f"Nothing was imported from {', '.join(map(str, failed))}.")

    def meter(self, stage: str, done: int, total: int) -> None:
        if (stage, total) != (self.stage, self.bar.total):
            self.stage = stage
            self.bar.set_description(stage, refresh=False)
            self.bar.reset(total)
        self.bar.update(done - self.bar.n)

    def gather(self, parcel: Parcel, path: Path) -> bool:
        """A folder may hold other files too, but each path that was named must give something."""
        read = parcel.sorts.total()
        files = _files_in(path) if path.is_dir() else [path]
        try:
            for done, file in enumerate(files, 1):
                # A table is filed by its folders, up to the one that was named and not beyond.
                name = (Path(path.resolve().name) / file.relative_to(path)).as_posix()
                parcel.offer(printable(name), partial(content_of, file), partial(self.meter, READING))
                self.meter(READING, done, len(files))
        except TooMuch as error:
            raise CommandError(f"Nothing was imported, because of {path}. {error}") from None
        return parcel.sorts.total() > read

    def load(self, parcel: Parcel, options: Options, *, preview: bool) -> Plan:
        try:
            prepare()
            install_starter_designs()
            return (
                plan_import(None, parcel, options, self.meter)
                if preview
                else import_for_site(parcel, options, self.meter)
            )
        except DatabaseError as error:
            raise CommandError(f"Nothing was imported, because the database failed: {error}") from error

    def report(self, plan: Plan, *, preview: bool, verbose: bool) -> None:
        for change in plan.changes:
            if change.sort == "table" and change.verdict == Verdict.SKIPPED:
                self.stderr.write(f"{change.file} was skipped. {change.why}", self.style.WARNING)
            elif (preview or verbose) and change.sort and change.verdict != Verdict.UNCHANGED:
                where = f" ({change.file}{f', line {change.line}' if change.line else ''})" if change.file else ""
                self.stdout.write(f"{change.verdict.capitalize()}: {change.name}{where}. {change.why}")
        for advice in plan.advice:
            self.stderr.write(advice, self.style.WARNING)
        for sort, title in SORTS.items():
            if tally := plan.tally(sort):
                skipped = f", {tally[Verdict.SKIPPED]:,} passed over" if tally[Verdict.SKIPPED] else ""
                self.stdout.write(
                    f"{title}: {tally[Verdict.ADDED]:,} added, {tally[Verdict.CHANGED]:,} updated, "
                    f"{tally[Verdict.UNCHANGED]:,} unchanged{skipped}."
                )
        if all(change.verdict == Verdict.SKIPPED for change in plan.changes):
            raise CommandError("Nothing was imported.")
        tables = f" and {count(total, 'table')}" if (total := tables_of(None).count()) else ""
        held = f"The catalogue holds {count(site_designs().count(), 'design')}{tables}."
        self.stdout.write("That was a preview, and nothing has changed." if preview else held)


def _files_in(folder: Path) -> list[Path]:
    return sorted(
        path for path in folder.rglob("*") if not hidden(path.relative_to(folder).as_posix()) and path.is_file()
    )
