"""A ruleset's tables, laid out for a page."""

from dataclasses import dataclass
from itertools import groupby

from rules.house import shown
from rules.labels import BOOKS, book_title, label_of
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


@dataclass(frozen=True)
class RulesTable:
    name: str
    title: str
    book: str
    rows: list[RulesRow]


def tables_of(rules: Ruleset) -> list[RulesTable]:
    defaults = default_ruleset()
    return [
        RulesTable(
            name, rules.titles[name], rules.books[name], [RulesRow(k, label_of(k), rules[k], defaults[k]) for k in keys]
        )
        for name, keys in groupby(rules.figures, lambda key: key.rpartition(".")[0])
    ]


def books_of(rules: Ruleset) -> list[tuple[str, str]]:
    held = dict.fromkeys(rules.books.values())
    return [(book, book_title(book)) for book in {**BOOKS, **held} if book in held]


def mentions(table: RulesTable, words: str) -> bool:
    text = " ".join([table.title, *(row.label for row in table.rows)]).casefold()
    return all(word in text for word in words.casefold().split())
