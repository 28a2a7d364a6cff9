"""Plans the tables of an import."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import asdict, astuple, replace
from functools import cache
from hashlib import sha256

from campaigns.catalogue.imported_tables import tables_of
from campaigns.catalogue.lookup import NameIndex
from campaigns.catalogue.merging import Record
from campaigns.catalogue.models import AssignmentTable
from campaigns.catalogue.names import squashed
from campaigns.catalogue.plans import Change, Options, Plan, Verdict
from campaigns.core.models import Campaign
from campaigns.formats.era_tables import era_tables
from campaigns.formats.filing import Place
from campaigns.formats.parcel import Parcel, Progress
from campaigns.formats.rat import CIRCULAR, ReadTable, unrollable
from campaigns.formats.tech_shares import BASIC, CLAN, UPGRADED, Tech
from rules import factions
from rules.names import count, listed
from rules.units import WEIGHED, RulesLevel, TechBase, describe

TABLE = "table"
GENERATOR = "MegaMek's force generator"
MOST_NAMED = 12
# The `names` of a table that only refers to others.
NO_NAMES = "||"


def filed_as(place: Place) -> str:
    """Such as "Mercenary, B rating, heavy 'Mechs"."""
    weight = place.weight_class
    units = f"{describe(place.kind, weight)}s" if place.kind else f"{weight or 'all'} units"
    rating = f"{place.rating.upper()} rating" if place.rating else "any rating"
    return f"{factions.named(place.faction) or 'No faction'}, {rating}, {units}"


def _tech_of(design: Record) -> Tech:
    inner_sphere = BASIC if design["rules_level"] == RulesLevel.INTRODUCTORY else UPGRADED
    return Tech(CLAN if design["tech_base"] == TechBase.CLAN else inner_sphere, design["omni"])


def _arrivals(parcel: Parcel, options: Options, found: Callable[[str], Tech | None]) -> Iterator[tuple[str, ReadTable]]:
    for file, table in parcel.tables:
        place = options.place.over(table.place)
        if place.kind and place.kind not in WEIGHED:
            place = replace(place, weight_class="")
        yield file, replace(table, place=place, title=options.title or table.title)
    if parcel.eras and (year := options.year or max(era.year or 0 for era in parcel.eras)):
        for faction in options.factions:
            yield from ((GENERATOR, table) for table in era_tables(parcel.eras, parcel.lineages, faction, year, found))


def _row(file: str, table: ReadTable) -> AssignmentTable:
    entries = [[entry.name, entry.weight] for entry in table.entries]
    return AssignmentTable(
        key=sha256(repr((table.title.casefold(), astuple(table.place), table.year)).encode()).hexdigest()[:24],
        title=table.title,
        file=file,
        year=table.year,
        entries=entries,
        digest=sha256(repr(entries).encode()).hexdigest()[:32],
        references=sorted(table.references),
        **asdict(table.place),
    )


def _says_no_more(one: AssignmentTable, other: AssignmentTable) -> bool:
    """A table that is dropped without its folders has less to be filed by."""
    return other.place.over(one.place) == other.place == one.place.over(other.place) and one.year in (None, other.year)


def plan_tables(
    campaign: Campaign | None,
    parcel: Parcel,
    options: Options,
    plan: Plan,
    designs: dict[str, Record],
    progress: Progress,
) -> None:
    if parcel.lineages and not parcel.eras:
        plan.advice.append("A list of factions holds no units. Drop it together with an era's file, such as 3067.xml.")
    if not (parcel.tables or parcel.eras):
        return
    index: NameIndex[Tech] = NameIndex()
    for record in designs.values():
        index.add(_tech_of(record), record["name"], record["search"])
    found, folded = cache(index.find), cache(squashed)
    arrivals = list(_arrivals(parcel, options, found))
    known = {table.key: table for table in tables_of(campaign).defer("entries", "names").order_by("key")}
    twins: dict[tuple[str, str], list[AssignmentTable]] = defaultdict(list)
    for table in known.values():
        twins[table.title, table.digest].append(table)
    references = {table.title: set(table.references) for table in known.values()}
    references |= {read.title: read.references for _, read in arrivals}
    with_units = set(tables_of(campaign).exclude(names=NO_NAMES).values_list("title", flat=True))
    with_units -= {read.title for _, read in arrivals}
    circular = unrollable(references, with_units | {read.title for _, read in arrivals if read.has_units})
    keys: Counter[str] = Counter()
    gaps = unfiled = 0
    for done, (file, read) in enumerate(arrivals, 1):
        progress(done, len(arrivals))
        if read.title in circular:
            plan.changes.append(Change(Verdict.SKIPPED, TABLE, read.title, f"It {CIRCULAR}.", file))
            continue
        table = _row(file, read)
        # Titles repeat, and so a later namesake in the same import is another table.
        keys[table.key] += 1
        table.key += f":{keys[table.key]}"
        same = twins[table.title, table.digest]
        if any(_says_no_more(table, twin) for twin in same):
            plan.changes.append(Change(Verdict.UNCHANGED, TABLE, table.title, "", file))
            continue
        if vaguer := next((twin for twin in same if twin.key in known and _says_no_more(twin, table)), None):
            table.key = vaguer.key
            same.remove(vaguer)
        same.append(table)
        table.names = f"|{'|'.join(folded(entry.name) for entry in read.entries if entry.name[0] != '@')}|"
        lacking = [e for e in read.entries if not (e.name[1:] in references if e.name[0] == "@" else found(e.name))]
        named = [f"{entry.name} (line {entry.line})" if entry.line else entry.name for entry in lacking[:MOST_NAMED]]
        more = [f"{len(lacking) - MOST_NAMED:,} more"] if len(lacking) > MOST_NAMED else []
        why = f"{filed_as(table.place)}." + (f"\nNot in the catalogue: {listed(named + more)}." if lacking else "")
        verdict = Verdict.CHANGED if known.pop(table.key, None) else Verdict.ADDED
        plan.changes.append(Change(verdict, TABLE, table.title, why, file))
        plan.tables.append(table)
        gaps, unfiled = gaps + len(lacking), unfiled + (not table.faction)
    if gaps:
        rows = sum(len(table.entries) for table in plan.tables)
        plan.advice.append(
            f"Rows that name something the catalogue lacks: {gaps:,} of {rows:,}. They cannot be rolled, which makes "
            "the rest likelier. Import a unit list and MegaMek's name_changes.txt, before or after, to fill the gaps."
        )
    if unfiled:
        plan.advice.append(
            f"No faction was recognized for {count(unfiled, 'table')}. Nothing is rolled on such a table, unless "
            "another refers to it, until a GM gives it one."
        )
