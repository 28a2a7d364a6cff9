"""The report form's fields for a record sheet's marks, which the tracker or the page for copying them fills in."""

import json
from collections.abc import Mapping
from typing import Any

import msgspec
from django import forms

from campaigns.battles.report import Sheet
from rules.sheets.state import Marks


class SheetField(forms.CharField):
    widget = forms.HiddenInput

    def clean(self, value: Any) -> Sheet:
        if not (text := super().clean(value)):
            return {}
        try:
            return msgspec.json.decode(text, type=Marks).to_json()
        except (msgspec.DecodeError, UnicodeError) as fault:
            raise forms.ValidationError(f"These are not a record sheet's marks: {fault}.") from None


SHEET = SheetField(label="Record sheet", required=False, help_text="Its marks, as JSON text.")
LEFT_OUT = forms.ChoiceField(label="Marks on its sheet", choices=[("", "Kept"), ("out", "Left out")], required=False)


def left_out_field(sheet_field: str) -> str:
    return f"{sheet_field}_out"


def sheet_fields(name: str, values: Mapping[str, str]) -> dict[str, forms.Field]:
    """Marks can be left out only once there are any."""
    return {name: SHEET} | ({left_out_field(name): LEFT_OUT} if values.get(name) else {})


def sheet_in(data: Mapping[str, Any], name: str) -> Sheet:
    return {} if data.get(left_out_field(name)) else data.get(name) or {}


def sheet_text(sheet: Sheet | None) -> str:
    return json.dumps(sheet, sort_keys=True, separators=(",", ":")) if sheet else ""
