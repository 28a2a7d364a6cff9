"""A dropped list: what it is for, and taking it into a force."""

from functools import cache, partial
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from campaigns.battles.actions import bar_to_reporting
from campaigns.battles.models import Battle, Deployment
from campaigns.core.form_pages import answer, attempt
from campaigns.core.models import Force, Seat
from campaigns.core.pages import CampaignRequest, campaign_view, commanded_force, page
from campaigns.core.seals import forces_played
from campaigns.core.selectors import seats_in
from campaigns.formats.force_lists import ForceList
from campaigns.formats.listed import Unreadable
from campaigns.formats.mul import MUL
from campaigns.imports.forces.actions import import_units
from campaigns.imports.forces.arrivals import Way, way_for
from campaigns.imports.forces.dropped import list_in
from campaigns.imports.forces.force_form import ForceFileForm
from campaigns.imports.forces.mapping import mapped
from campaigns.imports.forces.matching import matches
from campaigns.imports.uploads.keeping import upload_of
from campaigns.roster.selectors import roster_of
from campaigns.roster.steps import MOST_UNITS

INTROS = {
    Way.BUILT: "Each row plans a unit of that kind and weight, with its crew, for CP. "
    "Designs are still rolled: roll a unit by itself afterward, to try for the one that the list names.",
    Way.CARRIED_OVER: "Units and crews come in as they stand, with their damage, wounds and experience.",
    Way.BOUGHT: "Each unit is bought at its price. "
    "The company's crews keep their own skills and take the list's names, the best first.",
    Way.GIVEN: "As a GM's gift, units and crews come in free and as they stand.",
}


def _way(request: CampaignRequest, force: Force, with_cp: set[UUID]) -> Way | None:
    """None where the member has only the market."""
    way = way_for(force, request.campaign.rules.economy, has_cp=force.pk in with_cp)
    return None if way == Way.GIVEN and not request.member.is_gm else way


def _with_cp(request: CampaignRequest) -> set[UUID]:
    return set(Seat.objects.filter(member=request.member, cp__gt=0).values_list("force", flat=True))


def _address(request: CampaignRequest, route: str, row: Force | Battle, upload_id: UUID) -> str:
    return reverse(route, args=[request.campaign.pk, row.pk, upload_id])


@campaign_view
def destination(request: CampaignRequest, upload_id: UUID) -> HttpResponse:
    upload, member, played = upload_of(request, upload_id), request.member, forces_played(request.member)
    try:
        found = list_in(upload)
    except Unreadable as fault:
        return page(request, "imports/forces/unreadable.html", fault=fault, upload=upload)
    every_force = Force.objects.filter(campaign=request.campaign).exclude(stage=Force.Stage.DISBANDED)
    every_battle = Battle.objects.filter(campaign=request.campaign, status__in=Battle.OPEN)
    with_cp = _with_cp(request)
    own = [force for force in every_force if member.is_gm or force.pk in played]
    battles = [
        battle
        for battle in every_battle.select_related("force", "opponent")
        if (member.is_gm or played & set(battle.sides)) and not bar_to_reporting(battle, confirming=member.is_gm)
    ]
    after_battle = bool(found and found.after_battle)
    deployed = Deployment.objects.filter(battle__in=battles).values_list("battle", "unit")
    ids = {unit.id for unit in found.units} if found and after_battle else set()
    named = {battle_id for battle_id, unit_id in deployed if str(unit_id) in ids} if ids else set()
    for battle in battles:
        if str(battle.pk) == upload.hints.get("battle") or (named == {battle.pk} and "battle" not in upload.hints):
            return redirect(_address(request, "battle_record", battle, upload.pk))
    for force in own:
        if str(force.pk) == upload.hints.get("force"):
            return redirect(_address(request, "force_import", force, upload.pk))
    return page(
        request,
        "imports/forces/destination.html",
        upload=upload,
        after_battle=after_battle,
        forces=[(force, _way(request, force, with_cp)) for force in own],
        battles=battles if found and found.format == MUL else [],
        found=found,
    )


def _within_reason(found: ForceList) -> ForceList:
    if not found.units:
        raise Unreadable(" ".join(dict.fromkeys(["It lists no units.", *found.warnings[:3]])))
    if len(found.units) > MOST_UNITS:
        raise Unreadable(f"It lists {len(found.units):,} units. A force holds {MOST_UNITS} units at most.")
    return found


@campaign_view
def force_import(request: CampaignRequest, force_id: UUID, upload_id: UUID) -> HttpResponse:
    force, upload = commanded_force(request, force_id), upload_of(request, upload_id)
    seats = seats_in(force.pk)
    with_cp = {force.pk for seat in seats if seat.cp and seat.member == request.member}
    way, sheet = _way(request, force, with_cp), None
    context: dict[str, Any] = {"upload": upload, "back": force, "again": f"force={force.pk}", "section": "force"}
    if way is None:
        fault = f"{force} is accepted, so its new units come from the market, from salvage or from a GM."
        return page(request, "imports/forces/unreadable.html", fault=fault, **context)
    try:
        if (found := list_in(upload)) is None:
            sheet = mapped(bytes(upload.content), (request.POST or request.GET).dict())
            if "unit" not in sheet.layout.places:
                return page(request, "imports/forces/unreadable.html", sheet=sheet, **context)
            found = sheet.read()
        _within_reason(found)
    except Unreadable as error:
        return page(request, "imports/forces/unreadable.html", fault=error, sheet=sheet, **context)
    make_form = partial(
        ForceFileForm,
        campaign=request.campaign,
        roster=roster_of(request.campaign.rules, force),
        way=way,
        found=found,
        match=cache(partial(matches, request.campaign, found.units)),
        players=[seat.member for seat in seats if seat.member.plays],
        member=request.member,
    )
    return answer(
        request,
        attempt(request, import_units, make_form, {"force": force, "way": way}),
        "imports/forces/force.html",
        title=f"Import units into {force}",
        intro=INTROS[way],
        submit="Import",
        force=force,
        found=found,
        sheet=sheet,
        wide=True,
        **context,
    )
