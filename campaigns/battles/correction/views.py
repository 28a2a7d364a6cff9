"""The report's form again, as a GM corrects it."""

import copy
from functools import partial
from typing import Any
from uuid import UUID

from campaigns.battles.correction.actions import UNCHANGED, correct_report
from campaigns.battles.correction.history import History, confirmation_of
from campaigns.battles.correction.replay import going_in
from campaigns.battles.engagement import Correctable, engagement_of, terms_of
from campaigns.battles.foe_fields import FoeFields
from campaigns.battles.models import Deployment
from campaigns.battles.report_form import ReportForm
from campaigns.battles.report_tasks import ReportTask
from campaigns.battles.report_views import report_context
from campaigns.battles.stored import values_of
from campaigns.battles.views import TAG, find_battle
from campaigns.core.access import players
from campaigns.core.call import Call
from campaigns.core.commands import NotOpen, Visit, command
from campaigns.core.errors import NothingAsked
from campaigns.core.forms import reason_field
from campaigns.core.pages import require_gm
from campaigns.core.tasks import Attempt, Submission, Task
from campaigns.roster.models import Crew, Unit


class CorrectionForm(ReportForm):
    # The action asks for it, so that the difference shows before it is typed.
    reason = reason_field(required=False, help_text="Why the report is corrected. Everyone sees it in the journal.")

    def arguments(self) -> dict[str, Any]:
        return {**super().arguments(), "reason": self.cleaned_data["reason"]}


class CorrectionTask(ReportTask):
    def try_out(self, form: ReportForm, submission: Submission) -> Attempt:
        """Until something is changed there is no difference, and no need to play the battle out again."""
        if submission.data is None and form.is_valid():
            return Attempt(form, refusal=NothingAsked(UNCHANGED))
        return super().try_out(form, submission)


def _as_deployed(visit: Visit, history: History) -> list[Deployment]:
    """The form's limits, such as the troopers that a platoon can lose, are those of the battle's day."""
    start = going_in(Call(visit.campaign, visit.user), visit.campaign, history, only_deployed=True)
    deployments = [copy.copy(each) for each in start.rows(Deployment, battle=history.battle)]
    for each in deployments:
        each.unit, each.crew = start.get(Unit, each.unit_id), start.get(Crew, each.crew_id)
    return deployments


@command("battles/<uuid:battle_id>/correct/", "report_correct", "Correct a confirmed report", TAG, CorrectionForm)
def correct(visit: Visit, battle_id: UUID) -> Task:
    require_gm(visit)
    battle = find_battle(visit, battle_id)
    if (confirmation := confirmation_of(battle)) is None:
        raise NotOpen(battle.path, f"{battle} has no confirmed report to correct.")
    if visit.campaign.archived_at:
        raise NotOpen(battle.path, "The campaign is archived. Reopen it to correct a report.")
    deployments, terms = _as_deployed(visit, History(battle, confirmation)), terms_of(battle)
    context = report_context(visit, battle)
    form_for = partial(
        CorrectionForm,
        campaign=visit.campaign,
        battle=battle,
        terms=terms,
        deployments=deployments,
        gm=True,
        enemy=FoeFields.of(battle, deployments, alone=not context["parts"]),
        players=[] if battle.opponent_id else players(battle.force),
    )
    confirmed = values_of(battle.report)
    return CorrectionTask(
        correct_report,
        form_for,
        confirmed | form_for(confirmed).vouch_for_ammo(),
        [each.unit_id for each in deployments],
        template="battles/correct.html",
        title=f"Correct the report of {battle}",
        submit="Correct the report",
        bill_title="The difference",
        confirmation=confirmation,
        in_full=isinstance(engagement_of(battle), Correctable),
        force=None if battle.opponent_id else battle.force,
        **context,
    )
