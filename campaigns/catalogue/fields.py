"""The form field in which a player names a design."""

from typing import Any

from django import forms
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString

from campaigns.catalogue.models import Design
from campaigns.catalogue.selectors import LONGEST_SEARCH, design_named
from campaigns.core.models import Campaign
from rules.refusal import Refusal


class DesignInput(forms.TextInput):
    """Suggests names as the player types. The link opens a new tab, so that the form keeps what it holds."""

    campaign: Campaign
    sort: dict[str, str]

    def render(self, name: str, value: Any, attrs: dict[str, Any] | None = None, renderer: Any = None) -> SafeString:
        attrs = attrs or {}
        suggestions = f"{attrs.get('id', name)}_suggestions"
        own = {
            "list": suggestions,
            "autocomplete": "off",
            "spellcheck": "false",
            "hx-get": self._address("design_suggestions", field=name, **self.sort),
            "hx-trigger": "input changed delay:150ms, focus once",
            # None of these may be inherited from a form that has a preview of its own.
            "hx-target": "next datalist",
            "hx-swap": "innerHTML",
            "hx-select": "unset",
            "hx-sync": "this:replace",
            "hx-params": name,
        }
        context = {
            "input": super().render(name, value, {**own, **attrs}, renderer),
            "suggestions": suggestions,
            "new": self._address("design_new", kind=self.sort["kind"]),
        }
        return render_to_string("catalogue/_design_input.html", context)

    def _address(self, route: str, **query: str) -> str:
        given = {name: value for name, value in query.items() if value}
        return reverse(route, args=[self.campaign.pk], query=given)


class DesignField(forms.Field):
    """Cleans a typed name to a `Design`, or to None if it may be left empty. Call `bind` in the form's `__init__`."""

    api_kind = "design"
    widget: DesignInput

    def __init__(self, *, label: str = "Design", barred_too: bool = False, **kwargs: Any) -> None:
        """`barred_too` is for an action that calls `require_usable`."""
        self.barred_too = barred_too
        widget = DesignInput(attrs={"maxlength": LONGEST_SEARCH, "placeholder": "Start typing its name"})
        super().__init__(label=label, widget=widget, **kwargs)

    def bind(self, campaign: Campaign, *, kind: str = "", weight_class: str = "") -> None:
        self.widget.campaign = campaign
        self.widget.sort = {"kind": kind, "weight_class": weight_class}

    def prepare_value(self, value: Any) -> Any:
        return value.name if isinstance(value, Design) else value

    def to_python(self, value: Any) -> Design | None:
        printable = "".join(letter if letter.isprintable() else " " for letter in str(value or "")[:LONGEST_SEARCH])
        if not (name := " ".join(printable.split())):
            return None
        try:
            return design_named(self.widget.campaign, name, barred_too=self.barred_too, **self.widget.sort)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message, code="invalid") from None
