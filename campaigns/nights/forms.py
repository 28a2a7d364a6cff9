from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any

from django import forms
from django.utils.dateparse import parse_datetime

from campaigns.core.fields import LineField, ProseField, RowsField, WholeField
from campaigns.core.forms import ActionForm, ReasonForm
from campaigns.core.models import Force
from campaigns.nights.models import BROUGHT, Night, NightTable, Reply
from campaigns.nights.schedule import LONGEST_HOURS, MOST_REPEATS, Repeat, zones
from campaigns.roster.forms.shared import radio

REPEATS = [
    (Repeat.ONCE, "Once"),
    (Repeat.WEEKLY, "Every week"),
    (Repeat.FORTNIGHTLY, "Every other week"),
    (Repeat.MONTHLY, "Every month, on the same weekday, such as the second Friday"),
]


class MomentField(forms.CharField):
    """Django's own field would take a time with no offset for the server's. This leaves it to the night's zone."""

    widget = forms.TextInput({"type": "datetime-local"})

    def clean(self, value: Any) -> datetime:
        text = super().clean(value)
        with suppress(ValueError):
            if ":" in text and (moment := parse_datetime(text.upper())):
                return moment
        raise forms.ValidationError("Enter a date and a time, such as 2027-03-12 19:00.", code="invalid")


def _later_field(label: str) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False)


class NightForm(ActionForm):
    title = LineField(label="Title", initial="Game night")
    starts_at = MomentField(label="Starts", max_length=50, help_text="By the club's clock.")
    hours = WholeField(label="Hours", min_value=1, max_value=LONGEST_HOURS, initial=4)
    zone = forms.ChoiceField(
        label="The club's time zone",
        choices=lambda: [(zone, zone.replace("_", " ")) for zone in sorted(zones())],
        error_messages={"invalid_choice": "Choose a time zone by its name, such as America/Chicago."},
    )
    place = LineField(label="Place", max_length=200, required=False)
    notes = ProseField(label="Notes", max_length=2000, rows=2)


class PlanForm(NightForm):
    kind = radio("Kind", Night.Kind.choices, initial=Night.Kind.OPEN, help_text="A league night pairs contracts.")
    repeat = radio("Repeat", REPEATS, rows=True, initial=Repeat.ONCE)
    times = WholeField(label="Nights in all", min_value=2, max_value=MOST_REPEATS, initial=8)
    shown_when = {"times": ("repeat", Repeat.WEEKLY, Repeat.FORTNIGHTLY, Repeat.MONTHLY)}
    field_order = ["title", "kind", "starts_at", "hours", "zone", "place", "repeat", "times", "notes"]

    def __init__(self, data: Any, last: Night | None, *, leagues: bool) -> None:
        """It starts from the night that was planned last. With none, the browser suggests its own time zone."""
        super().__init__(data, initial={"zone": last.zone, "hours": last.hours} if last else {"zone": "UTC"})
        if not last:
            self.fields["zone"].widget.attrs["data-guess-zone"] = data is None
        if not leagues:
            self.drop("kind")


class EditForm(NightForm):
    later = _later_field("Change the later nights of this series too")

    def __init__(self, data: Any, night: Night, *, has_later: bool) -> None:
        stored = {name: getattr(night, name) for name in ("title", "hours", "zone", "place", "notes")}
        super().__init__(data, initial=stored | {"starts_at": f"{night.local:%Y-%m-%dT%H:%M}"})
        if not has_later:
            self.drop("later")


class CancelForm(ReasonForm):
    later = _later_field("Cancel the later nights of this series too")

    def __init__(self, data: Any, *, has_later: bool) -> None:
        super().__init__(data)
        if not has_later:
            self.drop("later")


class AnswerForm(ActionForm):
    answer = radio("Answer", Reply.Answer.choices)


class TableForm(ActionForm):
    forces = RowsField(label="Who plays", help_text="Several may fight side by side.", required=False)
    opponents = RowsField(label="Against", help_text="With none, they face a generated enemy.", required=False)
    in_hand = forms.MultipleChoiceField(
        label="Already taken care of",
        help_text="What you tick shows as ready for this table.",
        choices=[(need.value, need.label) for need in BROUGHT],
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def __init__(self, data: Any, forces: Sequence[Force], coming: set[Any], table: NightTable | None) -> None:
        super().__init__(data, initial={name: getattr(table, name) for name in self.base_fields} if table else {})
        for name in ("forces", "opponents"):
            self.offer(name, forces, label=lambda force: f"{force} (coming)" if force.pk in coming else force.name)
            self.fields[name].widget.attrs["layout"] = "rows"
