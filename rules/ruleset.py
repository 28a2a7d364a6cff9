"""The numbers of the rules: the defaults in `tables/`, under a campaign's house rules."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from importlib import resources
from typing import TYPE_CHECKING, Any

from rules.refusal import Refusal
from rules.working import Mark, to_places

if TYPE_CHECKING:
    from rules.economy import Economy


class UnknownHouseRule(Refusal):
    """A stored house rule names a figure that this version does not have."""


@dataclass(frozen=True)
class Figure:
    value: Fraction
    mark: Mark

    def __str__(self) -> str:
        return to_places(self.value, 6)

    def __int__(self) -> int:
        return int(self.value)

    def __bool__(self) -> bool:
        return bool(self.value)


@dataclass(frozen=True)
class Ruleset:
    """Figures by dotted key, such as `repair.mech.heavy`, and the title of each table."""

    figures: Mapping[str, Figure]
    titles: Mapping[str, str]
    # A `fortune` economy keeps its books in C-bills, and a `chaos` one in WP and SP.
    fortune: bool = False
    # The rule set that each table belongs to, by the name of its file.
    books: Mapping[str, str] = field(default_factory=dict)

    def __getitem__(self, key: str) -> Figure:
        return self.figures[key]

    def __contains__(self, key: str) -> bool:
        return key in self.figures

    def worded(self, text: str) -> str:
        """The text with each `{key}` replaced by that figure, so that what players read follows the house rules."""
        return re.sub(r"\{([\w.]+)\}", lambda found: str(self[found[1]]), text)

    def table(self, name: str) -> dict[str, Figure]:
        return dict(self._by_table.get(name, {}))

    @cached_property
    def _by_table(self) -> dict[str, dict[str, Figure]]:
        tables: dict[str, dict[str, Figure]] = {}
        for key, figure in self.figures.items():
            table, _, row = key.rpartition(".")
            tables.setdefault(table, {})[row] = figure
        return tables

    @cached_property
    def economy(self) -> "Economy":
        # Imported here, since every price that an economy gives is a function of a ruleset.
        from rules.economy import ChaosEconomy, FortuneEconomy

        return FortuneEconomy(self) if self.fortune else ChaosEconomy(self)

    def with_house_rules(self, changes: Mapping[str, str]) -> "Ruleset":
        if not changes:
            return self
        house = {key: Figure(Fraction(value), Mark.HOUSE) for key, value in changes.items() if key in self}
        return replace(self, figures={**self.figures, **house})


def _tables(node: dict[str, Any], path: str) -> Iterator[tuple[str, dict[str, Any]]]:
    if "title" in node:
        yield path, node
        return
    for name, child in node.items():
        yield from _tables(child, f"{path}.{name}" if path else name)


@cache
def default_ruleset() -> Ruleset:
    """A table has a `title` and a `mark`; a row is a number, or a pair of a number and a mark of its own."""
    figures, titles, books = {}, {}, {}
    for file in sorted((resources.files("rules") / "tables").iterdir(), key=lambda file: file.name):
        if not file.name.endswith(".toml"):
            continue
        for name, table in _tables(tomllib.loads(file.read_text("utf-8"), parse_float=Fraction), ""):
            titles[name], usual = table.pop("title"), table.pop("mark")
            books[name] = file.name.removesuffix(".toml")
            for row, cell in table.items():
                value, mark = cell if isinstance(cell, list) else (cell, usual)
                figures[f"{name}.{row}"] = Figure(Fraction(value), Mark(mark))
    return Ruleset(figures, titles, books=books)


@lru_cache(maxsize=128)
def _shared(house_rules: tuple[tuple[str, str], ...], fortune: bool) -> Ruleset:
    if unknown := [key for key, _ in house_rules if key not in default_ruleset()]:
        raise UnknownHouseRule(
            f"This Warchest does not know the house rule {unknown[0][:80]}. Ask the site's host to upgrade it."
        )
    return replace(default_ruleset().with_house_rules(dict(house_rules)), fortune=fortune)


def ruleset_under(house_rules: Mapping[str, str], *, fortune: bool = False) -> Ruleset:
    """One shared ruleset for every campaign, track, contract and game that plays by the same rules. A stored
    key that is not known is refused, since playing without it would change the sums unseen."""
    return _shared(tuple(house_rules.items()), fortune)
