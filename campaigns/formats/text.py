"""From a file to its lines, however it was saved."""

import re
from collections.abc import Iterator
from pathlib import Path

from bs4 import UnicodeDammit

from campaigns.formats import limits
from campaigns.formats.listed import Unreadable
from rules.names import count, upper_first

MOST_WARNINGS = 200

PACKED = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b")
_LINE_END = re.compile(r"\r{0,2}\n|\r")


def size(bytes_: int) -> str:
    return f"{bytes_ // 2**20} MB"


def content_of(path: Path) -> bytes:
    """At most one byte past the limit, which is enough to refuse it."""
    try:
        with path.open("rb") as file:
            return file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        reason = "It is a folder" if path.is_dir() else error.strerror
        raise Unreadable(f"It cannot be opened. {reason}.") from None


def decoded(content: bytes) -> str:
    if len(content) > limits.FILE_BYTES:
        raise Unreadable(f"It is larger than the limit of {size(limits.FILE_BYTES)}. Split it into parts.")
    if content.startswith(PACKED):
        raise Unreadable("It is a workbook or an archive. Unpack it, or save its sheet as CSV.")
    if not content:
        return ""
    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if text.count("\0", 0, 200) > len(text[:200]) // 3:
        raise Unreadable("It is not text, or it is UTF-16 with no byte order mark. Save it again as UTF-8.")
    return text


def lines_of(content: bytes) -> list[str]:
    text = decoded(content).rstrip("\x1a\r\n")
    if not text or text.isspace():
        raise Unreadable("It is empty.")
    lines = _LINE_END.split(text, maxsplit=limits.LINES)
    if len(lines) > limits.LINES:
        raise Unreadable(f"It has more than the limit of {limits.LINES:,} lines. Split it into parts.")
    if long := next((place for place, line in enumerate(lines, 1) if len(line) > limits.LINE), None):
        raise Unreadable(f"Line {long} is longer than the limit of {limits.LINE:,} characters. Give each row a line.")
    return lines


def is_remark(text: str) -> bool:
    """A comment, the fence around text from a chat, or Excel's line that names the separator."""
    return text.startswith(("#", "```", "sep="))


def statements(lines: list[str]) -> Iterator[tuple[int, str]]:
    """Each line that is neither blank nor a comment, with its number. A spreadsheet pads blank rows with commas."""
    for place, line in enumerate(lines, 1):
        text = line.strip().lstrip("\ufeff")
        if text.strip(',;|\t" ') and not is_remark(text.lstrip('"')):
            yield place, text


class SkippedLine(str):
    """A warning that keeps its line and its reason apart too, for a preview's columns."""

    line: int
    reason: str


def skipped(line: int, reason: object) -> SkippedLine:
    warning = SkippedLine(f"Line {line} was skipped: {reason}.")
    warning.line, warning.reason = line, f"{upper_first(str(reason))}."
    return warning


def capped(faults: list[str]) -> list[str]:
    more = len(faults) - MOST_WARNINGS
    return faults if more <= 0 else [*faults[:MOST_WARNINGS], f"{count(more, 'more bad row')} followed."]
