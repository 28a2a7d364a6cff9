import json
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from campaigns.formats.listed import Unreadable
from campaigns.formats.text import content_of
from campaigns.imports.uploads.recognition import reading_of


class Command(BaseCommand):
    help = "Print as JSON what an import would take from a file, and change nothing."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            reading = reading_of(content_of(options["file"]))
        except Unreadable as error:
            raise CommandError(f"Cannot read {options['file']}. {error}") from None
        for warning in reading["warnings"]:
            self.stderr.write(warning, self.style.WARNING)
        self.stdout.write(json.dumps(reading, indent=2))
