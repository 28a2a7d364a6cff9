"""Writing a track pack, laid out as a person would type it."""

from collections.abc import Iterable
from typing import Any

import tomlkit
from tomlkit.items import Array, String, Table

from campaigns.formats.track_packs import FORMAT
from rules.chaos.packs import USUAL_TERMS, Pack, Packed

_PROSE = ("briefing", "setup", "special_rules")
_ROWS = {
    "objectives": ("name", "reward", "text"),
    "options": ("name", "bonus", "text"),
    "extra_units": ("side", "count", "design", "kind", "weight_class"),
}


def _prose(text: str) -> String:
    return tomlkit.string(text, multiline="\n" in text and "\r" not in text)


def _rows(rows: list[dict[str, Any]], columns: Iterable[str]) -> Array:
    array = tomlkit.array().multiline(True)
    for row in rows:
        cells = tomlkit.inline_table()
        cells.update({column: row[column] for column in columns if row[column] != ""})
        array.append(cells)
    return array


def _track(track: Packed) -> Table:
    terms = USUAL_TERMS | track.terms
    head = {"key": track.key, "name": track.name, "opening": track.opening, "hidden": track.hidden}
    figures = {key: terms[key] for key in ("cost", *USUAL_TERMS) if key not in (*_PROSE, *_ROWS)}
    plain = head | figures | {"next": [*track.next]}
    table = tomlkit.table()
    table.update({key: value for key, value in plain.items() if value or key in ("cost", "opposing_percent")})
    table.update({key: _prose(terms[key]) for key in _PROSE if terms[key]})
    table.update({key: _rows(terms[key], columns) for key, columns in _ROWS.items() if terms[key]})
    return table


def written_pack(pack: Pack, remarks: Iterable[str] = ()) -> str:
    file = tomlkit.document()
    for remark in remarks:
        file.add(tomlkit.comment(remark))
    file.update(format=FORMAT, name=pack.name)
    if pack.description:
        file["description"] = _prose(pack.description)
    file["track"] = [_track(track) for track in pack.tracks]
    return file.as_string()
