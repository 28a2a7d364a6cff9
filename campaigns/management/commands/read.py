import json
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from campaigns.formats import limits
from campaigns.formats.cpnx import read_cpnx
from campaigns.formats.cpnx_tree import is_cpnx
from campaigns.formats.listed import Unreadable
from campaigns.formats.text import content_of
from campaigns.imports.forces.dropped import describe
from campaigns.imports.uploads.recognition import reading_of


def _reading_at(path: Path) -> dict[str, Any]:
    content = content_of(path)
    if len(content) <= limits.FILE_BYTES or not is_cpnx(content):
        return reading_of(content)
    # A MekHQ campaign may be larger than any other file, since it is read piece by piece.
    del content
    with path.open("rb") as file:
        return describe(read_cpnx(file))


class Command(BaseCommand):
    help = "Print as JSON what an import would take from a file, and change nothing."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            reading = _reading_at(options["file"])
        except Unreadable as error:
            raise CommandError(f"Cannot read {options['file']}. {error}") from None
        for warning in reading["warnings"]:
            self.stderr.write(warning, self.style.WARNING)
        self.stdout.write(json.dumps(reading, indent=2))
