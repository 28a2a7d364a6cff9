"""Reads a 2d6 table that was copied from a book or a spreadsheet, with one column or several."""

import re
from dataclasses import dataclass, field

from campaigns.formats import limits
from campaigns.formats.cells import BadRow, check_name, tidy
from campaigns.formats.filing import place_in, place_of
from campaigns.formats.listed import Unreadable
from campaigns.formats.rat import TWO_DICE, Chance, ReadTable, TableList, title_of, unquoted
from campaigns.formats.text import capped, statements
from rules.names import count, listed

RESULTS = range(2, 13)
_ROW = re.compile(
    r'[|"]? ?([0-9]{1,2})(?:\.0)?(?: ?(?:[-–—]|to) ?([0-9]{1,2})|\+)?"?(?:[.:)]? |[.:)]?[\t,;|])(.*[^\W\d].*)'
)
# What books add to a name: its tons, the volume that has its record sheet, and footnote marks.
_NOTE = r"(?: ?(?:\([0-9]{1,3}(?: ?t(?:ons?)?)?\)|\[(?:TRO?:? ?)?[0-9][^\]]{0,12}\]|[*†‡]))+"
_DICE = re.compile(r"^\W*(2d6( roll| result)?|(dice |die )?roll|result)\b", re.IGNORECASE)
_COLUMN = re.compile(r"\b(light|medium|heavy|assault|(?:front|second)[- ]?line|[ABCDF])\b", re.IGNORECASE)
_LONGEST_LINE = 1000


@dataclass
class _Block:
    above: list[str] = field(default_factory=list)
    rows: dict[int, tuple[int, str]] = field(default_factory=dict)


def _row(text: str) -> tuple[range, str] | None:
    found = _ROW.fullmatch(text[:_LONGEST_LINE].replace("\xa0", " "))
    return (range(int(found[1]), int(found[2] or found[1]) + 1), found[3]) if found else None


def is_book_table(lines: list[str]) -> bool:
    """A numbered list begins at 1, and a 2d6 table at 2."""
    results = [result for _, text in statements(lines[:60]) if (row := _row(text)) for result in row[0]]
    return len(set(results) & set(RESULTS)) >= 7 and 1 not in results


def book_tables_in(lines: list[str], path: str = "") -> TableList:
    if len(lines) > limits.TABLE_ROWS:
        raise Unreadable(f"A table may have {limits.TABLE_ROWS:,} rows, and this has more.")
    blocks, faults = [_Block()], []
    between: list[tuple[int, str]] = []
    for line, text in statements(lines):
        if not (row := _row(text)):
            between.append((line, text))
            continue
        results = [result for result in row[0] if result in RESULTS]
        if 2 in results and 2 in blocks[-1].rows and 12 in blocks[-1].rows:
            blocks.append(_Block())
        block = blocks[-1]
        if block.rows:
            faults += [f"Line {each} was skipped: it does not begin with a result." for each, _ in between]
        else:
            block.above = [words for _, words in between]
        between = []
        if not results:
            faults.append(f"Line {line} was skipped: 2d6 cannot roll {row[0].start}.")
        if twice := [result for result in results if result in block.rows]:
            raise Unreadable(f"It is a 2d6 table, but line {line} gives the result {twice[0]} a second time.")
        block.rows.update(dict.fromkeys(results, (line, row[1])))
    faults += [f"Line {each} was skipped: it does not begin with a result." for each, _ in between]
    heading = _heading(blocks[0])[0]
    return TableList([table for block in blocks for table in _tables(block, heading, path)], capped(faults))


def _split(text: str) -> list[str]:
    for gap in (r"\t", r"\|", ";", r",(?![^()]*\))", r" {2,}"):
        if len(cells := re.split(gap, text.strip(",;|\t "))) > 1:
            return cells
    # Text from a PDF has single spaces throughout, and only the notes show where a name ends.
    return [cell for cell in re.split(rf"{_NOTE}(?: |$)", text.strip(",;|\t ")) if cell.strip()]


def _heading(block: _Block) -> tuple[str, list[str]]:
    """Its title, and what stands over each column."""
    above = [text for text in block.above if any(letter.isalnum() for letter in text)]
    columns: list[str] = []
    if above and (_DICE.match(above[-1]) or len(_split(above[-1])) > 1 or not _COLUMN.sub("", above[-1]).strip()):
        header = _DICE.sub("", above.pop()[:_LONGEST_LINE])
        cells = [cell for cell in map(unquoted, _split(header.lstrip('"'))) if cell]
        columns = cells if len(cells) > 1 else _COLUMN.findall(header)
    return " ".join(map(title_of, above[-3:])), columns


def _tables(block: _Block, heading: str, path: str) -> list[ReadTable]:
    if missing := [str(result) for result in RESULTS if result not in block.rows]:
        raise Unreadable(f"It is a 2d6 table with no row for {listed(missing, 'or')}. Give every result from 2 to 12.")
    title, columns = _heading(block)
    rows = [(line, _split(text)) for _, (line, text) in sorted(block.rows.items())]
    width = len(rows[0][1])
    if odd := next(((line, cells) for line, cells in rows if len(cells) != width), None):
        raise Unreadable(
            f"It is a 2d6 table, but line {odd[0]} has {count(len(odd[1]), 'name')} and line {rows[0][0]} has {width}. "
            "Put a tab or a semicolon between the columns, and a name in each."
        )
    if width == 1 and len(columns) > 1 and all(_COLUMN.fullmatch(column) for column in columns):
        raise Unreadable(
            f"It is a 2d6 table with {len(columns)} columns, but nothing shows where one name ends and the next "
            "begins. Put a semicolon between them."
        )
    title = title or "2d6 table"
    # Only the first of a page's tables has the faction's name over it.
    shared = place_in(heading)
    tables = []
    for place in range(width):
        # A column of tons or BV holds no names.
        if any(letter.isalpha() for _, cells in rows for letter in cells[place]):
            column = columns[place] if len(columns) == width else f"column {place + 1}" if width > 1 else ""
            entries = [
                _chance(line, cells[place], weight) for (line, cells), weight in zip(rows, TWO_DICE, strict=True)
            ]
            filed, year = place_of(title, path)
            named = title_of(f"{title}: {column}" if column else title)
            tables.append(ReadTable(named, entries, place_in(column).over(filed).over(shared), year))
    return tables


def _chance(line: int, cell: str, weight: int) -> Chance:
    name = tidy(re.sub(f"{_NOTE}$", "", unquoted(cell)))
    try:
        check_name(name)
    except BadRow as fault:
        raise Unreadable(f"It is a 2d6 table, but a cell on line {line} cannot be used: {fault}.") from None
    return Chance(name, weight, line)
