"""Tells a force's file from the catalogue's, by its content."""

from typing import Any

from campaigns.formats import archives
from campaigns.formats.listed import Unrecognized
from campaigns.formats.parcel import Parcel, Progress, unheeded
from campaigns.formats.reading import read_file
from campaigns.hub.forcefiles import dropped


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
