"""Reading a track pack. docs/develop/track-packs.md describes the format."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import asdict
from difflib import get_close_matches
from typing import Any

from campaigns.formats.cells import printable
from campaigns.formats.listed import Unreadable
from campaigns.formats.text import decoded
from campaigns.formats.toml_lines import parsed, unwrapped
from rules import factions
from rules.chaos import packs
from rules.chaos.extras import SIDES, ExtraUnit, weight_classes
from rules.chaos.packs import LISTS, USUAL_TERMS, Pack, Packed
from rules.names import listed
from rules.units import Kind, Rating

FORMAT = 1
PACK_BYTES = 2 * 2**20
MOST_FAULTS = 20
TOO_LARGE = f"It is larger than the limit of {PACK_BYTES // 2**20} MB for a track pack. Split it into parts."

_TRACK_HEAD = re.compile(r"""^[ \t]*(?:\[\[?[ \t]*["']?tracks?["']?[ \t]*\]|track[ \t]*=[ \t]*\[)""", re.M | re.I)
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]")
_TRACK_KEYS = ("key", "name", "cost", "opening", "hidden", "next", "objectives", *USUAL_TERMS)
# What one row of each list is called in a fault.
_ROW_NAMES = {"objectives": "objective", "options": "option", "extra_units": "extra unit"}

# The number of its track, which is 0 for the pack as a whole, and the sentence.
Fault = tuple[int, str]


class _TooFaulty(Exception):
    """Ends a reading that has found more than anyone would mend at once."""


def slug(name: str) -> str:
    return re.sub(r"[\W_]+", "_", re.sub("['’]", "", name.casefold())).strip("_")


_FACTIONS = {slug(name): key for key, title in factions.choices() for name in (title, key)}


class _CheckedValues:
    """Gives each value checked. A fault is noted and a harmless value stands in, so that one reading finds them all."""

    def __init__(
        self, values: dict[str, Any], faults: list[Fault], keys: Collection[str], track: int = 0, where: str = ""
    ):
        self.values, self.faults, self.track, self.where = values, faults, track, where
        for key in values:
            if key not in keys:
                close = get_close_matches(key[:40].lower(), keys, 1)
                self.fault(key, f"is not known here. {f'Did you mean `{close[0]}`?' if close else 'Remove it.'}")

    def fault(self, key: str, message: str) -> None:
        sentence = f"`{_CONTROL.sub('', key[:40])}` {message}"
        self.faults.append((self.track, f"{self.where}: {sentence}" if self.where else sentence))
        if len(self.faults) > MOST_FAULTS:
            raise _TooFaulty

    def _value(self, key: str, kind: type, wanted: str, usual: Any) -> Any:
        if key not in self.values:
            if usual is None:
                self.fault(key, "is missing.")
            return usual
        if type(self.values[key]) is kind:
            return self.values[key]
        self.fault(key, f"must be {wanted}.")
        return None

    def flag(self, key: str) -> bool:
        return bool(self._value(key, bool, "true or false, with no quotes", False))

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

    def names(self, key: str) -> list[str]:
        value = self.values.get(key, [])
        names = [value] if isinstance(value, str) else value
        if isinstance(names, list) and len(names) <= packs.MOST_TRACKS and all(isinstance(n, str) for n in names):
            return names
        self.fault(key, f'must be a list of {packs.MOST_TRACKS} keys at most, such as ["raid", "siege"].')
        return []

    def rows(self, key: str, most: int, keys: Collection[str], *, needed: bool = False) -> Iterator["_CheckedValues"]:
        wanted = f"a list of tables: each under [[{key if key == 'track' else f'track.{key}'}]], or [{{ … }}, {{ … }}]"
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
                where = f"{self.where}, {_ROW_NAMES[key]} {number}" if self.track else _track_called(number, row)
                yield _CheckedValues(row, self.faults, keys, self.track or number, where)


def _track_called(number: int, values: dict[str, Any]) -> str:
    name = values.get("name")
    shown = printable(" ".join(name[: packs.LONGEST_NAME].split())) if isinstance(name, str) else ""
    return f"Track {number} (“{shown}”)" if shown else f"Track {number}"


def _extra(row: _CheckedValues) -> dict[str, Any]:
    design, kind = row.text("design", 160), row.one_of("kind", [*Kind], "mech")
    if not design and "kind" not in row.values:
        row.fault("kind", "is missing. An extra unit needs a `design` or a `kind`.")
    classes = weight_classes(kind)
    weight = row.one_of("weight_class", classes, "medium" if classes else "")
    side, count = row.one_of("side", SIDES, "opposing"), row.whole("count", 1, packs.MOST_EXTRAS, 1)
    return ExtraUnit(side, count, design, kind, weight).stored()


def _terms(track: _CheckedValues) -> dict[str, Any]:
    terms: dict[str, Any] = {
        "name": track.text("name", packs.LONGEST_NAME, None),
        "cost": track.whole("cost", 0, packs.LARGEST_SUM),
        "place": track.text("place", packs.LONGEST_PLACE),
        "share_percent": track.whole("share_percent", 1, 100, 100),
        "opposing_quality": track.one_of("opposing_quality", packs.QUALITIES, "regular"),
        "opposing_rating": track.one_of("opposing_rating", [*Rating]),
        "extra_units": [_extra(row) for row in track.rows("extra_units", packs.MOST_ROWS, asdict(ExtraUnit()))],
    }
    for key in ("opposing_percent", "allied_percent"):
        terms[key] = track.whole(key, 0, packs.LARGEST_PERCENT, USUAL_TERMS[key])
    for key in ("realm", "opposing_faction", "allied_faction"):
        terms[key] = track.one_of(key, _FACTIONS)
    for key in ("briefing", "setup", "special_rules"):
        terms[key] = track.text(key, packs.LONGEST_PROSE, prose=True)
    for key, figure in LISTS.items():
        terms[key] = [
            {
                "name": row.text("name", packs.LONGEST_NAME, None),
                figure: row.whole(figure, -packs.LARGEST_SUM if key == "options" else 0, packs.LARGEST_SUM),
                "text": row.text("text", packs.LONGEST_LINE),
            }
            for row in track.rows(key, packs.MOST_ROWS, ("name", figure, "text"), needed=key == "objectives")
        ]
    return terms


def _tracks(top: _CheckedValues) -> Iterator[Packed]:
    found: list[tuple[_CheckedValues, str, dict[str, Any]]] = []
    keys: dict[str, str] = {}
    names: dict[str, str] = {}
    for track in top.rows("track", packs.MOST_TRACKS, _TRACK_KEYS, needed=True):
        terms = _terms(track)
        name = terms["name"]
        key = track.text("key", 100) or name
        if name and name.casefold() in names:
            track.fault("name", f"“{name}” belongs to an earlier track too.")
        elif key and key.casefold() in keys:
            track.fault("key", f"“{key}” belongs to an earlier track too.")
        keys[key.casefold()] = names[name.casefold()] = key
        found.append((track, key, terms))
    known = names | keys
    for track, key, terms in found:
        following = [" ".join(name.split()).casefold() for name in track.names("next")]
        for name in following:
            if name not in known:
                close = "".join(f" Did you mean “{known[each]}”?" for each in get_close_matches(name[:100], known, 1))
                track.fault("next", f"names “{_CONTROL.sub('', name[:100])}”, which is not in the pack.{close}")
        links = dict.fromkeys(known[name] for name in following if name in known)
        yield Packed(key, terms, tuple(links), track.flag("opening"), track.flag("hidden"))


def _refusal(faults: list[Fault]) -> Unreadable:
    in_order = [sentence for _, sentence in sorted(faults[:MOST_FAULTS], key=lambda fault: fault[0])]
    more = ["There are more. Mend these first."] if len(faults) > MOST_FAULTS else []
    return Unreadable("\n".join([*in_order, *more]))


def pack_text(content: bytes) -> str:
    if len(content) > PACK_BYTES:
        raise Unreadable(TOO_LARGE)
    return re.sub(r"\r{1,2}\n|\r", "\n", decoded(content)).lstrip("\ufeff").rstrip("\x1a")


def is_track_pack(content: bytes) -> bool:
    """Whether it is meant as one, however faulty."""
    try:
        return bool(_TRACK_HEAD.search(pack_text(content[: 2**16])))
    except Unreadable:
        return False


def read_pack(content: bytes) -> Pack:
    """Raises `Unreadable`, with a line of its message for each fault."""
    text = unwrapped(pack_text(content))
    if not text.strip():
        raise Unreadable("It is empty.")
    values, faults = parsed(text), list[Fault]()
    version = values.get("format")
    if type(version) is not int or version != FORMAT:
        newer = type(version) is int and version > FORMAT
        advice = (
            "is newer than this Warchest reads. Upgrade the site." if newer else f"must be {FORMAT}, with no quotes."
        )
        missing = f"A track pack begins with `format = {FORMAT}`, above its first track."
        raise Unreadable(missing if version is None else f"`format` {advice}")
    try:
        top = _CheckedValues(values, faults, ("format", "name", "description", "track"))
        name = top.text("name", packs.LONGEST_NAME) or "Untitled pack"
        pack = Pack(name, tuple(_tracks(top)), top.text("description", packs.LONGEST_PROSE, prose=True))
    except _TooFaulty:
        raise _refusal(faults) from None
    if faults:
        raise _refusal(faults)
    return pack
