from functools import partial
from typing import Any, NamedTuple
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect

from campaigns.catalogue.figures import completed, purchase_price
from campaigns.core.access import commands
from campaigns.core.commands import Visit, command
from campaigns.core.forms import ActionForm
from campaigns.core.models import Campaign, Force
from campaigns.core.pages import CampaignRequest, campaign_view, commanded_force, find, page, require_command
from campaigns.core.redraws import about_one_force
from campaigns.core.tasks import Task
from campaigns.market import forms, purchases, sales, searches
from campaigns.market.advice import DebtAdvice
from campaigns.market.models import Search
from campaigns.market.selectors import dealings_of
from campaigns.roster.forms.construction import BookResultForm
from campaigns.roster.models import Unit
from campaigns.roster.previews import rows_of
from campaigns.roster.selectors import roster_of
from campaigns.roster.wishes import odds
from rules.working import Worked


def _from_market(force: Force) -> dict[str, Any]:
    return {"back": force.url("market"), "back_label": "Market", "force": force, "section": "market"}


def _search(visit: Visit, search_id: UUID) -> Search:
    search = find(visit, Search.objects.select_related("force"), search_id)
    require_command(visit, search.force)
    return search


def _price(campaign: Campaign, search: Search) -> Worked | None:
    if not (search.name and search.kind):
        return None
    return purchase_price(campaign.rules, Search(**completed(campaign, search)))


@campaign_view
@about_one_force
def market(request: CampaignRequest, force_id: UUID) -> HttpResponse:
    force, rules = find(request, Force, force_id), request.campaign.rules
    if force.building:
        return redirect(force.url("build"))
    dealings = dealings_of(request.campaign, force)
    live = [
        {
            "search": search,
            "odds": odds(search.target.whole),
            "request": approval,
            "price": _price(request.campaign, search),
        }
        for search, approval in dealings.live
    ]
    return page(
        request,
        "market/market.html",
        force=force,
        live=live,
        dealings=dealings,
        bundle_price=rules.economy.format_price(rules["market.sp"].value),
        bundle=rules.table("market"),
        commands=commands(request.member, force),
        section="market",
    )


@command("forces/<uuid:force_id>/market/rolls/", "buy_rolls", "Pay for availability rolls", "Market")
def buy_rolls(visit: Visit, force_id: UUID) -> Task:
    force = commanded_force(visit, force_id)
    return Task(
        searches.buy_rolls,
        fixed={"force": force},
        title="Buy availability rolls",
        submit="Pay",
        **_from_market(force),
    )


@command("forces/<uuid:force_id>/market/unit/", "ask_unit", "Look for a unit to buy", "Market", forms.UnitSearchForm)
def ask_unit(visit: Visit, force_id: UUID) -> Task:
    force = commanded_force(visit, force_id)
    return Task(
        searches.ask_for_unit,
        partial(forms.UnitSearchForm, campaign=visit.campaign, force=force),
        {"force": force},
        title="Look for a unit",
        intro="A success is an offer of one unit, which you may then buy or leave.",
        submit="Ask for the roll",
        **_from_market(force),
    )


@command(
    "forces/<uuid:force_id>/market/equipment/",
    "ask_equipment",
    "Look for equipment",
    "Market",
    forms.EquipmentSearchForm,
)
def ask_equipment(visit: Visit, force_id: UUID) -> Task:
    force = commanded_force(visit, force_id)
    return Task(
        searches.ask_for_equipment,
        partial(forms.EquipmentSearchForm, campaign=visit.campaign),
        {"force": force},
        title="Look for equipment",
        intro="Standard rules infantry equipment and field guns need no roll: buy those from the platoon's page.",
        submit="Ask for the roll",
        **_from_market(force),
    )


@command("offers/<uuid:search_id>/roll/", "search_roll", "Roll for an approved search", "Market", forms.OwnDiceForm)
def roll(visit: Visit, search_id: UUID) -> Task:
    search = _search(visit, search_id)
    return Task(
        searches.roll_search,
        partial(forms.OwnDiceForm, campaign=visit.campaign),
        {"search": search},
        title="Roll for availability",
        intro=f"For {search.label}. It needs {odds(search.target.whole)}.",
        submit="Enter the roll",
        quiet=True,
        **_from_market(search.force),
    )


@command("offers/<uuid:search_id>/book/", "search_book", "Enter a find from a book", "Market", BookResultForm)
def book_result(visit: Visit, search_id: UUID) -> Task:
    search = _search(visit, search_id)
    return Task(
        searches.enter_find,
        partial(BookResultForm, campaign=visit.campaign, kind=search.kind, weight_class=search.weight_class),
        {"search": search},
        title="Enter the result from your book",
        intro=f"For {search.label}.",
        submit="Enter the design",
        quiet=True,
        **_from_market(search.force),
    )


@command(
    "offers/<uuid:search_id>/", "offer", "Buy what is on offer", "Market", forms.BuyUnitForm, forms.PlatoonGearForm
)
def buy(visit: Visit, search_id: UUID) -> Task:
    search = _search(visit, search_id)
    ways: dict[str, Any] = {
        Search.Sought.UNIT: (purchases.buy_unit, partial(forms.BuyUnitForm, campaign=visit.campaign, search=search)),
        Search.Sought.ITEM: (purchases.buy_item, ActionForm),
        Search.Sought.INFANTRY_GEAR: (purchases.buy_infantry_gear, partial(forms.PlatoonGearForm, search=search)),
        Search.Sought.FIELD_GUN: (purchases.buy_field_gun, partial(forms.PlatoonGearForm, search=search)),
    }
    action, form = ways[search.sought]
    return Task(action, form, {"search": search}, title=f"Buy {search}", submit="Buy", **_from_market(search.force))


@command("forces/<uuid:force_id>/market/crew/", "hire_crew", "Hire a crew", "Market", forms.HireCrewForm)
def hire_crew(visit: Visit, force_id: UUID) -> Task:
    force = commanded_force(visit, force_id)
    roster = roster_of(visit.campaign.rules, force, owners=False, sheets=False)
    form = partial(forms.HireCrewForm, campaign=visit.campaign, roster=roster, wanted=visit.query.get("unit", ""))
    return Task(
        purchases.hire_crew,
        form,
        {"force": force},
        read=rows_of(roster),
        title="Hire a crew",
        submit="Hire and roll",
        **_from_market(force),
    )


@command("forces/<uuid:force_id>/market/infantry/", "hire_infantry", "Hire infantry", "Market", forms.HireInfantryForm)
def hire_infantry(visit: Visit, force_id: UUID) -> Task:
    force = commanded_force(visit, force_id)
    return Task(
        purchases.hire_infantry,
        partial(forms.HireInfantryForm, campaign=visit.campaign),
        {"force": force},
        title="Hire infantry",
        intro="Standard rules platoons are there for the hiring. "
        "Battle armor and Advanced rules infantry take an availability roll first.",
        submit="Hire and roll",
        **_from_market(force),
    )


class SaleRow(NamedTuple):
    """A unit with no `price` cannot be sold now. `partner` is its owner, if that is not the reader."""

    pk: str
    unit: Unit
    crew: str
    partner: str
    price: int | None
    clears_the_debt: bool


@command("forces/<uuid:force_id>/market/sell/", "sell", "Sell units", "Market", forms.SellForm)
def sell(visit: Visit, force_id: UUID) -> Task:
    force, rules = commanded_force(visit, force_id), visit.campaign.rules
    roster = roster_of(rules, force, sheets=False)
    advice = DebtAdvice(roster)

    def rows() -> list[SaleRow]:
        must_sell = bool(force.debt) and not advice.clears([])
        return [
            SaleRow(
                str(unit.pk),
                unit,
                str(unit.crew or "No crew"),
                str(unit.owner) if unit.owner_id not in (None, visit.member.pk) else "",
                advice.prices.get(unit),
                must_sell and unit in advice.prices and advice.clears([unit]),
            )
            for unit in roster.units
        ]

    return Task(
        sales.sell_units,
        partial(forms.SellForm, roster=roster, ticked=visit.query.getlist("unit")),
        {"force": force},
        read=rows_of(roster),
        template="market/sell.html",
        rows=rows,
        advice=advice,
        title="Sell to repay the debt" if force.debt else "Sell units",
        intro="Pilots and crews stay with the force. Troopers go with their platoon or squad.",
        submit="Sell",
        **_from_market(force),
    )
