"""The rules reference: tables, calculators and the glossary. Anyone may read the defaults; a campaign shows its own."""

from collections.abc import Collection
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.core.glossary import MARKS, TERMS
from campaigns.core.pages import CampaignRequest, campaign_view, page
from campaigns.core.search import fits
from campaigns.reference.dice_tables import dice_tables
from campaigns.reference.registry import CALCULATORS, RULE_SETS
from campaigns.reference.small_forms import SmallForm, title_of
from campaigns.reference.tables import books_in, of_books, tables_of
from rules.labels import BOOKS
from rules.ruleset import Ruleset, default_ruleset


def _tables(request: HttpRequest, rules: Ruleset, playing: Collection[str] = BOOKS) -> dict[str, Any]:
    books, everything = books_in(playing), tables_of(rules)
    search, book = request.GET.get("search", "").strip()[:100], request.GET.get("book", "")
    if book not in BOOKS:
        book = rules.economy.book
    shown = dict(books) if search else {book}
    return {
        "books": books,
        "book": "" if search else book,
        "book_title": "All" if search else BOOKS[book],
        "search": search,
        "tables": [table for table in of_books(everything, shown) if fits(search, table.text)],
        "dice_tables": [table for table in dice_tables() if table.book in shown and fits(search, table.text)],
        "house": [(table, row) for table in everything for row in table.rows if row.changed],
    }


def _calculators(request: HttpRequest, rules: Ruleset, playing: Collection[str] = BOOKS) -> dict[str, Any]:
    chosen = CALCULATORS.get(request.GET.get("calculator", ""))
    books = books_in(playing)
    sets = [(title, [(each, title_of(each)) for each in RULE_SETS[name]]) for name, title in books if name in RULE_SETS]
    return {"sets": sets, "small": chosen and SmallForm(chosen, rules, request.GET)}


GLOSSARY: dict[str, Any] = {"terms": sorted(TERMS.items()), "marks": list(MARKS.values())}
PUBLIC = {"frame": "base.html", "root": "/rules/"}


def _own(request: CampaignRequest) -> dict[str, Any]:
    return {"frame": "campaign.html", "root": request.campaign.url("rules"), "section": "rules"}


@require_safe
def public_tables(request: HttpRequest) -> HttpResponse:
    return render(request, "reference/tables.html", PUBLIC | _tables(request, default_ruleset()))


@require_safe
def public_calculators(request: HttpRequest) -> HttpResponse:
    return render(request, "reference/calculators.html", PUBLIC | _calculators(request, default_ruleset()))


@require_safe
def public_glossary(request: HttpRequest) -> HttpResponse:
    return render(request, "reference/glossary.html", PUBLIC | GLOSSARY)


@campaign_view
def tables(request: CampaignRequest) -> HttpResponse:
    shown = _tables(request, request.campaign.rules, request.campaign.playing)
    return page(request, "reference/tables.html", **_own(request), **shown)


@campaign_view
def calculators(request: CampaignRequest) -> HttpResponse:
    shown = _calculators(request, request.campaign.rules, request.campaign.playing)
    return page(request, "reference/calculators.html", **_own(request), **shown)


@campaign_view
def glossary(request: CampaignRequest) -> HttpResponse:
    return page(request, "reference/glossary.html", **_own(request), **GLOSSARY)
