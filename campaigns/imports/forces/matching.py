"""Which design each row of a list means, and which it might."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from campaigns.catalogue.lookup import designs_called
from campaigns.catalogue.models import Design
from campaigns.catalogue.names import chassis_names, words
from campaigns.catalogue.selectors import designs_in
from campaigns.core.models import Campaign
from campaigns.formats.force_lists import Machine
from campaigns.imports.forces.reading import designs_of
from rules.units import Kind

MOST_GUESSES = 5
LEAST_LIKENESS = 72
# Beyond this many unknown names, the list is for another catalogue.
MOST_SEARCHES = 100

_COPY = re.compile(r" #\d+$| \(\d\)$| [\"“].*[\"”]$")


@dataclass(frozen=True)
class Match:
    design: Design | None
    guesses: tuple[str, ...] = ()


@dataclass(frozen=True, order=True)
class _Known:
    """The well-known designs have the first places."""

    place: int
    name: str
    kind: str
    bv: int | None

    def suits(self, machine: Machine) -> bool:
        return {machine.kind, self.kind} != {Kind.MECH, Kind.VEHICLE}


def _folded(text: str) -> str:
    return " ".join(words(text))


class _Index:
    """Every design that the campaign may use, read only if a name is not found as it stands."""

    def __init__(self, campaign: Campaign) -> None:
        self.spelled: dict[str, list[_Known]] = {}
        self.by_chassis: dict[str, list[_Known]] = {}
        self.by_model: dict[str, list[_Known]] = {}
        self.by_word: dict[str, set[str]] = {}
        rows = designs_in(campaign).order_by("-starter", "name").values_list("kind", "chassis", "name", "bv")
        for place, (kind, chassis, name, bv) in enumerate(rows):
            known, model = _Known(place, name, kind, bv), _folded(name.removeprefix(chassis))
            names = [_folded(each) for each in chassis_names(kind, chassis)]
            for each in dict.fromkeys([*names, " ".join(names)]):
                self.by_chassis.setdefault(each.replace(" ", ""), []).append(known)
                self.spelled.setdefault(f"{each} {model}".strip(), []).append(known)
            self.by_model.setdefault(model.replace(" ", ""), []).append(known)
        self.spellings = list(self.spelled)
        for spelling in self.spellings:
            for word in spelling.split():
                self.by_word.setdefault(word, set()).add(spelling)

    def _holding(self, parts: list[str]) -> list[_Known]:
        """Those whose name has each of these words."""
        spellings = set.intersection(*(self.by_word.get(part, set()) for part in parts)) if parts else ()
        return sorted({known for spelling in spellings for known in self.spelled[spelling]})

    def sure(self, machine: Machine) -> str:
        """The one design that is meant: by a model code, whole or after its chassis, or by its chassis and BV."""
        parts = words(_COPY.sub("", machine.name))
        typed = "".join(parts)
        coded = len(typed) > 3 and any(map(str.isdigit, typed))
        ways = (
            [known for known in self._holding(parts) if sorted(parts) == sorted(words(known.name))],
            self.by_model.get(typed, []) if coded else [],
            self._holding(parts) if coded and len(parts) > 1 else [],
            [known for known in self.by_chassis.get(typed, ()) if known.bv and known.bv == machine.bv],
        )
        fitting = ([known for known in way if known.suits(machine)] for way in ways)
        return next((found[0].name for found in fitting if len(found) == 1), "")

    def guesses(self, machine: Machine) -> tuple[str, ...]:
        # Few workers ever need it, and it is large.
        from rapidfuzz import fuzz, process

        parts = words(_COPY.sub("", machine.name))
        starts = ["".join(parts[:length]) for length in range(len(parts), 0, -1)]
        family = next((self.by_chassis[start] for start in starts if start in self.by_chassis), [])
        close = process.extract(
            " ".join(parts), self.spellings, scorer=fuzz.ratio, score_cutoff=LEAST_LIKENESS, limit=20
        )
        near = [known for spelling, _, _ in close for known in self.spelled[spelling]]
        # "Shadowhawk 2H" means the one of its family that ends so.
        ending = [known for known in family if len(parts) > 1 and words(known.name)[-1] == parts[-1]]
        whole = self.by_chassis.get("".join(parts), [])
        found = [*ending, *whole, *self._holding(parts), *near, *family, *self._holding([p.rstrip("s") for p in parts])]
        found.sort(key=lambda known: (not known.suits(machine), not (known.bv and known.bv == machine.bv)))
        return tuple(dict.fromkeys(known.name for known in found))[:MOST_GUESSES]


def matches(
    campaign: Campaign, machines: list[Machine], also: Iterable[str] = ()
) -> tuple[list[Match], dict[str, Design]]:
    """A match for each machine, and the designs of these other names. The queries do not grow with the list."""
    designs = designs_of(campaign, machines, also)
    unknown = {(m.name, m.bv): m for m in machines if m.name not in designs}
    meant: dict[tuple[str, int | None], str] = {}
    guessed: dict[tuple[str, int | None], tuple[str, ...]] = {}
    if unknown:
        index = _Index(campaign)
        for key, machine in list(unknown.items())[:MOST_SEARCHES]:
            meant[key] = index.sure(machine)
            guessed[key] = () if meant[key] else index.guesses(machine)
    loose = designs_called(campaign, names, build=True) if (names := list(filter(None, meant.values()))) else {}
    keys = ((machine.name, machine.bv) for machine in machines)
    return [Match(designs.get(key[0]) or loose.get(meant.get(key, "")), guessed.get(key, ())) for key in keys], designs
