"""The models as they were at some set of migrations."""

from collections.abc import Collection

from django.db.migrations.loader import MigrationLoader
from django.db.migrations.state import ProjectState
from django.db.models import Field, Model

from warchest.backups.file import Migration

# Whoever read a session's key in a backup would be signed in.
LEFT_OUT = {"sessions.session"}


def unknown(loader: MigrationLoader, migrations: Collection[Migration]) -> str:
    """The name of a migration that this release does not have, if there is one."""
    return next((".".join(key) for key in sorted(migrations) if key not in loader.graph.nodes), "")


def models_in(state: ProjectState) -> dict[str, type[Model]]:
    every = state.apps.get_models(include_auto_created=True)
    stored = {model._meta.label_lower: model for model in every if model._meta.managed and not model._meta.proxy}
    return {label: stored[label] for label in sorted(stored.keys() - LEFT_OUT)}


def columns_of(model: type[Model]) -> dict[str, Field]:
    return {field.attname: field for field in model._meta.local_fields if field.concrete and not field.generated}
