"""Tells a force's file from the catalogue's, by its content."""

import re
from typing import Any

from campaigns.formats import archives, rulesets, track_packs
from campaigns.formats.cpnx_tree import is_cpnx
from campaigns.formats.listed import Unreadable, Unrecognized
from campaigns.formats.parcel import Parcel, Progress, unheeded
from campaigns.formats.reading import is_unmistakable, read_file
from campaigns.formats.text import PACKED, decoded
from campaigns.imports.forces import dropped

RULESET, TRACK_PACK = "ruleset", "track_pack"
_EXPORT = re.compile(rb'[^{]{0,8}\{.{0,2000}"format"\s*:\s*"warchest-campaign"', re.DOTALL)


class CampaignExport(Unreadable):
    def __init__(self) -> None:
        super().__init__(
            "It is a whole campaign that Warchest exported, and so cannot go into this one. "
            "Use “Import a campaign”, in the list of campaigns."
        )


def own_format(content: bytes) -> dict[str, Any]:
    """The reading of a file of house rules or tracks, which Warchest itself writes. Empty for any other."""
    if _EXPORT.match(content[:5000].replace(b"\0", b"")):
        raise CampaignExport
    if content.startswith(PACKED) or is_cpnx(content):
        return {}
    if rulesets.is_ruleset(decoded(content[:8000])):
        return {"format": RULESET, "figures": rulesets.read_ruleset(decoded(content)), "warnings": []}
    if track_packs.is_track_pack(content):
        pack = track_packs.read_pack(content)
        return {"format": TRACK_PACK, "name": pack.name, "tracks": [each.key for each in pack.tracks], "warnings": []}
    return {}


def is_force(content: bytes) -> bool:
    return is_cpnx(content) or (not is_unmistakable(content) and dropped.claims(content))


def parcel_of(content: bytes, name: str = "", progress: Progress = unheeded) -> Parcel | None:
    """None for a force's file. Raises `Unreadable`."""
    if is_force(content):
        return None
    parcel = Parcel()
    try:
        # Loose files were packed on arrival, and that zip's name is no folder of theirs.
        packed = archives.is_zip(content) and not name.lower().endswith(".zip")
        parcel.add("" if packed else name, content, progress)
    except Unrecognized:
        if dropped.accepts(content):
            return None
        raise
    return parcel


def reading_of(content: bytes) -> dict[str, Any]:
    """What `warchest read` prints."""
    if reading := own_format(content):
        return reading
    if is_force(content):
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
