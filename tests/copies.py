"""Scenes that are played once in a process, through the real actions, and after that copied into the database."""

from copy import deepcopy

from django.apps import apps
from django.db import connection, transaction

_SCENES = {}


def _tables():
    return [
        model._meta
        for model in apps.get_models()
        if not model._meta.proxy
        if model._meta.app_label in ("accounts", "campaigns", "sessions")
    ]


def _columns(table):
    return [table.pk, *(field for field in table.local_concrete_fields if field != table.pk)]


def _quoted(name):
    return connection.ops.quote_name(name)


def _rows():
    """{table: {key: row}}, as the driver gives them, so that no model's code stands between."""
    found = {}
    with connection.cursor() as cursor:
        for table in _tables():
            names = ", ".join(_quoted(field.column) for field in _columns(table))
            cursor.execute(f"SELECT {names} FROM {_quoted(table.db_table)}")
            found[table] = {row[0]: row for row in cursor.fetchall()}
    return found


def _upsert(table):
    key, *others = names = [_quoted(field.column) for field in _columns(table)]
    return (
        f"INSERT INTO {_quoted(table.db_table)} ({', '.join(names)}) VALUES ({', '.join(['%s'] * len(names))})"
        f" ON CONFLICT ({key}) DO UPDATE SET {', '.join(f'{name} = excluded.{name}' for name in others)}"
    )


def _writes(before, after):
    for table, rows in after.items():
        assert before[table].keys() <= rows.keys(), f"a scene cannot delete from {table.db_table}"
        if changed := [row for key, row in rows.items() if before[table].get(key) != row]:
            yield _upsert(table), changed


def played_once(name, play):
    """What `play()` gives, and the rows that it writes. The same name must always start from the same database."""
    if name not in _SCENES:
        before, result = _rows(), play()
        _SCENES[name] = deepcopy(result), list(_writes(before, _rows()))
        return result
    result, writes = _SCENES[name]
    with transaction.atomic(), connection.cursor() as cursor:
        for statement, rows in writes:
            cursor.executemany(statement, rows)
    return deepcopy(result)
