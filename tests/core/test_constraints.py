"""The database itself refuses a bad write."""

import tomllib

import pytest
from django.apps import apps
from django.db import IntegrityError, connection, models, transaction

from campaigns.core.models import Line
from tests.features import modules_named
from tests.warchest.processes import CHECKOUT

MODELS = list(apps.get_app_config("campaigns").get_models())
CONSTRAINTS = {constraint.name: (model, constraint) for model in MODELS for constraint in model._meta.constraints}
# A package may refer only to itself and to those on earlier rows.
CONTRACTS = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["tool"]["importlinter"]["contracts"]
PACKAGES = next(each["layers"] for each in CONTRACTS if each["type"] == "layers")[::-1]


BAD_WRITES = {name: write for each in modules_named("constraints").values() for name, write in each.BAD_WRITES.items()}


def named_by_the_database(name):
    """SQLite names a unique constraint by its columns."""
    model, constraint = CONSTRAINTS[name]
    if connection.vendor == "postgresql" or not isinstance(constraint, models.UniqueConstraint):
        return name
    return ", ".join(f"{model._meta.db_table}.{model._meta.get_field(each).column}" for each in constraint.fields)


def test_every_named_constraint_has_a_bad_write():
    assert BAD_WRITES.keys() == CONSTRAINTS.keys()


@pytest.mark.parametrize("name", BAD_WRITES)
def test_the_database_refuses(db, world, name):
    with pytest.raises(IntegrityError, match=named_by_the_database(name)), transaction.atomic():
        BAD_WRITES[name]()


def test_cp_cannot_be_without_a_seat(db, world):
    with pytest.raises(IntegrityError, match="only_cp_belong_to_a_seat"), transaction.atomic():
        Line.objects.update(currency="cp")


def references():
    return [field for model in MODELS for field in model._meta.get_fields() if field.is_relation and field.concrete]


def test_a_foreign_key_never_points_to_a_later_package():
    row_of = {name: place for place, row in enumerate(PACKAGES) for name in row.split(" | ")}

    def allowed(field):
        source, target = (model.__module__.split(".")[1] for model in (field.model, field.related_model))
        return source == target or row_of[target] < row_of[source]

    inner = [field for field in references() if field.related_model in MODELS]
    assert inner
    assert [str(field) for field in inner if not allowed(field)] == []


def test_nothing_cascades():
    assert {field.remote_field.on_delete for field in references()} == {models.PROTECT}
