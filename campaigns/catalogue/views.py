from dataclasses import dataclass
from functools import partial
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaigns.catalogue import selectors
from campaigns.catalogue.actions import type_in_design
from campaigns.catalogue.figures import workings_of
from campaigns.catalogue.forms import DesignForm, SearchForm, SortForm, TableForm
from campaigns.catalogue.models import Design
from campaigns.catalogue.names import spellings, squashed
from campaigns.catalogue.tables import Table, rating_of, table_for
from campaigns.core.pages import CampaignRequest, campaign_view, form_page, page, paged
from rules.refusal import Refusal
from rules.units import Kind, Rating

SUGGESTIONS = 12
PACES: dict[str, str] = {Kind.VEHICLE: "Cruise", Kind.FIGHTER: "Thrust", Kind.DROPSHIP: "Thrust"}


def _wants_fragment(request: CampaignRequest) -> bool:
    return bool(request.htmx) and not request.htmx.history_restore_request


@campaign_view
def designs(request: CampaignRequest) -> HttpResponse:
    form = SearchForm(request.GET)
    rows = paged(request, form.narrow(selectors.designs_in(request.campaign)))
    barred = 0 if rows.paginator.count else form.narrow(selectors.known_to(request.campaign)).count()
    if _wants_fragment(request):
        return page(request, "catalogue/_found.html", form=form, rows=rows, barred=barred)
    imported = selectors.site_designs().filter(starter=False).exists()
    return page(
        request, "catalogue/designs.html", section="catalogue", form=form, rows=rows, barred=barred, imported=imported
    )


@campaign_view
def design(request: CampaignRequest, design_id: UUID) -> HttpResponse:
    design = get_object_or_404(selectors.known_to(request.campaign), pk=design_id)
    rules = request.campaign.rules
    return page(
        request,
        "catalogue/design.html",
        section="catalogue",
        design=design,
        workings=workings_of(rules, design),
        rating=rating_of(design),
        pace=PACES.get(design.kind, "Walk"),
        objection=selectors.objection(request.campaign, design),
    )


@campaign_view
def design_new(request: CampaignRequest) -> HttpResponse:
    return form_page(
        request,
        type_in_design,
        partial(DesignForm, initial={"kind": request.GET.get("kind") or Kind.MECH.value}),
        priced=False,
        section="catalogue",
        title="Type in a design",
        intro="Copy the figures from its record sheet. Everyone in this campaign can then choose it by name.",
        submit="Add to the catalogue",
        bill_title="What one would cost",
        back=reverse("designs", args=[request.campaign.pk]),
        back_label="Catalogue",
    )


def _as_typed(design: Design, text: str) -> str:
    """A browser hides the suggestions that do not hold what was typed, so offer the spelling that does."""
    known = spellings(design.kind, design.chassis, design.name)
    return next((name for name in known if squashed(text) in squashed(name)), design.name)


@campaign_view
def design_suggestions(request: CampaignRequest) -> HttpResponse:
    """The options of a `DesignField`. `field` names the parameter that holds its text."""
    form = SortForm(request.GET)
    form.is_valid()
    text = request.GET.get(request.GET.get("field", "search"), "")[: selectors.LONGEST_SEARCH]
    found = selectors.matching(selectors.of_sort(selectors.designs_in(request.campaign), **form.cleaned_data), text)
    if not text.strip():
        found = found.order_by("-starter", "name")
    options = [(_as_typed(design, text), design) for design in found[:SUGGESTIONS]]
    return page(request, "catalogue/_suggestions.html", options=options)


@dataclass(frozen=True)
class TableRow:
    result: int
    design: Design

    @property
    def percent(self) -> int:
        return round(100 * (6 - abs(self.result - 7)) / 36)


@campaign_view
def tables(request: CampaignRequest) -> HttpResponse:
    form = TableForm({"faction": "mercenary", "rating": Rating.D.value, "kind": Kind.MECH.value, **request.GET.dict()})
    table: Table | None = None
    refusal = ""
    if form.is_valid():
        try:
            table = table_for(request.campaign, **form.cleaned_data)
        except Refusal as refused:
            refusal = refused.message
    rows = [TableRow(*row) for row in table.rows.items()] if table else []
    template = "catalogue/_table.html" if _wants_fragment(request) else "catalogue/tables.html"
    return page(request, template, section="catalogue", form=form, table=table, rows=rows, refusal=refusal)
