"""Tables as CSV and XLSX, in which text stays text and numbers stay numbers."""

import csv
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from decimal import Decimal
from io import BytesIO, StringIO
from typing import Any

from django.http import HttpResponse
from django.utils.text import slugify

from campaigns.core.pages import attachment
from campaigns.formats.guarded import guarded

Value = str | int | Decimal | datetime | None
CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
# XML has no way to hold these.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Worksheet:
    name: str
    # Each heading, and its width in characters.
    columns: dict[str, int]
    rows: Iterable[Sequence[Value]]


def _plain(value: Value) -> Value:
    if isinstance(value, str):
        return _UNWRITABLE.sub("", value) or None
    if isinstance(value, datetime):
        return value.astimezone(UTC).replace(tzinfo=None, microsecond=0)
    if isinstance(value, Decimal):
        return int(value) if value == int(value) else value.normalize()
    return value


def as_csv(table: Worksheet) -> bytes:
    """Text is always quoted, so that a semicolon in it starts no cell. The BOM tells Excel that it is UTF-8."""
    text = StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(table.columns)
    for row in table.rows:
        writer.writerow([guarded(value) if isinstance(value, str) else value for value in map(_plain, row)])
    return text.getvalue().encode("utf-8-sig")


def _cell(sheet: Any, value: Value) -> Any:
    """openpyxl takes "=1+1" for a formula and "#N/A" for an error. The prefix keeps it text if it is edited."""
    if not isinstance(value, str) or not (value.startswith("#") or guarded(value) != value):
        return value
    from openpyxl.cell import WriteOnlyCell

    cell: Any = WriteOnlyCell(sheet, value)
    cell.data_type, cell.quotePrefix = "s", True
    return cell


def as_xlsx(tables: Sequence[Worksheet]) -> bytes:
    # Imported only when it is wanted, since it adds 6 MB to a worker.
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book, content = Workbook(write_only=True), BytesIO()
    for table in tables:
        sheet = book.create_sheet(table.name)
        sheet.freeze_panes = "A2"
        for place, width in enumerate(table.columns.values(), 1):
            sheet.column_dimensions[get_column_letter(place)].width = width
        headings = [WriteOnlyCell(sheet, heading) for heading in table.columns]
        for heading in headings:
            heading.font = Font(bold=True)
        sheet.append(headings)
        last = 1
        for row in table.rows:
            sheet.append([_cell(sheet, _plain(value)) for value in row])
            last += 1
        sheet.auto_filter.ref = f"A1:{get_column_letter(len(table.columns))}{last}"
    book.save(content)
    return content.getvalue()


def file_name(owner: str, what: str, kind: str) -> str:
    """Letters, digits and hyphens, within every file system's limit on bytes."""
    return "-".join(filter(None, [slugify(owner, allow_unicode=True)[:50].strip("-"), what])) + f".{kind}"


def download(tables: Sequence[Worksheet], owner: str, kind: str) -> HttpResponse:
    """A CSV file holds only the first table."""
    content = as_csv(tables[0]) if kind == "csv" else as_xlsx(tables)
    return attachment(file_name(owner, tables[0].name.lower(), kind), content, CONTENT_TYPES[kind])
