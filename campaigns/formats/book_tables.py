"""Reads a 2d6 table that was copied from a book or a spreadsheet, with one column or several."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from campaigns.formats import limits
from campaigns.formats.cells import BadRow, check_name, quoted, tidy, whole
from campaigns.formats.filing import Place, place_in, place_of
from campaigns.formats.listed import Unreadable
from campaigns.formats.rat import TWO_DICE, Chance, ReadTable, TableList, title_of
from campaigns.formats.sheet import delimiter_of, is_total, label, split
from campaigns.formats.text import capped, skipped, statements
from rules.names import count, listed

RESULTS = range(2, 13)
_RESULT = r"([0-9]{1,2})(?: ?(?:[-–—]|to) ?([0-9]{1,2})|\+)?[.:)]?"
# What books add to a name: its tons, the volume that has its record sheet, and footnote marks.
_NOTE = r"(?: ?(?:\([0-9]{1,3}(?: ?t(?:ons?)?)?\)|\[(?:TRO?:? ?)?[0-9][^\]]{0,12}\]|[*†‡])){1,6}"
_DICE = r"(?i:2d6(?: roll| result)?|(?:dice |die )?roll(?: \(2d6\))?|result)"
_COLUMN = re.compile(r"\b(light|medium|heavy|assault|(?:front|second)[- ]?line|[ABCDF])\b", re.IGNORECASE)
_LONGEST_LINE = 1000
_MOST_TABLES = 500


@dataclass
class _Block:
    above: list[list[str]] = field(default_factory=list)
    rows: dict[int, tuple[int, list[str]]] = field(default_factory=dict)


def _cells(text: str, delimiter: str) -> list[str]:
    """The result, or the heading over it, is a cell of its own, whatever follows it."""
    first = re.match(rf"({_RESULT}|{_DICE}) +(?=[^\s{delimiter}])", text.replace("\xa0", " "))
    start, rest = ([first[1]], text[first.end() :]) if first else ([], text.removeprefix("|"))
    if delimiter:
        return start + split(rest, delimiter)
    # Text from a PDF has single spaces throughout, and only the notes show where a name ends.
    return start + [cell for cell in re.split(rf"{_NOTE}(?: +|$)|\t| {{2,}}", rest) if cell.strip()]


def _rows(lines: list[str]) -> Iterator[tuple[int, list[str]]]:
    """With the results in the first column, wherever the header puts them."""
    delimiter = delimiter_of([text for _, text in statements(lines[:60])])
    dice = 0
    for line, text in statements(lines):
        cells = [tidy(cell) for cell in _cells(text[:_LONGEST_LINE], delimiter)]
        dice = next((place for place, cell in enumerate(cells) if re.fullmatch(_DICE, cell)), dice)
        if any(letter.isalnum() for cell in cells for letter in cell):
            yield line, [*cells[dice : dice + 1], *cells[:dice], *cells[dice + 1 :]]


def _results(cells: list[str]) -> range:
    """Empty unless this is a row of the table."""
    if any(letter.isalpha() for cell in cells[1:] for letter in cell):
        if found := re.fullmatch(_RESULT, cells[0]):
            return range(int(found[1]), int(found[2] or found[1]) + 1)
        with suppress(BadRow):
            if result := whole(cells[0], "result", 99):
                return range(result, result + 1)
    return range(0)


def is_book_table(lines: list[str]) -> bool:
    """A numbered list begins at 1, and a 2d6 table at 2."""
    results = {result for _, cells in _rows(lines[:60]) for result in _results(cells)}
    return len(results & set(RESULTS)) >= 7 and 1 not in results


def book_tables_in(lines: list[str], path: str = "") -> TableList:
    if len(lines) > limits.TABLE_ROWS:
        raise Unreadable(f"A table may have {limits.TABLE_ROWS:,} rows, and this has more.")
    blocks, faults = [_Block()], list[str]()
    stray: dict[int, list[str]] = {}
    between: list[int] = []
    for line, cells in _rows(lines):
        if not (given := _results(cells)):
            if not is_total(cells[0]):
                stray[line] = cells
                between.append(line)
            continue
        results = [result for result in given if result in RESULTS]
        if between and len(blocks[-1].rows) > 6 and blocks[-1].rows.keys() & results:
            blocks.append(_Block())
        block = blocks[-1]
        if not block.rows:
            block.above += [stray.pop(each) for each in between]
        between = []
        if not results:
            faults.append(skipped(line, f"2d6 cannot roll {given.start}"))
        if twice := [result for result in results if result in block.rows]:
            raise Unreadable(f"It is a 2d6 table, but line {line} gives the result {twice[0]} a second time.")
        block.rows.update(dict.fromkeys(results, (line, cells[1:])))
    faults += [skipped(line, "it is not a result and a name") for line in stray]
    if sum(max(len(cells) for _, cells in each.rows.values()) for each in blocks if each.rows) > _MOST_TABLES:
        raise Unreadable(f"It holds more than the limit of {_MOST_TABLES} 2d6 tables. Import it in parts.")
    # Only the first of a page's tables may have the faction's name over it.
    shared = place_in(_heading(blocks[0])[0])
    tables = [table for block in blocks for table in _tables(block, shared, path, faults)]
    if not tables:
        raise Unreadable("It is a 2d6 table with no column of names.")
    return TableList(tables, capped(faults))


def _heading(block: _Block) -> tuple[str, list[str]]:
    """Its title, and what stands over each column."""
    above, columns = list(block.above), []
    if above and (re.fullmatch(_DICE, above[-1][0]) or len(above[-1]) > 1 or _only_columns(above[-1][0])):
        columns = [cell for cell in above.pop() if not re.fullmatch(_DICE, cell)]
        if len(columns) == 1 and _only_columns(columns[0]):
            columns = _COLUMN.findall(columns[0])
    return title_of(" ".join(cell for cells in above[-3:] for cell in cells)), columns


def _only_columns(text: str) -> bool:
    return label(_COLUMN.sub("", text)) == ""


def _tables(block: _Block, shared: Place, path: str, faults: list[str]) -> Iterator[ReadTable]:
    if missing := [str(result) for result in RESULTS if result not in block.rows]:
        raise Unreadable(f"It is a 2d6 table with no row for {listed(missing, 'or')}. Give every result from 2 to 12.")
    title, columns = _heading(block)
    rows = [row for _, row in sorted(block.rows.items())]
    if [label(column) for column in columns[1:2]] in (["model"], ["variant"]):
        columns, rows = [columns[0], *columns[2:]], [(line, [" ".join(cells[:2]), *cells[2:]]) for line, cells in rows]
    width = max(len(cells) for _, cells in rows)
    if width == 1 and len(columns) > 1 and all(map(_COLUMN.fullmatch, columns)):
        raise Unreadable(
            f"It is a 2d6 table with {len(columns)} columns, but nothing shows where one name ends and the next "
            "begins. Put a semicolon between them."
        )
    headings = columns[-width:] if len(columns) >= width else [f"column {place + 1}" for place in range(width)]
    filed, year = place_of(title, path)
    sorted_by_heading = any(place_in(heading) != Place() for heading in headings)
    for place, heading in enumerate(headings):
        cells = [(line, row[place] if place < len(row) else "") for line, row in rows]
        named = sum(any(letter.isalpha() for letter in cell) for _, cell in cells)
        if (sorted_by_heading and place_in(heading) == Place()) or not named:
            faults.append(f"The column {quoted(heading)} was left out, as no table of units.")
            continue
        if short := next(((line, row) for line, row in rows if len(row) <= place), None):
            raise Unreadable(
                f"It is a 2d6 table of {width} columns, but line {short[0]} has {count(len(short[1]), 'name')}. "
                "Put a tab or a semicolon between the columns, and a name in each."
            )
        entries = [_chance(*cell, weight) for cell, weight in zip(cells, TWO_DICE, strict=True)]
        own = f": {heading}" if width > 1 or sorted_by_heading else ""
        yield ReadTable(
            title_of(f"{title or '2d6 table'}{own}"), entries, place_in(heading).over(filed).over(shared), year
        )


def _chance(line: int, cell: str, weight: int) -> Chance:
    name = tidy(re.sub(f"{_NOTE}$", "", cell).lstrip("*"))
    try:
        check_name(name)
    except BadRow as fault:
        raise Unreadable(f"It is a 2d6 table, but a cell on line {line} cannot be used: {fault}.") from None
    return Chance(name, weight, line)
