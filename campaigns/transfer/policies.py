"""What the features have declared of their tables. A test fails for a model, or a JSON column, that none declares."""

from functools import cache
from typing import Any

from django.apps import apps
from django.db import models

from campaigns.core.export import Exported
from campaigns.core.features import features


@cache
def policies() -> dict[Any, Exported]:
    """By model, in the order of the features."""
    return {table.model: table for feature in features() for table in feature.transfer}


def carried() -> list[Exported]:
    return [policy for policy in policies().values() if policy.carried]


def payload_shapes() -> dict[str, Any]:
    """By the kind of request."""
    return {kind: shape for policy in policies().values() for kind, shape in policy.requests.items()}


def undeclared() -> list[str]:
    """The models, and the JSON columns of carried ones, that nobody has declared. A proxy stands for its table."""
    every = apps.get_app_config("campaigns").get_models()
    declared = {model._meta.concrete_model for model in policies()}
    missing = [model.__name__ for model in every if model._meta.concrete_model not in declared]
    return missing + [
        f"{policy.model.__name__}.{name}"
        for policy in carried()
        for name, column in policy.columns.items()
        if isinstance(column, models.JSONField) and name not in policy.shapes
    ]
