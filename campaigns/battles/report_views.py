"""The after-battle screen."""

import json
from functools import partial
from typing import Any
from uuid import UUID

from django import forms
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect

from campaigns.battles import actions
from campaigns.battles.claims import claims_of
from campaigns.battles.draft_edits import REPLACED, DraftEdit
from campaigns.battles.drafts import form_values, revise_draft
from campaigns.battles.engagement import terms_of
from campaigns.battles.foe_fields import FoeFields
from campaigns.battles.models import Battle, Deployment
from campaigns.battles.report import Holder
from campaigns.battles.report_form import ReportForm
from campaigns.battles.views import find_battle
from campaigns.core.errors import Overridable
from campaigns.core.form_pages import Attempt, answer, attempt, call_from, form_page, refuse
from campaigns.core.forms import ActionForm, ReasonForm, RequiredReasonForm
from campaigns.core.models import Force, Member
from campaigns.core.pages import CampaignRequest, campaign_view, is_preview, require_command
from campaigns.core.prepared import prepared
from campaigns.core.selectors import seats_in
from rules.names import lower_first
from rules.refusal import Refusal

# Past the longest valid value, so that the form can still say that one is too long.
LONGEST_DRAFT_VALUE = 6000
CHANGED = "Nothing has happened yet: the report changed while you had it open. Check it, and send it again."


def _seen(request: CampaignRequest) -> dict[str, Any] | None:
    """What this browser's form held when it was last drawn or saved."""
    try:
        seen = json.loads(request.POST.get("seen", ""))
    except (ValueError, RecursionError):
        return None
    return {name: value for name, value in seen.items() if isinstance(value, str)} if isinstance(seen, dict) else None


def _typed(request: CampaignRequest, name: str) -> str:
    return request.POST.get(name, "").replace("\0", "").replace("\r\n", "\n")[:LONGEST_DRAFT_VALUE]


@prepared
def _deployments(battle_id: UUID) -> QuerySet[Deployment]:
    return Deployment.objects.filter(battle=battle_id).select_related("unit__owner", "crew")


def _require_a_part(request: CampaignRequest, found: Battle) -> tuple[Force | None, set[UUID], list[Member]]:
    """The side that the member plays in a battle between players, their partners in whichever force they play,
    and the players who may own its captures. Anyone else must command the battle's force."""
    seats = [seat for seat in seats_in(*found.sides) if seat.member.plays]
    played = {seat.force_id for seat in seats if seat.member_id == request.member.pk}
    own = next((force for force in (found.force, found.opponent) if force and force.pk in played), None)
    if own is None or (own.stage == Force.Stage.DISBANDED and not found.opponent):
        require_command(request, found.force)
    partners = {seat.member_id for seat in seats if own and seat.force_id == own.pk} - {request.member.pk}
    return own if found.opponent else None, partners, [] if found.opponent else [seat.member for seat in seats]


def _attempt_report(
    request: CampaignRequest,
    found: Battle,
    form: ReportForm,
    closed: Refusal | None,
    *,
    confirming: bool,
    unseen: list[str],
) -> Attempt:
    if closed:
        # Its rows would be checked against a roster that has moved on.
        form.errors.clear()
        return Attempt(form, status=refuse(form, closed))
    action = actions.confirm_report if confirming else actions.file_report
    sent = request.method == "POST" and not is_preview(request)
    if sent and not unseen:
        return attempt(request, action, lambda _: form, {"battle": found})
    result, undecided = Attempt(form, warning=CHANGED if sent else ""), not form.data.get("holder")
    if undecided:
        # The rest of the result is worth seeing before that is answered.
        del form.errors["holder"]
        form.cleaned_data["holder"] = Holder.US if form.has_captures else Holder.NEITHER
    if not form.errors:
        try:
            result.outcome = action.preview(call_from(request, request.campaign), battle=found, **form.arguments())
        except Refusal as refusal:
            result.overridable = isinstance(refusal, Overridable)
            refuse(form, refusal)
        else:
            unanswered = ["Who holds the field"] * undecided + form.unanswered()
            result.outcome.notes[:0] = [f"Still to say: {lower_first(question)}." for question in unanswered]
            if request.htmx:
                result.outcome.notes[:0] = [f"Changed since you opened this page. {change}" for change in unseen]
    if form.errors and request.method == "POST":
        result.status = 400
    return result


@campaign_view
def report(request: CampaignRequest, battle_id: UUID) -> HttpResponse:
    found, member = find_battle(request, battle_id), request.member
    (side, partners, players), posted = _require_a_part(request, found), request.method == "POST"
    # A GM who plays in the battle files its report like any player.
    confirming = member.is_gm and not (side and found.status == Battle.Status.FIGHTING)
    closed = actions.bar_to_reporting(found, confirming=confirming)
    if closed and not posted:
        return redirect(found.path)
    deployments = _deployments(found.pk)
    editable = {each.unit_id for each in deployments if member.is_gm or each.unit.owner_id not in partners}
    terms = terms_of(found)
    make_form = partial(
        ReportForm,
        campaign=request.campaign,
        battle=found,
        terms=terms,
        deployments=deployments,
        gm=member.is_gm,
        enemy=FoeFields.of(found, deployments),
        players=players,
        reader=member,
    )

    values, counter, unseen = form_values(found), None, []
    form, held = make_form(values), None
    if posted:
        seen = _seen(request)
        typed = {name: _typed(request, name) for name in form.names_for(editable)}
        edit = DraftEdit(form, values if seen is None else seen, typed, live=bool(request.htmx))
        if closed:
            # The changes stay in the form, and still count as changes if the report is reopened.
            values, held = values | edit.changes, edit.seen if edit.live else values
        else:
            if edit.changes:
                values, counter = revise_draft(request.campaign, found, edit.changes_to, start=values, gm=member.is_gm)
            unseen, held = edit.unseen(values), edit.now_seen() if edit.live else None
    held = values if held is None else held
    held = {name: value for name, value in held.items() if name.removeprefix(REPLACED) in form.fields}

    result = _attempt_report(
        request, found, make_form(values) if posted else form, closed, confirming=confirming, unseen=unseen
    )
    assert isinstance(result.form, ReportForm)
    response = answer(
        request,
        result,
        "battles/report.html",
        battle=found,
        rows=partial(result.form.unit_rows, editable),
        seen=json.dumps(held),
        unseen=unseen,
        title=f"Report: {found}",
        submit="Confirm" if confirming else "File the report",
        preview_label="Save draft",
        bill_title="The result",
        crippling=request.campaign.rules.table("crippling"),
        sync="queue last",
        back=found,
        force=side or found.force,
        section="strategic" if terms.skirmish else "contracts" if found.opponent else "tracks",
    )
    if counter:
        response["Warchest-Counter"] = counter
    return response


@campaign_view
def reopen(request: CampaignRequest, battle_id: UUID) -> HttpResponse:
    found = find_battle(request, battle_id)
    _require_a_part(request, found)
    return form_page(
        request,
        actions.reopen_report,
        ReasonForm,
        {"battle": found},
        title="Send the report back?" if request.member.is_gm else "Take the report back?",
        intro="Its players can change it, and file it again.",
        submit="Send it back" if request.member.is_gm else "Take it back",
        back=found,
        quiet=True,
    )


class AgreeForm(ActionForm):
    """`battles/_filed.html` draws its field, beside the report that it stands for."""

    version = forms.CharField(required=False, widget=forms.HiddenInput, help_text="Of the report that was read.")

    def __init__(self, data: Any, battle: Battle) -> None:
        super().__init__(data, initial={"version": battle.report_version})


class DisputeForm(AgreeForm, RequiredReasonForm):
    pass


def _filed(found: Battle) -> dict[str, Any]:
    """For `battles/_filed.html`."""
    terms = terms_of(found)
    return {
        "battle": found,
        "goals": [(goal, place in found.report.get("met", ())) for place, goal in enumerate(terms.goals)],
        "claims": claims_of(found, terms) if found.status in actions.WAITING and found.opponent_id else [],
        "holder": {Holder.US: found.force, Holder.ENEMY: found.opponent}.get(found.report.get("holder")),
    }


@campaign_view
def agree(request: CampaignRequest, battle_id: UUID) -> HttpResponse:
    found = find_battle(request, battle_id)
    side, *_ = _require_a_part(request, found)
    if request.method != "POST" and (side in (None, found.filed_by) or found.status not in actions.WAITING):
        return redirect(found.path)
    return form_page(
        request,
        actions.agree_to_report,
        partial(AgreeForm, battle=found),
        {"battle": found},
        template="battles/agree.html",
        **_filed(found),
        title=f"Confirm the report of {found}",
        intro="This is what the other side filed. Confirming it settles the battle for both.",
        submit="Confirm",
        bill_title="The result",
        crippling=request.campaign.rules.table("crippling"),
        back=found,
    )


@campaign_view
def dispute(request: CampaignRequest, battle_id: UUID) -> HttpResponse:
    found = find_battle(request, battle_id)
    _require_a_part(request, found)
    return form_page(
        request,
        actions.dispute_report,
        partial(DisputeForm, battle=found),
        {"battle": found},
        template="battles/dispute.html",
        **_filed(found),
        title="Dispute the report",
        intro="Say what is wrong. The other side can take it back and mend it; otherwise a GM decides.",
        submit="Dispute",
        back=found,
        danger=True,
        quiet=True,
    )
