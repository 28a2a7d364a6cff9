"""Several battles' papers in one document. They get passed around, so they hold only what everyone may see."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.utils.text import slugify

from campaigns.battles.models import Battle
from campaigns.core.models import Entry
from campaigns.core.pages import CampaignRequest, page
from campaigns.core.versions import kept
from campaigns.printing.sheets import sides_of
from campaigns.printing.views import briefings_of, framed, report_form_of


def _forms(request: CampaignRequest, battle: Battle, label: str) -> list[str]:
    """Its briefings and its report form."""
    papers = [("printing/briefing.html", briefing) for briefing in briefings_of(request, battle)]
    papers.append(("printing/report.html", report_form_of(battle)))
    return [framed(request, template, context | {"label": label}) for template, context in papers]


def _papers(request: CampaignRequest, battles: Sequence[Battle], labels: Mapping[UUID, str]) -> Iterator[str]:
    printed: set[UUID] = set()
    for battle in (battle for battle in battles if battle.status in Battle.OPEN):
        label = labels.get(battle.pk, "")
        name = f"forms.{battle.pk}.{slugify(label)}"
        yield from kept(request.campaign, name, [Entry], partial(_forms, request, battle, label))
        # The battles of one fight have the same sides.
        if battle.fight_id not in printed:
            printed.add(battle.fight_id)
            sheets = [sheet for side in sides_of(battle, request.member, hidden=False) for sheet in side.sheets]
            yield framed(request, "printing/_sheets.html", {"sheets": sheets, "label": label})


def print_bundle(
    request: CampaignRequest,
    battles: Sequence[Battle],
    *,
    title: str,
    back: Any,
    cover: str = "",
    labels: Mapping[UUID, str] | None = None,
    **context: Any,
) -> HttpResponse:
    """Each open battle's briefing, report form and record sheets, with its label, such as "Table 1", on every page.

    `cover` is a template for the inside of a first page, and is drawn with `context`.
    """
    papers = list(_papers(request, battles, labels or {}))
    return page(request, "printing/bundle.html", title=title, back=back, cover=cover, papers=papers, **context)
