"""The squads of a campaign, and the builder."""

from functools import partial
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.http import HttpResponse

from campaigns.core.form_pages import form_page
from campaigns.core.models import Force
from campaigns.core.pages import CampaignRequest, campaign_view, find, page, paged, require_player
from campaigns.roster.models import Unit
from campaigns.squads import actions, charts, fielding
from campaigns.squads.cards import Sheet, weapons_of
from campaigns.squads.forms import FirefightForm, JoinForm, SoldierForm, SquadForm
from campaigns.squads.models import Deed, Fielded, Firefight, Soldier, Squad
from campaigns.squads.scene import Rights
from rules.ambush.kit import budget_of
from rules.units import TROOPS


def _squads(request: CampaignRequest) -> QuerySet[Squad]:
    squads = Squad.objects.filter(campaign=request.campaign).select_related("force", "unit", "owner")
    return squads.annotate(size=Count("soldiers", filter=Q(soldiers__retired=False))).order_by("created_at")


def _manned(request: CampaignRequest) -> QuerySet[Squad]:
    return _squads(request).filter(pk__in=Soldier.objects.filter(campaign=request.campaign).values("squad"))


def _firefights(request: CampaignRequest) -> QuerySet[Firefight]:
    turns = Deed.objects.filter(firefight=OuterRef("pk"), kind__in=("end", "reopen")).order_by("-number")
    return Firefight.objects.filter(campaign=request.campaign).annotate(last=Subquery(turns.values("kind")[:1]))


def _index(request: CampaignRequest) -> dict[str, Any]:
    return {"back": request.campaign.url("squads"), "back_label": "Squads", "section": "squads"}


def _player(request: CampaignRequest) -> Rights:
    require_player(request)
    return Rights(request.member)


def _own(request: CampaignRequest, squad: Squad) -> Rights:
    rights = _player(request)
    if not rights.runs(squad):
        raise PermissionDenied(f"Only those who run {squad}, and a GM, can change it.")
    return rights


def _sources(request: CampaignRequest, rights: Rights, squad: Squad | None = None) -> list[Force | Unit]:
    """The member's forces, each followed by its infantry. A squad keeps its own on offer, whatever became of it."""
    forces = Force.objects.filter(campaign=request.campaign, raised=False).exclude(stage=Force.Stage.DISBANDED)
    units = Unit.objects.filter(
        campaign=request.campaign, kind__in=TROOPS, status=Unit.Status.ACTIVE, provisional=False
    )
    troops = list(units.select_related("force", "crew"))
    sources: list[Force | Unit] = []
    for force in forces:
        if request.member.is_gm or force.pk in rights.forces:
            sources += [force, *(unit for unit in troops if unit.force_id == force.pk)]
    present = squad and (squad.unit or squad.force)
    return [*sources, present] if present and present not in sources else sources


@campaign_view
def squads(request: CampaignRequest) -> HttpResponse:
    return page(
        request,
        "squads/squads.html",
        squads=list(_squads(request)),
        rows=paged(request, _firefights(request), 20),
        section="squads",
    )


@campaign_view
def new_squad(request: CampaignRequest) -> HttpResponse:
    sources = _sources(request, _player(request))
    return form_page(
        request,
        actions.form_squad,
        partial(SquadForm, sources=sources, start=request.GET.get("source", "")),
        title="Build a squad",
        intro="Start from a ready-made squad or from nobody. You can change every soldier afterward.",
        submit="Form the squad",
        **_index(request),
    )


def _built(request: CampaignRequest, squad_id: UUID) -> dict[str, Any]:
    found, rules = find(request, _squads(request), squad_id), request.campaign.rules
    sheets = [Sheet.of(rules, soldier) for soldier in Soldier.objects.filter(squad=found)]
    return {
        "squad": found,
        "sheets": sheets,
        "budget": budget_of(rules, [each.kit for each in sheets]),
        "section": "squads",
    }


@campaign_view
def squad(request: CampaignRequest, squad_id: UUID) -> HttpResponse:
    built = _built(request, squad_id)
    fights = _firefights(request).filter(sides__squad=built["squad"], sides__retired=False)[:10]
    return page(request, "squads/squad.html", runs=Rights(request.member).runs(built["squad"]), fights=fights, **built)


@campaign_view
def sheet(request: CampaignRequest, squad_id: UUID) -> HttpResponse:
    built, rules = _built(request, squad_id), request.campaign.rules
    keys = weapons_of(built["sheets"])
    shown = [chart(rules, keys) for chart in (charts.ranges, charts.piercing, charts.effects)]
    return page(request, "squads/sheet.html", charts=[*shown, charts.terrain(rules), *charts.modifiers(rules)], **built)


@campaign_view
def edit_squad(request: CampaignRequest, squad_id: UUID) -> HttpResponse:
    found = find(request, _squads(request), squad_id)
    form = partial(SquadForm, sources=_sources(request, _own(request, found), found), squad=found)
    texts: dict[str, Any] = {"title": "Name and unit", "submit": "Save", "section": "squads"}
    return form_page(request, actions.edit_squad, form, {"squad": found}, back=found, quiet=True, **texts)


@campaign_view
def disband(request: CampaignRequest, squad_id: UUID) -> HttpResponse:
    found = find(request, Squad, squad_id)
    _own(request, found)
    return form_page(
        request,
        actions.disband_squad,
        fixed={"squad": found},
        title=f"Disband {found}?",
        intro="Its firefights keep their logs, and the unit that it was drawn from loses nobody.",
        submit="Disband",
        back=found,
        danger=True,
        quiet=True,
        section="squads",
    )


def _builder(request: CampaignRequest, found: Squad, soldier: Soldier | None) -> HttpResponse:
    _own(request, found)
    return form_page(
        request,
        actions.equip_soldier if soldier else actions.add_soldiers,
        partial(SoldierForm, rules=request.campaign.rules, soldier=soldier),
        {"soldier": soldier} if soldier else {"squad": found},
        template="squads/soldier.html",
        soldier=soldier,
        title=f"Equip {soldier}" if soldier else "Add soldiers",
        submit="Save" if soldier else "Add",
        bill_title="Boxes and points",
        back=found,
        section="squads",
    )


@campaign_view
def add_soldier(request: CampaignRequest, squad_id: UUID) -> HttpResponse:
    return _builder(request, find(request, Squad, squad_id), None)


@campaign_view
def equip(request: CampaignRequest, soldier_id: UUID) -> HttpResponse:
    soldier = find(request, Soldier.objects.select_related("squad"), soldier_id)
    return _builder(request, soldier.squad, soldier)


@campaign_view
def dismiss(request: CampaignRequest, soldier_id: UUID) -> HttpResponse:
    soldier = find(request, Soldier.objects.select_related("squad"), soldier_id)
    _own(request, soldier.squad)
    return form_page(
        request,
        actions.dismiss_soldier,
        fixed={"soldier": soldier},
        title=f"Take {soldier} out of the squad?",
        submit="Take out",
        back=soldier.squad,
        danger=True,
        quiet=True,
        section="squads",
    )


@campaign_view
def new_firefight(request: CampaignRequest) -> HttpResponse:
    _player(request)
    return form_page(
        request,
        fielding.start_firefight,
        partial(FirefightForm, squads=list(_manned(request)), start=request.GET.getlist("squad")),
        title="Start a firefight",
        intro="One squad is enough: it can fight soldiers and vehicles that are on no sheet. Others can join later.",
        submit="Start",
        **_index(request),
    )


@campaign_view
def join(request: CampaignRequest, firefight_id: UUID) -> HttpResponse:
    found, rights = find(request, Firefight, firefight_id), _player(request)
    absent = _manned(request).exclude(pk__in=Fielded.objects.filter(firefight=found).values("squad"))
    own = [each for each in absent if rights.runs(each)]
    return form_page(
        request,
        fielding.join_firefight,
        partial(JoinForm, squads=own),
        {"firefight": found},
        title="Bring in a squad",
        intro="" if own else "You run no other squad. Build one under Squads, and come back.",
        submit="Bring in",
        back=found,
        section="squads",
    )
