from contextlib import suppress
from functools import partial
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import prefetch_related_objects
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404

from campaigns.core import selectors
from campaigns.core.commands import Visit, command
from campaigns.core.errors import Forbidden
from campaigns.core.forms import ActionForm, ReasonForm, reason_field
from campaigns.core.models import Entry
from campaigns.core.pages import Asker, CampaignRequest, campaign_view, page, paged, require_player
from campaigns.core.tasks import Attempt, Submission, Task
from campaigns.core.undo import bar_to_undoing, dependents_of, undo
from campaigns.core.undo_outline import MOST_LISTED, outline
from campaigns.core.views.filters import JournalFilter, LedgerFilter
from rules.refusal import Refusal

# The ledger's own columns, and what decides who may undo an entry.
LEDGER_SHOWS = (
    *("label", "currency", "amount", "balance", "force__name", "member__name"),
    *(f"entry__{name}" for name in ("campaign", "number", "user", "actor", "undone_by", "schema")),
    *(f"entry__{name}" for name in ("final", "rolled", "revealed", "gm_only")),
)


def _entry(asker: Asker, entry_id: UUID) -> Entry:
    return get_object_or_404(Entry.objects.select_related("undone_by"), campaign=asker.campaign, pk=entry_id)


@campaign_view
def journal(request: CampaignRequest) -> HttpResponse:
    form = JournalFilter(request.GET, request.campaign)
    rows = paged(request, selectors.journal(request.campaign, **form.chosen()))
    prefetch_related_objects([entry for entry in rows if entry.rolled], "rolls")
    undoable = {entry.pk for entry in rows if not bar_to_undoing(request.member, entry)}
    return page(request, "core/journal.html", form=form, rows=rows, undoable=undoable, section="journal")


@campaign_view
def ledger(request: CampaignRequest) -> HttpResponse:
    form = LedgerFilter(request.GET, request.campaign)
    lines = selectors.ledger(request.campaign, **form.chosen())
    shown = lines.select_related("entry", "force", "member").only(*LEDGER_SHOWS)
    rows = paged(request, shown, 50)
    undoable = {line.entry_id for line in rows if not bar_to_undoing(request.member, line.entry)}
    totals = selectors.totals(lines)
    return page(request, "core/ledger.html", form=form, rows=rows, totals=totals, undoable=undoable, section="ledger")


@campaign_view
def entry(request: CampaignRequest, entry_id: UUID) -> HttpResponse:
    found = _entry(request, entry_id)
    bar = bar_to_undoing(request.member, found)
    lines = found.lines.select_related("force")
    return page(request, "core/entry.html", entry=found, lines=lines, bar=bar and bar.message, section="journal")


class UndoForm(ReasonForm):
    """Carries the later entries that the page listed, so that one made since is never undone unseen."""

    def __init__(self, data: Any, listed: list[Entry], *, explained: bool = False) -> None:
        super().__init__(data)
        if explained:
            self.fields["reason"] = reason_field()
        # What a browser sends is a QueryDict. The defaults of a form that is only looked at are not.
        seen = set(data.get("later", "").split()) if isinstance(data, QueryDict) else None
        self.together_with = [later.pk for later in listed if seen is None or str(later.number) in seen]

    def arguments(self) -> dict[str, Any]:
        return {**super().arguments(), "together_with": self.together_with}


class Undo(Task):
    def run(self, form: ActionForm, submission: Submission) -> Attempt:
        entry, later = self.context["entry"], self.context["later"]
        barred = any(bar_to_undoing(self.context["member"], each) for each in (entry, *later))
        if submission.commits or barred or len(later) <= MOST_LISTED:
            return super().run(form, submission)
        form.is_valid()
        return Attempt(form, outcome=outline([entry, *later]), status=400 if form.errors else 200)

    def attempt(self, submission: Submission) -> Attempt:
        result = super().attempt(submission)
        refused_preview = not submission.commits and result.form.non_field_errors()
        if not (result.entry or result.outcome or refused_preview):
            # The page is drawn anew, with every dependent, so it carries the bill for them all.
            with suppress(Refusal):
                later = [each.pk for each in self.context["later"]]
                result.outcome = undo.preview(submission.call, together_with=later, **self.fixed)
        return result

    def about(self, result: Attempt) -> dict[str, Any]:
        later = self.context["later"]
        return {"later": [{"id": each.pk, "number": each.number, "summary": each.summary} for each in later]}


@command(
    "journal/<uuid:entry_id>/undo/",
    "undo",
    "Undo an entry, with a preview",
    "Journal",
    UndoForm,
    extras={"later": "The numbers of the later entries to undo with it, apart by spaces. A GET lists them."},
)
def undo_entry(visit: Visit, entry_id: UUID) -> Task:
    found = _entry(visit, entry_id)
    require_player(visit)
    if isinstance(bar := bar_to_undoing(visit.member, found), Forbidden):
        raise PermissionDenied(bar.message)
    later = [] if found.undone_by_id or found.final else dependents_of(found)
    # Voiding dice and reopening a report are the GM's word, which comes with a reason.
    explained = visit.member.is_gm and (found.rolled or found.kind == "battle.confirm")
    return Undo(
        undo,
        partial(UndoForm, listed=later, explained=explained),
        {"entry_id": found.pk},
        template="core/undo.html",
        # An outline has no price. The entries' numbers, which the form carries, settle what is undone.
        priced=len(later) <= MOST_LISTED,
        member=visit.member,
        entry=found,
        later=later,
        listed=later[-MOST_LISTED:],
        unlisted=len(later[:-MOST_LISTED]),
        numbers=" ".join(str(each.number) for each in later),
        title=f"{'Void the dice of' if found.rolled else 'Undo'} entry {found.number}?",
        intro="Undoing adds an entry that reverses this one. Both stay in the journal for all to see.",
        submit=f"Undo all {len(later) + 1}" if later else "Undo",
        back=found.path,
        section="journal",
        danger=True,
    )
