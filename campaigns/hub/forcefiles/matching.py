"""Which design each row of a list means, and which it might."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from rapidfuzz import fuzz, process

from campaigns.catalogue.lookup import designs_called
from campaigns.catalogue.models import Design
from campaigns.catalogue.names import chassis_names, words
from campaigns.catalogue.selectors import designs_in
from campaigns.core.models import Campaign
from campaigns.formats.force_lists import Machine

MOST_GUESSES = 5
LEAST_LIKENESS = 72
# Beyond this many unknown names, the list is for another catalogue.
MOST_SEARCHES = 100

_COPY = re.compile(r" #\d+$| \(\d\)$| [\"“].*[\"”]$")


@dataclass(frozen=True)
class Match:
    design: Design | None
    guesses: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Known:
    name: str
    bv: int | None
    starter: bool


def _folded(text: str) -> str:
    return " ".join(words(text))


class _Index:
    """Every design that the campaign may use, read only if a name is not found as it stands."""

    def __init__(self, campaign: Campaign) -> None:
        self.spelled: dict[str, list[_Known]] = {}
        self.by_chassis: dict[str, list[_Known]] = {}
        self.by_model: dict[str, list[_Known]] = {}
        rows = designs_in(campaign).order_by("-starter", "name").values_list("kind", "chassis", "name", "bv", "starter")
        for kind, chassis, name, bv, starter in rows:
            known, model = _Known(name, bv, starter), _folded(name.removeprefix(chassis))
            names = [_folded(each) for each in chassis_names(kind, chassis)]
            for each in dict.fromkeys([*names, " ".join(names)]):
                self.by_chassis.setdefault(each, []).append(known)
                self.spelled.setdefault(f"{each} {model}".strip(), []).append(known)
            self.by_model.setdefault(model.replace(" ", ""), []).append(known)

    @cached_property
    def spellings(self) -> list[str]:
        return list(self.spelled)

    def sure(self, machine: Machine) -> str:
        """The one design that is meant: its words in another order, its model code alone, or its chassis and BV."""
        typed = _folded(_COPY.sub("", machine.name))
        reordered = process.extract(typed, self.spellings, scorer=fuzz.token_sort_ratio, score_cutoff=100)
        code = typed.replace(" ", "")
        ways = (
            [known for spelling, _, _ in reordered for known in self.spelled[spelling]],
            self.by_model.get(code, []) if len(code) > 3 and any(map(str.isdigit, code)) else [],
            [known for known in self.by_chassis.get(typed, ()) if known.bv and known.bv == machine.bv],
        )
        return next((found[0].name for found in ways if len({known.name for known in found}) == 1), "")

    def guesses(self, machine: Machine) -> tuple[str, ...]:
        typed = _folded(_COPY.sub("", machine.name))
        close = process.extract(typed, self.spellings, scorer=fuzz.ratio, score_cutoff=LEAST_LIKENESS, limit=20)
        parts = typed.split()
        starts = (" ".join(parts[:length]) for length in range(len(parts), 0, -1))
        family = next((self.by_chassis[start] for start in starts if start in self.by_chassis), [])
        holding = process.extract(typed, self.spellings, scorer=fuzz.token_set_ratio, score_cutoff=100, limit=20)
        near, wider = (
            [known for spelling, _, _ in each for known in self.spelled[spelling]] for each in (close, holding)
        )
        found = [*family, *near] if typed in self.by_chassis else [*near, *wider, *family]
        found.sort(key=lambda known: not (known.bv and known.bv == machine.bv))
        return tuple(dict.fromkeys(known.name for known in found))[:MOST_GUESSES]


def matches(
    campaign: Campaign, machines: list[Machine], also: Iterable[str] = ()
) -> tuple[list[Match], dict[str, Design]]:
    """A match for each machine, and the designs of these other names. The queries do not grow with the list."""
    designs = designs_called(campaign, [*(machine.name for machine in machines), *also], build=True)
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
