"""The catalogue's own search, which runs at every keystroke and so is compiled once for each set of filters."""

import re
from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.db.models import BooleanField, Func, IntegerField, Q, QuerySet

from campaigns.catalogue import selectors
from campaigns.catalogue.models import Design
from campaigns.core.models import Campaign
from campaigns.core.prepared import Text, prepared

PAGE = 25


class _Unindexed(Func):
    """A condition that nearly every row meets. SQLite would visit them all by way of an index, which is slower."""

    template = "%(expressions)s"
    output_field = BooleanField()

    def as_sqlite(self, compiler: Any, connection: Any, **_: Any) -> Any:
        return self.as_sql(compiler, connection, template="(+(%(expressions)s))")


def _found(campaign_id: UUID, year: int | None, lookups: tuple[str, ...], *values: Any) -> QuerySet[Design]:
    """`values` has one for each lookup, and then the pieces of the name."""
    every = Design.objects.filter(_Unindexed(Q(campaign=None) | Q(campaign=campaign_id))).defer("build")
    designs = selectors.latest_of(every, campaign_id).filter(**dict(zip(lookups, values, strict=False)))
    return selectors.holding(designs if year is None else selectors.built_by(designs, year), values[len(lookups) :])


@prepared
def _counted(*asked: Any) -> QuerySet[Design, int]:
    counting = Func(template="COUNT(*)", output_field=IntegerField())
    return _found(*asked).order_by().values_list(counting, flat=True)


@prepared
def _page(span: tuple[int, int], *asked: Any) -> QuerySet[Design]:
    return _found(*asked)[span[0] : span[1]]


class Matches(list[Design]):
    """One page of a search, in the shape that `_pager.html` takes. It knows only whether another follows: to count
    them all would be a second pass over the catalogue at every keystroke."""

    def __init__(self, number: int, with_one_more: list[Design]) -> None:
        super().__init__(with_one_more[:PAGE])
        self.number, self.previous_page_number, self.next_page_number = number, number - 1, number + 1
        self.has_previous, self.has_next = number > 1, len(with_one_more) > PAGE
        self.has_other_pages = self.has_previous or self.has_next


class Results:
    """What a paginator needs of the designs that match. `filters` are lookups with their values. With `barred_too`
    it includes those that the campaign may not use."""

    def __init__(self, campaign: Campaign, text: str, filters: Mapping[str, Any], *, barred_too: bool = False) -> None:
        if not (barred_too or campaign.allow_unofficial):
            filters = {**filters, "unofficial": False}
        pieces = selectors.pieces_of(text)
        self.named = bool(text.strip())
        self._hopeless = self.named and not pieces
        year = None if barred_too else campaign.year
        self._asked = (campaign.pk, year, tuple(filters), *filters.values(), *map(Text, pieces))

    def __len__(self) -> int:
        return 0 if self._hopeless else _counted(*self._asked)[0]

    def __getitem__(self, span: slice) -> list[Design]:
        return _page((span.start, span.stop), *self._asked) if span.stop and not self._hopeless else []

    def matches(self, asked: str) -> Matches:
        """A page that is not there gives the first."""
        number = int(asked) if re.fullmatch(r"[1-9][0-9]{0,5}", asked) else 1
        found = self[(number - 1) * PAGE : number * PAGE + 1]
        return Matches(number, found) if found or number == 1 else self.matches("1")
