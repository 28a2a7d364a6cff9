"""Copying a paper record sheet into the report's draft."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any
from uuid import UUID

import msgspec
from django.core.exceptions import PermissionDenied
from django.http import Http404

from campaigns.battles.actions import bar_to_reporting
from campaigns.battles.drafts import form_values, revise_draft
from campaigns.battles.foes import foes_of, loss_field
from campaigns.battles.marks import lasting_layout, summary_for, tons_text
from campaigns.battles.models import Battle
from campaigns.battles.report import Fate, sheet_field
from campaigns.battles.report_views import require_a_part
from campaigns.battles.sheet_fields import left_out_field, sheet_text
from campaigns.battles.views import TAG, find_battle
from campaigns.catalogue.models import Figures
from campaigns.core.api.shapes import Saved
from campaigns.core.commands import NotOpen, Visit, command
from campaigns.core.forms import ActionForm
from campaigns.core.models import Member
from campaigns.core.tasks import Attempt, Done, Submission, Task
from campaigns.roster.marks import marks_of
from campaigns.sheets.marking import NO_SHEET, MarksForm
from rules.sheets import pencil
from rules.sheets.layout import Layout
from rules.sheets.state import Marks
from rules.sheets.verdict import Summary
from rules.units import Damage, RulesLevel, worst

Values = Mapping[str, str]


@dataclass(frozen=True)
class Subject:
    """A unit as it came to the battle. `field` holds its marks in a draft, and `follows` gives the draft's other
    fields that they fill in."""

    name: str
    figures: Figures
    marks: Marks
    field: str
    follows: Callable[[Summary, Values], Values]


class CopyMarks(Task):
    def __init__(self, member: Member, battle: Battle, subject: Subject, layout: Layout, **context: Any) -> None:
        self.member, self.battle, self.subject, self.layout = member, battle, subject, layout
        try:
            marks = msgspec.json.decode(form_values(battle).get(subject.field, ""), type=Marks)
        except (msgspec.DecodeError, UnicodeError):
            marks = subject.marks
        form = partial(MarksForm, layout=layout, marks=pencil.within(layout, marks))
        super().__init__(None, form, template="sheets/marking.html", edits=True, quiet=True, **context)

    def run(self, form: ActionForm, submission: Submission) -> Attempt:
        assert isinstance(form, MarksForm)
        if not (form.is_valid() and submission.commits):
            return Attempt(form, status=400 if form.errors else 200)
        campaign, battle, subject = self.member.campaign, self.battle, self.subject
        found = summary_for(campaign.rules, self.layout, form.marks().to_json(), subject.marks)

        def changes(draft: Values) -> Values:
            marks = {subject.field: sheet_text(found.marks.to_json()), left_out_field(subject.field): ""}
            return {**marks, **subject.follows(found, draft)}

        revise_draft(campaign, battle, changes, start=form_values(battle), gm=self.member.is_gm)
        level = "no damage" if found.damage == Damage.NONE else found.damage
        return Attempt(form, done=Done(f"The sheet of {subject.name} is in the report: {level}.", battle.url("report")))


def _task(visit: Visit, battle: Battle, subject: Subject) -> Task:
    if closed := bar_to_reporting(battle, confirming=visit.member.is_gm):
        raise NotOpen(battle.path, closed.message)
    if not (layout := lasting_layout(subject.figures)):
        raise NotOpen(battle.url("report"), NO_SHEET)
    return CopyMarks(
        visit.member,
        battle,
        subject,
        layout,
        title=f"Copy the sheet of {subject.name}",
        intro="Enter what is left on the paper. The report takes its damage level and ammunition from that.",
        submit="Put it in the report",
        back=battle.url("report"),
        back_label="The report",
        section="battles",
    )


def _level(found: Summary, came_with: str) -> str:
    """Empty unless this battle made it worse."""
    return "" if worst(Damage(came_with), found.damage) == came_with else found.damage


_OPTIONS: dict[str, Any] = {"answers": [Saved], "previews": False, "takes_word": False}


@command(
    "battles/<uuid:battle_id>/report/sheets/<uuid:unit_id>/",
    "report_sheet",
    "Copy a unit's marks into a report's draft",
    TAG,
    MarksForm,
    **_OPTIONS,
)
def report_sheet(visit: Visit, battle_id: UUID, unit_id: UUID) -> Task:
    battle = find_battle(visit, battle_id)
    partners = require_a_part(visit, battle).partners
    if not (deployed := battle.deployments.filter(unit=unit_id).select_related("unit").first()):
        raise Http404
    unit = deployed.unit
    if unit.owner_id in partners and not visit.member.is_gm:
        raise PermissionDenied(f"{unit} belongs to {unit.owner}, who fills in its row.")

    def follows(found: Summary, draft: Values) -> Values:
        tons, fate = tons_text(found.ammo), draft.get(f"{unit_id}-fate", Fate.USUAL)
        if fate in (Fate.USUAL, Fate.IMMOBILE):
            fate = Fate.IMMOBILE if found.immobile and found.damage != Damage.DESTROYED else Fate.USUAL
        ammo = {f"{unit_id}-ammo_{level}": tons.get(level, "") for level in RulesLevel}
        return {f"{unit_id}-damage": _level(found, unit.damage), f"{unit_id}-fate": fate, **ammo}

    return _task(visit, battle, Subject(deployed.unit_name, unit, marks_of(unit), sheet_field(unit_id), follows))


@command(
    "battles/<uuid:battle_id>/report/enemy-sheets/<uuid:npc_id>/",
    "report_enemy_sheet",
    "Copy an enemy unit's marks into a report's draft",
    TAG,
    MarksForm,
    **_OPTIONS,
)
def report_enemy_sheet(visit: Visit, battle_id: UUID, npc_id: UUID) -> Task:
    battle = find_battle(visit, battle_id)
    require_a_part(visit, battle)
    if not (foe := next((each for each in foes_of(battle) if each.id == str(npc_id)), None)):
        raise Http404

    def follows(found: Summary, _: Values) -> Values:
        return {loss_field(foe.id): _level(found, Damage.NONE)}

    subject = Subject(str(foe), foe.figures, Marks.from_json(foe.sheet), loss_field(foe.id, "sheet"), follows)
    return _task(visit, battle, subject)
