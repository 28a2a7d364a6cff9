"""The manual. Anyone may read it; inside a campaign it keeps the menu, and links to that campaign's rules."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.core.pages import CampaignRequest, campaign_view, page
from campaigns.manual.chapters import FIRST, chapters
from campaigns.manual.rendering import PUBLIC_RULES, html_of
from campaigns.manual.search import search


def _context(request: HttpRequest, rules: str) -> dict[str, Any]:
    if (chapter := chapters().get(request.GET.get("page", FIRST))) is None:
        raise Http404
    query = request.GET.get("search", "").replace("\0", "").strip()[:100]
    shown = {"found": search(query)} if query else {"chapter": chapter, "text": html_of(chapter, rules)}
    return {"chapters": chapters().values(), "search": query, **shown}


@require_safe
def public_manual(request: HttpRequest) -> HttpResponse:
    return render(request, "manual/chapter.html", {"frame": "base.html", **_context(request, PUBLIC_RULES)})


@campaign_view
def manual(request: CampaignRequest) -> HttpResponse:
    context = _context(request, request.campaign.url("rules"))
    return page(request, "manual/chapter.html", frame="campaign.html", section="help", **context)
