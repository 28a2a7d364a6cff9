"""The life of the report's form, which several people may have open at once."""

import json
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from typing import Any
from uuid import UUID

import msgspec

from campaigns.battles.draft_edits import REPLACED, DraftEdit
from campaigns.battles.drafts import revise_draft
from campaigns.battles.models import Battle
from campaigns.battles.report import Holder
from campaigns.battles.report_form import ReportForm
from campaigns.core.action import Action
from campaigns.core.api.shapes import Bill
from campaigns.core.models import Member
from campaigns.core.tasks import Attempt, Done, Submission, Task, refuse
from rules.names import lower_first
from rules.refusal import Refusal

# Past the longest valid value, so that the form can still say that one is too long.
LONGEST_DRAFT_VALUE = 6000
CHANGED = "Nothing has happened yet: the report changed while you had it open. Check it, and send it again."


def _seen(data: Mapping[str, str]) -> dict[str, str] | None:
    """What this browser's form held when it was last drawn or saved."""
    try:
        return msgspec.json.decode(data.get("seen", ""), type=dict[str, str])
    except (msgspec.DecodeError, UnicodeError):
        return None


def _typed(data: Mapping[str, str], name: str) -> str:
    return data.get(name, "").replace("\0", "").replace("\r\n", "\n")[:LONGEST_DRAFT_VALUE]


class ReportTask(Task):
    """The form starts from the stored `values`, and what its sender changed is laid over them. Nothing is sent on
    until they have seen everyone else's changes. `editable` has the units whose rows they may fill in."""

    # Whether what is typed is saved as it comes, so that an open form can take in what others have typed.
    shared = False

    def __init__(
        self,
        action: Action,
        form_for: Callable[[Mapping[str, str]], ReportForm],
        values: dict[str, str],
        editable: Collection[UUID],
        *,
        battle: Battle,
        **context: Any,
    ) -> None:
        self.form_for, self.values, self.editable, self.battle = form_for, values, set(editable), battle
        self.blank = form_for(values)
        super().__init__(action, lambda _: self.blank, {"battle": battle}, battle=battle, **context)

    def names(self, form: Any) -> list[str]:
        return self.blank.names_for(self.editable)

    def about(self, result: Attempt) -> dict[str, Any]:
        units = {str(each.unit_id): str(each) for each in self.blank.deployments}
        return {"units": units, "objectives": {row.name: row.goal.name for row in self.blank.objectives()}}

    def edit_of(self, submission: Submission) -> DraftEdit:
        seen, typed = _seen(submission.data), {name: _typed(submission.data, name) for name in self.names(self.blank)}
        return DraftEdit(self.blank, self.values if seen is None else seen, typed, live=submission.in_place)

    def lay_over(self, edit: DraftEdit, submission: Submission) -> tuple[dict[str, str], Mapping[str, str]]:
        """The values with this edit, and what its form has then seen. Unsaved changes still count as changes."""
        return self.values | edit.changes_to(self.values), edit.seen if edit.live else self.values

    def try_out(self, form: ReportForm, submission: Submission) -> Attempt:
        return self.run(form, submission)

    def _rows(self, form: ReportForm) -> dict[str, Any]:
        """On a report with no damage yet, the first of the reader's rows starts open."""
        rows = form.unit_rows(self.editable)
        own = [row for row in rows if row.editable]
        return {"rows": rows, "first_row": own[0] if own and not any(row.summary for row in own) else None}

    def attempt(self, submission: Submission) -> Attempt:
        form, values, unseen = self.blank, self.values, []
        seen: Mapping[str, str] = self.values
        if submission.data is not None:
            edit = self.edit_of(submission)
            values, seen = self.lay_over(edit, submission)
            form, unseen = self.form_for(values), edit.unseen(values) if submission.interactive else []
        result = self.try_out(form, replace(submission, commits=submission.commits and not unseen))
        if submission.data is None:
            result.status = 200
        if unseen and submission.commits:
            result.warning = CHANGED
        if submission.in_place and result.outcome:
            result.outcome.notes[:0] = [f"Changed since you opened this page. {change}" for change in unseen]
        seen = {name: value for name, value in seen.items() if name.removeprefix(REPLACED) in form.fields}
        result.context = {"seen": json.dumps(seen), "unseen": unseen, "preview_template": "battles/_preview.html"}
        if not submission.in_place or submission.commits:
            result.context |= self._rows(form)
        elif unseen and self.shared:
            others = {name: values.get(name, "") for name in form.fields if values.get(name, "") != seen.get(name, "")}
            result.context["others"] = json.dumps(others)
        return result


class FilingTask(ReportTask):
    """Its stored values are the shared draft, which a browser saves with every change. `closed` says why no report
    can be sent now."""

    def __init__(self, *arguments: Any, member: Member, closed: Refusal | None, **context: Any) -> None:
        super().__init__(*arguments, **context)
        self.member, self.closed, self.counter, self.shared = member, closed, 0, not closed

    def save(self, edit: DraftEdit) -> dict[str, str]:
        if not edit.changes:
            return self.values
        campaign, gm = self.member.campaign, self.member.is_gm
        values, self.counter = revise_draft(campaign, self.battle, edit.changes_to, start=self.values, gm=gm)
        return values

    def lay_over(self, edit: DraftEdit, submission: Submission) -> tuple[dict[str, str], Mapping[str, str]]:
        if self.closed or not submission.interactive:
            return super().lay_over(edit, submission)
        values = self.save(edit)
        return values, edit.now_seen() if edit.live else values

    def try_out(self, form: ReportForm, submission: Submission) -> Attempt:
        if self.closed:
            # Its rows would be checked against a roster that has moved on.
            form.errors.clear()
            return Attempt(form, status=refuse(form, self.closed))
        if submission.commits:
            form.takes_defaults = not submission.interactive
            return self.run(form, submission)
        unanswered = form.unanswered()
        if not form.data.get("holder"):
            # The rest of the result is worth seeing before that is answered.
            del form.errors["holder"]
            form.cleaned_data["holder"] = Holder.US if form.has_captures else Holder.NEITHER
            unanswered.insert(0, "Who holds the field")
        # A draft is typed input even on a fresh page, so its refusals go beside its fields.
        result = self.run(form, replace(submission, data=form.data))
        if result.outcome:
            result.outcome.notes[:0] = [f"Still to say: {lower_first(question)}." for question in unanswered]
        return result

    def attempt(self, submission: Submission) -> Attempt:
        result = super().attempt(submission)
        if self.counter:
            result.headers["Warchest-Counter"] = str(self.counter)
        return result


class DraftTask(FilingTask):
    """For the API: it saves a draft that has no fault, and answers with its bill."""

    def attempt(self, submission: Submission) -> Attempt:
        result = super().attempt(replace(submission, commits=False))
        if submission.commits and (quote := self.quote(result)):
            self.save(self.edit_of(submission))
            result.done = Done("", self.battle.url("report"), dict(Bill(quote).data))
        return result
