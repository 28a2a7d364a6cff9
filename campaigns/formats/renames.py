"""Reads MegaMek's name_changes.txt: an old name, a bar and the new name on each line."""

import re
from dataclasses import dataclass
from itertools import dropwhile
from statistics import mode
from typing import Any

from campaigns.formats.cells import BadRow, check_name, quoted, tidy
from campaigns.formats.listed import Unreadable
from campaigns.formats.sheet import delimiter_of, label, split
from campaigns.formats.text import capped, is_remark, skipped, statements
from rules.names import listed

_OLD = re.compile("(old|former|previous|original)(unit|design)?name$|^(old|former|previous)(unit|design)?$")
_NEW = re.compile("(new|current|present)(unit|design)?name$|^(new|current|present)(unit|design)?$")
_LONGEST_LINE = 500
# A wider sheet with such headings is more likely a roster.
_MOST_COLUMNS = 5


@dataclass
class Renames:
    pairs: list[tuple[str, str]]
    warnings: list[str]

    def to_json(self) -> dict[str, Any]:
        renames = [{"old": old, "new": new} for old, new in self.pairs]
        return {"format": "name_changes", "units": [], "renames": renames, "warnings": self.warnings}


@dataclass(frozen=True)
class _Columns:
    """Without a header, as in MegaMek's own file."""

    delimiter: str = "|"
    old: int = 0
    new: int = 1
    header: tuple[str, ...] = ()
    in_comment: bool = False


def _places(cells: list[str]) -> tuple[int, int] | None:
    """Those of the old name and the new, if this is a header."""
    old, new = ([at for at, cell in enumerate(cells) if words.search(label(cell))] for words in (_OLD, _NEW))
    return (old[0], new[0]) if old and new and len(cells) <= _MOST_COLUMNS else None


def _columns(lines: list[str]) -> _Columns:
    """MegaMek's file names its columns in a comment, which counts only where no row does."""
    top = sorted((line[:_LONGEST_LINE].strip() for line in lines[:30]), key=lambda text: is_remark(text.lstrip('"')))
    for text in top:
        mark = delimiter_of([text], score=lambda cells: bool(_places(cells)))
        if mark and (places := _places(cells := split(text, mark))):
            if not is_remark(text.lstrip('"')):
                return _Columns(mark, *places, tuple(cells))
            # A spreadsheet may have saved the rows with another separator, and left the comment as it was.
            rows = [row for _, row in statements(lines[:300])]
            return _Columns(delimiter_of(rows) or mark, *places, in_comment=True)
    return _Columns()


def has_renames_header(lines: list[str]) -> bool:
    return bool(_columns(lines).header)


def is_renames(lines: list[str]) -> bool:
    """Only a header tells it from any other columns of text, unless there are just two, with a bar between."""
    columns = _columns(lines)
    rows = [split(text[:_LONGEST_LINE], columns.delimiter) for _, text in statements(lines[:300])]
    pairs = [cells for cells in rows if len(cells) == 2 or (len(cells) > 2 and columns.in_comment)]
    return bool(columns.header) or 2 * sum(not cells[1].isdigit() for cells in pairs) > len(rows)


def renames_in(lines: list[str]) -> Renames:
    columns, pairs, faults = _columns(lines), [], list[str]()
    rows = [(line, text, split(text[:_LONGEST_LINE], columns.delimiter)) for line, text in statements(lines)]
    if columns.header:
        rows = list(dropwhile(lambda row: not _places(row[2]), rows))
    needed = max(columns.old, columns.new) + 1
    # A name may hold the separator, so a row with more cells than the rest cannot be trusted.
    width = len(columns.header) or max(needed, mode([len(cells) for _, _, cells in rows] or [0]))
    for line, text, cells in rows:
        try:
            if not needed <= len(cells) <= width or text.count('"') % 2:
                raise BadRow(f"{quoted(text)} is not an old name and a new name")
            if not _places(cells):
                old, new = tidy(cells[columns.old]), tidy(cells[columns.new])
                check_name(old)
                check_name(new)
                pairs.append((old, new))
        except BadRow as fault:
            faults.append(skipped(line, fault))
    if not pairs:
        raise Unreadable(" ".join(["It holds no change of name that can be used.", *faults[:3]]))
    unused = [place for place in range(width) if place not in (columns.old, columns.new)]
    names = [quoted(columns.header[place]) if columns.header else str(place + 1) for place in unused]
    ignored = [f"Only the old and new names were read, and not column {listed(names, 'or')}."] if unused else []
    return Renames(pairs, [*ignored, *capped(faults)])
