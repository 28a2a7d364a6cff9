"""A dropped list: what it is for, and taking it into a force."""

from functools import cache, partial
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from campaigns.battles.actions import bar_to_reporting
from campaigns.battles.models import Battle, Deployment
from campaigns.core.commands import NoForm, Visit, command
from campaigns.core.models import Force, Seat
from campaigns.core.pages import Asker, CampaignRequest, campaign_view, commanded_force, page
from campaigns.core.seals import forces_played
from campaigns.core.selectors import seats_in
from campaigns.core.tasks import Attempt, Task
from campaigns.formats.force_lists import ForceList
from campaigns.formats.listed import Unreadable
from campaigns.formats.mul import MUL
from campaigns.imports.forces.actions import import_units
from campaigns.imports.forces.arrivals import Way, way_for
from campaigns.imports.forces.dropped import list_in
from campaigns.imports.forces.force_form import ForceFileForm, Row
from campaigns.imports.forces.mapping import mapped
from campaigns.imports.forces.matching import matches
from campaigns.imports.uploads.keeping import upload_of
from campaigns.roster.selectors import roster_of
from campaigns.roster.steps import MOST_UNITS

UNREADABLE = "imports/forces/unreadable.html"
INTROS = {
    Way.BUILT: "Each row plans a unit of that kind and weight, with its crew, for CP. "
    "Designs are still rolled: roll a unit by itself afterward, to try for the one that the list names.",
    Way.CARRIED_OVER: "Units and crews come in as they stand, with their damage, wounds and experience.",
    Way.BOUGHT: "Each unit is bought at its price. "
    "The company's crews keep their own skills and take the list's names, the best first.",
    Way.GIVEN: "As a GM's gift, units and crews come in free and as they stand.",
}


def _way(asker: Asker, force: Force, with_cp: set[UUID]) -> Way | None:
    """None where the member has only the market."""
    way = way_for(force, asker.campaign.rules.economy, has_cp=force.pk in with_cp)
    return None if way == Way.GIVEN and not asker.member.is_gm else way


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
        return page(request, UNREADABLE, why=fault, upload=upload, section="files")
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
        section="files",
    )


def _check_size(found: ForceList) -> None:
    if not found.units:
        raise Unreadable(" ".join(dict.fromkeys(["It lists no units.", *found.warnings[:3]])))
    if len(found.units) > MOST_UNITS:
        raise Unreadable(f"It lists {len(found.units):,} units. A force holds {MOST_UNITS} units at most.")


def _describe_row(row: Row) -> dict[str, Any]:
    return {
        "place": row.place,
        "line": row.machine.line,
        "name": row.machine.name,
        "design": row.design and row.design.name,
        "guesses": list(row.match.guesses),
        "bar": row.bar,
        "notes": row.notes,
        "options": dict(row.options),
        "chosen": row.chosen,
    }


class ForceImport(Task):
    def about(self, result: Attempt) -> dict[str, Any]:
        form, found, sheet = result.form, self.context["found"], self.context["sheet"]
        assert isinstance(form, ForceFileForm)
        columns = sheet.columns if sheet else []
        return {
            "warnings": [*found.warnings, *form.left_out],
            "columns": {f"c{each.place}": {"heading": each.heading, "holds": each.figure} for each in columns},
            "ignored_columns": found.ignored_columns,
            "rows": [_describe_row(row) for row in form.rows],
            "spare_crews": [
                {"place": place, "name": row.crew.pilot, "notes": row.notes} for place, row in enumerate(form.spares)
            ],
        }


@command(
    "forces/<uuid:force_id>/import/<uuid:upload_id>/",
    "force_import",
    "Import a file's units into a force",
    "Designs and files",
    ForceFileForm,
    extras={
        "sheet": "Which sheet of a workbook, from 0.",
        "mapped": "Any text, to say what the columns hold: `c0` for the first, `c1` and so on.",
        "headed": "Any text, if the first row has headings that were not recognized.",
    },
    more_extras=r"c\d{1,3}",
)
def force_import(visit: Visit, force_id: UUID, upload_id: UUID) -> Task:
    force, upload = commanded_force(visit, force_id), upload_of(visit, upload_id)
    seats = seats_in(force.pk)
    with_cp = {force.pk for seat in seats if seat.cp and seat.member == visit.member}
    way, sheet = _way(visit, force, with_cp), None
    context: dict[str, Any] = {"upload": upload, "back": force, "again": f"force={force.pk}", "section": "force"}
    if way is None:
        why = f"{force} is accepted, so its new units come from the market, from salvage or from a GM."
        raise NoForm(UNREADABLE, why, fault=True, **context)
    try:
        if (found := list_in(upload)) is None:
            sheet = mapped(bytes(upload.content), {name: str(visit.query[name]) for name in visit.query})
            if "unit" not in sheet.layout.places:
                why = "No column names the unit. Send `mapped`, and say which does."
                raise NoForm("imports/forces/columns.html", why, fault=True, sheet=sheet, **context)
            found = sheet.read()
        _check_size(found)
    except Unreadable as error:
        raise NoForm(UNREADABLE, str(error), fault=True, sheet=sheet, **context) from None
    make_form = partial(
        ForceFileForm,
        campaign=visit.campaign,
        roster=roster_of(visit.campaign.rules, force),
        way=way,
        found=found,
        match=cache(partial(matches, visit.campaign, found.units)),
        players=[seat.member for seat in seats if seat.member.plays],
        member=visit.member,
    )
    return ForceImport(
        import_units,
        make_form,
        {"force": force, "way": way},
        template="imports/forces/force.html",
        title=f"Import units into {force}",
        intro=INTROS[way],
        submit="Import",
        force=force,
        found=found,
        sheet=sheet,
        wide=True,
        **context,
    )
