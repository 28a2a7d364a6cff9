from functools import partial
from uuid import UUID

from django.core.paginator import InvalidPage, Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from campaigns.catalogue import selectors
from campaigns.catalogue.actions import enter_figures, type_in_design
from campaigns.catalogue.builds import described, reckoning_of
from campaigns.catalogue.drawing import rating_of
from campaigns.catalogue.figures import workings_of
from campaigns.catalogue.forms import DesignForm, FiguresForm, SearchForm, SortForm, TableForm
from campaigns.catalogue.imported_tables import as_filed, tables_listing
from campaigns.catalogue.models import Design
from campaigns.catalogue.names import spellings, squashed
from campaigns.catalogue.rollable import RollableTable
from campaigns.catalogue.table_plans import filed_as
from campaigns.catalogue.tables import drawn_tables_with, table_for
from campaigns.core.commands import NotOpen, Visit, command
from campaigns.core.pages import CampaignRequest, campaign_view, page, paged, require_player
from campaigns.core.tasks import Task
from rules.refusal import Refusal
from rules.units import Kind, Rating

PAGE, SUGGESTIONS = 25, 12
# What a row of the list shows.
LISTED = (
    "name",
    "kind",
    "tons",
    "tech_base",
    "rules_level",
    "year",
    "bv",
    "unofficial",
    "campaign",
    "source",
    "starter",
)
PACES: dict[str, str] = {Kind.VEHICLE: "Cruise", Kind.FIGHTER: "Thrust", Kind.DROPSHIP: "Thrust"}


def _wants_fragment(request: CampaignRequest) -> bool:
    return bool(request.htmx) and not request.htmx.history_restore_request


@campaign_view
def designs(request: CampaignRequest) -> HttpResponse:
    form = SearchForm(request.GET)
    known = form.results(request.campaign)
    pages = Paginator(selectors.allowed_in(request.campaign, known).only(*LISTED), PAGE)
    try:
        rows = pages.page(request.GET.get("page", "1")[:12])
    except InvalidPage:
        # The closest matches are on the first.
        rows = pages.page(1)
    barred = 0 if pages.count else known.count()
    if _wants_fragment(request):
        return page(request, "catalogue/_found.html", form=form, rows=rows, barred=barred)
    imported = selectors.has_unit_list(request.campaign)
    return page(
        request, "catalogue/designs.html", section="catalogue", form=form, rows=rows, barred=barred, imported=imported
    )


@campaign_view
def design(request: CampaignRequest, design_id: UUID) -> HttpResponse:
    campaign = request.campaign
    design = selectors.known_to(campaign).defer(None).filter(pk=design_id).first()
    if design is None:
        return _later_version(request, design_id)
    tables = paged(request, tables_listing(campaign, design), 20)
    return page(
        request,
        "catalogue/design.html",
        section="catalogue",
        design=design,
        workings=workings_of(campaign.rules, design),
        rating=rating_of(design),
        pace=PACES.get(design.kind, "Walk"),
        objection=selectors.objection(campaign, design),
        build=described(design.built),
        reckoning=reckoning_of(design),
        # Finding them means drawing every faction's tables, so it waits to be asked for.
        drawn=drawn_tables_with(campaign, design) if "drawn" in request.GET else None,
        rows=tables,
        tables=[(table, filed_as(as_filed(table).place)) for table in tables],
    )


def _later_version(request: CampaignRequest, design_id: UUID) -> HttpResponse:
    """The journal links to designs that an import has since replaced."""
    old = get_object_or_404(selectors.every_version(request.campaign), pk=design_id)
    known = selectors.known_to(request.campaign)
    if later := known.filter(key=old.key).first() or selectors.called(known, old.name).first():
        return redirect("design", request.campaign.pk, later.pk)
    raise Http404


@command(
    "designs/<uuid:design_id>/figures/",
    "design_figures",
    "Enter a design's missing figures",
    "Designs and files",
    FiguresForm,
)
def design_figures(visit: Visit, design_id: UUID) -> Task:
    design = get_object_or_404(selectors.every_version(visit.campaign), pk=design_id)
    require_player(visit)
    back = reverse("design", args=[visit.campaign.pk, design.pk])
    if design.bv and design.cost:
        raise NotOpen(back)
    return Task(
        enter_figures,
        partial(FiguresForm, design=design),
        {"design_id": design.pk},
        priced=False,
        quiet=True,
        section="catalogue",
        title=f"Figures for {design}",
        intro="Copy them from its record sheet or the Master Unit List. They count for this campaign.",
        submit="Save",
        back=back,
        back_label=design.name,
    )


@command("designs/new/", "design_new", "Type in a design", "Designs and files", DesignForm)
def design_new(visit: Visit) -> Task:
    require_player(visit)
    return Task(
        type_in_design,
        partial(DesignForm, initial={"kind": visit.query.get("kind") or Kind.MECH.value}),
        priced=False,
        section="catalogue",
        title="Type in a design",
        intro="Copy the figures from its record sheet. Everyone in this campaign can then choose it by name.",
        submit="Add to the catalogue",
        bill_title="What one would cost",
        back=visit.campaign.url("designs"),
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


@campaign_view
def tables(request: CampaignRequest) -> HttpResponse:
    form = TableForm({"faction": "mercenary", "rating": Rating.D.value, "kind": Kind.MECH.value, **request.GET.dict()})
    table: RollableTable | None = None
    refusal = ""
    if form.is_valid():
        try:
            table = table_for(request.campaign, **form.cleaned_data)
        except Refusal as refused:
            refusal = refused.message
    rows = paged(request, table.chances() if table else [], PAGE)
    template = "catalogue/_table.html" if _wants_fragment(request) else "catalogue/tables.html"
    return page(request, template, section="catalogue", form=form, table=table, rows=rows, refusal=refusal)
