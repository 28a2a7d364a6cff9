"""What an import would do: the preview, and the rows to write."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum
from hashlib import sha256
from typing import NamedTuple

from campaigns.catalogue.merging import Record
from campaigns.catalogue.models import AssignmentTable
from campaigns.formats.filing import Place
from rules.names import count, listed


class Verdict(StrEnum):
    ADDED = "added"
    CHANGED = "changed"
    SKIPPED = "skipped"
    UNCHANGED = "unchanged"


class Change(NamedTuple):
    """One row of the preview. `sort` is "design", "table", "change of name", or nothing for a file's own remarks."""

    verdict: str
    sort: str
    name: str
    why: str = ""
    file: str = ""
    line: int = 0


@dataclass(frozen=True)
class Options:
    """`place` and `title` overrule what tables' names say. The force generator needs `factions` and a `year`."""

    place: Place = field(default_factory=Place)
    title: str = ""
    factions: tuple[str, ...] = ()
    year: int | None = None


@dataclass
class Plan:
    changes: list[Change] = field(default_factory=list)
    advice: list[str] = field(default_factory=list)
    designs: list[Record] = field(default_factory=list)
    tables: list[AssignmentTable] = field(default_factory=list)
    renames: list[tuple[str, str]] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.designs or self.tables or self.renames)

    def tally(self, sort: str) -> Counter[str]:
        return Counter(change.verdict for change in self.changes if change.sort == sort)

    @property
    def summary(self) -> str:
        """Such as "3 designs added and 1 table updated"."""
        sorts = (("design", ""), ("table", ""), ("change of name", "changes of name"))
        verbs = ((Verdict.ADDED, "added"), (Verdict.CHANGED, "updated"))
        totals = ((self.tally(sort[0])[verdict], sort, verb) for sort in sorts for verdict, verb in verbs)
        return listed(f"{count(total, *sort)} {verb}" for total, sort, verb in totals if total)

    @property
    def digest(self) -> str:
        """Stands for what the user agreed to."""
        agreed = sha256()
        for change in self.changes:
            if change.verdict in (Verdict.ADDED, Verdict.CHANGED):
                agreed.update(repr(change).encode())
        return agreed.hexdigest()[:20]
