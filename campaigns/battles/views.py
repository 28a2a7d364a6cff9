import json
from functools import partial
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect

from campaigns.battles import actions
from campaigns.battles.deployment import deploy
from campaigns.battles.drafts import draft_of, save_draft
from campaigns.battles.engagement import terms_of
from campaigns.battles.models import Battle
from campaigns.battles.report_form import HOLDERS, ReportForm, values_of
from campaigns.core.access import commands, players
from campaigns.core.fields import RowsField, WholeField
from campaigns.core.forms import ActionForm
from campaigns.core.models import Entry
from campaigns.core.pages import (
    Attempt,
    CampaignRequest,
    answer,
    attempt,
    call_from,
    campaign_view,
    find,
    form_page,
    page,
    refuse,
    require_command,
)
from campaigns.core.views.forms import ReasonForm
from campaigns.roster.selectors import Roster, roster_of
from rules.chaos.rating import force_points
from rules.chaos.tracks import fp_limit
from rules.refusal import Refusal
from rules.units import SHIPS
from rules.working import Worked

# Past the longest valid value, so that the form can still say that one is too long.
LONGEST_DRAFT_VALUE = 6000


def _battle(request: CampaignRequest, battle_id: UUID) -> Battle:
    return find(request, Battle.objects.select_related("force"), battle_id)


@campaign_view
def battle(request: CampaignRequest, battle_id: UUID) -> HttpResponse:
    found = _battle(request, battle_id)
    terms = terms_of(found)
    told_by = {Battle.Status.FILED: actions.file_report.kind, Battle.Status.SETTLED: actions.confirm_report.kind}
    kind = told_by.get(Battle.Status(found.status))
    standing = Entry.objects.filter(touches__subject=found.pk, kind=kind, undone_by=None).defer("changes")
    entry = standing.first() if kind else None
    return page(
        request,
        "battles/battle.html",
        battle=found,
        force=found.force,
        terms=terms,
        goals=[(goal, place in found.report.get("met", ())) for place, goal in enumerate(terms.goals)],
        holder=dict(HOLDERS).get(found.report.get("holder")),
        size=[Worked.from_json(part) for part in found.workings],
        deployments=found.deployments.select_related("unit", "crew"),
        entry=entry,
        lines=entry.lines.all() if entry else [],
        commands=commands(request.member, found.force),
        section="tracks",
    )


class DeployForm(ActionForm):
    units = RowsField(label="Units", required=False)
    others = WholeField(label="Their other units", max_value=999, required=False)
    other_infantry = WholeField(label="Their platoons and squads", max_value=999, required=False)

    def __init__(self, data: Any, roster: Roster, chosen: list[UUID]) -> None:
        super().__init__(data, initial={"units": [str(pk) for pk in chosen]})
        self.roster = roster
        self.offer("units", roster.units)

    def rows(self) -> list[tuple[Any, ...]]:
        ticked = set(self["units"].value() or ())
        units = sorted(self.roster.units, key=lambda unit: bool(unit.bar_to_fielding))
        return [(unit, force_points(self.roster.rules, [unit.spec]).value, str(unit.pk) in ticked) for unit in units]


def _first_choice(roster: Roster, share_percent: int) -> list[UUID]:
    """The strongest units that fit, as a start."""
    room, chosen = fp_limit(roster.fp.value, share_percent).value, []
    points = {unit.pk: force_points(roster.rules, [unit.spec]).value for unit in roster.ready if unit.kind not in SHIPS}
    for pk in sorted(points, key=lambda pk: -points[pk]):
        if points[pk] <= room:
            room -= points[pk]
            chosen.append(pk)
    return chosen or sorted(points, key=points.__getitem__)[:1]


@campaign_view
def deployment(request: CampaignRequest, battle_id: UUID) -> HttpResponse:
    found = _battle(request, battle_id)
    roster = roster_of(request.campaign.rules, require_command(request, found.force))
    if request.method != "POST" and found.status not in (Battle.Status.DEPLOYING, Battle.Status.FIGHTING):
        return redirect(found.path)
    share = terms_of(found).limits.share_percent
    chosen = list(found.deployments.values_list("unit", flat=True)) or _first_choice(roster, share)
    return form_page(
        request,
        deploy,
        partial(DeployForm, roster=roster, chosen=chosen),
        {"battle": found},
        template="battles/deploy.html",
        title=f"Deploy to {found}",
        intro=f"Up to {share}% of the force's FP may go. "
        "Repairs, training and the market then wait until the report is confirmed.",
        submit="Deploy",
        back=found,
        force=found.force,
        section="tracks",
    )


def _seen(request: CampaignRequest) -> dict[str, Any] | None:
    """What this browser's form held when it was last drawn or saved."""
    try:
        seen = json.loads(request.POST.get("seen", ""))
    except (ValueError, RecursionError):
        return None
    return {name: value for name, value in seen.items() if isinstance(value, str)} if isinstance(seen, dict) else None


def _typed(request: CampaignRequest, name: str) -> str:
    return request.POST.get(name, "").replace("\0", "").replace("\r\n", "\n")[:LONGEST_DRAFT_VALUE]


def _attempt_report(request: CampaignRequest, found: Battle, form: ReportForm, closed: Refusal | None) -> Attempt:
    if closed:
        # Its rows would be checked against a roster that has moved on.
        form.errors.clear()
        return Attempt(form, status=refuse(form, closed))
    action = actions.confirm_report if request.member.is_gm else actions.file_report
    if request.method == "POST":
        return attempt(request, action, lambda _: form, {"battle": found})
    result = Attempt(form)
    if form.is_valid():
        try:
            result.outcome = action.preview(call_from(request, request.campaign), battle=found, **form.arguments())
        except Refusal as refusal:
            refuse(form, refusal)
    elif not form.data.get("holder"):
        del form.errors["holder"]
    return result


@campaign_view
def report(request: CampaignRequest, battle_id: UUID) -> HttpResponse:
    found, member = _battle(request, battle_id), request.member
    require_command(request, found.force)
    posted = request.method == "POST"
    closed = actions.bar_to_reporting(found, confirming=member.is_gm)
    if closed and not posted:
        return redirect(found.path)
    deployments = list(found.deployments.select_related("unit__owner", "crew"))
    partners = set() if member.is_gm else {player.pk for player in players(found.force)} - {member.pk}
    editable = {each.unit_id for each in deployments if each.unit.owner_id not in partners}
    make_form = partial(
        ReportForm, campaign=request.campaign, goals=terms_of(found).goals, deployments=deployments, gm=member.is_gm
    )

    values, counter = draft_of(found), None
    values = values_of(found.report) if values is None else values
    names = make_form(values).names_for(editable)
    held = {name: values.get(name, "") for name in names}
    if posted:
        seen = _seen(request)
        seen = held if seen is None else seen
        typed = {name: _typed(request, name) for name in names}
        changes = {name: value for name, value in typed.items() if value != seen.get(name, "")}
        if closed:
            # The changes stay in the form, and still count as changes if the report is reopened.
            values, held = values | changes, seen if request.htmx else held
        else:
            if changes:
                values, counter = save_draft(request.campaign, found, changes, start=values, gm=member.is_gm)
            held = typed if request.htmx else {name: values.get(name, "") for name in names}

    result = _attempt_report(request, found, make_form(values), closed)
    assert isinstance(result.form, ReportForm)
    response = answer(
        request,
        result,
        "battles/report.html",
        battle=found,
        rows=partial(result.form.unit_rows, editable),
        seen=json.dumps({name: value for name, value in held.items() if value}),
        title=f"Report: {found}",
        submit="Confirm" if member.is_gm else "File the report",
        preview_label="Save draft",
        bill_title="The result",
        sync="queue last",
        back=found,
        force=found.force,
        section="tracks",
    )
    if counter:
        response["Warchest-Counter"] = counter
    return response


@campaign_view
def reopen(request: CampaignRequest, battle_id: UUID) -> HttpResponse:
    found = _battle(request, battle_id)
    require_command(request, found.force)
    return form_page(
        request,
        actions.reopen_report,
        ReasonForm,
        {"battle": found},
        title="Reopen the report?",
        intro="Its players can change it, and file it again.",
        submit="Reopen",
        back=found,
        quiet=True,
    )
