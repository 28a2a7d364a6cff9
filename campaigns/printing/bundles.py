"""Several battles' papers in one document. They get passed around, so they hold only what everyone may see."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any
from uuid import UUID

from django.http import HttpResponse

from campaigns.battles.models import Battle
from campaigns.core.pages import CampaignRequest, page
from campaigns.printing.sheets import sides_of
from campaigns.printing.views import briefings_of, framed, report_form_of

Paper = tuple[str, dict[str, Any]]


def _papers(request: CampaignRequest, battles: Sequence[Battle], labels: Mapping[UUID, str]) -> Iterator[Paper]:
    printed: set[UUID] = set()
    for battle in (battle for battle in battles if battle.status in Battle.OPEN):
        label = {"label": labels.get(battle.pk, "")}
        for briefing in briefings_of(request, battle):
            yield "printing/briefing.html", briefing | label
        yield "printing/report.html", report_form_of(battle) | label
        # The battles of one fight have the same sides.
        if battle.fight_id not in printed:
            printed.add(battle.fight_id)
            sheets = [sheet for side in sides_of(battle, request.member) if not side.hidden for sheet in side.sheets]
            yield "printing/_sheets.html", {"sheets": sheets, "battle": battle} | label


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
    papers = [framed(request, template, own) for template, own in _papers(request, battles, labels or {})]
    return page(request, "printing/bundle.html", title=title, back=back, cover=cover, papers=papers, **context)
