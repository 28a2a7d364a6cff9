"""A battle's page, and deployment."""

from functools import partial
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import redirect

from campaigns.battles import actions
from campaigns.battles.deployment import deploy
from campaigns.battles.engagement import terms_of
from campaigns.battles.models import Battle
from campaigns.battles.report_form import HOLDERS
from campaigns.battles.suggestion import Suggester
from campaigns.core.access import commands
from campaigns.core.fields import RowsField, WholeField
from campaigns.core.form_pages import form_page
from campaigns.core.forms import ActionForm
from campaigns.core.models import Entry
from campaigns.core.pages import CampaignRequest, campaign_view, page, require_command
from campaigns.core.prepared import prepared
from campaigns.roster.selectors import Roster, roster_of
from rules.advice import Limit, Measure
from rules.chaos.rating import force_points
from rules.chaos.tracks import fp_limit
from rules.working import Worked


@prepared
def _battle(campaign_id: UUID, battle_id: UUID) -> QuerySet[Battle]:
    return Battle.objects.filter(campaign=campaign_id, pk=battle_id).select_related("force", "opponent", "filed_by")


def find_battle(request: CampaignRequest, battle_id: UUID) -> Battle:
    for found in _battle(request.campaign.pk, battle_id):
        return found
    raise Http404


@campaign_view
def battle(request: CampaignRequest, battle_id: UUID) -> HttpResponse:
    found = find_battle(request, battle_id)
    terms = terms_of(found)
    if terms.page:
        return redirect(terms.page)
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

    def __init__(self, data: Any, roster: Roster, chosen: list[str]) -> None:
        super().__init__(data, initial={"units": chosen})
        self.roster = roster
        self.offer("units", roster.units)

    def rows(self) -> list[tuple[Any, ...]]:
        ticked = set(self["units"].value() or ())
        units = sorted(self.roster.units, key=lambda unit: bool(unit.bar_to_fielding))
        return [(unit, force_points(self.roster.rules, [unit.spec]).value, str(unit.pk) in ticked) for unit in units]


@campaign_view
def deployment(request: CampaignRequest, battle_id: UUID) -> HttpResponse:
    found = find_battle(request, battle_id)
    if found.opponent_id:
        return redirect(found.path)
    roster = roster_of(request.campaign.rules, require_command(request, found.force))
    if request.method != "POST" and found.status not in (Battle.Status.DEPLOYING, Battle.Status.FIGHTING):
        return redirect(found.path)
    share = terms_of(found).limits.share_percent
    legal = Limit(Measure.FP, fp_limit(roster.fp.value, share).value)
    suggester = Suggester(request.GET, roster.rules, roster.units, legal)
    earlier = list(found.deployments.values_list("unit", flat=True))
    chosen = [] if request.method == "POST" else suggester.ticked(earlier)
    return form_page(
        request,
        deploy,
        partial(DeployForm, roster=roster, chosen=chosen),
        {"battle": found},
        template="battles/deploy.html",
        suggester=suggester,
        title=f"Deploy to {found}",
        intro=f"Up to {share}% of the force's FP may go. "
        "Repairs, training and the market then wait until the report is confirmed.",
        submit="Deploy",
        back=found,
        force=found.force,
        section="tracks",
    )
