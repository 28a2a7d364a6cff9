"""What a calculator is made of: a question to parse, a function that calls the rules, and an answer to write."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from rest_framework import serializers
from rest_framework.fields import empty

from campaigns.reference.fields import Amount, Choice
from rules.ruleset import Ruleset
from rules.working import Mark, Worked

Values = dict[str, Any]
Work = Callable[[Ruleset, Values], Values]


class Question(serializers.Serializer):
    """A JSON object in which null is the same as absent, and a key that does not bear on the sum is not even read."""

    def bearing(self, sent: Values) -> dict[str, bool]:
        """The fields that only some sums use, and whether this one does. `sent` has not been checked yet.

        Such a field has a default, or else is declared `required=False` and is required whenever it bears.
        """
        return {}

    def run_validation(self, data: Any = empty) -> Any:
        if data is not empty and not isinstance(data, dict):
            raise serializers.ValidationError({"non_field_errors": ["Send a JSON object."]})
        return super().run_validation(data)

    def to_internal_value(self, data: Values) -> Values:
        sent = {name: value for name, value in data.items() if value is not None}
        bearing = self.bearing(sent)
        values: Values = super().to_internal_value({name: sent[name] for name in sent if bearing.get(name, True)})
        if missing := [name for name, bears in bearing.items() if bears and name not in values]:
            raise serializers.ValidationError({name: [self.error_messages["required"]] for name in missing})
        return values


class WorkingStep(serializers.Serializer):
    sum = serializers.CharField(help_text="The title of the sum that this step belongs to.")
    unit = serializers.CharField(help_text="What that sum counts, such as SP. It may be empty.")
    label = serializers.CharField()  # type: ignore[assignment]
    amount = Amount(allow_null=True, help_text="What the step adds to its sum; null if it only explains.")
    mark = Choice("Mark", Mark, allow_null=True, help_text="Where its figure comes from; null for plain arithmetic.")


class Answer(serializers.Serializer):
    working = WorkingStep(many=True)


def working(sums: Iterable[Worked]) -> list[Values]:
    """The steps of each sum in turn. A sum of nothing says so, so that the list is never empty."""
    return [
        {"sum": worked.title, "unit": worked.unit, "label": step.label, "amount": step.amount, "mark": step.mark}
        for worked in sums
        for step in worked.steps or worked.plus("Nothing to add up", 0).steps
    ]


def result(*sums: Worked, **figures: Any) -> Values:
    return {**figures, "working": working(sums)}


@dataclass(frozen=True)
class Calculator:
    name: str
    summary: str
    question: type[Question]
    answer: type[Answer]
    work: Work


def calculator(name: str, question: type[Question], answer: type[Answer]) -> Callable[[Work], Calculator]:
    """Makes a calculator of a function, whose docstring becomes its summary."""
    return lambda work: Calculator(name, work.__doc__ or name, question, answer, work)
