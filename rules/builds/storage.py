"""A build as JSON, kept small because every unit carries one.

Version 2 is the `Build`, less whatever is at its default, with each location's contents as one text. Version 1, which
has no number, is what the file readers give and what the first release stored: see `rules.builds.filed`."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any

import msgspec

from rules.builds.build import Build
from rules.builds.locations import ARMS, TORSOS
from rules.builds.slots import System
from rules.refusal import Refusal

VERSION = 2

_ARM = (System.SHOULDER, System.UPPER_ARM, System.LOWER_ARM, System.HAND)
# The runs of systems that most 'Mechs have, the longest first.
_RUNS: dict[str, tuple[str, ...]] = {
    "@core": (*[System.ENGINE] * 3, *[System.GYRO] * 4, *[System.ENGINE] * 3),
    "@leg": (System.HIP, System.UPPER_LEG, System.LOWER_LEG, System.FOOT),
    "@hand": _ARM,
    "@forearm": _ARM[:3],
    "@arm": _ARM[:2],
    "@cockpit": (System.LIFE_SUPPORT, System.SENSORS, System.COCKPIT),
    "@sensors": (System.SENSORS, System.LIFE_SUPPORT),
}
_RUN_STARTS = {run[0] for run in _RUNS.values()}
_REPEATED = re.compile(r"(.*)\*([0-9]{1,3})")
_MOST_LINES = 500


def packed(lines: Sequence[str]) -> str:
    """Such as "@hand;Heat Sink*2;Medium Laser". Empty slots at the end are left out."""
    words, at = [], 0
    while at < len(lines):
        runs = _RUNS.items() if lines[at] in _RUN_STARTS else ()
        word, run = next(((word, run) for word, run in runs if tuple(lines[at : at + len(run)]) == run), ("", ()))
        words.append(word or re.sub(r"[;*@]", " ", lines[at]))
        at += len(run) or 1
    while words and not words[-1]:
        words.pop()
    counted = ((word, len(list(same))) for word, same in groupby(words))
    return ";".join(f"{word}*{many}" if many > 1 else word for word, many in counted)


def unpacked(text: str) -> list[str]:
    lines: list[str] = []
    for part in text.split(";", _MOST_LINES) if text else ():
        word, many = repeated.groups() if (repeated := _REPEATED.fullmatch(part)) else (part, "1")
        lines += [str(line) for line in _RUNS.get(word, (word,))] * int(many)
        if len(lines) > _MOST_LINES:
            break
    return lines


def padded(location: str, lines: Sequence[str], config: str) -> tuple[str, ...]:
    """A 'Mech's location, with exactly its number of slots."""
    slots = 12 if location in TORSOS or (location in ARMS and config not in ("quad", "quadvee")) else 6
    return (*lines, *[""] * slots)[:slots]


def _plain(build: Build) -> dict[str, Any]:
    return msgspec.json.decode(msgspec.json.encode(build), type=dict[str, Any])


_DEFAULTS = _plain(Build())


def dump(build: Build) -> dict[str, Any]:
    data = {name: value for name, value in _plain(build).items() if value != _DEFAULTS[name]}
    if build.tons == int(build.tons):
        data["tons"] = int(build.tons)
    return {"v": VERSION, **data, "contents": {key: packed(lines) for key, lines in build.contents.items()}}


class _Envelope(msgspec.Struct):
    v: int
    kind: str = "mech"
    config: str = "biped"
    contents: dict[str, str] = {}


@lru_cache(maxsize=1024)
def _loaded(text: bytes) -> Build:
    envelope = msgspec.json.decode(text, type=_Envelope)
    if envelope.v != VERSION:
        raise Refusal("This build was saved by a later Warchest. Ask the site's host to upgrade it.")
    contents: dict[str, Sequence[str]] = {key: unpacked(each) for key, each in envelope.contents.items()}
    if envelope.kind == "mech":
        contents = {key: padded(key, lines, envelope.config) for key, lines in contents.items()}
    return msgspec.convert(msgspec.json.decode(text) | {"contents": contents}, Build)


def load(stored: Mapping[str, Any]) -> Build:
    """Equal builds are one object, so what is derived from one is worked out once. Raises `msgspec.ValidationError`."""
    return _loaded(msgspec.json.encode(stored, order="sorted"))
