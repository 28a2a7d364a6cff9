"""What the forms of every feature share."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.db import models

from campaigns.core.fields import LineField, RowField, RowsField, WholeField
from campaigns.core.models import Campaign
from rules.refusal import Refusal

LONGEST_REASON = 300


class ActionForm(forms.Form):
    """Gathers an action's arguments.

    `shown_when` maps a field to the field and values that make it matter. The page hides it otherwise, and whatever
    it holds is ignored.
    """

    shown_when: dict[str, tuple[str, ...]] = {}
    # What the action said, if it is among the errors.
    refusal: Refusal | None = None

    def __init__(self, data: Any = None, **kwargs: Any) -> None:
        super().__init__(data, label_suffix="", **kwargs)

    def full_clean(self) -> None:
        for field in self.fields.values():
            if field.required and "%" not in str(field.label):
                field.error_messages = {
                    **field.error_messages,
                    "required": f"{str(field.label or 'This').partition(', in ')[0]} is missing.",
                }
        super().full_clean()

    def matters(self, name: str) -> bool:
        if name not in self.shown_when:
            return True
        other, *values = self.shown_when[name]
        if other not in self.fields:
            return False
        value = self[other].value()
        return (
            self.matters(other)
            and ({True: "on", False: ""}.get(value) if isinstance(value, bool) else str(value or "")) in values
        )

    def clean(self) -> dict[str, Any]:
        for name in self.fields:
            if not self.matters(name):
                self.errors.pop(name, None)
                self.cleaned_data.pop(name, None)
        return self.cleaned_data

    def arguments(self) -> dict[str, Any]:
        return dict(self.cleaned_data)

    def untouched(self) -> dict[str, Any]:
        """What the browser would send if nothing were changed."""
        data = {}
        for field in self:
            value = field.value()
            if value is None and getattr(field.field.widget, "input_type", "") == "select":
                value = next(iter(field.field.widget.choices), [None])[0]
            data[field.html_name] = value
        return data

    def offer(self, name: str, rows: Iterable[models.Model], **options: Any) -> None:
        field = self.fields[name]
        assert isinstance(field, RowField | RowsField)
        field.offer(rows, **options)

    def set_choices(self, name: str, choices: Iterable[tuple[Any, str]]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = list(choices)

    def drop(self, *names: str) -> None:
        for name in names:
            self.fields.pop(name, None)

    def laid_out(self) -> list[tuple[forms.BoundField, str]]:
        """Each visible field, with the condition under which it shows."""
        return [(field, "|".join(self.shown_when.get(field.name, ()))) for field in self.visible_fields()]


def reason_field(*, required: bool = True, help_text: str = "Everyone sees it in the journal.") -> LineField:
    return LineField(label="Reason", max_length=LONGEST_REASON, required=required, help_text=help_text)


def die_field(label: str) -> WholeField:
    faces = "A die shows 1 to 6."
    return WholeField(label=label, min_value=1, max_value=6, error_messages={"min_value": faces, "max_value": faces})


class DiceForm(ActionForm):
    """Adds `faces` to the arguments: two real dice, or None for the server's."""

    def add_dice(self, campaign: Campaign, *, label: str = "Dice", when: tuple[str, ...] = ()) -> None:
        if not campaign.typed_dice:
            return
        self.fields["dice"] = forms.ChoiceField(
            label=label,
            choices=[("server", "Roll for me"), ("typed", "I rolled real dice")],
            initial="server",
            required=False,
            widget=forms.RadioSelect,
        )
        self.fields.update(die_1=die_field("First die"), die_2=die_field("Second die"))
        typed = ("dice", "typed")
        self.shown_when = {**self.shown_when, "die_1": typed, "die_2": typed, **({"dice": when} if when else {})}

    def arguments(self) -> dict[str, Any]:
        arguments = super().arguments()
        typed = arguments.pop("dice", None) == "typed"
        return {"faces": (arguments.pop("die_1"), arguments.pop("die_2")) if typed else None, **arguments}


class ReasonForm(ActionForm):
    reason = reason_field(required=False, help_text="Optional. Everyone sees it in the journal.")


class RequiredReasonForm(ActionForm):
    reason = reason_field()
