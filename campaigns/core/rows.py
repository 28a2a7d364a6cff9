"""The rows that one operation has read."""

import copy
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any, TypeVar
from uuid import UUID

from django.db.models import QuerySet

from campaigns.core.errors import Conflict
from campaigns.core.models import Campaign, Journaled, Row
from campaigns.core.snapshots import field_of

J = TypeVar("J", bound=Journaled)
R = TypeVar("R", bound=Row)


def detached(row: J) -> J:
    """A copy that shares no related object with the original."""
    twin = copy.copy(row)
    twin._state.fields_cache = {}
    return twin


@dataclass(frozen=True)
class Read:
    """Every live row of the model whose columns, such as `force_id`, have these values."""

    model: type[Row]
    equal: Mapping[str, Any]
    rows: Sequence[Row]


class RowCache:
    """One instance for each row, so that every step of an action sees what the earlier ones changed, even in a
    preview, which writes nothing."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._rows: dict[type, dict[UUID, Any]] = {Campaign: {campaign.pk: campaign}}
        self._loaded: set[tuple[Any, ...]] = set()
        self._new: set[Any] = set()

    def keep(self, row: J) -> J:
        kept: J = self._rows.setdefault(type(row), {}).setdefault(row.pk, row)
        return kept

    def add(self, row: J) -> J:
        """A row that this operation has made, to which nothing in the database refers but what is kept here."""
        self._new.add(row.pk)
        return self.keep(row)

    def take(self, read: Read) -> None:
        """Copies of these rows stand in for reading them again."""
        self._loaded.add((read.model, *read.equal.items()))
        for row in read.rows:
            self.keep(detached(row))

    def any(self, model: type[J], pk: UUID | str) -> J:
        """The row, even if it is retired."""
        key = UUID(str(pk))
        row: J | None = self._rows.get(model, {}).get(key)
        if row is None:
            row = next(iter(self._stored(model).filter(pk=key)), None)
        if row is None:
            raise Conflict(f"That {model._meta.verbose_name} is not in this campaign.")
        return self.keep(row)

    def load(self, model: type[R], pks: Iterable[UUID]) -> None:
        """Read these rows in one query, ahead of asking for each."""
        if missing := set(pks) - self._rows.get(model, {}).keys():
            for row in self._stored(model).filter(pk__in=missing):
                self.keep(row)

    def load_where(self, model: type[R], **among: Iterable[Any]) -> None:
        """Read in one query the live rows whose fields each hold one of these values, or rows, ahead of `matching`."""
        values = {field_of(model, name).attname: [getattr(v, "pk", v) for v in given] for name, given in among.items()}
        cases = [dict(zip(values, each, strict=True)) for each in product(*values.values())]
        if all(self._has(model, case) for case in cases):
            return
        self._loaded.update((model, *case.items()) for case in cases)
        for row in self._stored(model).filter(retired=False, **{f"{name}__in": each for name, each in values.items()}):
            self.keep(row)

    def _stored(self, model: type[J]) -> QuerySet[J]:
        return model._base_manager.filter(campaign=self._campaign.pk).order_by()

    def _has(self, model: type, equal: dict[str, Any]) -> bool:
        """Whether these rows are all here, perhaps from a wider read."""
        pairs = set(equal.items())
        if not self._new.isdisjoint(equal.values()):
            return True
        return any(loaded[0] is model and pairs.issuperset(loaded[1:]) for loaded in self._loaded)

    def get(self, model: type[R], pk: UUID | str) -> R:
        row = self.any(model, pk)
        if row.retired:
            raise Conflict(f"That {model._meta.verbose_name} is gone: it was removed or undone meanwhile.")
        return row

    def matching(self, model: type[R], **equal: Any) -> list[R]:
        """The live rows whose fields have these values, oldest first."""
        wanted = {field_of(model, name).attname: getattr(value, "pk", value) for name, value in equal.items()}
        if not self._has(model, wanted):
            self._loaded.add((model, *wanted.items()))
            for row in self._stored(model).filter(retired=False, **wanted):
                self.keep(row)
        rows = self._rows.get(model, {}).values()
        found = (r for r in rows if not r.retired and all(getattr(r, name) == value for name, value in wanted.items()))
        return sorted(found, key=lambda row: (row.created_at, row.pk))

    def fork(self, campaign: Campaign) -> "RowCache":
        """Copies of everything, around this copy of the campaign, which a rehearsal may change freely."""
        twin = RowCache(campaign)
        for rows in self._rows.values():
            for row in rows.values():
                twin.keep(detached(row))
        twin._loaded, twin._new = set(self._loaded), set(self._new)
        return twin
