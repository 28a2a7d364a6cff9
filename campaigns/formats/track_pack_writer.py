"""Writing a track pack, laid out as a person would type it."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from campaigns.formats.track_packs import FORMAT
from rules.chaos.packs import USUAL_TERMS, Pack, Packed

WIDTH = 100
_PROSE = ("briefing", "setup", "special_rules")
_ROWS = {
    "objectives": ("name", "reward", "text"),
    "options": ("name", "bonus", "text"),
    "extra_units": ("side", "count", "design", "kind", "weight_class"),
}


def _value(value: Any) -> str:
    """JSON's strings, numbers and lists are TOML's too, but for one control character."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")


def _wrapped(line: str) -> str:
    """A backslash joins two lines and swallows the spaces after it, so each break comes just before a word."""
    lines = [""]
    for word in re.split(r"(?<=[^ ] )(?=[^ ])", _value(line)[1:-1]):
        if lines[-1] and len(lines[-1] + word) > WIDTH:
            lines.append("")
        lines[-1] += word
    return "\\\n".join(lines)


def _prose(key: str, text: str) -> str:
    return f'{key} = """\n' + "\n".join(map(_wrapped, text.split("\n"))) + '"""'


def _track(track: Packed) -> Iterator[str]:
    terms = USUAL_TERMS | track.terms
    head = {"key": track.key, "name": track.name, "opening": track.opening, "hidden": track.hidden}
    figures = {key: terms[key] for key in ("cost", *USUAL_TERMS) if key not in (*_PROSE, *_ROWS)}
    yield "\n[[track]]"
    for key, value in (head | figures | {"next": [*track.next]}).items():
        if value or key in ("cost", "opposing_percent"):
            yield f"{key} = {_value(value)}"
    yield from (_prose(key, terms[key]) for key in _PROSE if terms[key])
    for key, columns in _ROWS.items():
        if terms[key]:
            yield f"{key} = ["
            for row in terms[key]:
                cells = (f"{column} = {_value(row[column])}" for column in columns if row[column] != "")
                yield f"  {{ {', '.join(cells)} }},"
            yield "]"


def written_pack(pack: Pack, remarks: Iterable[str] = ()) -> str:
    lines = [*(f"# {remark}" for remark in remarks), f"format = {FORMAT}", f"name = {_value(pack.name)}"]
    if pack.description:
        lines.append(_prose("description", pack.description))
    return "\n".join([*lines, *(line for track in pack.tracks for line in _track(track))]) + "\n"
