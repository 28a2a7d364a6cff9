"""A battle's page, and deployment."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect

from campaigns.battles import actions
from campaigns.battles.correction.history import confirmation_of, corrections_of
from campaigns.battles.deploy_form import DeployForm, UnitsForm, lance_choices, roster_to_deploy
from campaigns.battles.deployment import deploy, deployment_version
from campaigns.battles.drafts import form_values
from campaigns.battles.engagement import terms_of
from campaigns.battles.foes import commands_the_enemy
from campaigns.battles.models import Battle, Deployment
from campaigns.battles.results import holder_of, scores_of
from campaigns.battles.selectors import battles_in, deployments_to, underway
from campaigns.battles.suggestion import Suggester
from campaigns.core.access import commands
from campaigns.core.commands import NotOpen, Visit, command
from campaigns.core.models import Entry, Force
from campaigns.core.pages import Asker, CampaignRequest, campaign_view, find, page, paged, require_command
from campaigns.core.seals import forces_played
from campaigns.core.tasks import Task
from campaigns.core.versions import version
from campaigns.roster.previews import rows_of
from rules.advice import Limit, Measure
from rules.chaos.tracks import fp_limit
from rules.working import Worked

TAG = "Battles"


def find_battle(asker: Asker, battle_id: UUID) -> Battle:
    battle = find(asker, Battle.objects.select_related("force", "opponent", "filed_by"), battle_id)
    battle.campaign = asker.member.campaign
    return battle


@campaign_view
def battles(request: CampaignRequest) -> HttpResponse:
    fought = paged(request, battles_in(request.campaign).filter(status=Battle.Status.SETTLED), 20)
    return page(request, "battles/list.html", underway=underway(request.member), fought=fought, section="battles")


def _record_of(battle: Battle) -> Entry | None:
    """The entry that holds the report's result."""
    if battle.status not in Battle.WAITING:
        return confirmation_of(battle)
    filings = Entry.objects.filter(touches__subject=battle.pk, kind=actions.file_report.kind, undone_by=None)
    return filings.defer("changes").first()


def _fought_since(force: Force, confirmation: Entry) -> bool:
    """If so, the force's damage is no longer that of this battle."""
    later = Deployment.objects.filter(unit__force=force, created_at__gt=confirmation.created_at)
    return later.filter(battle__status=Battle.Status.SETTLED).exists()


@campaign_view
def battle(request: CampaignRequest, battle_id: UUID) -> HttpResponse:
    found = find_battle(request, battle_id)
    terms = terms_of(found)
    if terms.page:
        return redirect(terms.page)
    played = forces_played(request.member)
    force = found.opponent if found.opponent and found.opponent_id in played else found.force
    entry, may_act = _record_of(found), commands(request.member, force)
    waiting, other_side = found.status in Battle.WAITING, played & ({*found.sides} - {found.filed_by_id})
    beside = [] if found.opponent else list(found.in_the_fight().exclude(pk=found.pk).values_list("status", flat=True))
    confirmed = entry if found.status == Battle.Status.SETTLED else None
    roster = roster_to_deploy(request.campaign.rules, force) if found.status == Battle.Status.DEPLOYING else None
    # Not for a GM who stands in, and would be asked why.
    one_tap = roster and may_act and force.pk in played and not force.in_battle
    return page(
        request,
        "battles/battle.html",
        lances=lance_choices(roster, terms.limits.share_percent) if roster and one_tap else [],
        version=deployment_version([]),
        battle=found,
        force=force,
        terms=terms,
        scores=scores_of(found, terms),
        sealing=bool(terms.deploying) and found.status == Battle.Status.DEPLOYING,
        alone=not (found.opponent or beside),
        review="report_together" if set(beside) & set(Battle.WAITING) else "report",
        answers=waiting and (bool(other_side) or commands_the_enemy(request.member, found)),
        holder=holder_of(found),
        played=found.status == Battle.Status.FIGHTING and bool(form_values(found).get("holder")),
        size=[Worked.from_json(part) for part in found.workings],
        deployments=list(deployments_to([found])),
        forces={side.pk: side for side in (found.force, found.opponent) if side},
        entry=entry,
        lines=entry.lines.filter(force=force) if entry else [],
        commands=may_act,
        can_field=roster is None or roster.can_field,
        corrected=confirmed is not None and bool(corrections_of(found)),
        offers_repairs=may_act and confirmed is not None and not _fought_since(force, confirmed),
        section="battles",
    )


def choosing_units(
    visit: Visit, force: Force, form: Callable[..., UnitsForm], share_percent: int, earlier: Sequence[UUID]
) -> dict[str, Any]:
    """What the task of any deployment screen takes. `earlier` are the units that the force has chosen so far."""
    roster = roster_to_deploy(visit.campaign.rules, force)
    legal = Limit(Measure.FP, fp_limit(roster.fp.value, share_percent).value)
    suggester, lances = Suggester(visit.query, roster.rules, roster.units, legal), lance_choices(roster, share_percent)
    chosen = [] if visit.posted else suggester.ticked(earlier)
    return {
        "make_form": partial(form, roster=roster, lances=lances, chosen=chosen),
        "read": rows_of(roster),
        "template": "battles/deploy.html",
        "suggester": suggester,
        "lances": lances,
        "force": force,
        "roster_version": version(visit.campaign, force),
        "section": "battles",
    }


@command("battles/<uuid:battle_id>/deploy/", "deploy", "Deploy units", TAG, DeployForm)
def deployment(visit: Visit, battle_id: UUID) -> Task:
    found = find_battle(visit, battle_id)
    if found.opponent_id:
        raise NotOpen(found.path)
    force = require_command(visit, found.force)
    if not visit.posted and found.status not in Battle.UNREPORTED:
        raise NotOpen(found.path)
    share, earlier = terms_of(found).limits.share_percent, list(found.deployments.values_list("unit", flat=True))
    return Task(
        deploy,
        fixed={"battle": found},
        title=f"Deploy to {found}",
        intro=f"Up to {share}% of the force's FP may go. "
        "Repairs, training and the market then wait until the report is confirmed.",
        submit="Deploy",
        back=found,
        **choosing_units(visit, force, partial(DeployForm, version=deployment_version(earlier)), share, earlier),
    )
