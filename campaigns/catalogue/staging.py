"""A GM's import writes its rows out of sight, under a retired `Import`, and then takes them over in one step."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db import DatabaseError
from django.utils import timezone

from campaigns.catalogue.models import AssignmentTable, Design, Import, RenameList
from campaigns.catalogue.plans import Plan
from campaigns.catalogue.storing import in_turns
from campaigns.core.models import Campaign

# A holder that is older belongs to an import that was killed.
ABANDONED_AFTER = timedelta(days=1)
_BROUGHT: tuple[Any, ...] = (Design, AssignmentTable, RenameList)


@dataclass(frozen=True)
class Staged:
    plan: Plan
    digest: str
    basis: set[UUID]
    holder: Import


def basis_of(campaign: Campaign) -> set[UUID]:
    """The standing imports and typed-in designs, on which a plan builds."""
    imports, typed = Import.objects.filter(campaign=campaign), Design.objects.filter(campaign=campaign, batch=None)
    return {*imports.values_list("pk", flat=True), *typed.values_list("pk", flat=True)}


@contextmanager
def holder_in(campaign: Campaign) -> Iterator[Import]:
    """Whatever it still holds at the end is deleted."""
    holders = Import._base_manager.filter(Import.unjournaled, campaign=campaign)
    for abandoned in holders.filter(created_at__lt=timezone.now() - ABANDONED_AFTER):
        _discard(abandoned)
    (holder,) = Import._base_manager.bulk_create([Import(campaign=campaign, retired=True)])
    try:
        yield holder
    finally:
        # The import's own outcome is what its sender must hear. A later one clears up.
        with suppress(DatabaseError):
            _discard(holder)


def hand_over(holder: Import, batch: Import) -> None:
    for model in _BROUGHT:
        model._base_manager.filter(batch=holder).update(batch=batch, created_at=batch.created_at)


def _discard(holder: Import) -> None:
    for model in _BROUGHT:
        for pks in in_turns(list(model._base_manager.filter(batch=holder).values_list("pk", flat=True))):
            model._base_manager.filter(pk__in=pks).delete()
    Import._base_manager.filter(pk=holder.pk).delete()
