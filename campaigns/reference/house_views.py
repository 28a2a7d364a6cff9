"""Changing, exporting and importing a campaign's house rules."""

from functools import partial
from typing import Any

from django import forms
from django.http import HttpResponse

from campaigns.core.fields import ProseField
from campaigns.core.form_pages import form_page
from campaigns.core.forms import ActionForm, reason_field
from campaigns.core.house_rules import set_house_rules
from campaigns.core.pages import CampaignRequest, attachment, campaign_view, require_gm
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


@campaign_view
def change(request: CampaignRequest) -> HttpResponse:
    require_gm(request)
    tables = {table.name: table for table in tables_of(request.campaign.rules)}
    table = tables.get(request.POST.get("table") or request.GET.get("table", ""), tables["switch"])
    return form_page(
        request,
        set_house_rules,
        partial(TableForm, table=table),
        title=table.title,
        intro="A figure that differs from its default becomes a house rule of this campaign.",
        submit="Save house rules",
        back=f"{request.campaign.url('rules')}?book={table.book}#{table.name}",
        back_label="Rules",
        section="rules",
    )


@campaign_view
def export(request: CampaignRequest) -> HttpResponse:
    text = rulesets.write_ruleset(request.campaign.house_rules)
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


@campaign_view
def load(request: CampaignRequest) -> HttpResponse:
    return import_page(request, "")


def import_page(request: CampaignRequest, text: str) -> HttpResponse:
    require_gm(request)
    return form_page(
        request,
        set_house_rules,
        partial(RulesetForm, initial={"text": text}),
        title="Import house rules",
        intro="Paste a ruleset here, or drop its file under Import a file. It replaces all the present house rules.",
        submit="Replace the house rules",
        back=request.campaign.url("rules"),
        back_label="Rules",
        section="rules",
    )
