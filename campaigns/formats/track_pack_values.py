"""The tables of a track pack, read with a note of each fault and where it is."""

import re
from collections.abc import Collection, Iterator, Mapping
from difflib import get_close_matches
from typing import Any

from campaigns.formats.cells import printable
from rules.chaos import packs
from rules.names import listed

MOST_FAULTS = 20
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]")
# What one row of each list is called in a fault.
_ROW_NAMES = {
    "objectives": "objective",
    "options": "option",
    "extra_units": "extra unit",
    "arrivals": "arrival",
    "next": "next track",
}

# The number of its track, which is 0 for the pack as a whole, and the sentence.
Fault = tuple[int, str]


class TooFaulty(Exception):
    """Ends a reading that has found more than anyone would mend at once."""


def slug(name: str) -> str:
    return re.sub(r"[\W_]+", "_", re.sub("['’]", "", name.casefold())).strip("_")


class CheckedValues:
    """Gives each value checked. A fault is noted and a harmless value stands in, so that one reading finds them all."""

    def __init__(
        self,
        values: dict[str, Any],
        faults: list[Fault],
        version: int,
        keys: Collection[str],
        later: Collection[str] = (),
        track: int = 0,
        where: str = "",
    ):
        """The `later` keys came with format 2."""
        self.faults, self.version, self.track, self.where = faults, version, track, where
        known = [*keys, *later]
        self.values = {key: value for key, value in values.items() if key in (known if version > 1 else keys)}
        for key in (key for key in values if key not in self.values):
            if key in later:
                self.fault(key, "needs `format = 2` at the top of the pack.")
            else:
                close = get_close_matches(key[:40].lower(), known, 1)
                self.fault(key, f"is not known here. {f'Did you mean `{close[0]}`?' if close else 'Remove it.'}")

    def fault(self, key: str, message: str) -> None:
        sentence = f"`{_CONTROL.sub('', key[:40])}` {message}"
        self.faults.append((self.track, f"{self.where}: {sentence}" if self.where else sentence))
        if len(self.faults) > MOST_FAULTS:
            raise TooFaulty

    def _value(self, key: str, kind: type, wanted: str, usual: Any) -> Any:
        if key not in self.values:
            if usual is None:
                self.fault(key, "is missing.")
            return usual
        if type(self.values[key]) is kind:
            return self.values[key]
        self.fault(key, f"must be {wanted}.")
        return None

    def flag(self, key: str, usual: bool = False) -> bool:
        return bool(self._value(key, bool, "true or false, with no quotes", usual))

    def whole(self, key: str, least: int, most: int, usual: int | None = None) -> int:
        value = self._value(key, int, "a whole number in bare digits, with no quotes or point", usual)
        if value is not None and not least <= value <= most:
            self.fault(key, f"must be from {least:,} to {most:,}.")
        return int(value or 0)

    def text(self, key: str, longest: int, usual: str | None = "", *, prose: bool = False) -> str:
        value = self._value(key, str, "text between quotes", usual)
        text = str(value or "").strip() if prose else " ".join((value or "").split())
        if len(text) > longest:
            self.fault(key, f"has {len(text):,} characters, and the limit is {longest:,}.")
        elif "\0" in text:
            self.fault(key, "holds a null character.")
        elif usual is None and value is not None and not text:
            self.fault(key, "is empty.")
        return _CONTROL.sub("", text[:longest]) if "\0" in text else text[:longest]

    def one_of(self, key: str, known: Collection[str], usual: str = "") -> str:
        text = self.text(key, 60)
        aliases: Mapping[str, str] = known if isinstance(known, dict) else {str(each): str(each) for each in known}
        if text and slug(text) not in aliases:
            close = get_close_matches(slug(text), aliases, 1)
            choices = listed(dict.fromkeys(aliases.values()), "or")
            advice = f"Did you mean “{aliases[close[0]]}”?" if close else f"Use {choices}." if known else "Remove it."
            self.fault(key, f"cannot be “{text}”. {advice}")
        return aliases.get(slug(text), usual)

    def names(self, key: str, most: int, example: str) -> list[str]:
        value = self.values.get(key, [])
        names = [value] if isinstance(value, str) else value
        if isinstance(names, list) and len(names) <= most and all(isinstance(name, str) for name in names):
            return names
        self.fault(key, f"must be a list of {most} names at most, such as {example}.")
        return []

    def named(self, key: str, name: str, known: Mapping[str, str], unknown: str) -> str:
        """What `known` has for the name, whatever its case. `unknown` says why a name that it lacks is a fault."""
        folded = " ".join(name.split()).casefold()
        if folded not in known:
            close = "".join(f" Did you mean “{known[each]}”?" for each in get_close_matches(folded[:100], known, 1))
            self.fault(key, f"names “{_CONTROL.sub('', folded[:100])}”, which {unknown}.{close}")
        return known.get(folded, "")

    def row(
        self, key: str, number: int, values: dict[str, Any], keys: Collection[str], later: Collection[str] = ()
    ) -> "CheckedValues":
        where = f"{self.where}, {_ROW_NAMES[key]} {number}" if self.track else _called(key, number, values)
        track = self.track or (number if key == "track" else 0)
        return CheckedValues(values, self.faults, self.version, keys, later, track, where)

    def rows(
        self, key: str, most: int, keys: Collection[str], later: Collection[str] = (), *, needed: bool = False
    ) -> Iterator["CheckedValues"]:
        wanted = f"a list of tables: each under [[{f'track.{key}' if self.track else key}]], or [{{ … }}, {{ … }}]"
        rows = self._value(key, list, wanted, None if needed else [])
        if rows is None:
            return
        if len(rows) > most:
            self.fault(key, f"has {len(rows):,} entries, and the limit is {most}.")
        elif not all(isinstance(row, dict) for row in rows):
            self.fault(key, f"must be {wanted}.")
        elif needed and not rows:
            self.fault(key, "needs one entry at least.")
        else:
            for number, row in enumerate(rows, 1):
                yield self.row(key, number, row, keys, later)


def _called(key: str, number: int, values: dict[str, Any]) -> str:
    name = values.get("name")
    shown = printable(" ".join(name[: packs.LONGEST_NAME].split())) if isinstance(name, str) else ""
    return f"{key.title()} {number} (“{shown}”)" if shown else f"{key.title()} {number}"
