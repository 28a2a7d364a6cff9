"""The tables that a contract is rolled on. They hold no figures, so no house rule changes them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby

from rules.factions import named
from rules.fortune.contracts import MISSIONS
from rules.fortune.employers import ERAS, Era, Region, region_of
from rules.names import name_of
from rules.working import Mark

TWO_DICE = range(2, 13)


@dataclass(frozen=True)
class DiceTable:
    name: str
    title: str
    heads: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""
    book: str = "fortune"
    mark: Mark = Mark.OURS

    @property
    def text(self) -> str:
        return " ".join([self.title, *self.heads, *(cell for row in self.rows for cell in row)])


def _runs(results: Sequence[str], lowest: int) -> Iterator[tuple[str, str]]:
    """Each result with the rolls that give it, such as "1–3"."""
    for result, run in groupby(enumerate(results, lowest), lambda pair: pair[1]):
        rolls = [roll for roll, _ in run]
        yield f"{rolls[0]}–{rolls[-1]}" if rolls[1:] else str(rolls[0]), result


def _of_era(era: Era) -> Iterator[DiceTable]:
    note = f"For a campaign whose year is nearest to {era.year}."
    employers = zip(TWO_DICE, *(era.employers[region] for region in Region), strict=True)
    yield DiceTable(
        f"employers-{era.year}",
        f"Employers, about {era.year}",
        ("2d6", *map(name_of, Region)),
        [(str(roll), *map(named, row)) for roll, *row in employers],
        note,
    )
    yield DiceTable(
        f"targets-{era.year}",
        f"Targets, about {era.year}",
        ("Employer", "Target, by 1d6"),
        [
            (named(employer), ", ".join(f"{named(target)} ({rolls})" for rolls, target in _runs(targets, 1)))
            for employer, targets in era.targets.items()
        ],
        f"{note} The target employs the defender.",
    )


@cache
def dice_tables() -> tuple[DiceTable, ...]:
    missions = [(str(roll), name_of(mission)) for roll, mission in MISSIONS.items()]
    regions = [(rolls, name_of(region)) for rolls, region in _runs([region_of(roll) for roll in TWO_DICE], 2)]
    return (
        DiceTable("missions", "Missions", ("2d6", "Mission"), missions),
        DiceTable("regions", "Where an employer is from", ("2d6", "Region"), regions),
        *(table for era in ERAS for table in _of_era(era)),
    )
