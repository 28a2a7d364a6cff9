"""All that is imported at once: files, folders and zips, read into one whole."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any

from campaigns.formats import archives, limits
from campaigns.formats.force_generator import Era, Factions, Lineage
from campaigns.formats.listed import UnitList, Unreadable
from campaigns.formats.rat import CIRCULAR, ReadTable, TableList, unrollable
from campaigns.formats.reading import Reading, read_file
from campaigns.formats.renames import Renames
from campaigns.formats.text import size
from rules.names import count, listed

# Told how much of how much is done.
Progress = Callable[[int, int], object]
_LAYOUTS = {
    "mekbay": "MekBay list",
    "megamek": "MegaMek export",
    "megamek_units": "MegaMek Units.txt list",
    "mtf": ".mtf file",
    "blk": ".blk file",
}
_SORTS = {TableList: "table file", Renames: "rename list", Era: "force generator era", Factions: "faction list"}


class TooMuch(Unreadable):
    """Ends the whole import, where one bad file among others would only be skipped."""


def unheeded(done: int, total: int) -> None:
    """For a caller that shows no progress."""


@dataclass(repr=False)
class Parcel:
    """Each reading and each remark comes with the path of its file."""

    lists: list[tuple[str, UnitList]] = field(default_factory=list)
    tables: list[tuple[str, ReadTable]] = field(default_factory=list)
    renames: list[tuple[str, str]] = field(default_factory=list)
    eras: list[Era] = field(default_factory=list)
    lineages: dict[str, Lineage] = field(default_factory=dict)
    warnings: list[tuple[str, str]] = field(default_factory=list)
    skipped: list[tuple[str, str]] = field(default_factory=list)
    sorts: Counter[str] = field(default_factory=Counter)
    _spent: Counter[str] = field(default_factory=Counter)
    _digest: Any = field(default_factory=sha256)

    def __repr__(self) -> str:
        return f"Parcel({self._digest.hexdigest()})"

    def __str__(self) -> str:
        return listed(count(total, sort) for sort, total in self.sorts.items())

    def add(self, path: str, content: bytes, progress: Progress = unheeded, depth: int = 0) -> None:
        """Raises `Unreadable` if it gives nothing."""
        self._spend("files", 1, limits.FILES, f"{limits.FILES:,} files")
        self._spend("bytes", len(content), limits.UNPACKED_BYTES, size(limits.UNPACKED_BYTES))
        if archives.is_zip(content):
            self._unpack(path, content, progress, depth + 1)
        else:
            self.take(path, read_file(content, path))
            self._digest.update(content)

    def offer(self, path: str, content: Callable[[], bytes], progress: Progress = unheeded, depth: int = 0) -> None:
        """One of several files, which is skipped if it cannot be read."""
        try:
            self.add(path, content(), progress, depth)
        except TooMuch:
            raise
        except Unreadable as error:
            self.skipped.append((path, str(error)))

    def take(self, path: str, reading: Reading) -> None:
        self.warnings += [(path, warning) for warning in reading.warnings]
        self.sorts[_LAYOUTS[reading.format] if isinstance(reading, UnitList) else _SORTS[type(reading)]] += 1
        if isinstance(reading, UnitList):
            self._spend("designs", len(reading.units), limits.DESIGNS, f"{limits.DESIGNS:,} designs")
            self.lists.append((path, reading))
        elif isinstance(reading, TableList):
            self._spend_rows(sum(len(table.entries) for table in reading.tables))
            self.tables += [(path, table) for table in reading.tables]
        elif isinstance(reading, Renames):
            self._spend("renames", len(reading.pairs), limits.LINES, f"{limits.LINES:,} changes of name")
            self.renames += reading.pairs
        elif isinstance(reading, Era):
            self._spend_rows(sum(1 + len(chassis.models) for chassis in reading.chassis))
            self.eras.append(reading)
        else:
            self.lineages |= reading.factions

    def _spend_rows(self, rows: int) -> None:
        self._spend("rows", rows, limits.TABLE_ROWS_IN_ALL, f"{limits.TABLE_ROWS_IN_ALL:,} rows of tables")

    def _spend(self, what: str, amount: int, most: int, limit: str) -> None:
        self._spent[what] += amount
        if self._spent[what] > most:
            raise TooMuch(f"It holds more than the limit of {limit}. Import it in parts.")

    def _unpack(self, path: str, content: bytes, progress: Progress, depth: int) -> None:
        if depth > limits.ARCHIVE_DEPTH:
            raise TooMuch(f"It has zip files within zip files, deeper than the limit of {limits.ARCHIVE_DEPTH}.")
        archive = archives.checked_zip(content)
        files = archives.members(archive)
        if any(name.endswith(("xl/workbook.xml", "content.xml")) for name, _ in files):
            raise Unreadable("It is a workbook. To import a unit list from it, save its sheet as CSV.")
        read, skipped = self.sorts.total(), len(self.skipped)
        for done, (name, member) in enumerate(files):
            inner = f"{path}/{name}" if path else name
            self.offer(inner, lambda member=member: archives.unpacked(archive, member), progress, depth)  # type: ignore[misc]
            progress(done + 1, len(files))
        if self.sorts.total() == read:
            reasons = [f"{name}: {reason}" for name, reason in self.skipped[skipped : skipped + 1]]
            raise Unreadable(" ".join(["It holds no design or table that can be used.", *reasons]))

    def to_json(self) -> dict[str, Any]:
        with_units = {table.title for _, table in self.tables if table.has_units}
        circular = unrollable({table.title: table.references for _, table in self.tables}, with_units)
        loops = [(path, f"The table {CIRCULAR}.") for path, table in self.tables if table.title in circular]
        if loops and len(loops) == len(self.tables) == self.sorts.total():
            raise Unreadable(": ".join(loops[0]))
        return {
            "format": "zip",
            "units": [unit.to_json() for _, each in self.lists for unit in each.units],
            "tables": [table.to_json() for _, table in self.tables if table.title not in circular],
            "renames": [{"old": old, "new": new} for old, new in self.renames],
            "eras": [era.year for era in self.eras],
            "warnings": [f"{path}: {remark}" for path, remark in (*self.warnings, *self.skipped, *loops)],
        }
