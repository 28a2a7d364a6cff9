"""Reading a track pack. docs/develop/track-packs.md describes the format."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from campaigns.formats.listed import Unreadable
from campaigns.formats.text import decoded
from campaigns.formats.toml_lines import parsed, unwrapped
from campaigns.formats.track_pack_terms import terms_in
from campaigns.formats.track_pack_values import MOST_FAULTS, CheckedValues, Fault, TooFaulty
from rules.chaos import packs
from rules.chaos.objectives import CONDITIONS, Condition
from rules.chaos.packs import LATER_TERMS, USUAL_TERMS, Pack, Packed
from rules.chaos.special_rules import SharedRule, library
from rules.chaos.track_faults import condition_fault

FORMAT = 2
PACK_BYTES = 2 * 2**20
TOO_LARGE = f"It is larger than the limit of {PACK_BYTES // 2**20} MB for a track pack. Split it into parts."

_TRACK_HEAD = re.compile(r"""^[ \t]*(?:\[\[?[ \t]*["']?tracks?["']?[ \t]*\]|track[ \t]*=[ \t]*\[)""", re.M | re.I)
_TRACK_KEYS = ("key", "name", "cost", "opening", "hidden", "next", "objectives", *USUAL_TERMS)
_LATER_KEYS = [key for key in LATER_TERMS if key != "rolled"]


def _rules(top: CheckedValues) -> tuple[SharedRule, ...]:
    rules: dict[str, SharedRule] = {}
    for row in top.rows("rule", packs.MOST_RULES, SharedRule._fields):
        name = row.text("name", packs.LONGEST_NAME, None)
        if name and name.casefold() in rules:
            row.fault("name", f"“{name}” belongs to an earlier rule too.")
        rules[name.casefold()] = SharedRule(name, row.text("text", packs.LONGEST_PROSE, None, prose=True))
    return tuple(rules.values())


def _condition(row: CheckedValues, terms: Mapping[str, Any]) -> Condition:
    condition = Condition(row.one_of("when", [*CONDITIONS]), row.text("objective", packs.LONGEST_NAME))
    if not row.values.get("when"):
        row.fault("when", "is missing. It is held, not_held, met or missed.")
    elif condition.when and (fault := condition_fault(condition, terms)):
        row.fault("objective", f"does not fit. {fault}")
    return condition


def _links(track: CheckedValues, terms: Mapping[str, Any], known: Mapping[str, str]) -> dict[str, Condition | None]:
    """By key. An entry of `next` is a name, or a table that says on which result it follows."""
    entries, links = track.values.get("next", []), dict[str, Condition | None]()
    entries = entries if isinstance(entries, list) else [entries]
    tables = sum(isinstance(entry, dict) for entry in entries)
    if len(entries) > packs.MOST_TRACKS or not all(isinstance(entry, str | dict) for entry in entries):
        track.fault("next", f'must be a list of {packs.MOST_TRACKS} keys at most, such as ["raid", "siege"].')
    elif tables and track.version == 1:
        track.fault("next", "needs `format = 2` at the top of the pack to depend on the result.")
    elif tables > packs.MOST_ROWS:
        track.fault("next", f"has {tables:,} entries that depend on the result, and the limit is {packs.MOST_ROWS}.")
    else:
        for number, entry in enumerate(entries, 1):
            row = track.row("next", number, entry, ("track", "when", "objective")) if isinstance(entry, dict) else None
            name, condition = (row.text("track", 100, None), _condition(row, terms)) if row else (entry, None)
            key = track.named("next", name, known, "is not in the pack") if name or not row else ""
            if key and links.setdefault(key, condition) != condition:
                track.fault("next", f"names “{key}” twice. A next track has one condition at most.")
    return links


def _tracks(top: CheckedValues, rules: Mapping[str, SharedRule]) -> Iterator[Packed]:
    found: list[tuple[CheckedValues, str, dict[str, Any]]] = []
    keys: dict[str, str] = {}
    names: dict[str, str] = {}
    for track in top.rows("track", packs.MOST_TRACKS, _TRACK_KEYS, _LATER_KEYS, needed=True):
        terms = terms_in(track, rules)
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
        links = _links(track, terms, known)
        conditions = {later: condition for later, condition in links.items() if condition}
        yield Packed(key, terms, tuple(links), track.flag("opening"), track.flag("hidden"), conditions)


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
    if type(version) is not int or not 1 <= version <= FORMAT:
        newer = type(version) is int and version > FORMAT
        advice = (
            "is newer than this Warchest reads. Upgrade the site."
            if newer
            else f"must be 1 or {FORMAT}, with no quotes."
        )
        missing = f"A track pack begins with `format = {FORMAT}`, above its first track."
        raise Unreadable(missing if version is None else f"`format` {advice}")
    try:
        top = CheckedValues(values, faults, version, ("format", "name", "description", "track"), ["rule"])
        name, rules = top.text("name", packs.LONGEST_NAME) or "Untitled pack", _rules(top)
        tracks = tuple(_tracks(top, library(rules)))
        pack = Pack(name, tracks, top.text("description", packs.LONGEST_PROSE, prose=True), rules)
    except TooFaulty:
        raise _refusal(faults) from None
    if faults:
        raise _refusal(faults)
    return pack
