"""The `warchest` command."""

import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "warchest.settings")
    execute_from_command_line(["warchest", *sys.argv[1:]])
