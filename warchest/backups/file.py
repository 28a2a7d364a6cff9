"""The backup file: gzipped lines of JSON.

First comes the header. Each table is then an object that names its model and columns, followed by a list for each
row. The last line counts the rows.
"""

import gzip
import json
import os
import tempfile
import zlib
from base64 import b64encode
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django.core.management import CommandError

FORMAT = "warchest-backup"
VERSION = 1
LONGEST_HEADER = 2**20
# An uploaded file is one row.
LONGEST_LINE = 2**29

Migration = tuple[str, str]


@dataclass(frozen=True)
class Header:
    release: str
    made_at: str
    migrations: frozenset[Migration]


def _as_text(value: Any) -> str:
    """What the field's `to_python` reads back with nothing lost. Django's own encoder drops microseconds."""
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


@contextmanager
def writing(path: Path, header: Header) -> Iterator[Callable[[Any], object]]:
    """Yields a function that writes a line. Only this user can read the file, and nobody can find it half written."""
    encode = json.JSONEncoder(separators=(",", ":"), default=_as_text).encode
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=".warchest-backup-")
    try:
        with os.fdopen(handle, "wb") as raw:
            with gzip.open(raw, "wt", compresslevel=6, encoding="ascii", newline="\n") as file:
                first = {"format": FORMAT, "version": VERSION, "release": header.release, "made_at": header.made_at}
                file.write(encode(first | {"migrations": sorted(header.migrations)}) + "\n")
                yield lambda line: file.write(encode(line) + "\n")
            raw.flush()
            os.fsync(handle)
        os.replace(draft, path)
    finally:
        Path(draft).unlink(missing_ok=True)


def _first_line(path: Path) -> dict[str, Any] | None:
    """None if the file is not one of ours."""
    try:
        with gzip.open(path) as file:
            first = json.loads(file.readline(LONGEST_HEADER))
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError, RecursionError):
        return None
    return first if isinstance(first, dict) and first.get("format") == FORMAT else None


def is_backup(path: Path) -> bool:
    return path.is_file() and _first_line(path) is not None


def damaged(path: Path) -> CommandError:
    return CommandError(f"{path} is damaged or cut short.")


def read_header(path: Path) -> Header:
    first = _first_line(path)
    if first is None:
        raise CommandError(f"{path} is not a file that `warchest backup` wrote.")
    if first.get("version") != VERSION:
        raise CommandError(f"{path} is in the format of a later release. Upgrade Warchest to restore it.")
    try:
        migrations = frozenset((str(app), str(name)) for app, name in first["migrations"])
        return Header(str(first["release"]), str(first["made_at"]), migrations)
    except (KeyError, TypeError, ValueError):
        raise damaged(path) from None


def read_lines(path: Path) -> Iterator[tuple[Any, int]]:
    """Each table's heading and rows, with their sizes. Reading to the end proves that the file is whole."""
    rows, counted = 0, None
    try:
        with gzip.open(path) as file:
            file.readline(LONGEST_HEADER)
            while text := file.readline(LONGEST_LINE):
                line = json.loads(text)
                if counted is not None or not isinstance(line, list | dict):
                    raise damaged(path)
                if isinstance(line, dict) and "rows" in line:
                    counted = line["rows"]
                else:
                    rows += isinstance(line, list)
                    yield line, len(text)
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError, RecursionError):
        raise damaged(path) from None
    if counted != rows:
        raise damaged(path)
