"""The part of the report form in which objectives are ticked or counted."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django import forms

from campaigns.battles.engagement import Goal
from campaigns.battles.report import MOST_TIMES, times_field
from campaigns.core.fields import WholeField


@dataclass(frozen=True)
class GoalRow:
    """`side` is whose goal it is, where the form must say so."""

    goal: Goal
    name: str
    value: str
    errors: list[str]
    side: str


@dataclass(frozen=True)
class GoalFields:
    """Between players, `sides` has the names of the force and its opponent."""

    goals: Sequence[Goal]
    sides: Sequence[str] = ()

    def name(self, place: int) -> str:
        return times_field(place) if self.goals[place].counted else f"met-{place}"

    def side(self, goal: Goal) -> str:
        return self.sides[goal.opponents] if self.sides else ""

    def _field(self, goal: Goal) -> forms.Field:
        label = f"{goal.name} ({self.side(goal)})" if self.sides else goal.name
        if not goal.counted:
            return forms.BooleanField(label=label, required=False)
        how = "Leave it empty, and the report counts it." if goal.tally else "How many times it was achieved."
        return WholeField(label=label, max_value=MOST_TIMES, required=False, help_text=how)

    def fields(self) -> dict[str, forms.Field]:
        return {self.name(place): self._field(goal) for place, goal in enumerate(self.goals)}

    def rows(self, form: forms.Form) -> list[GoalRow]:
        named = ((goal, self.name(place)) for place, goal in enumerate(self.goals))
        return [
            GoalRow(goal, name, form.data.get(name, ""), [*map(str, form.errors.get(name, ()))], self.side(goal))
            for goal, name in named
        ]

    def met(self, data: Mapping[str, Any]) -> tuple[int, ...]:
        return tuple(place for place in range(len(self.goals)) if data[self.name(place)])

    def times(self, data: Mapping[str, Any]) -> dict[int, int]:
        """A 0 is kept only where it overrules the report's own count."""
        typed = {place: data[self.name(place)] for place, goal in enumerate(self.goals) if goal.counted}
        return {place: times for place, times in typed.items() if times or (times == 0 and self.goals[place].tally)}
