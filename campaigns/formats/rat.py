"""Reads MegaMek's random assignment tables: a title, and then a name and a weight on each line."""

import re
from dataclasses import asdict, dataclass, field
from typing import Any

from campaigns.formats import limits
from campaigns.formats.cells import BadRow, check_name, quoted, tidy, whole
from campaigns.formats.filing import Place, place_of
from campaigns.formats.listed import Unreadable
from campaigns.formats.sheet import label
from campaigns.formats.text import capped, statements

RAT = "rat"
# The weights of the results from 2 to 12.
TWO_DICE = (1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1)
_ROW = re.compile(r'(.+?)[,;\t] ?"? ?([0-9]+(?:[.,]0+|(?:[,. ][0-9]{3})+)?) ?"?\s*(?:[,;\t](.*))?')
_HEADER = re.compile(r"(unit|name|unitname|design)(weight|chance|frequency)")
_ROSTER_COLUMNS = {"tons", "tonnage", "bv", "bv2", "pilot", "gunnery", "piloting", "cost", "qty", "quantity", "year"}
_LONGEST_LINE = 400
CIRCULAR = (
    f"is circular: its references lead back to a table passed before, or through over {limits.TABLE_DEPTH} tables"
)


@dataclass(frozen=True, slots=True)
class Chance:
    """A name that begins with @ is the title of another table."""

    name: str
    weight: int
    line: int = 0


@dataclass
class ReadTable:
    title: str
    entries: list[Chance]
    place: Place = field(default_factory=Place)
    year: int | None = None

    @property
    def references(self) -> set[str]:
        return {entry.name[1:] for entry in self.entries if entry.name[0] == "@"}

    def to_json(self) -> dict[str, Any]:
        filed = {name: value for name, value in {**asdict(self.place), "year": self.year}.items() if value}
        entries = [{"name": entry.name, "weight": entry.weight} for entry in self.entries]
        return {"name": self.title, **filed, "entries": entries}


@dataclass
class TableList:
    tables: list[ReadTable]
    warnings: list[str]

    def to_json(self) -> dict[str, Any]:
        """A book's table has a column for each rating or weight class. The first stands at the top as well."""
        more = {"tables": [table.to_json() for table in self.tables]} if len(self.tables) > 1 else {}
        return {"format": RAT, **self.tables[0].to_json(), **more, "warnings": self.warnings}


def unquoted(cell: str) -> str:
    cell = tidy(cell.strip(",;\t "))
    if len(cell) > 1 and cell[0] == cell[-1] == '"' and '"' not in cell[1:-1].replace('""', ""):
        return cell[1:-1].replace('""', '"').strip()
    return cell


def _row(text: str) -> re.Match[str] | None:
    return _ROW.fullmatch(" ".join(filter(None, text[:_LONGEST_LINE].replace("\xa0", " ").split(" "))))


def is_rat(lines: list[str]) -> bool:
    start = [text for _, text in statements(lines[:300])]
    headings = {label(cell) for text in start[:5] if not _row(text) for cell in re.split("[,;\t]", text)[1:]}
    rows = [row for text in start if (row := _row(text)) and not (row[3] or "").strip(',;\t "')]
    return bool(rows) and 2 * len(rows) >= len(start) - 2 and headings.isdisjoint(_ROSTER_COLUMNS)


def rat_in(lines: list[str], path: str = "") -> TableList:
    rows = [(line, text) for line, text in statements(lines) if not _HEADER.fullmatch(label(text[:40]))]
    if len(rows) > limits.TABLE_ROWS + 1:
        raise Unreadable(f"A table may have {limits.TABLE_ROWS:,} rows, and this has more.")
    faults = []
    first = _row(rows[0][1])
    # "Mercenaries, 3067" is a title.
    if first and not re.fullmatch("[23][0-9]{3}", first[2]):
        title = "Untitled table"
        faults.append(f"Line {rows[0][0]} is a row, so the table has no title.")
    else:
        title = title_of(rows.pop(0)[1])
    entries = []
    for line, text in rows:
        try:
            entries.append(_chance(line, text))
        except BadRow as fault:
            faults.append(f"Line {line} was skipped: {fault}.")
    if not entries:
        raise Unreadable(" ".join(["It is a table with no row that can be used.", *faults[:3]]))
    if loop := next((entry for entry in entries if entry.name[0] == "@" and entry.name[1:] == title), None):
        raise Unreadable(f"The table is circular: line {loop.line} says to roll on the table itself.")
    return TableList([ReadTable(title, entries, *place_of(title, path))], capped(faults))


def title_of(text: str) -> str:
    return "".join(letter for letter in unquoted(text[:_LONGEST_LINE]) if letter.isprintable())[: limits.NAME]


def _chance(line: int, text: str) -> Chance:
    row = _row(text)
    if not row or (re.fullmatch("[0-9]+", row[3] or "") and ";" in text):
        raise BadRow(f"{quoted(text)} is not a name, a comma and a whole number")
    name = re.sub(r"^'?@ ?", "@", unquoted(row[1]))
    check_name(name)
    if weight := whole(row[2], "weight", limits.WEIGHT):
        return Chance(name, weight, line)
    raise BadRow(f"the weight of {quoted(name)} is 0")


def unrollable(references: dict[str, set[str]]) -> set[str]:
    """Given the titles that each title refers to, those that lead in a circle or through too many tables."""
    left = {title for title, targets in references.items() if targets}
    for _ in range(limits.TABLE_DEPTH):
        left = {title for title in left if not left.isdisjoint(references[title])}
    return left
