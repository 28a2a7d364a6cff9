"""Form fields that read numbers as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from django import forms
from django.db import models

LARGEST_AMOUNT = 10**12
_GROUPED = re.compile(r"[1-9]\d{0,2}([,. '’_])\d{3}(\1\d{3})*", re.ASCII)
_SCALED = re.compile(r"(\d+(?:[.,]\d+)?) ?([kmb])", re.ASCII)
_UNIT = re.compile(r"(%|\b[a-z][a-z-]+)$")
_SCALES = {"k": 10**3, "m": 10**6, "b": 10**9}


def _tidy(text: object) -> str:
    # Full-width digits and narrow spaces become plain ones, but 10² must not become 102.
    plain = (c if unicodedata.category(c) == "No" else unicodedata.normalize("NFKC", c) for c in str(text))
    return "".join(plain).strip().lower().replace("−", "-").replace("–", "-")


def read_whole(text: str) -> int:
    """1,500,000 and 1 500 000 and 1.500.000 and 1.5m are all the same number. Raises ValueError for anything else."""
    text = _tidy(text)
    sign, text = (-1, text[1:]) if text.startswith("-") else (1, text.removeprefix("+"))
    if len(text) > 30:
        raise ValueError(text)
    if _GROUPED.fullmatch(text):
        return sign * int(re.sub(r"\D", "", text))
    # "1,500k" could be 1.5k or 1500k.
    if (scaled := _SCALED.fullmatch(text)) and not re.search(r",\d{3}$", scaled[1]):
        value = Decimal(scaled[1].replace(",", ".")) * _SCALES[scaled[2]]
        if value == int(value):
            return sign * int(value)
    if text.isascii() and text.isdigit():
        return sign * int(text)
    raise ValueError(text)


class WholeField(forms.IntegerField):
    """A whole number, which the unit that ends its label may follow. Left empty it is missing, never 0."""

    widget = forms.TextInput
    default_error_messages = {"invalid": "Enter a whole number."}

    def __init__(self, *, min_value: int = 0, max_value: int = LARGEST_AMOUNT, **kwargs: Any) -> None:
        messages = {
            "min_value": f"Enter {min_value:,} or more.",
            "max_value": f"Enter {max_value:,} or less.",
            **kwargs.pop("error_messages", {}),
        }
        super().__init__(min_value=min_value, max_value=max_value, error_messages=messages, **kwargs)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        # A phone's number pad has no minus sign.
        mode = {"inputmode": "numeric"} if self.min_value is not None and self.min_value >= 0 else {}  # type: ignore[operator]
        return {"class": "number", "autocomplete": "off", **mode}

    def to_python(self, value: Any) -> int | None:
        if value is None or not str(value).strip():
            return None
        unit = _UNIT.search(_tidy(self.label or ""))
        try:
            return read_whole(_tidy(value).removesuffix(unit[0] if unit else ""))
        except ValueError:
            raise forms.ValidationError(self.error_messages["invalid"], code="invalid") from None


class TonsField(forms.DecimalField):
    """Takes 1.5 or 1,5, and 3,600 for a ship."""

    widget = forms.TextInput

    def __init__(self, *, max_value: int, min_value: Decimal = Decimal(0), **kwargs: Any) -> None:
        super().__init__(min_value=min_value, max_value=max_value, decimal_places=3, **kwargs)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"class": "number", "autocomplete": "off", "inputmode": "decimal"}

    def to_python(self, value: Any) -> Any:
        text = "" if value is None else _tidy(value)
        if (grouped := _GROUPED.fullmatch(text)) and (grouped[1] != "." or grouped[2]):
            text = re.sub(r"\D", "", text)
        if text and not re.fullmatch(r"-?(\d{1,12}[.,]?\d{0,12}|[.,]\d{1,12})", text, re.ASCII):
            raise forms.ValidationError("Enter a number, such as 2 or 1.5.", code="invalid")
        return super().to_python(text.replace(",", "."))


class LineField(forms.CharField):
    """One line of text, with its white space folded."""

    def __init__(self, *, max_length: int = 80, **kwargs: Any) -> None:
        super().__init__(max_length=max_length, **kwargs)

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class ProseField(forms.CharField):
    def __init__(self, *, max_length: int = 5000, rows: int = 4, required: bool = False, **kwargs: Any) -> None:
        widget = forms.Textarea(attrs={"rows": rows})
        super().__init__(max_length=max_length, required=required, widget=widget, **kwargs)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class RowField(forms.ChoiceField):
    """One of a list of rows that is already loaded."""

    default_error_messages = {"invalid_choice": "That is no longer one of the choices."}

    def offer(self, rows: Iterable[models.Model], *, blank: str | None = None, label: Any = str) -> None:
        self.rows = {str(row.pk): row for row in rows}
        listed = [(pk, label(row)) for pk, row in self.rows.items()]
        self.choices = listed if blank is None else [("", blank), *listed]

    def clean(self, value: Any) -> Any:
        return self.rows.get(super().clean(value))


class RowsField(forms.MultipleChoiceField):
    """Any number of a list of rows that is already loaded."""

    widget = forms.CheckboxSelectMultiple
    default_error_messages = {"invalid_choice": "One of those is no longer a choice."}

    def offer(self, rows: Iterable[models.Model], *, label: Any = str) -> None:
        self.rows = {str(row.pk): row for row in rows}
        self.choices = [(pk, label(row)) for pk, row in self.rows.items()]

    def valid_value(self, value: str) -> bool:
        return value in self.rows

    def clean(self, value: Any) -> list[Any]:
        return [self.rows[pk] for pk in dict.fromkeys(super().clean(value))]
