"""Reads MegaMek's name_changes.txt: an old name, a bar and the new name on each line."""

import re
from dataclasses import dataclass
from typing import Any

from campaigns.formats.cells import BadRow, check_name, quoted, tidy
from campaigns.formats.listed import Unreadable
from campaigns.formats.sheet import DELIMITERS, delimiter_of, label, split
from campaigns.formats.text import capped, statements


@dataclass
class Renames:
    pairs: list[tuple[str, str]]
    warnings: list[str]

    def to_json(self) -> dict[str, Any]:
        renames = [{"old": old, "new": new} for old, new in self.pairs]
        return {"format": "name_changes", "units": [], "renames": renames, "warnings": self.warnings}


def _heading(lines: list[str]) -> str:
    """The label of the line that names the columns, if there is one."""
    return next((text for line in lines[:30] if "oldname" in (text := label(line[:200]))), "")


def _delimiter(lines: list[str]) -> str:
    """A spreadsheet may have saved it with another. Then only its heading tells it from any two columns of text."""
    return delimiter_of([text for _, text in statements(lines[:300])], DELIMITERS if _heading(lines) else "|")


def is_renames(lines: list[str]) -> bool:
    if not (delimiter := _delimiter(lines)):
        return False
    rows = [split(text[:500], delimiter) for _, text in statements(lines[:300])]
    return 2 * sum(len(cells) == 2 and not cells[1].isdigit() for cells in rows) > len(rows)


def renames_in(lines: list[str]) -> Renames:
    delimiter, pairs, faults = _delimiter(lines), [], []
    order = -1 if re.search("(new|current)nameoldname", _heading(lines)) else 1
    for line, text in statements(lines):
        try:
            if len(cells := split(text[:500], delimiter)) != 2:
                raise BadRow(f"{quoted(text)} is not an old name and a new name")
            old, new = map(tidy, cells[::order])
            check_name(old)
            check_name(new)
            if label(old) != "oldname":
                pairs.append((old, new))
        except BadRow as fault:
            faults.append(f"Line {line} was skipped: {fault}.")
    if not pairs:
        raise Unreadable(" ".join(["It holds no change of name that can be used.", *faults[:3]]))
    return Renames(pairs, capped(faults))
