"""From a file to its lines, however it was saved."""

import codecs
import re
from collections.abc import Iterator
from pathlib import Path

from campaigns.formats import limits
from campaigns.formats.listed import Unreadable
from rules.names import count

MOST_WARNINGS = 200

# UTF-32 comes first, because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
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
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return content.decode(encoding, errors="replace")
    if len(start := content[:200]) > 3 and start.count(0) > len(start) // 3:
        # UTF-16 with no mark: every other byte of a Latin letter is 0.
        return content.decode("utf-16-be" if start[::2].count(0) > start[1::2].count(0) else "utf-16-le", "replace")
    content = content.removeprefix(codecs.BOM_UTF8)
    try:
        return content.decode()
    except UnicodeDecodeError:
        # Line by line, so that one stray byte does not garble every accent in the file.
        return "\n".join(map(_decoded_line, content.split(b"\n", limits.LINES)))


def _decoded_line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace")


def lines_of(content: bytes) -> list[str]:
    text = decoded(content).rstrip("\x1a\r\n")
    if not text.strip():
        raise Unreadable("It is empty.")
    lines = _LINE_END.split(text, maxsplit=limits.LINES)
    if len(lines) > limits.LINES:
        raise Unreadable(f"It has more than the limit of {limits.LINES:,} lines. Split it into parts.")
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


def capped(faults: list[str]) -> list[str]:
    more = len(faults) - MOST_WARNINGS
    return faults if more <= 0 else [*faults[:MOST_WARNINGS], f"{count(more, 'more bad row')} followed."]
