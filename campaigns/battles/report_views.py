"""The after-battle screen, and the answers to a filed report."""

from dataclasses import dataclass
from functools import partial
from typing import Any
from uuid import UUID

from django import forms

from campaigns.battles import actions
from campaigns.battles.claims import claims_of, other_parts
from campaigns.battles.drafts import form_values
from campaigns.battles.engagement import terms_of
from campaigns.battles.foe_fields import FoeFields
from campaigns.battles.foes import commands_the_enemy
from campaigns.battles.models import Battle, Deployment
from campaigns.battles.report_form import ReportForm
from campaigns.battles.report_tasks import DraftTask, FilingTask
from campaigns.battles.results import holder_of, scores_of
from campaigns.battles.together import confirm_together
from campaigns.battles.views import TAG, find_battle
from campaigns.core.commands import NotOpen, Visit, command
from campaigns.core.forms import ActionForm, ReasonForm, RequiredReasonForm
from campaigns.core.models import Force, Member, Seat
from campaigns.core.pages import require_command, require_gm
from campaigns.core.rows import Read
from campaigns.core.tasks import Task


@dataclass(frozen=True)
class Part:
    """A member's part in a battle."""

    # The side that they play, in a battle between players.
    side: Force | None
    # The others who play their force.
    partners: set[UUID]
    # The players who may own its captures.
    captors: list[Member]


def require_a_part(visit: Visit, battle: Battle) -> Part:
    """Whoever plays neither side must command the battle's force."""
    seats = [seat for seat in Seat.objects.filter(force__in=battle.sides).select_related("member") if seat.member.plays]
    played = {seat.force_id for seat in seats if seat.member_id == visit.member.pk}
    own = next((force for force in (battle.force, battle.opponent) if force and force.pk in played), None)
    if own is None or (own.stage == Force.Stage.DISBANDED and not battle.opponent):
        require_command(visit, battle.force)
    partners = {seat.member_id for seat in seats if own and seat.force_id == own.pk} - {visit.member.pk}
    return Part(own, partners, []) if battle.opponent else Part(None, partners, [seat.member for seat in seats])


def report_context(visit: Visit, battle: Battle) -> dict[str, Any]:
    """What `battles/report.html` needs, whatever is done with its form."""
    return {
        "battle": battle,
        "back": battle,
        "parts": other_parts(battle),
        "crippling": visit.campaign.rules.table("crippling"),
        "section": "battles",
    }


def _filing(kind: type[FilingTask], visit: Visit, battle_id: UUID, *, together: bool = False) -> Task:
    battle, member = find_battle(visit, battle_id), visit.member
    part = require_a_part(visit, battle)
    # A GM who plays in the battle files its report like any player.
    confirming = member.is_gm and not (part.side and battle.status == Battle.Status.FIGHTING)
    closed = actions.bar_to_reporting(battle, confirming=confirming)
    if closed and not visit.posted:
        raise NotOpen(battle.path)
    deployments, terms = list(battle.deployments.select_related("unit__owner", "crew")), terms_of(battle)
    context = report_context(visit, battle)
    form_for = partial(
        ReportForm,
        campaign=visit.campaign,
        battle=battle,
        terms=terms,
        deployments=deployments,
        gm=member.is_gm,
        enemy=FoeFields.of(battle, deployments, alone=not context["parts"]),
        players=part.captors,
        reader=member,
    )
    filed_beside = [each.battle.force for each in context["parts"] if each.battle.status in Battle.WAITING]
    submit = "Confirm" if confirming else "File the report"
    return kind(
        confirm_together if together else actions.confirm_report if confirming else actions.file_report,
        form_for,
        form_values(battle),
        [each.unit_id for each in deployments if member.is_gm or each.unit.owner_id not in part.partners],
        read=[Read(Deployment, {"battle_id": battle.pk}, deployments)],
        member=member,
        closed=closed,
        template="battles/report.html",
        title=f"Report: {battle}",
        submit="Confirm for all" if together and filed_beside else submit,
        drafting=not closed,
        together=together,
        filed_beside=filed_beside if confirming else [],
        part_route="report_together" if together else "report",
        preview_label="Save draft",
        bill_title="The result",
        sync="queue last",
        force=part.side or battle.force,
        **context,
    )


@command("battles/<uuid:battle_id>/report/", "report", "File a report, or as a GM confirm it", TAG, ReportForm)
def report(visit: Visit, battle_id: UUID) -> Task:
    return _filing(FilingTask, visit, battle_id)


@command(
    "battles/<uuid:battle_id>/report/together/",
    "report_together",
    "Confirm a force's part of a report, with the parts filed beside it",
    TAG,
    ReportForm,
)
def report_together(visit: Visit, battle_id: UUID) -> Task:
    require_gm(visit)
    if (battle := find_battle(visit, battle_id)).opponent_id:
        raise NotOpen(battle.path, f"{battle} has one report, with no parts.")
    return _filing(FilingTask, visit, battle_id, together=True)


@command(
    "battles/<uuid:battle_id>/report/draft/",
    "draft",
    "Save a report's draft",
    TAG,
    ReportForm,
    answers=[],
    has_page=False,
)
def draft(visit: Visit, battle_id: UUID) -> Task:
    return _filing(DraftTask, visit, battle_id)


class AgreeForm(ActionForm):
    """`battles/_filed.html` draws its field, beside the report that it stands for."""

    version = forms.CharField(required=False, widget=forms.HiddenInput, help_text="Of the report that was read.")

    def __init__(self, data: Any, battle: Battle) -> None:
        super().__init__(data, initial={"version": battle.report_version})


class DisputeForm(AgreeForm, RequiredReasonForm):
    pass


def _filed(battle: Battle) -> dict[str, Any]:
    """For `battles/_filed.html`."""
    terms = terms_of(battle)
    return {
        "battle": battle,
        "back": battle,
        "section": "battles",
        "scores": scores_of(battle, terms),
        "claims": claims_of(battle, terms) if battle.status in Battle.WAITING else [],
        "holder": holder_of(battle),
    }


@command("battles/<uuid:battle_id>/confirm/", "agree", "Confirm the other side's report", TAG, AgreeForm)
def agree(visit: Visit, battle_id: UUID) -> Task:
    battle = find_battle(visit, battle_id)
    commands = commands_the_enemy(visit.member, battle)
    answers = commands or require_a_part(visit, battle).side not in (None, battle.filed_by)
    if not visit.posted and not (answers and battle.status in Battle.WAITING):
        raise NotOpen(battle.path)
    settles = battle.opponent_id and (visit.member.is_gm or not terms_of(battle).gm_confirms)
    then = "Confirming it settles the battle for both." if settles else "Once you agree, a GM confirms it."
    return Task(
        actions.agree_to_report,
        partial(AgreeForm, battle=battle),
        {"battle": battle},
        template="battles/agree.html",
        title=f"{'Confirm' if settles else 'Check'} the report of {battle}",
        intro=f"This is what the other side filed. {then}",
        submit="Confirm" if settles else "Agree",
        bill_title="The result",
        **_filed(battle),
    )


@command("battles/<uuid:battle_id>/dispute/", "dispute", "Dispute a report", TAG, DisputeForm)
def dispute(visit: Visit, battle_id: UUID) -> Task:
    battle = find_battle(visit, battle_id)
    if not commands_the_enemy(visit.member, battle):
        require_a_part(visit, battle)
    return Task(
        actions.dispute_report,
        partial(DisputeForm, battle=battle),
        {"battle": battle},
        template="battles/dispute.html",
        title="Dispute the report",
        intro="Say what is wrong. The other side can take it back and mend it; otherwise a GM decides.",
        submit="Dispute",
        danger=True,
        quiet=True,
        **_filed(battle),
    )


@command("battles/<uuid:battle_id>/reopen/", "reopen", "Take or send a report back", TAG, ReasonForm)
def reopen(visit: Visit, battle_id: UUID) -> Task:
    battle, gm = find_battle(visit, battle_id), visit.member.is_gm
    require_a_part(visit, battle)
    return Task(
        actions.reopen_report,
        ReasonForm,
        {"battle": battle},
        title="Send the report back?" if gm else "Take the report back?",
        intro="Its players can change it, and file it again.",
        submit="Send it back" if gm else "Take it back",
        back=battle,
        section="battles",
        quiet=True,
    )
