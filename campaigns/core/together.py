"""Reads rows from several tables in one statement: one trip to the database, and one moment of the campaign."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter, itemgetter
from typing import Any
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections

from campaigns.core.models import Row
from campaigns.core.prepared import converters_for
from campaigns.core.snapshots import field_of


@dataclass(frozen=True)
class Wanted:
    """The rows in which each of these columns holds one of its values."""

    model: type[Row]
    among: dict[str, tuple[Any, ...]]
    retired_too: bool = False


def wanted(model: type[Row], *, retired_too: bool = False, **fields: Any) -> Wanted:
    """Give each field a value, or a collection of them. A row stands for its id, and None matches nothing."""
    among = {}
    for name, given in fields.items():
        values = given if isinstance(given, Collection) and not isinstance(given, str) else [given]
        among[field_of(model, name).attname] = tuple(getattr(value, "pk", value) for value in values)
    return Wanted(model, among, retired_too)


@dataclass(frozen=True)
class _Part:
    """One table's share of the statement, and how to make a row of each line that it gives."""

    select: str
    pick: Callable[[Any], tuple[Any, ...]]
    names: list[str]
    converters: list[tuple[int, Callable[..., Any], Any]]


@lru_cache(maxsize=256)
def _parts(vendor: str, models: tuple[type[Row], ...]) -> list[_Part]:
    """Tables take turns in the statement's columns of each type, and leave the rest empty."""
    connection = connections[DEFAULT_DB_ALIAS]
    quoted = connection.ops.quote_name
    seatings = []
    for model in models:
        taken, seats = Counter[str](), {}
        for field in model._meta.concrete_fields:
            taken[kind := str(field.db_type(connection)).partition("(")[0]] += 1
            seats[kind, taken[kind]] = field
        seatings.append(seats)
    every = list(dict.fromkeys(seat for seats in seatings for seat in seats))
    parts = []
    for place, (model, seats) in enumerate(zip(models, seatings, strict=True)):
        columns = (quoted(str(seats[seat].column)) if seat in seats else f"CAST(NULL AS {seat[0]})" for seat in every)
        cols = [field.get_col(model._meta.db_table) for field in seats.values()]
        parts.append(
            _Part(
                f"SELECT {place}, {', '.join(columns)} FROM {quoted(model._meta.db_table)}",
                itemgetter(*(every.index(seat) + 1 for seat in seats)),
                [field.attname for field in seats.values()],
                [(at, convert, col) for at, col in enumerate(cols) for convert in converters_for(col)],
            )
        )
    return parts


def read_together(campaign_id: UUID, *asked: Wanted) -> list[list[Any]]:
    """A list of the campaign's rows for each that is asked, oldest first."""
    connection = connections[DEFAULT_DB_ALIAS]
    parts = _parts(connection.vendor, tuple(each.model for each in asked))
    selects, values = [], list[Any]()
    for each, part in zip(asked, parts, strict=True):
        if all(each.among.values()):
            conditions = [] if each.retired_too else ["NOT retired"]
            for name, among in {"campaign": (campaign_id,), **each.among}.items():
                field = field_of(each.model, name)
                column = connection.ops.quote_name(str(field.column))
                conditions.append(f"{column} IN ({', '.join(['%s'] * len(among))})")
                values += (field.get_db_prep_value(value, connection) for value in among)
            selects.append(f"{part.select} WHERE {' AND '.join(conditions)}")
    found: list[list[Any]] = [[] for _ in asked]
    if not selects:
        return found
    with connection.cursor() as cursor:
        cursor.execute(" UNION ALL ".join(selects), values)
        lines = cursor.fetchall()
    for line in lines:
        part = parts[line[0]]
        cells = list(part.pick(line))
        for at, convert, col in part.converters:
            cells[at] = convert(cells[at], col, connection)
        found[line[0]].append(asked[line[0]].model.from_db(DEFAULT_DB_ALIAS, part.names, cells))
    return [sorted(rows, key=attrgetter("created_at", "pk")) for rows in found]
