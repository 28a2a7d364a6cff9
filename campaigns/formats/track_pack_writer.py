"""Writing a track pack, laid out as a person would type it."""

from collections.abc import Iterable
from dataclasses import fields
from typing import Any

import tomlkit
from tomlkit.items import Array, InlineTable, String, Table

from campaigns.formats.track_packs import FORMAT
from rules.chaos.extras import ExtraUnit
from rules.chaos.objectives import TrackObjective
from rules.chaos.packs import LATER_TERMS, USUAL_TERMS, Pack, Packed, trimmed
from rules.chaos.roll_tables import tables_of
from rules.chaos.scenario import Arrival, TrackOption
from rules.chaos.special_rules import SharedRule, special_cases

_PROSE = ("briefing", "setup", "special_rules")
_ROWS = {"objectives": TrackObjective, "options": TrackOption, "extra_units": ExtraUnit, "arrivals": Arrival}


def _prose(text: str) -> String:
    return tomlkit.string(text, multiline="\n" in text and "\r" not in text)


def _cells(values: dict[str, Any]) -> InlineTable:
    cells = tomlkit.inline_table()
    cells.update({key: value for key, value in values.items() if value != ""})
    return cells


def _rows(rows: list[dict[str, Any]], kind: Any) -> Array:
    """The text comes last, where it hides no figure."""
    array, columns = tomlkit.array().multiline(True), sorted((each.name for each in fields(kind)), key="text".__eq__)
    array.extend(_cells({column: row[column] for column in columns if column in row}) for row in rows)
    return array


def _next(track: Packed) -> Array:
    array = tomlkit.array().multiline(bool(track.conditions))
    for key in track.next:
        condition = track.conditions.get(key)
        array.append(
            _cells({"track": key, "when": condition.when, "objective": condition.objective}) if condition else key
        )
    return array


def _track(track: Packed) -> Table:
    terms = USUAL_TERMS | trimmed(track.terms)
    head = {"key": track.key, "name": track.name, "opening": track.opening, "hidden": track.hidden}
    single = (key for key in ("cost", *USUAL_TERMS, *LATER_TERMS) if key not in (*_PROSE, *_ROWS, "rolled"))
    plain = head | {key: terms.get(key) for key in single} | {"next": _next(track)}
    plain["shared_rules"] = [rule["name"] for rule in terms.get("shared_rules", ())]
    for rolled in tables_of(terms.get("rolled", ())):
        plain[rolled.term] = _cells({band.rolls: band.value for band in rolled.bands})
    table = tomlkit.table()
    table.update({key: value for key, value in plain.items() if value or key in ("cost", "opposing_percent")})
    table.update({key: _prose(terms[key]) for key in _PROSE if terms[key]})
    table.update({key: _rows(terms[key], kind) for key, kind in _ROWS.items() if terms.get(key)})
    return table


def _rules(pack: Pack) -> list[SharedRule]:
    """The pack's own, and any other that a track uses, unless every campaign has it."""
    used = (SharedRule(**rule) for track in pack.tracks for rule in track.terms.get("shared_rules", ()))
    rules = {rule.name.casefold(): rule for rule in pack.rules}
    for rule in (rule for rule in used if rule not in special_cases()):
        rules.setdefault(rule.name.casefold(), rule)
    return [*rules.values()]


def written_pack(pack: Pack, remarks: Iterable[str] = ()) -> str:
    file = tomlkit.document()
    for remark in remarks:
        file.add(tomlkit.comment(remark))
    file.update(format=FORMAT, name=pack.name)
    if pack.description:
        file["description"] = _prose(pack.description)
    file["track"] = [_track(track) for track in pack.tracks]
    if rules := _rules(pack):
        file["rule"] = [{"name": rule.name, "text": _prose(rule.text)} for rule in rules]
    return file.as_string()
