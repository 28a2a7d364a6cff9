"""The imported tables, and how each is filed."""

from dataclasses import asdict
from functools import partial
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaigns.catalogue.actions import file_table
from campaigns.catalogue.forms import PlaceForm, TableSearchForm
from campaigns.catalogue.imported_tables import as_filed, filed_tables, opened, too_late
from campaigns.catalogue.table_plans import filed_as
from campaigns.core.commands import Visit, command
from campaigns.core.pages import CampaignRequest, campaign_view, page, paged, require_gm
from campaigns.core.tasks import Task

ROWS = 25


@campaign_view
def imported_tables(request: CampaignRequest) -> HttpResponse:
    form = TableSearchForm(request.GET)
    rows = paged(request, form.narrow(filed_tables(request.campaign).defer("entries")).order_by("title", "key"), ROWS)
    tables = [(table, filed_as(table.place), too_late(request.campaign, table)) for table in map(as_filed, rows)]
    filtering = any(form.cleaned_data.values())
    return page(
        request,
        "catalogue/imported.html",
        section="catalogue",
        form=form,
        rows=rows,
        tables=tables,
        filtering=filtering,
    )


@campaign_view
def imported_table(request: CampaignRequest, table_id: UUID) -> HttpResponse:
    stored = as_filed(get_object_or_404(filed_tables(request.campaign), pk=table_id))
    table = opened(request.campaign, stored)
    return page(
        request,
        "catalogue/imported_table.html",
        section="catalogue",
        stored=stored,
        table=table,
        rows=paged(request, table.chances(), ROWS),
        filed=filed_as(stored.place),
        too_late=too_late(request.campaign, stored),
    )


@command(
    "designs/tables/<uuid:table_id>/filing/",
    "table_filing",
    "Say where an imported table belongs",
    "Designs and files",
    PlaceForm,
)
def table_filing(visit: Visit, table_id: UUID) -> Task:
    table = as_filed(get_object_or_404(filed_tables(visit.campaign), pk=table_id))
    require_gm(visit)
    return Task(
        file_table,
        partial(PlaceForm, initial=asdict(table.place)),
        {"table_id": table.pk},
        priced=False,
        edits=True,
        quiet=True,
        section="catalogue",
        title="What the table is for",
        intro="Rolls for this faction, rating, kind and weight class are made on it, in this campaign.",
        submit="Save",
        back=reverse("imported_table", args=[visit.campaign.pk, table.pk]),
        back_label=table.title,
    )
