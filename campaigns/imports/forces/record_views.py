"""Filling in a battle's report from MegaMek's after-battle record."""

from functools import partial
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied

from campaigns.battles.actions import bar_to_reporting
from campaigns.battles.drafts import form_values, save_draft
from campaigns.battles.views import find_battle
from campaigns.core.access import players
from campaigns.core.api.shapes import Saved
from campaigns.core.commands import NoForm, NotOpen, Visit, command
from campaigns.core.forms import ActionForm
from campaigns.core.seals import forces_played
from campaigns.core.tasks import Attempt, Done, Submission, Task
from campaigns.formats.listed import Unreadable
from campaigns.formats.mul import is_mul, read_mul
from campaigns.imports.forces.record_form import RecordForm
from campaigns.imports.uploads.keeping import upload_of
from rules.names import count

NO_RECORD = "A report is filled in from a .mul file, which MegaMek offers to save when the game ends."


class FillReport(Task):
    def run(self, form: ActionForm, submission: Submission) -> Attempt:
        assert isinstance(form, RecordForm)
        if not submission.commits:
            form.errors.pop("holder", None)
        elif form.is_valid():
            battle, draft = form.battle, form_values(form.battle)
            save_draft(form.campaign, battle, form.changes(draft), start=draft, gm=form.member.is_gm)
            filled = count(sum(bool(row.finding and row.editable) for row in form.rows), "unit")
            summary = f"The record filled in {filled}. Mark the objectives, and check the rest."
            return Attempt(form, done=Done(summary, battle.url("report")))
        return Attempt(form, status=400 if form.errors else 200)


@command(
    "battles/<uuid:battle_id>/record/<uuid:upload_id>/",
    "battle_record",
    "Fill in a report's draft from a MegaMek file",
    "Designs and files",
    RecordForm,
    answers=[Saved],
    previews=False,
    takes_word=False,
)
def record(visit: Visit, battle_id: UUID, upload_id: UUID) -> Task:
    battle, member, played = find_battle(visit, battle_id), visit.member, forces_played(visit.member)
    upload = upload_of(visit, upload_id)
    side = next((force for force in (battle.force, battle.opponent) if force and force.pk in played), None)
    if not (side or member.is_gm):
        raise PermissionDenied(f"Only its players and a GM report on {battle}.")
    if closed := bar_to_reporting(battle, confirming=member.is_gm):
        raise NotOpen(battle.path, closed.message)
    context: dict[str, Any] = {"battle": battle, "back": battle, "upload": upload, "section": "battles"}
    try:
        if not is_mul(content := bytes(upload.content)):
            raise Unreadable(NO_RECORD)
        found = read_mul(content)
    except Unreadable as fault:
        again = f"battle={battle.pk}"
        raise NoForm("imports/forces/unreadable.html", str(fault), fault=True, again=again, **context) from None
    partners = {player.pk for player in players(side)} - {member.pk} if side and not member.is_gm else set()
    holder = form_values(battle).get("holder", "")
    make_form = partial(RecordForm, member=member, battle=battle, found=found, partners=partners, holder=holder)
    return FillReport(None, make_form, template="imports/forces/record.html", edits=True, found=found, **context)
