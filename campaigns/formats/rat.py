"""Reads MegaMek's random assignment tables: a title, and then a name and a weight on each line."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import Any

from campaigns.formats import limits
from campaigns.formats.cells import BadRow, check_name, number, printable, quoted, tidy, whole
from campaigns.formats.filing import Place, place_of
from campaigns.formats.listed import Unreadable
from campaigns.formats.sheet import delimiter_of, is_total, label, split
from campaigns.formats.text import capped, skipped, statements

RAT = "rat"
# The weights of the results from 2 to 12.
TWO_DICE = (1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1)
_RESULTS = {str(result) for result in range(2, 13)}
_HEADER = re.compile(r"(unit|name|unitname|design)(weight|chance|frequency)")
_ROSTER_COLUMNS = {"tons", "tonnage", "bv", "bv2", "pilot", "gunnery", "piloting", "cost", "qty", "quantity", "year"}
_LONGEST_LINE = 400
CIRCULAR = f"is circular: it lists no unit, and its references reach none within {limits.TABLE_DEPTH} tables"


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

    @property
    def has_units(self) -> bool:
        return any(entry.name[0] != "@" for entry in self.entries)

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


def title_of(text: str) -> str:
    """References are matched by it, so the dash that a word processor puts in must not count."""
    return tidy(printable(tidy(text[:_LONGEST_LINE]))).replace("–", "-").replace("—", "-")[: limits.NAME]


def _delimiter(lines: list[str]) -> str:
    return delimiter_of([text for _, text in statements(lines[:300])], ",;\t")


def _row(text: str, delimiter: str) -> tuple[str, str, list[str]] | None:
    """A name, which may hold commas, the first number after it, and whatever follows."""
    cells = split(text[:_LONGEST_LINE], delimiter)
    for place, cell in enumerate(cells[1:], 1):
        with suppress(BadRow):
            if number(tidy(cell), "weight") is not None:
                return f"{delimiter} ".join(cells[:place]), tidy(cell), cells[place + 1 :]
    return None


def is_rat(lines: list[str]) -> bool:
    if not (delimiter := _delimiter(lines)):
        return False
    start = {text: _row(text, delimiter) for _, text in statements(lines[:300])}
    headings = {label(cell) for text, row in start.items() if not row for cell in split(text[:500], delimiter)[1:]}
    rows = [row for row in start.values() if row]
    # MegaMek ignores what follows a weight. Numbers there make it some other sheet, unless they are 2d6 results.
    after = [[cell for cell in row[2] if cell[:1].isdigit()] for row in rows]
    results = {numbers[0] for numbers in after if len(numbers) == 1} & _RESULTS
    ignored = [[], *([result] for result in results if 2 * len(results) > len(_RESULTS))]
    rows = [row for row, numbers in zip(rows, after, strict=True) if numbers in ignored]
    if delimiter != ",":
        rows = [row for row in rows if delimiter not in row[0]]
    return bool(rows) and 2 * len(rows) >= len(start) - 2 and headings.isdisjoint(_ROSTER_COLUMNS)


def is_plain_rat(lines: list[str]) -> bool:
    """A title and then nothing but rows, as MegaMek writes it. A roster would have a header."""
    if not is_rat(lines):
        return False
    delimiter = _delimiter(lines)
    title, *rows = (text[:_LONGEST_LINE] for _, text in statements(lines[:300]))
    return len(split(title, delimiter)) == 1 and all(_row(text, delimiter) for text in rows)


def rat_in(lines: list[str], path: str = "") -> TableList:
    delimiter = _delimiter(lines)
    texts = [(line, text) for line, text in statements(lines) if not _HEADER.fullmatch(label(text[:40]))]
    if len(texts) > limits.TABLE_ROWS + 1:
        raise Unreadable(f"A table may have {limits.TABLE_ROWS:,} rows, and this has more.")
    faults, entries, title = list[str](), [], ""
    for line, text in texts:
        row = _row(text, delimiter)
        try:
            # "Mercenaries, 3067" is a title.
            if line == texts[0][0] and (not row or re.fullmatch("[23][0-9]{3}", row[1])):
                title = title_of(f"{delimiter} ".join(split(text[:_LONGEST_LINE], delimiter)))
            elif not row:
                raise BadRow(f"{quoted(text)} is not a name and a weight")
            elif not is_total(row[0]):
                entries.append(_chance(line, row[0], row[1]))
        except BadRow as fault:
            faults.append(skipped(line, fault))
    if not entries:
        raise Unreadable(" ".join(["It is a table with no row that can be used.", *faults[:3]]))
    if not title:
        faults.insert(0, f"Line {texts[0][0]} is a row, so the table has no title.")
    if all(entry.name == f"@{title}" for entry in entries):
        raise Unreadable(
            f"The table is circular: line {entries[0].line} says to roll on it again, and it lists no unit."
        )
    return TableList([ReadTable(title or "Untitled table", entries, *place_of(title, path))], capped(faults))


def _chance(line: int, name: str, weight_text: str) -> Chance:
    name = tidy(name)
    check_name(name)
    # A spreadsheet puts a quote before an @, which would begin a formula.
    if reference := re.fullmatch("'?@(.*)", name):
        name = f"@{title_of(reference[1])}"
    if weight := whole(weight_text, "weight", limits.WEIGHT):
        return Chance(name, weight, line)
    raise BadRow(f"the weight of {quoted(name)} is 0")


def unrollable(references: dict[str, set[str]], with_units: Collection[str] = ()) -> set[str]:
    """Given the titles that each title refers to, and those that list units too, those that never reach a unit. A
    title that is not known may yet be imported, and so is no dead end."""
    left = {title for title, targets in references.items() if targets and title not in with_units}
    for _ in range(limits.TABLE_DEPTH):
        left = {title for title in left if references[title] <= left}
    return left
