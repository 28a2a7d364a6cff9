"""Field values as an entry's `changes` keep them."""

import json
from typing import Any

from django.apps import apps
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models

from campaigns.core.models import Journaled


def field_of(model: type[models.Model], name: str) -> models.Field:
    field = model._meta.get_field(name)
    assert isinstance(field, models.Field)
    return field


def snapshot(row: Journaled, names: list[str]) -> dict[str, Any]:
    values = {name: getattr(row, name) for name in names}
    frozen: dict[str, Any] = json.loads(json.dumps(values, cls=DjangoJSONEncoder))
    return frozen


def change(row: Journaled, before: dict[str, Any] | None, after: dict[str, Any]) -> dict[str, Any]:
    """`before` is None for a new row."""
    return {"model": row._meta.model_name, "id": str(row.pk), "before": before, "after": after}


def model_of(change: dict[str, Any]) -> type[Journaled]:
    return apps.get_model("campaigns", change["model"])


def values_before(change: dict[str, Any]) -> dict[str, Any]:
    if change["before"] is None:
        return {"retired": True}
    model = model_of(change)
    return {
        name: None if value is None else field_of(model, name).to_python(value)
        for name, value in change["before"].items()
    }
