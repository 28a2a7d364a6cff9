"""A random assignment table, ready to roll on."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property

from campaigns.catalogue.models import AssignmentTable, Design

# Weights that are not whole, or too large for one die, are scaled to sum to about this.
SIDES = 20_000
MOST_DESIGNS = 10_000


@dataclass(frozen=True)
class Slot:
    """One row. Without a design it cannot be rolled, and `fault` completes "which ..."."""

    name: str
    weight: float
    design: Design | None
    fault: str = ""
    result: int | None = None
    # The table that a reference led to.
    through: str = ""


@dataclass(frozen=True)
class RollableTable:
    title: str
    source: str
    slots: list[Slot]
    imported: list[AssignmentTable] = field(default_factory=list)

    @property
    def two_dice(self) -> bool:
        return all(slot.result for slot in self.slots)

    @property
    def rows(self) -> dict[int, Design]:
        """By the result of 2d6. An imported table may have gaps here, or be no 2d6 table at all."""
        return {slot.result: slot.design for slot in self.slots if slot.result and slot.design}

    @cached_property
    def weighted(self) -> list[tuple[Design, int]]:
        """Each design that can be rolled, once."""
        weights: dict[Design, float] = defaultdict(float)
        for slot in self.slots:
            if slot.design:
                weights[slot.design] += slot.weight
        total = sum(weights.values())
        exact = total <= SIDES and all(weight == int(weight) for weight in weights.values())
        scaled = [(design, max(1, round(w if exact else w * SIDES / total))) for design, w in weights.items()]
        return scaled if len(scaled) <= MOST_DESIGNS else sorted(scaled, key=lambda pair: -pair[1])[:MOST_DESIGNS]

    def design_at(self, face: int) -> Design:
        """For a die with as many sides as the weights sum to."""
        for design, weight in self.weighted:
            if (face := face - weight) <= 0:
                return design
        return self.weighted[-1][0]

    def chances(self) -> list[tuple[Slot, float]]:
        """In percent, once the rows that cannot be rolled are left out."""
        total = sum(slot.weight for slot in self.slots if slot.design)
        return [(slot, 100 * slot.weight / total if slot.design else 0) for slot in self.slots]
