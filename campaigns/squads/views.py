"""The squads of a campaign, and the builder."""

from functools import partial
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.http import HttpResponse

from campaigns.core.commands import Visit, command
from campaigns.core.models import Force
from campaigns.core.pages import Asker, CampaignRequest, campaign_view, find, page, paged, require_player
from campaigns.core.tasks import Task
from campaigns.roster.models import Unit
from campaigns.squads import actions, charts, fielding
from campaigns.squads.cards import Sheet, weapons_of
from campaigns.squads.forms import FirefightForm, JoinForm, SoldierForm, SquadForm
from campaigns.squads.models import Deed, Fielded, Firefight, Soldier, Squad
from campaigns.squads.scene import Rights
from campaigns.squads.tasks import FIGHT, TAG
from rules.ambush.kit import budget_of
from rules.units import TROOPS

SQUAD = "squads/<uuid:squad_id>/"


def _squads(asker: Asker) -> QuerySet[Squad]:
    squads = Squad.objects.filter(campaign=asker.member.campaign).select_related("force", "unit", "owner")
    return squads.annotate(size=Count("soldiers", filter=Q(soldiers__retired=False))).order_by("created_at")


def _manned(asker: Asker) -> QuerySet[Squad]:
    return _squads(asker).filter(pk__in=Soldier.objects.filter(campaign=asker.member.campaign).values("squad"))


def _firefights(asker: Asker) -> QuerySet[Firefight]:
    turns = Deed.objects.filter(fight=OuterRef("pk"), verb__in=("end", "reopen")).order_by("-number")
    return Firefight.objects.filter(campaign=asker.member.campaign).annotate(last=Subquery(turns.values("verb")[:1]))


def _index(asker: Asker) -> dict[str, Any]:
    return {"back": asker.member.campaign.url("squads"), "back_label": "Squads", "section": "squads"}


def _player(asker: Asker) -> Rights:
    require_player(asker)
    return Rights(asker.member)


def _own(asker: Asker, squad: Squad) -> Rights:
    rights = _player(asker)
    if not rights.runs(squad):
        raise PermissionDenied(f"Only those who run {squad}, and a GM, can change it.")
    return rights


def _sources(asker: Asker, rights: Rights, squad: Squad | None = None) -> list[Force | Unit]:
    """The member's forces, each followed by its infantry. A squad keeps its own on offer, whatever became of it."""
    forces = Force.objects.filter(campaign=asker.member.campaign, raised=False).exclude(stage=Force.Stage.DISBANDED)
    units = Unit.objects.filter(
        campaign=asker.member.campaign, kind__in=TROOPS, status=Unit.Status.ACTIVE, provisional=False
    )
    troops = list(units.select_related("force", "crew"))
    sources: list[Force | Unit] = []
    for force in forces:
        if asker.member.is_gm or force.pk in rights.forces:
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


@command("squads/new/", "squad_new", "Build a squad", TAG, SquadForm)
def new_squad(visit: Visit) -> Task:
    sources = _sources(visit, _player(visit))
    return Task(
        actions.form_squad,
        partial(SquadForm, sources=sources, start=visit.query.get("source", "")),
        title="Build a squad",
        intro="Start from a ready-made squad or from nobody. You can change every soldier afterward.",
        submit="Form the squad",
        **_index(visit),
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


@command(f"{SQUAD}edit/", "squad_edit", "Edit a squad", TAG, SquadForm)
def edit_squad(visit: Visit, squad_id: UUID) -> Task:
    found = find(visit, _squads(visit), squad_id)
    form = partial(SquadForm, sources=_sources(visit, _own(visit, found), found), squad=found)
    texts: dict[str, Any] = {"title": f"Rename or reassign {found}", "submit": "Save", "section": "squads"}
    return Task(actions.edit_squad, form, {"squad": found}, back=found, quiet=True, edits=True, **texts)


@command(f"{SQUAD}disband/", "squad_disband", "Disband a squad", TAG)
def disband(visit: Visit, squad_id: UUID) -> Task:
    found = find(visit, Squad, squad_id)
    _own(visit, found)
    return Task(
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


def _builder(visit: Visit, found: Squad, soldier: Soldier | None) -> Task:
    _own(visit, found)
    return Task(
        actions.equip_soldier if soldier else actions.add_soldiers,
        partial(SoldierForm, rules=visit.campaign.rules, soldier=soldier),
        {"soldier": soldier} if soldier else {"squad": found},
        template="squads/soldier.html",
        edits=bool(soldier),
        soldier=soldier,
        title=f"Equip {soldier}" if soldier else "Add soldiers",
        submit="Save" if soldier else "Add",
        bill_title="Boxes and points",
        back=found,
        section="squads",
    )


@command(f"{SQUAD}add/", "soldier_add", "Add soldiers", TAG, SoldierForm)
def add_soldier(visit: Visit, squad_id: UUID) -> Task:
    return _builder(visit, find(visit, Squad, squad_id), None)


@command("soldiers/<uuid:soldier_id>/", "soldier_equip", "Equip a soldier", TAG, SoldierForm)
def equip(visit: Visit, soldier_id: UUID) -> Task:
    soldier = find(visit, Soldier.objects.select_related("squad"), soldier_id)
    return _builder(visit, soldier.squad, soldier)


@command("soldiers/<uuid:soldier_id>/dismiss/", "soldier_dismiss", "Take a soldier out of a squad", TAG)
def dismiss(visit: Visit, soldier_id: UUID) -> Task:
    soldier = find(visit, Soldier.objects.select_related("squad"), soldier_id)
    _own(visit, soldier.squad)
    return Task(
        actions.dismiss_soldier,
        fixed={"soldier": soldier},
        title=f"Take {soldier} out of the squad?",
        submit="Take out",
        back=soldier.squad,
        danger=True,
        quiet=True,
        section="squads",
    )


@command("firefights/new/", "firefight_new", "Start a firefight", TAG, FirefightForm)
def new_firefight(visit: Visit) -> Task:
    _player(visit)
    return Task(
        fielding.start_firefight,
        partial(FirefightForm, squads=list(_manned(visit)), start=visit.query.getlist("squad")),
        title="Start a firefight",
        intro="One squad is enough: it can fight soldiers and vehicles that are on no sheet. Others can join later.",
        submit="Start",
        **_index(visit),
    )


@command(f"{FIGHT}join/", "firefight_join", "Bring a squad into a firefight", TAG, JoinForm)
def join(visit: Visit, firefight_id: UUID) -> Task:
    found, rights = find(visit, Firefight, firefight_id), _player(visit)
    absent = _manned(visit).exclude(pk__in=Fielded.objects.filter(firefight=found).values("squad"))
    own = [each for each in absent if rights.runs(each)]
    return Task(
        fielding.join_firefight,
        partial(JoinForm, squads=own),
        {"firefight": found},
        title="Bring in a squad",
        intro="" if own else "You run no other squad. Build one under Battles, then Ambush, and come back.",
        quiet=not own,
        submit="Bring in",
        back=found,
        section="squads",
    )
