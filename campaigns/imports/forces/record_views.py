"""Filling in a battle's report from MegaMek's after-battle record."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect

from campaigns.battles.actions import bar_to_reporting
from campaigns.battles.drafts import form_values, save_draft
from campaigns.battles.views import find_battle
from campaigns.core.access import players
from campaigns.core.pages import CampaignRequest, campaign_view, is_preview, page
from campaigns.core.seals import forces_played
from campaigns.formats.listed import Unreadable
from campaigns.formats.mul import is_mul, read_mul
from campaigns.imports.forces.record_form import RecordForm
from campaigns.imports.uploads.keeping import upload_of
from rules.names import count

NO_RECORD = "A report is filled in from a .mul file, which MegaMek offers to save when the game ends."


@campaign_view
def record(request: CampaignRequest, battle_id: UUID, upload_id: UUID) -> HttpResponse:
    battle, member, played = find_battle(request, battle_id), request.member, forces_played(request.member)
    upload = upload_of(request, upload_id)
    side = next((force for force in (battle.force, battle.opponent) if force and force.pk in played), None)
    if not (side or member.is_gm):
        raise PermissionDenied(f"Only its players and a GM report on {battle}.")
    if closed := bar_to_reporting(battle, confirming=member.is_gm):
        messages.info(request, closed.message)
        return redirect(battle.path)
    context: dict[str, Any] = {
        "battle": battle,
        "back": battle,
        "upload": upload,
        "section": "contracts" if battle.opponent else "tracks",
    }
    try:
        if not is_mul(content := bytes(upload.content)):
            raise Unreadable(NO_RECORD)
        found = read_mul(content)
    except Unreadable as fault:
        return page(request, "imports/forces/unreadable.html", fault=fault, again=f"battle={battle.pk}", **context)

    draft = form_values(battle)
    partners = {player.pk for player in players(side)} - {member.pk} if side and not member.is_gm else set()
    posted = request.method == "POST"
    form = RecordForm(
        request.POST if posted else None, member, battle, found, partners=partners, holder=draft.get("holder", "")
    )
    if posted and is_preview(request):
        form.errors.pop("holder", None)
    elif posted and form.is_valid():
        save_draft(request.campaign, battle, form.changes(draft), start=draft, gm=member.is_gm)
        filled = count(sum(bool(row.finding and row.editable) for row in form.rows), "unit")
        messages.success(request, f"The record filled in {filled}. Mark the objectives, and check the rest.")
        return redirect(battle.url("report"))
    status = 400 if form.errors else 200
    return page(request, "imports/forces/record.html", status=status, form=form, found=found, **context)
