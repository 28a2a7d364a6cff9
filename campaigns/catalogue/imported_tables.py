"""Which imported table serves a roll, and what its rows come to in a campaign."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from django.db.models import BooleanField, ExpressionWrapper, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from campaigns.catalogue.lookup import designs_called
from campaigns.catalogue.models import AssignmentTable, Design, Filing
from campaigns.catalogue.names import names_in, squashed
from campaigns.catalogue.rollable import RollableTable, Slot
from campaigns.catalogue.selectors import superseded
from campaigns.core.models import Campaign
from campaigns.formats import limits
from campaigns.formats.filing import Place, stands_in_for
from campaigns.formats.rat import TWO_DICE
from rules import factions
from rules.names import count
from rules.units import WEIGHED, Kind, Rating, WeightClass, describe

PARTS = ("faction", "rating", "kind", "weight_class")
# How many of the tables filed in one place are tried, if the better ones hold nothing that can be rolled.
TRIED = 6
# Tables may refer to one another. A roll is followed until this little of its chance is left, or for so many steps.
NEGLIGIBLE, MOST_STEPS = 1e-9, 100
MISSING = "is not in the catalogue"


def tables_of(campaign: Campaign | None) -> QuerySet[AssignmentTable]:
    """The site's and the campaign's own, each in its latest version, and filed as they were imported."""
    if campaign is None:
        return AssignmentTable.objects.filter(campaign=None)
    standing = AssignmentTable.objects.filter(Q(batch=None) | Q(batch__retired=False))
    return standing.filter(Q(campaign=None) | Q(campaign=campaign), ~superseded(standing, campaign))


def filed_tables(campaign: Campaign) -> QuerySet[Any]:
    """With the GM's corrections, in `filed_faction` and so on. Pass the rows through `as_filed`."""
    filing = Filing.objects.filter(campaign=campaign, table_key=OuterRef("key"))
    parts = {f"filed_{part}": Coalesce(Subquery(filing.values(part)[:1]), part) for part in PARTS}
    return tables_of(campaign).annotate(**parts).defer("names")


def as_filed(table: Any) -> AssignmentTable:
    for part in PARTS:
        setattr(table, part, getattr(table, f"filed_{part}"))
    corrected: AssignmentTable = table
    return corrected


def too_late(campaign: Campaign, table: AssignmentTable) -> bool:
    """A GM who imports a table means it to be used, whatever its year. The site's serve from their year on."""
    return not table.campaign_id and (table.year or 0) > campaign.year


def _rank(campaign: Campaign, table: AssignmentTable) -> tuple[Any, ...]:
    """Least for the table that comes first."""
    blanks = sum(not getattr(table, part) for part in PARTS)
    years_off = abs(campaign.year - (table.year or campaign.year))
    return (
        not table.campaign_id,
        stands_in_for(table.title, table.file) == table.faction,
        not table.rating,
        years_off,
        blanks,
    )


def _serving(campaign: Campaign, wanted: Place, tables: QuerySet[Any]) -> list[AssignmentTable]:
    asked = {f"filed_{part}__in": (value, "") for part in PARTS[1:] if (value := getattr(wanted, part))}
    found = map(as_filed, tables.filter(filed_faction=wanted.faction, **asked).order_by("-created_at", "title", "key"))
    return sorted((table for table in found if not too_late(campaign, table)), key=lambda each: _rank(campaign, each))


def _any_tables(campaign: Campaign) -> bool:
    """Many sites have none, and this is far quicker to ask than which of them serves."""
    return AssignmentTable.objects.filter(Q(campaign=None) | Q(campaign=campaign)).exists()


def imported_table(campaign: Campaign, wanted: Place) -> RollableTable | None:
    serving = _serving(campaign, wanted, filed_tables(campaign)) if wanted.faction and _any_tables(campaign) else []
    if not serving:
        return None
    every_class = wanted.kind in WEIGHED and not wanted.weight_class
    classes = list(WeightClass)[: 3 if wanted.kind == Kind.FIGHTER else 4] if every_class else []
    groups = [[table for table in serving if table.weight_class in ("", each)][:TRIED] for each in classes]
    whole = [table for table in serving if table.weight_class in ("", wanted.weight_class)][:TRIED]
    reader = _TableReader(campaign, [*whole, *(table for group in groups for table in group)], wanted.kind)
    if every_class and serving[0].weight_class:
        parts = [reader.first(group, replace(wanted, weight_class=c)) for c, group in zip(classes, groups, strict=True)]
        if all(parts):
            return _joined([part for part in parts if part], wanted)
    return reader.first(whole, wanted)


def opened(campaign: Campaign, table: AssignmentTable) -> RollableTable:
    """As it is filed, even if nothing on it can be rolled."""
    return _TableReader(campaign, [table], "").table(table, table.place)


def _joined(parts: list[RollableTable], wanted: Place) -> RollableTable:
    """Each weight class is as likely as another."""
    slots = [
        Slot(slot.name, chance, slot.design, slot.fault, through=part.title)
        for part in parts
        for slot, chance in part.chances()
    ]
    title = f"{factions.named(wanted.faction)}, {wanted.rating.upper()} rating, {describe(wanted.kind, None)}s"
    return RollableTable(title, _source(slots), slots, [table for part in parts for table in part.imported])


def _source(slots: list[Slot]) -> str:
    if not (gaps := sum(not slot.design for slot in slots)):
        return "An imported table."
    return f"An imported table. {gaps:,} of its {count(len(slots), 'row')} cannot be rolled, so the rest are likelier."


def _other_sort(design: Design, wanted: Place) -> bool:
    other_class = design.kind in WEIGHED and wanted.weight_class not in ("", design.weight_class)
    return other_class or wanted.kind not in ("", design.kind)


@dataclass(eq=False)
class _Chances:
    """What one roll on a table gives: a name, or another table to roll on."""

    names: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    tables: dict["_Chances", float] = field(default_factory=lambda: defaultdict(float))


def _through(weights: dict[str, float]) -> str:
    """The title that gives a name most of its weight."""
    likeliest = max(weights, key=weights.__getitem__)
    return f"{likeliest} and {count(len(weights) - 1, 'other table')}" if len(weights) > 1 else likeliest


class _TableReader:
    """Follows these tables' references and finds their designs, in a few queries."""

    def __init__(self, campaign: Campaign, tables: Sequence[AssignmentTable], kind: str) -> None:
        self.campaign = campaign
        self.titled: dict[str, list[AssignmentTable]] = defaultdict(list)
        every, reached, seen = list(tables), list(tables), set[str]()
        for _ in range(limits.TABLE_DEPTH):
            if not (titles := {title for table in reached for title in table.references} - seen):
                break
            seen |= titles
            reached = list(tables_of(campaign).filter(title__in=titles).defer("names").order_by("-created_at", "key"))
            every += reached
            for table in reached:
                self.titled[table.title].append(table)
        names = {name for table in every for name, _ in table.entries if name[0] != "@"}
        self.designs = designs_called(campaign, names, kind=kind, figures_only=True)
        self.chances = self._linked([table for namesakes in self.titled.values() for table in namesakes])

    def first(self, tables: list[AssignmentTable], wanted: Place) -> RollableTable | None:
        return next((each for table in tables if (each := self.table(table, wanted)).weighted), None)

    def table(self, table: AssignmentTable, wanted: Place) -> RollableTable:
        two_dice = tuple(weight for _, weight in table.entries) == TWO_DICE and not table.references
        slots, references = [], dict[str, float]()
        for place, (name, weight) in enumerate(table.entries):
            if self._target(table, name):
                references[name] = references.get(name, 0) + weight
            else:
                slots.append(Slot(name, weight, *self._judge(name, wanted), place + 2 if two_dice else None))
        # Each name once, however many references lead to it.
        sources: dict[str, dict[str, float]] = defaultdict(dict)
        for reference, weight in references.items():
            for name, share in self._shares(table, reference).items():
                sources[name][reference[1:]] = weight * share
        for name, weights in sources.items():
            slots.append(Slot(name, sum(weights.values()), *self._judge(name, wanted), through=_through(weights)))
        if not two_dice and wanted != replace(table.place, faction=wanted.faction, rating=wanted.rating):
            # A table of every weight class has no gap where it lists another.
            slots = [
                slot for slot in slots if not ((design := self.designs.get(slot.name)) and _other_sort(design, wanted))
            ]
        return RollableTable(table.title, _source(slots), slots, [table])

    def _target(self, table: AssignmentTable, name: str) -> AssignmentTable | None:
        """The table that a row refers to. Of several with one title, the nearest in its folders counts."""
        if name[0] != "@" or not (namesakes := self.titled.get(name[1:])):
            return None
        folders = set(table.file.split("/"))
        return max(namesakes, key=lambda other: len(folders & set(other.file.split("/"))))

    def _linked(self, tables: list[AssignmentTable]) -> dict[AssignmentTable, _Chances]:
        linked = {table: _Chances() for table in tables}
        for table, chances in linked.items():
            total = sum(weight for _, weight in table.entries)
            for name, weight in table.entries:
                if target := self._target(table, name):
                    chances.tables[linked[target]] += weight / total
                else:
                    chances.names[name] += weight / total
        return linked

    def _shares(self, table: AssignmentTable, reference: str) -> dict[str, float]:
        """The chance of each name, for a roll that starts at this reference and goes on until it reaches one."""
        visits: dict[_Chances, float] = defaultdict(float)
        rolling = {self.chances[target]: 1.0} if (target := self._target(table, reference)) else {}
        for _ in range(MOST_STEPS):
            onward: dict[_Chances, float] = defaultdict(float)
            for here, chance in rolling.items():
                visits[here] += chance
                for there, share in here.tables.items():
                    onward[there] += chance * share
            if sum((rolling := onward).values()) < NEGLIGIBLE:
                break
        shares: dict[str, float] = defaultdict(float)
        for here, times in visits.items():
            for name, chance in here.names.items():
                shares[name] += times * chance
        total = sum(shares.values())
        return {name: share / total for name, share in shares.items()} if total else {reference: 1}

    def _judge(self, name: str, wanted: Place) -> tuple[Design | None, str]:
        design, campaign = self.designs.get(name), self.campaign
        if design is None:
            return None, "is a table that cannot be reached" if name[0] == "@" else MISSING
        if _other_sort(design, wanted):
            weight_class = wanted.weight_class if design.kind in WEIGHED else ""
            return None, f"is no {describe(wanted.kind or design.kind, weight_class)}"
        if (design.year or 0) > campaign.year:
            return None, f"dates from {design.year}"
        if design.unofficial and not campaign.allow_unofficial:
            return None, "is unofficial"
        return design, ""


def _listing(design: Design) -> Q:
    own, aliases = names_in(design.search)
    model = squashed(design.name.removeprefix(design.chassis))
    model_first = [model + spelling.removesuffix(model) for spelling in own]
    return Q(*(Q(names__contains=f"|{name}|") for name in {*own, *aliases, *model_first}), _connector=Q.OR)


def tables_listing(campaign: Campaign, design: Design) -> QuerySet[Any]:
    tables = filed_tables(campaign).filter(_listing(design), filed_kind__in=("", design.kind))
    return tables.defer("entries").order_by("filed_faction", "filed_rating", "title", "key")


def listing_table(campaign: Campaign, design: Design, faction: str) -> AssignmentTable | None:
    """The worst rated of the faction's tables in use that the design is on, since a player may roll on that."""
    if not _any_tables(campaign):
        return None
    lists = ExpressionWrapper(_listing(design), BooleanField())
    tables = filed_tables(campaign).defer("entries").annotate(lists=lists).exclude(filed_rating="")
    serving: list[Any] = _serving(campaign, Place(faction, "", design.kind, design.weight_class), tables)
    for rating in reversed(Rating):
        rated = [table for table in serving if table.rating == rating]
        for table in rated:
            if table.lists and _rank(campaign, table) == _rank(campaign, rated[0]):
                found: AssignmentTable = table
                return found
    return None
