"""A campaign's rows in memory, which an export may change without touching the database."""

from collections.abc import Callable
from typing import Any, TypeVar
from uuid import UUID

from django.db import models

from campaigns.core.models import Entry, Member
from campaigns.core.prepared import prepared
from campaigns.transfer.policies import POLICIES

M = TypeVar("M", bound=models.Model)


@prepared
def _oldest_first(model: type[models.Model], campaign_id: UUID) -> models.QuerySet[Any]:
    policy = POLICIES[model]
    order = next(name for name in ("number", "created_at", "pk") if name == "pk" or name in policy.columns)
    rows = model._base_manager.filter(**{policy.via: campaign_id})
    return (rows.only("number", "campaign", "user", "undone_by") if model is Entry else rows).order_by(order)


class Copy:
    """Each table is read when it is first asked for. `notes` tells the reader what was taken out or put back.
    Of the journal it holds only the numbers and what they refer to."""

    def __init__(self, member: Member) -> None:
        self.member, self.campaign = member, member.campaign
        self.notes: list[str] = []
        self._tables: dict[type, dict[Any, Any]] = {}

    def table(self, model: type[M]) -> dict[Any, M]:
        """By id, oldest first."""
        if model not in self._tables:
            self._tables[model] = {row.pk: row for row in _oldest_first(model, self.campaign.pk)}
        return self._tables[model]

    def rows(self, model: type[M], **equal: Any) -> list[M]:
        found = self.table(model).values()
        return [row for row in found if all(getattr(row, name) == value for name, value in equal.items())]

    def keep(self, model: type[M], wanted: Callable[[M], object]) -> bool:
        """Whether any went."""
        before = self.table(model)
        self._tables[model] = {pk: row for pk, row in before.items() if wanted(row)}
        return len(self._tables[model]) < len(before)

    def replace(self, model: type[M], rows: list[M]) -> None:
        """For a table that nothing refers to."""
        self._tables[model] = dict(enumerate(rows))
