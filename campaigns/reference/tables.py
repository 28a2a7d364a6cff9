"""A ruleset's tables, laid out for a page."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import groupby

from rules.house import shown
from rules.labels import BOOKS, label_of
from rules.ruleset import Figure, Ruleset, default_ruleset
from rules.working import Mark


@dataclass(frozen=True)
class RulesRow:
    key: str
    label: str
    figure: Figure
    default: Figure

    @property
    def changed(self) -> bool:
        return self.figure.mark == Mark.HOUSE

    @property
    def value(self) -> str:
        return shown(self.key, self.figure)

    @property
    def usual(self) -> str:
        return shown(self.key, self.default)


@dataclass(frozen=True)
class RulesTable:
    name: str
    title: str
    book: str
    rows: list[RulesRow]

    @property
    def text(self) -> str:
        return " ".join([self.title, *(row.label for row in self.rows)])


def tables_of(rules: Ruleset) -> list[RulesTable]:
    defaults = default_ruleset()
    return [
        RulesTable(
            name, rules.titles[name], rules.books[name], [RulesRow(k, label_of(k), rules[k], defaults[k]) for k in keys]
        )
        for name, keys in groupby(rules.figures, lambda key: key.rpartition(".")[0])
    ]


def of_books(tables: list[RulesTable], books: Iterable[str]) -> list[RulesTable]:
    return [table for book in books for table in tables if table.book == book]


def books_in(playing: Collection[str]) -> list[tuple[str, str]]:
    """Each with its title. A mercenary league prices its units and their repairs by the Chaos Campaign's tables."""
    return [(book, title) for book, title in BOOKS.items() if book in playing or book == "chaos"]
