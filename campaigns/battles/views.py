"""A battle's page, and deployment."""

from functools import partial
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect

from campaigns.battles import actions
from campaigns.battles.correction.history import confirmation_of, corrections_of
from campaigns.battles.deploy_form import DeployForm, lance_choices
from campaigns.battles.deployment import deploy, deployment_version
from campaigns.battles.drafts import form_values
from campaigns.battles.engagement import terms_of
from campaigns.battles.foes import commands_the_enemy
from campaigns.battles.models import Battle, Deployment
from campaigns.battles.report import Holder
from campaigns.battles.results import scores_of
from campaigns.battles.selectors import battles_in, underway
from campaigns.battles.size import size_of
from campaigns.battles.suggestion import Suggester
from campaigns.core.access import commands
from campaigns.core.commands import NotOpen, Visit, command
from campaigns.core.models import Entry, Force
from campaigns.core.pages import Asker, CampaignRequest, campaign_view, find, page, paged, require_command
from campaigns.core.seals import forces_played
from campaigns.core.tasks import Task
from campaigns.roster.previews import rows_of
from campaigns.roster.selectors import roster_of
from rules.advice import Limit, Measure
from rules.chaos.tracks import fp_limit

TAG = "Battles"


def find_battle(asker: Asker, battle_id: UUID) -> Battle:
    return find(asker, Battle.objects.select_related("force", "opponent", "filed_by"), battle_id)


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
    holders = {Holder.US: found.force.name, Holder.ENEMY: str(found.opponent or "The enemy")}
    played = forces_played(request.member)
    force = found.opponent if found.opponent and found.opponent_id in played else found.force
    entry, may_act = _record_of(found), commands(request.member, force)
    waiting = found.status in Battle.WAITING
    beside = [] if found.opponent else list(found.in_the_fight().exclude(pk=found.pk).values_list("status", flat=True))
    confirmed = entry if found.status == Battle.Status.SETTLED else None
    roster = roster_of(request.campaign.rules, force) if found.status == Battle.Status.DEPLOYING else None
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
        answers=waiting
        and (bool(played & {*found.sides} - {found.filed_by_id}) or commands_the_enemy(request.member, found)),
        holder=holders.get(found.report.get("holder"), "Neither side"),
        played=found.status == Battle.Status.FIGHTING and bool(form_values(found).get("holder")),
        size=size_of(request.campaign.rules, found, request.member),
        deployments=found.deployments.select_related("unit__force", "crew"),
        entry=entry,
        lines=entry.lines.filter(force=force) if entry else [],
        commands=may_act,
        can_field=roster is None or roster.can_field,
        corrected=confirmed is not None and bool(corrections_of(found)),
        offers_repairs=may_act and confirmed is not None and not _fought_since(force, confirmed),
        section="battles",
    )


@command("battles/<uuid:battle_id>/deploy/", "deploy", "Deploy units", TAG, DeployForm)
def deployment(visit: Visit, battle_id: UUID) -> Task:
    found = find_battle(visit, battle_id)
    if found.opponent_id:
        raise NotOpen(found.path)
    roster = roster_of(visit.campaign.rules, require_command(visit, found.force))
    if not visit.posted and found.status not in (Battle.Status.DEPLOYING, Battle.Status.FIGHTING):
        raise NotOpen(found.path)
    share = terms_of(found).limits.share_percent
    legal = Limit(Measure.FP, fp_limit(roster.fp.value, share).value)
    suggester = Suggester(visit.query, roster.rules, roster.units, legal)
    earlier = list(found.deployments.values_list("unit", flat=True))
    chosen = [] if visit.posted else suggester.ticked(earlier)
    lances = lance_choices(roster, share)
    return Task(
        deploy,
        partial(DeployForm, roster=roster, lances=lances, chosen=chosen, version=deployment_version(earlier)),
        {"battle": found},
        read=rows_of(roster),
        template="battles/deploy.html",
        suggester=suggester,
        lances=lances,
        title=f"Deploy to {found}",
        intro=f"Up to {share}% of the force's FP may go. "
        "Repairs, training and the market then wait until the report is confirmed.",
        submit="Deploy",
        back=found,
        force=found.force,
        section="battles",
    )
