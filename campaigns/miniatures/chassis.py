"""Which chassis a miniature's name means. A model stands for any variant of its chassis."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from difflib import get_close_matches
from functools import lru_cache

from django.core.cache import caches

from campaigns.catalogue.names import chassis_names, squashed, words
from campaigns.catalogue.selectors import known_to
from campaigns.core.call import digest
from campaigns.core.models import Campaign
from rules.units import Kind

# What follows or precedes a chassis without making it another: AS7-D, Prime, B, (SRM). II and IIC are not among them.
_VARIANT = re.compile(r".*\d.*|[a-z]+-[a-z]+|prime|[a-hj-uwyz]|[(\[].*", re.IGNORECASE)
LONGEST_NAME = 8


@lru_cache(maxsize=8192)
def model_of(chassis: str) -> str:
    """What a collection and a unit have in common. "Mad Cat (Timber Wolf)" is the same as "Mad Cat"."""
    return squashed(chassis_names(Kind.MECH, chassis)[0])


def _shortenings(name: str) -> Iterator[str]:
    """The name, and then the name without its variant, which books put first and MegaMek last."""
    parts = name.split()[:LONGEST_NAME]
    yield name
    for end in range(len(parts) - 1, 0, -1):
        if _VARIANT.fullmatch(parts[end]):
            yield " ".join(parts[:end])
    if len(parts) > 1 and _VARIANT.fullmatch(parts[0]):
        yield " ".join(parts[1:])


@lru_cache(maxsize=4)
def _index(rows: tuple[tuple[str, str], ...]) -> tuple[Mapping[str, str], Mapping[str, set[str]]]:
    """From each kind and chassis: the chassis by each spelling, and those that start with the same words."""
    named: dict[str, str] = {}
    sorts: dict[str, set[str]] = defaultdict(set)
    for kind, chassis in rows:
        for spelling in (chassis, *chassis_names(kind, chassis)):
            named.setdefault(squashed(spelling), chassis)
        # "Bulldog" is what people call a Bulldog Medium Tank.
        parts = words(chassis) if kind != Kind.MECH else []
        for end in range(1, len(parts)):
            sorts["".join(parts[:end])].add(chassis)
    return named, sorts


class Chassis:
    """Those of a campaign's catalogue, of any year."""

    def __init__(self, campaign: Campaign) -> None:
        rows = known_to(campaign).order_by("chassis").values_list("kind", "chassis").distinct()
        self._named, self._sorts = _index(tuple(rows))

    def _exactly(self, name: str) -> str | None:
        typed = squashed(name)
        for key in (typed, model_of(name), typed.removesuffix("s"), typed.removesuffix("es")):
            if key in self._named:
                return self._named[key]
            if len(found := self._sorts.get(key, ())) == 1:
                return next(iter(found))
        return None

    def named(self, name: str) -> str | None:
        """The chassis as the catalogue spells it."""
        return next(filter(None, map(self._exactly, _shortenings(name))), None)

    def like(self, name: str) -> list[str]:
        """What a name that means none might have been."""
        typed = squashed(name)
        close = (self._named[key] for key in get_close_matches(typed, self._named, n=2, cutoff=0.75))
        return list(dict.fromkeys([*sorted(self._sorts.get(typed, ()))[:3], *close]))


def respelled(campaign: Campaign, names: Collection[str]) -> dict[str, str]:
    """Those of these stored names that the catalogue knows by another spelling, with that spelling."""

    def as_in_the_catalogue() -> set[str]:
        return set(known_to(campaign).filter(chassis__in=names).values_list("chassis", flat=True))

    # Nearly all were stored as the catalogue spells them. Such a name stands for itself whatever is imported later.
    key = f"miniatures.{campaign.pk}.{digest(repr(sorted(names)))}"
    exact = caches["local"].get_or_set(key, as_in_the_catalogue) or ()
    if not (others := [name for name in names if name not in exact]):
        return {}
    chassis = Chassis(campaign)
    return {name: known for name in others if (known := chassis.named(name))}
