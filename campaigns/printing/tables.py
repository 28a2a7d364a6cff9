"""The ledger and a roster, as rows."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal

from django.db.models import QuerySet

from campaigns.core.models import Category, Currency, Line
from campaigns.formats.force_lists import Equipment
from campaigns.printing.spreadsheets import Value, Worksheet
from campaigns.roster.lances.selectors import leads
from campaigns.roster.models import Crew, Gear, Unit
from campaigns.roster.selectors import Roster
from rules.names import name_of
from rules.units import Kind

LEDGER = {
    **{"Entry": 8, "When (UTC)": 20, "Force": 26, "Person": 16, "For": 20, "What": 48},
    **{"Currency": 11, "Amount": 14, "Balance": 14, "Undone by entry": 18},
}
# The headings are those that `formats.force_sheets` reads.
UNIT = {"Unit": 32, "Nickname": 16, "Type": 14, "Tons": 8, "BV": 8, "Damage": 11, "Troopers": 11, "Casualties": 12}
CREW = {
    **{"Pilot": 26, "Gunnery": 11, "Piloting": 11, "Wounds": 11, "XP": 7, "Kills": 8, "Battles": 10, "Edge": 8},
    **{"Abilities": 28, "Specializations": 18},
}
REST = {"Tracks in the shop": 19, "Ammo spent, t": 16, "Owner": 16, "Notes": 40, "Id": 38}
MORE_OF_CREW = {"Callsign": 14, "Commander": 13, "Crew notes": 40, "Hired for": 11, "Rank": 16}
MORE_OF_UNIT = {
    **{"Unit kills": 11, "Suits damaged": 16, "Experimental items hit": 23, "Ammo by rules level": 28},
    **{"Repair quirk": 14, "Lance": 18, "Lance leader": 14},
}
EQUIPMENT = "Equipment bought apart"
ROLE = {"Role": 18}


def _ledger_rows(lines: QuerySet[Line]) -> Iterator[list[Value]]:
    categories, currencies = dict(Category.choices), dict(Currency.choices)
    found = lines.order_by("id").values_list(
        *("entry__number", "entry__created_at", "force__name", "member__name", "category", "label"),
        *("currency", "amount", "balance", "entry__undone_by__number"),
    )
    for number, when, force, member, category, label, currency, amount, balance, undone in found.iterator():
        sums = [Decimal(halves) / 2 for halves in (amount, balance)] if currency == Currency.CP else [amount, balance]
        yield [number, when, force, member, categories[category], label, currencies[currency], *sums, undone]


def ledger_table(lines: QuerySet[Line]) -> Worksheet:
    """Oldest first. Undone lines stay beside their reversals, so that the amounts sum to the balance."""
    return Worksheet("Ledger", LEDGER, _ledger_rows(lines))


def _crew_cells(crew: Crew) -> dict[str, Value]:
    learned = [", ".join(map(name_of, keys)) for keys in (crew.abilities, crew.specializations)]
    record: list[Value] = [crew.wounds, Decimal(crew.xp_halves) / 2, crew.kills, crew.battles, crew.edge]
    more: list[Value] = [crew.callsign, "Yes" if crew.commander else None, crew.notes, crew.size, crew.rank]
    cells = [crew.name, crew.gunnery, crew.piloting, *record, *learned, *more]
    return dict(zip(CREW | MORE_OF_CREW, cells, strict=True))


def _unit_cells(unit: Unit) -> dict[str, Value]:
    ammo = sum(map(Decimal, unit.spent_ammo.values()), Decimal(0))
    by_level = "; ".join(f"{name_of(level)} {tons}" for level, tons in unit.spent_ammo.items())
    cells: list[Value] = [
        *(unit.name, unit.nickname, name_of(unit.kind), unit.tons, unit.bv, unit.damage),
        *(unit.troopers or None, unit.casualties if unit.troops else None),
        *(unit.downtime, ammo, unit.owner.name if unit.owner else None, unit.notes, str(unit.pk)),
        *(unit.kills, unit.damaged_suits if unit.kind == Kind.BATTLE_ARMOR else None, unit.damaged_items),
        *(by_level, unit.quirk, unit.lance.name if unit.lance else None),
        "Yes" if leads(unit.crew, unit.lance) else None,
    ]
    return dict(zip(UNIT | REST | MORE_OF_UNIT, cells, strict=True)) | (_crew_cells(unit.crew) if unit.crew else {})


def _equipment_cell(gear: Iterable[Gear]) -> dict[str, Value]:
    return {EQUIPMENT: "; ".join(str(Equipment(each.name, each.sort, each.count)) for each in gear)}


def listed_units(roster: Roster) -> list[Unit]:
    """Those that serve; while the force is being built, those that have a design."""
    return [unit for unit in roster.everything if not unit.awaits] if roster.force.building else roster.units


def _table(name: str, columns: dict[str, int], rows: list[dict[str, Value]]) -> Worksheet:
    return Worksheet(name, columns, [[row.get(heading) for heading in columns] for row in rows])


def roster_tables(roster: Roster, *, one_sheet: bool = False, gear: Sequence[Gear] = ()) -> list[Worksheet]:
    """Spare crews have a sheet of their own, or else the last rows. Each item in stores has a row with no unit."""
    columns = UNIT | CREW | REST | MORE_OF_CREW | MORE_OF_UNIT | {EQUIPMENT: 32}
    units = [
        _unit_cells(unit) | _equipment_cell(each for each in gear if each.unit_id == unit.pk)
        for unit in listed_units(roster)
    ]
    units += [_equipment_cell([each]) for each in gear if each.unit_id is None]
    spare = [_crew_cells(crew) | {"Role": crew.title} for crew in roster.spare_crews]
    if not spare:
        return [_table("Roster", columns, units)]
    if one_sheet:
        return [_table("Roster", columns | ROLE, units + spare)]
    return [_table("Roster", columns, units), _table("Spare crews", CREW | ROLE | MORE_OF_CREW, spare)]
