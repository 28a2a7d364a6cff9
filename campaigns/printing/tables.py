"""The ledger and a roster, as rows."""

from collections.abc import Iterator
from decimal import Decimal

from django.db.models import QuerySet

from campaigns.core.models import Category, Currency, Line
from campaigns.printing.spreadsheets import Table, Value
from campaigns.roster.models import Crew, Unit
from campaigns.roster.selectors import Roster
from rules.names import name_of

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


def _ledger_rows(lines: QuerySet[Line]) -> Iterator[list[Value]]:
    categories, currencies = dict(Category.choices), dict(Currency.choices)
    found = lines.order_by("id").values_list(
        *("entry__number", "entry__created_at", "force__name", "member__name", "category", "label"),
        *("currency", "amount", "balance", "entry__undone_by__number"),
    )
    for number, when, force, member, category, label, currency, amount, balance, undone in found.iterator():
        sums = [Decimal(halves) / 2 for halves in (amount, balance)] if currency == Currency.CP else [amount, balance]
        yield [number, when, force, member, categories[category], label, currencies[currency], *sums, undone]


def ledger_table(lines: QuerySet[Line]) -> Table:
    """Oldest first. Undone lines stay beside their reversals, so that the amounts sum to the balance."""
    return Table("Ledger", LEDGER, _ledger_rows(lines))


def _crew_cells(crew: Crew | None) -> list[Value]:
    if crew is None:
        return [None] * len(CREW)
    learned = [", ".join(map(name_of, keys)) for keys in (crew.abilities, crew.specializations)]
    record: list[Value] = [crew.wounds, Decimal(crew.xp_halves) / 2, crew.kills, crew.battles, crew.edge]
    return [crew.name, crew.gunnery, crew.piloting, *record, *learned]


def _unit_cells(unit: Unit) -> list[Value]:
    ammo = sum(map(Decimal, unit.spent_ammo.values()), Decimal(0))
    troops = [unit.troopers or None, unit.casualties if unit.troops else None]
    return [
        *(unit.name, unit.nickname, name_of(unit.kind), unit.tons, unit.bv, unit.damage, *troops),
        *_crew_cells(unit.crew),
        *(unit.downtime, ammo, unit.owner.name if unit.owner else None, unit.notes, str(unit.pk)),
    ]


def listed_units(roster: Roster) -> list[Unit]:
    """Those that serve; while the force is being built, those that have a design."""
    return [unit for unit in roster.everything if not unit.awaits] if roster.force.building else roster.units


def roster_tables(roster: Roster) -> list[Table]:
    units = Table("Roster", UNIT | CREW | REST, map(_unit_cells, listed_units(roster)))
    spare = Table("Spare crews", CREW | {"Role": 18}, ([*_crew_cells(c), c.title] for c in roster.spare_crews))
    return [units, spare] if roster.spare_crews else [units]
