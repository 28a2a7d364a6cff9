"""Reads MekBay's CSV, and MegaMek's export and Units.txt. docs/develop/catalogue.md describes them."""

import re
from collections import Counter
from dataclasses import replace
from decimal import Decimal

from campaigns.formats import implied, keywords, limits
from campaigns.formats.cells import BadRow, check_name, number, quoted, tidy, whole
from campaigns.formats.listed import Listed, UnitList, Unreadable, Unrecognized
from campaigns.formats.sheet import Sheet, find_sheet, label
from campaigns.formats.text import capped, skipped
from rules.names import count, listed
from rules.units import SHIPS, TROOPS, Kind, RulesLevel, TechBase

MEKBAY = "mekbay"
MEGAMEK = "megamek"
UNITS_TXT = "megamek_units"
UNRECOGNIZED = (
    "It is not a unit list that Warchest knows. Use a CSV from MekBay, whose header has chassis, model and BV, "
    "or MegaMek's export, whose header has Type, Name, Model and BV."
)

# For each figure, the headers under which it may stand.
COLUMNS = {
    "chassis": ("chassis", "name"),
    "model": ("model",),
    "full name": ("combined",),
    "type": ("type", "unittype"),
    "subtype": ("subtype",),
    "level": ("level", "techlevel", "rules", "ruleslevel"),
    "tech base": ("techbase", "tech", "clan"),
    "tonnage": ("tonnage", "tons", "weight"),
    "BV": ("bv",),
    "cost": ("cost", "costloaded"),
    "year": ("year", "introdate"),
    "canon": ("canon",),
    "omni": ("omni",),
    "movement": ("movetype",),
    "structure": ("structure",),
    "walk": ("walk",),
    "jump": ("jump",),
}
NEEDED = ("chassis", "model", "type", "level", "tech base")
_CREW = ("pilot", "mechwarrior", "gunnery", "piloting", "skills")
_TELLING = {name for names in COLUMNS.values() for name in names} - {"name", "type", "year", "cost"}

Cells = dict[str, str]


def unit_list_in(lines: list[str]) -> UnitList:
    """A bad row becomes a warning. Raises `Unreadable` if the file is no unit list, or none of its rows will do."""
    sheet = find_sheet(lines, _recognizes)
    if sheet is None:
        raise Unrecognized(UNRECOGNIZED)
    places = _places(sheet)
    layout = UNITS_TXT if "unittype" in sheet.header else MEKBAY if "chassis" in sheet.header else MEGAMEK
    mark = _decimal_mark(sheet, places.get("tonnage"))
    read: list[Listed] = []
    faults: list[str] = []
    unused: Counter[str] = Counter()
    for line, cells in sheet.rows():
        try:
            # The prose at the end of a row of Units.txt may hold bars of its own.
            row = _named(cells[: len(sheet.header)] if layout == UNITS_TXT else cells, places, len(sheet.header))
            if sort := keywords.unused_sort(row["type"], row["subtype"]):
                unused[sort] += 1
            else:
                read.append(_read(row, mark, line))
        except BadRow as fault:
            faults.append(skipped(line, fault))
    warnings = capped(faults)
    if unused:
        sorts = listed(count(total, sort) for sort, total in sorted(unused.items()))
        warnings.append(f"Left out {sorts}, which campaigns have no rules for.")
    if not read:
        raise Unreadable(" ".join(["It holds no unit that can be used.", *warnings[:3]]))
    return UnitList(layout, _by_chassis(read), warnings)


def has_list_header(lines: list[str]) -> bool:
    """Even one that lacks a column."""
    return find_sheet(lines, _recognizes) is not None


def is_unit_list(lines: list[str]) -> bool:
    """It has every column that a list needs, and none for a crew, which would make it a force."""
    sheet = find_sheet(lines, _recognizes)
    header = set(sheet.header if sheet else ())
    return all(header & set(COLUMNS[figure]) for figure in NEEDED) and header.isdisjoint(_CREW)


def _recognizes(header: set[str]) -> bool:
    return len(header & _TELLING) >= 3


def _places(sheet: Sheet) -> dict[str, int]:
    if "pv" in sheet.header and "bv" not in sheet.header:
        raise Unreadable("It is an Alpha Strike list, with PV and no BV. Export it again in Classic mode.")
    found = (
        (figure, next((name for name in names if name in sheet.header), None)) for figure, names in COLUMNS.items()
    )
    places = {figure: sheet.header.index(name) for figure, name in found if name}
    needed = NEEDED if "structure" in places else (*NEEDED, "tonnage")
    if missing := [figure for figure in needed if figure not in places]:
        raise Unrecognized(f"The header on line {sheet.start} has no column for {listed(missing, 'or')}.")
    return places


def _decimal_mark(sheet: Sheet, place: int | None) -> str:
    """Taken from a tonnage that can be read only one way, such as 2,5."""
    tonnages = (cells[place].strip() for _, cells in sheet.rows() if place is not None and place < len(cells))
    marks = (found[1] for text in tonnages if (found := re.fullmatch(r"\d{1,9}([.,])\d{1,2}", text)))
    return next(marks, "," if sheet.delimiter == ";" else ".")


def _named(cells: list[str], places: dict[str, int], width: int) -> Cells:
    if len(cells) <= max(places.values()) or any(cell.strip() for cell in cells[width:]):
        raise BadRow(f"it has {count(len(cells), 'cell')}, and the header has {width}")
    return {figure: tidy(cells[places[figure]]) if figure in places else "" for figure in COLUMNS}


def _read(row: Cells, decimal_mark: str, line: int) -> Listed:
    # Units.txt has two columns called Chassis, and the first may lack a Clan 'Mech's second name.
    if row["full name"] and row["full name"].endswith(row["model"]):
        row["chassis"] = row["full name"].removesuffix(row["model"]).strip()
    check_name(row["chassis"], row["model"])
    kind = keywords.kind_of(row["type"], row["subtype"])
    level, base = keywords.level_of(row["level"]), keywords.base_of(row["tech base"])
    unofficial = keywords.is_unofficial(row["level"]) or label(row["canon"]) in ("noncanon", "no", "false")
    unit = Listed(
        chassis=row["chassis"],
        model=row["model"],
        kind=kind,
        tons=_tons(row, kind, decimal_mark),
        tech_base=base or TechBase.INNER_SPHERE,
        base_guessed=base is None,
        rules_level=RulesLevel.EXPERIMENTAL if unofficial else level,
        omni="omni" in label(row["type"] + row["subtype"]) or row["omni"].lower() in ("1", "1.0", "true", "yes"),
        unofficial=unofficial,
        year=whole(row["year"], "year", limits.YEAR) or None,
        bv=whole(row["BV"], "BV", limits.BV) or None,
        cost=whole(row["cost"], "cost", limits.COST, rounding=True) or None,
        walk=whole(row["walk"], "walking MP", limits.MOVEMENT),
        jump=whole(row["jump"], "jumping MP", limits.MOVEMENT),
        line=line,
    )
    # Units.txt gives no motive type, but a platoon's name does.
    return at_full_strength(unit, f"{row['movement']} {row['subtype']}".strip() or row["chassis"])


def _tons(row: Cells, kind: Kind, decimal_mark: str) -> Decimal:
    # No ship weighs 1.900 tons.
    tons = number(row["tonnage"], "tonnage", decimal_mark="" if kind in SHIPS else decimal_mark)
    if tons is None and kind == Kind.MECH and label(row["movement"]) == "biped":
        tons = implied.mech_tons(whole(row["structure"], "structure", 1000))
    most = limits.TONS_OF.get(kind, limits.TONS)
    if tons and tons > most:
        raise BadRow(f"its tonnage, {quoted(row['tonnage'])}, is more than {most:,}")
    tons = round(tons or Decimal(0), 3)
    if not tons and kind not in TROOPS:
        raise BadRow("it has no tonnage")
    return tons


def at_full_strength(unit: Listed, movement: str) -> Listed:
    clan = unit.tech_base == TechBase.CLAN
    if unit.kind == Kind.INFANTRY:
        motive = keywords.motive_of(movement)
        troopers = implied.platoon_size(unit.chassis, unit.model, motive, unit.tons, clan=clan)
        return replace(unit, motive=motive, troopers=troopers)
    if unit.kind == Kind.BATTLE_ARMOR:
        return replace(unit, troopers=implied.squad_size(unit.name, unit.tons, clan=clan))
    if unit.kind == Kind.PROTOMECH:
        each = implied.POINT
        bv, cost = (figure and figure * each for figure in (unit.bv, unit.cost))
        return replace(unit, troopers=each, tons=unit.tons * each, bv=bv, cost=cost)
    return unit


def _by_chassis(read: list[Listed]) -> list[Listed]:
    """Fill in what a design's own row leaves open from the other designs of its chassis."""
    bases: dict[tuple[Kind, str], set[TechBase]] = {}
    for unit in read:
        if not unit.base_guessed:
            bases.setdefault((unit.kind, unit.chassis), set()).add(unit.tech_base)
    primes = {(unit.kind, unit.chassis) for unit in read if label(unit.model) == "prime"}
    units = []
    for unit in read:
        family = (unit.kind, unit.chassis)
        if unit.base_guessed and bases.get(family) == {TechBase.CLAN}:
            unit = replace(unit, tech_base=TechBase.CLAN)
        # MegaMek marks only OmniMechs.
        if unit.kind in (Kind.VEHICLE, Kind.FIGHTER) and (family in primes or re.search(r"-O[A-Z]?$", unit.model)):
            unit = replace(unit, omni=True)
        units.append(unit)
    return units
