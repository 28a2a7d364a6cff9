"""Field values as an entry's `changes` keep them."""

import json
from collections.abc import Collection
from typing import Any

from django.apps import apps
from django.db import models

from campaigns.core.models import Journaled


def field_of(model: type[models.Model], name: str) -> models.Field:
    field = model._meta.get_field(name)
    assert isinstance(field, models.Field)
    return field


def _frozen(value: Any) -> Any:
    return value if value is None or type(value) in (bool, int, str) else json.loads(json.dumps(value, default=str))


def snapshot(row: Journaled, names: list[str]) -> dict[str, Any]:
    return {name: _frozen(getattr(row, name)) for name in names}


def change(row: Journaled, before: dict[str, Any] | None, after: dict[str, Any]) -> dict[str, Any]:
    """`before` is None for a new row."""
    return {"model": row._meta.model_name, "id": str(row.pk), "before": before, "after": after}


def model_of(change: dict[str, Any]) -> type[Journaled]:
    return apps.get_model("campaigns", change["model"])


def _thawed(model: type[Journaled], name: str, value: Any) -> Any:
    return None if value is None else field_of(model, name).to_python(value)


def values_before(change: dict[str, Any]) -> dict[str, Any]:
    if change["before"] is None:
        return {"retired": True}
    return {name: _thawed(model_of(change), name, value) for name, value in change["before"].items()}


def journaled_models() -> list[type[Journaled]]:
    return [model for model in apps.get_app_config("campaigns").get_models() if issubclass(model, Journaled)]


def differences(row: Journaled, recorded: dict[str, Any], *, but: Collection[str]) -> list[str]:
    """The fields in which the row is not as it was recorded."""
    return [
        name
        for name, value in recorded.items()
        if name not in but and getattr(row, name) != _thawed(type(row), name, value)
    ]
