"""The filters of the journal and the ledger."""

from typing import Any

from django import forms

from campaigns.core.fields import LineField, RowField
from campaigns.core.forms import ActionForm
from campaigns.core.models import Campaign, Category, Currency, Force, Member, Row
from campaigns.core.versions import kept, version


def _every(model: type[Row], campaign: Campaign) -> list[Row]:
    return kept(campaign, f"every.{model.__name__}", [model], lambda: list(model.objects.filter(campaign=campaign.pk)))


class FilterForm(ActionForm):
    force = RowField(label="Force", required=False)
    member = RowField(label="Person", required=False)
    text = LineField(label="Words", required=False, max_length=100)

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        self.version = version(campaign, Force, Member)
        self.offer("force", _every(Force, campaign), blank="All")
        self.offer("member", _every(Member, campaign), blank="Everyone")

    def chosen(self) -> dict[str, Any]:
        """The filters that are valid; the page shows what is wrong with the rest."""
        self.is_valid()
        return {name: value for name, value in self.cleaned_data.items() if value}


class JournalFilter(FilterForm):
    topic = forms.ChoiceField(
        label="About",
        required=False,
        choices=[
            ("", "Anything"),
            ("dice", "Dice rolls"),
            ("track", "Tracks"),
            ("contract", "Contracts"),
            ("strategic", "Strategic turns"),
            ("squad", "Squads"),
            ("battle", "Battles"),
            ("market", "The market"),
            ("roster", "Units and crews"),
            ("force", "Forces and purses"),
            ("request", "Answers to requests"),
            ("member", "People"),
            ("campaign", "Settings"),
            ("undo", "Undoing"),
        ],
    )
    field_order = ["force", "member", "topic", "text"]


class LedgerFilter(FilterForm):
    currency = forms.ChoiceField(label="Currency", required=False, choices=[("", "All"), *Currency.choices])
    category = forms.ChoiceField(label="For", required=False, choices=[("", "Anything"), *Category.choices])
    field_order = ["force", "member", "currency", "category", "text"]
