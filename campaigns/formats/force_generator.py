"""Reads the XML of MegaMek's force generator: factions.xml, and the file of one era."""

import re
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any
from xml.etree.ElementTree import Element

from campaigns.formats import keywords
from campaigns.formats.cells import BadRow, check_name, quoted, tidy
from campaigns.formats.listed import Unreadable, Unrecognized
from campaigns.formats.tech_shares import CLAN, OMNI, UPGRADED
from campaigns.formats.text import capped, decoded
from campaigns.formats.xml import parse_xml
from rules.units import Kind

_CODE = re.compile(r"([^:!]+):([0-9]{1,2})([+-]?)(?::([0-9]{4}))?")
_PERCENT = re.compile(r"100|[0-9]{1,2}")
_BY_RATING = re.compile(r"([^:!]+)((?:![^:!]+:[0-9]{1,2})+)")


@dataclass(frozen=True, slots=True)
class Code:
    """How common something is with one faction, from 0 (never) to 10."""

    value: int = 0
    # "+" if the value holds at the best rating and falls from there, "-" if at the worst.
    slope: str = ""
    since: int = 0
    by_rating: tuple[tuple[str, int], ...] = ()


Availability = dict[str, Code]
# By faction, kind and share, its percentage at each rating from the worst.
Shares = dict[tuple[str, Kind, str], tuple[int, ...]]


@dataclass(frozen=True)
class Chassis:
    name: str
    kind: Kind
    availability: Availability
    models: list[tuple[str, Availability]]


@dataclass
class Era:
    year: int | None
    chassis: list[Chassis]
    warnings: list[str]
    shares: Shares = field(default_factory=dict)

    def to_json(self) -> dict[str, Any]:
        units = [
            {"name": f"{chassis.name} {model}".strip(), "kind": chassis.kind, "factions": list(codes)}
            for chassis in self.chassis
            for model, codes in chassis.models
        ]
        return {"format": "force_generator", "year": self.year, "units": units, "warnings": self.warnings}


@dataclass(frozen=True)
class Lineage:
    name: str = ""
    parents: tuple[str, ...] = ()
    # Worst first.
    levels: tuple[str, ...] = ()


@dataclass
class Factions:
    factions: dict[str, Lineage]
    warnings: list[str] = field(default_factory=list)

    def to_json(self) -> dict[str, Any]:
        factions = [{"key": key, **vars(faction)} for key, faction in self.factions.items()]
        return {"format": "factions", "units": [], "factions": factions, "warnings": self.warnings}


def read_generator(content: bytes, path: str = "") -> Era | Factions:
    root = parse_xml(content)
    for element in root.iter():
        element.tag = element.tag.lower()
        element.attrib = {name.lower(): value for name, value in element.attrib.items()}
    if root.tag == "factions":
        return _factions(root)
    if root.tag != "ratgen":
        raise Unrecognized(f"It is XML that Warchest does not know: its root is {quoted(root.tag)}.")
    dated = re.search(r"<!--\s*Era ([0-9]{4})", decoded(content)[:2000]) or re.match(
        "([23][0-9]{3})", PurePosixPath(path).name
    )
    faults: list[str] = []
    read = []
    for element in root.iterfind("units/chassis"):
        name, sort = tidy(element.get("name", "")), element.get("unittype", "")
        try:
            if not keywords.unused_sort(sort, ""):
                read.append(_chassis(element, name, keywords.kind_of(sort, ""), faults))
        except BadRow as fault:
            faults.append(f"The chassis {quoted(name)} was skipped: {fault}.")
    if not read:
        raise Unreadable(" ".join(["It is a force generator file with no unit that can be used.", *faults[:3]]))
    shares = _shares(root, faults)
    return Era(int(dated[1]) if dated else None, read, capped(faults), shares)


def _list(element: Element, tag: str) -> tuple[str, ...]:
    return tuple(filter(None, map(tidy, (element.findtext(tag) or "").split(","))))


def _factions(root: Element) -> Factions:
    found = {
        each.get("key", ""): Lineage(each.get("name", ""), _list(each, "parentfaction"), _list(each, "ratinglevels"))
        for each in root.iterfind("faction")
    }
    if not found:
        raise Unreadable("It is a list of factions with none in it.")
    return Factions(found)


def _shares(root: Element, faults: list[str]) -> Shares:
    """One that names no kind is for 'Mechs."""
    shares: Shares = {}
    for faction in root.iterfind("factions/faction"):
        key = faction.get("key", "")
        for share in (each for each in faction if each.tag in (OMNI, CLAN, UPGRADED) and tidy(each.text or "")):
            parts = [tidy(part) for part in (share.text or "").split(",")]
            try:
                if not all(map(_PERCENT.fullmatch, parts)):
                    raise BadRow(f"{quoted(share.text or '')} is not a list of percentages")
                shares[key, keywords.kind_of(share.get("unittype", "Mek"), ""), share.tag] = tuple(map(int, parts))
            except BadRow as fault:
                faults.append(f"A share of the faction {quoted(key)} was skipped: {fault}.")
    return shares


def _chassis(element: Element, name: str, kind: Kind, faults: list[str]) -> Chassis:
    check_name(name)
    models = []
    for model in element.iterfind("model"):
        check_name(name, variant := tidy(model.get("name", "")))
        models.append((variant, _availability(model, f"{name} {variant}", faults)))
    return Chassis(name, kind, _availability(element, name, faults), models)


def _availability(element: Element, whose: str, faults: list[str]) -> Availability:
    codes = {}
    for text in _list(element, "availability"):
        if found := _CODE.fullmatch(text):
            codes[found[1]] = Code(int(found[2]), found[3], int(found[4] or 0))
        elif found := _BY_RATING.fullmatch(text):
            parts = (part.split(":") for part in found[2][1:].split("!"))
            codes[found[1]] = Code(by_rating=tuple((level, int(value)) for level, value in parts))
        # MegaMek's own files have some of these, which say nothing.
        elif text != ":0":
            faults.append(f"The availability {quoted(text)} of {quoted(whose)} was skipped: it is not FACTION:N.")
    return codes
