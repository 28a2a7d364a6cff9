"""The ledger and a roster, as files."""

from functools import partial
from uuid import UUID

from django.http import HttpResponse

from campaigns.core import selectors
from campaigns.core.commands import Download, NotOpen, Visit
from campaigns.core.models import Force
from campaigns.core.pages import find
from campaigns.core.views.filters import LedgerFilter
from campaigns.printing.spreadsheets import CONTENT_TYPES, download
from campaigns.printing.tables import ledger_table, roster_tables
from campaigns.roster.models import Gear
from campaigns.roster.selectors import roster_of


def ledger_file(visit: Visit, kind: str) -> HttpResponse:
    form = LedgerFilter(visit.query, visit.campaign)
    chosen = form.chosen()
    if form.errors:
        # A file cannot say that a filter was dropped. The page can.
        raise NotOpen(f"{visit.campaign.url('ledger')}?{visit.query.urlencode()[:2000]}")
    lines = selectors.ledger(visit.campaign, **chosen)
    return download([ledger_table(lines)], str(chosen.get("force", visit.campaign)), kind)


def roster_file(visit: Visit, force_id: UUID, kind: str) -> HttpResponse:
    force = find(visit, Force, force_id)
    gear = list(Gear.objects.filter(force=force))
    tables = roster_tables(roster_of(visit.campaign.rules, force), one_sheet=kind == "csv", gear=gear)
    return download(tables, force.name, kind)


DOWNLOADS = [
    Download(
        f"{folder}{name}.{kind}",
        f"paper_{name}_{kind}",
        f"{subject} as {sort}",
        partial(make, kind=kind),
        tag,
        CONTENT_TYPES[kind].partition(";")[0],
    )
    for folder, name, subject, make, tag in (
        ("", "ledger", "The ledger", ledger_file, "Journal"),
        ("forces/<uuid:force_id>/", "roster", "A roster", roster_file, "Forces"),
    )
    for kind, sort in (("csv", "CSV"), ("xlsx", "a workbook"))
]
