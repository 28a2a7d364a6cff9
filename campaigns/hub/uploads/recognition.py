"""Tells a force's file from the catalogue's, by its content."""

from typing import Any

from campaigns.formats import archives, rulesets
from campaigns.formats.listed import Unrecognized
from campaigns.formats.parcel import Parcel, Progress, unheeded
from campaigns.formats.reading import read_file
from campaigns.formats.text import PACKED, decoded
from campaigns.hub.forcefiles import dropped


def ruleset_in(content: bytes) -> str:
    """Its text, if it is a file of house rules. Raises `Unreadable` if it is a faulty one."""
    if content.startswith(PACKED) or not rulesets.is_ruleset(decoded(content[:8000])):
        return ""
    rulesets.read_ruleset(text := decoded(content))
    return text


def parcel_of(content: bytes, name: str = "", progress: Progress = unheeded) -> Parcel | None:
    """None for a force's file. Raises `Unreadable`."""
    if dropped.claims(content):
        return None
    parcel = Parcel()
    try:
        parcel.add(name, content, progress)
    except Unrecognized:
        if dropped.accepts(content):
            return None
        raise
    return parcel


def reading_of(content: bytes) -> dict[str, Any]:
    """What `warchest read` prints."""
    if text := ruleset_in(content):
        return {"format": "ruleset", "figures": rulesets.read_ruleset(text), "warnings": []}
    if dropped.claims(content):
        return dropped.read(content)
    if archives.is_zip(content):
        parcel = Parcel()
        parcel.add("", content)
        return parcel.to_json()
    try:
        return read_file(content).to_json()
    except Unrecognized:
        if dropped.accepts(content):
            return dropped.read(content)
        raise
