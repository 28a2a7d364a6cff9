"""Reads MegaMek's name_changes.txt: an old name, a bar and the new name on each line."""

from dataclasses import dataclass
from typing import Any

from campaigns.formats.cells import BadRow, check_name, quoted, tidy
from campaigns.formats.listed import Unreadable
from campaigns.formats.text import capped, statements


@dataclass
class Renames:
    pairs: list[tuple[str, str]]
    warnings: list[str]

    def to_json(self) -> dict[str, Any]:
        renames = [{"old": old, "new": new} for old, new in self.pairs]
        return {"format": "name_changes", "units": [], "renames": renames, "warnings": self.warnings}


def is_renames(lines: list[str]) -> bool:
    start = [text for _, text in statements(lines[:300])]
    return 2 * sum(text.count("|") == 1 for text in start) > len(start)


def renames_in(lines: list[str]) -> Renames:
    pairs, faults = [], []
    for line, text in statements(lines):
        try:
            if text.count("|") != 1:
                raise BadRow(f"{quoted(text)} is not an old name, a | and a new name")
            old, new = map(tidy, text.split("|"))
            check_name(old)
            check_name(new)
            pairs.append((old, new))
        except BadRow as fault:
            faults.append(f"Line {line} was skipped: {fault}.")
    if not pairs:
        raise Unreadable(" ".join(["It holds no change of name that can be used.", *faults[:3]]))
    return Renames(pairs, capped(faults))
