from functools import lru_cache
from typing import Any, ClassVar, Self, TypeVar
from uuid import UUID, uuid4

from django.db import models
from django.urls import reverse
from django.utils import timezone

M = TypeVar("M", bound=models.Model)


@lru_cache(maxsize=4096)
def path_of(route: str, *ids: UUID | str | int) -> str:
    """A page names the same few addresses again and again, and `reverse` is slow."""
    return reverse(route, args=ids)


class Journaled(models.Model):
    """Written only by `Operation.save()`, which records each change so that it can be undone."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    created_at = models.DateTimeField(default=timezone.now)

    # The fields that a preview of undo may show anyone, with their labels. Without any, it keeps quiet about the row.
    undo_shows: ClassVar[dict[str, str]] = {}
    # The row belongs to one force, and the pages of other forces need not be redrawn when it changes.
    own_affair: ClassVar[bool] = False
    # The rows, if any, that are rightly in no journal entry. The audit passes over them.
    unjournaled: ClassVar[models.Q] = models.Q()

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        raise TypeError(f"Write a {type(self).__name__} through op.save().")

    def delete(self, *args: Any, **kwargs: Any) -> Any:
        raise TypeError(f"Remove a {type(self).__name__} through op.retire().")

    @property
    def path(self) -> str:
        """The page that shows this row, if it has one."""
        return ""

    def subjects(self) -> set[UUID]:
        """What a change to this row counts as changing, when undo looks for the entries that depend on another."""
        whole = (getattr(self, name, None) for name in ("force_id", "opponent_id", "battle_id", "contract_id"))
        return {self.pk, *filter(None, whole)}


class LiveManager(models.Manager[M]):
    def get_queryset(self) -> models.QuerySet[M]:
        return super().get_queryset().filter(retired=False)


class Row(Journaled):
    """Something in a campaign. It is never deleted: undoing its creation retires it, and `objects` leaves it out."""

    campaign = models.ForeignKey("campaigns.Campaign", models.PROTECT, related_name="+")
    retired = models.BooleanField(default=False)

    objects: ClassVar[LiveManager[Self]] = LiveManager()

    class Meta:
        abstract = True

    def url(self, route: str) -> str:
        return path_of(route, self.campaign_id, self.pk)
