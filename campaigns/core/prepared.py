"""Queries that are compiled once. Django takes several times longer to write a query than the database to answer it."""

from collections.abc import Callable, Sequence
from copy import copy
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models.lookups import In

P = ParamSpec("P")
T = TypeVar("T")


class Text(str):
    """A text that varies freely, and so is a parameter of one query, where a plain one would get its own."""

    __slots__ = ()


_FIELDS: dict[type, models.Field] = {UUID: models.UUIDField(), int: models.BigIntegerField(), Text: models.TextField()}


class _Slot(models.Expression):
    """Stands for one argument, first in the query and then among its parameters."""

    def __init__(self, place: int, kind: type) -> None:
        super().__init__(_FIELDS[kind])
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


_uuid = lru_cache(maxsize=4096)(UUID)


def _id_from(text: str | None, *_: Any) -> UUID | None:
    """SQLite keeps ids as text, and the same few come back in row after row."""
    return None if text is None else _uuid(text)


def converters_for(column: Any) -> list[Callable[..., Any]]:
    """What turns the database's value into Python's."""
    connection = connections[DEFAULT_DB_ALIAS]
    if connection.vendor == "sqlite" and isinstance(column.output_field, models.UUIDField):
        return [_id_from]
    return [*connection.ops.get_db_converters(column), *column.get_db_converters(connection)]


def prepared(build: Callable[P, models.QuerySet[Any, T]]) -> Callable[P, list[T]]:
    """Turns a function that builds a query into one that gives its rows, read afresh at each call.

    The query must depend on nothing but the arguments, which are positional. A UUID, an int or a `Text` comes as
    an expression. Any other argument must be hashable, and each of its values gets a query of its own.
    """

    @lru_cache(maxsize=512)
    def compiled(vendor: str, shape: tuple[Any, ...]) -> tuple[Any, Any, str, Sequence[Any]]:
        arguments = (_Slot(place, kind) if kind in _FIELDS else value for place, (kind, value) in enumerate(shape))
        queryset = build(*arguments)  # type: ignore[arg-type,call-arg]
        compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, slots = compiler.as_sql()
        columns = enumerate(column for column, *_ in compiler.select[: compiler.col_count])
        converters = {at: (steps, column) for at, column in columns if (steps := converters_for(column))}
        compiler.get_converters = lambda _: converters
        return queryset, compiler, sql, slots

    @wraps(build)
    def rows(*arguments: P.args, **_: P.kwargs) -> list[T]:
        connection = connections[DEFAULT_DB_ALIAS]
        shape = tuple((type(each), None if type(each) in _FIELDS else each) for each in arguments)
        queryset, compiler, sql, slots = compiled(connection.vendor, shape)
        values = tuple(
            each.output_field.get_db_prep_value(arguments[each.place], connection) if isinstance(each, _Slot) else each
            for each in slots
        )
        # Threads share what was compiled, so each call works on shallow copies.
        queryset, compiler = queryset.all(), copy(compiler)
        compiler.connection, compiler.as_sql = connection, lambda: (sql, values)
        queryset.query.get_compiler = lambda *_, **__: compiler
        return list(queryset)

    return rows


def among(name: str, ids: Sequence[UUID]) -> models.Q:
    """`Q(name__in=ids)` for a prepared query, whose arguments a foreign key's own `in` would take for values."""
    return models.Q(In(models.F(name), list(ids)))


@prepared
def _where(model: Any, retired_too: bool, names: tuple[str, ...], *values: Any) -> models.QuerySet[Any]:
    manager = model._base_manager if retired_too else model.objects
    queryset: models.QuerySet[Any] = manager.filter(**dict(zip(names, values, strict=True)))
    return queryset


def rows_where(model: type[T], *, retired_too: bool = False, **equal: Any) -> list[T]:
    """`list(model.objects.filter(**equal))`. Give a related row by its id."""
    return _where(model, retired_too, tuple(equal), *equal.values())
