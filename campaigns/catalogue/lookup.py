"""Finds the designs for many names at once, as files spell them."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import Generic, TypeVar
from uuid import UUID

from django.db.models import Q, TextField
from django.db.models.functions import Cast

from campaigns.catalogue.models import Design
from campaigns.catalogue.names import names_in, turnings
from campaigns.catalogue.selectors import BOOKKEEPING, LONGEST_SEARCH, known_to, nearness
from campaigns.core.models import Campaign

T = TypeVar("T")
# Past this many names, reading every design's is quicker than searching for each.
FEW = 4
_turnings = lru_cache(maxsize=4096)(turnings)


class NameIndex(Generic[T]):
    def __init__(self) -> None:
        self._holders: dict[str, list[tuple[T, str, str, bool, bool]]] = defaultdict(list)

    def add(self, item: T, name: str, search: str, typed_in: bool = False, starter: bool = False) -> None:
        own, aliases = names_in(search)
        for spelling in {*own, *aliases}:
            self._holders[spelling].append((item, name, search, typed_in, starter))

    def find(self, name: str) -> T | None:
        name = name[:LONGEST_SEARCH]
        for spelling in _turnings(name):
            if holders := self._holders.get(spelling):
                if len(holders) > 1:
                    holders = sorted(holders, key=lambda holder: (nearness(name, *holder[1:]), holder[1]))
                return holders[0][0]
        return None


def designs_called(
    campaign: Campaign | None, names: Iterable[str], *, kind: str = "", build: bool = False, figures_only: bool = False
) -> dict[str, Design]:
    """Follows renames and both Clan names, in any case, and with the model first. Unknown names are left out.
    It finds designs that the campaign may not use too. With no campaign, it looks among the site's. With
    `figures_only`, it loads just what a table shows and a unit copies."""
    names = set(names)
    spellings = {spelling for name in names for spelling in _turnings(name[:LONGEST_SEARCH])}
    if not spellings:
        return {}
    designs = known_to(campaign).filter(kind=kind) if kind else known_to(campaign)
    if len(names) <= FEW:
        designs = designs.filter(Q(*(Q(search__contains=f"|{each}|") for each in spellings), _connector=Q.OR))
    index: NameIndex[str] = NameIndex()
    # As text, since making thousands of UUIDs would take most of the time.
    rows = designs.order_by("key").values_list(Cast("pk", TextField()), "name", "search", "source", "starter")
    for pk, name, search, source, starter in rows:
        if not spellings.isdisjoint(search.split("|")):
            index.add(pk, name, search, not source and not starter, starter)
    found = {name: UUID(pk) for name in names if (pk := index.find(name))}
    whole = Design.objects.all() if build else Design.objects.defer("build", *(BOOKKEEPING if figures_only else ()))
    by_pk = {design.pk: design for design in whole.filter(pk__in=set(found.values()))}
    return {name: by_pk[pk] for name, pk in found.items() if pk in by_pk}
