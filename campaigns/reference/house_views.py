"""Changing, exporting and importing a campaign's house rules."""

from functools import partial
from typing import Any

from django import forms
from django.http import HttpResponse

from campaigns.core.commands import NotOpen, Visit, command, download
from campaigns.core.fields import ProseField
from campaigns.core.forms import ActionForm, reason_field
from campaigns.core.house_rules import set_house_rules
from campaigns.core.pages import attachment, require_gm
from campaigns.core.tasks import Task
from campaigns.formats import rulesets
from campaigns.formats.listed import Unreadable
from campaigns.reference.tables import RulesTable, tables_of
from rules import house

OPTIONAL_REASON = "Optional. Everyone sees it in the journal."


class TableForm(ActionForm):
    table = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, data: Any, table: RulesTable) -> None:
        super().__init__(data, initial={"table": table.name})
        self.rows = table.rows
        for row in table.rows:
            span = house.span_of(row.key)
            if span.switch:
                self.fields[row.key] = forms.BooleanField(label=row.label, required=False, initial=bool(row.figure))
            else:
                self.fields[row.key] = forms.CharField(
                    label=row.label,
                    initial=house.written(row.figure.value),
                    help_text=f"The default is {row.default} ({row.default.mark}).",
                    widget=forms.TextInput(attrs={"class": "number", "autocomplete": "off"}),
                )
        self.fields["reason"] = reason_field(required=False, help_text=OPTIONAL_REASON)

    def arguments(self) -> dict[str, Any]:
        typed = {row.key: self.cleaned_data[row.key] for row in self.rows}
        figures = {key: str(int(value) if isinstance(value, bool) else value) for key, value in typed.items()}
        return {"figures": figures, "reason": self.cleaned_data["reason"]}


@command(
    "rules/change/",
    "rules_change",
    "Change a table of house rules",
    "Campaign",
    TableForm,
    extras={"table": "Which table to change: a figure's `table`. For a GET, send it as `?table=`."},
)
def change(visit: Visit) -> Task:
    require_gm(visit)
    name, rules = visit.query.get("table") or "switch", visit.campaign.url("rules")
    table = next((table for table in tables_of(visit.campaign.rules) if table.name == name), None)
    if table is None:
        raise NotOpen(rules, "There is no such table of rules. Choose one of those that the rules list.", fault=True)
    return Task(
        set_house_rules,
        partial(TableForm, table=table),
        edits=True,
        title=table.title,
        intro="A figure that differs from its default becomes a house rule of this campaign.",
        submit="Save house rules",
        back=f"{rules}?book={table.book}#{table.name}",
        back_label="Rules",
        section="rules",
    )


@download("rules/export/", "rules_export", "The house rules as a file", "Campaign", "application/toml")
def export(visit: Visit) -> HttpResponse:
    text = rulesets.write_ruleset(visit.campaign.house_rules)
    return attachment("house-rules.toml", text, "application/toml; charset=utf-8")


class RulesetForm(ActionForm):
    text = ProseField(label="The ruleset", max_length=rulesets.LONGEST, rows=12, required=True)
    reason = reason_field(required=False, help_text=OPTIONAL_REASON)

    def clean_text(self) -> dict[str, str]:
        try:
            return rulesets.read_ruleset(self.data["text"])
        except Unreadable as error:
            raise forms.ValidationError(str(error)) from None

    def arguments(self) -> dict[str, Any]:
        return {"figures": self.cleaned_data["text"], "instead": True, "reason": self.cleaned_data["reason"]}


@command("rules/import/", "rules_import", "Replace the house rules", "Campaign", RulesetForm)
def load(visit: Visit) -> Task:
    return import_task(visit, "")


def import_task(visit: Visit, text: str) -> Task:
    """The form starts from `text`."""
    require_gm(visit)
    return Task(
        set_house_rules,
        partial(RulesetForm, initial={"text": text}),
        title="Import house rules",
        intro="Paste a ruleset here, or drop its file under Import a file. It replaces all the present house rules.",
        submit="Replace the house rules",
        back=visit.campaign.url("rules"),
        back_label="Rules",
        section="rules",
    )
