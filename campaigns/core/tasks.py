"""A form and its action, as a command has looked them up, and what comes of sending that form."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from campaigns.core import edits
from campaigns.core.action import Action
from campaigns.core.call import Call, earlier_entry
from campaigns.core.errors import Forbidden, KeyReused, NothingAsked, Overridable, PriceChanged
from campaigns.core.forms import ActionForm
from campaigns.core.models import Entry
from campaigns.core.outcome import Outcome, Shift
from campaigns.core.rows import Read
from rules.refusal import Refusal
from rules.working import Worked

FormFactory = Callable[[Any], ActionForm]


@dataclass(frozen=True)
class Submission:
    """With no `data`, the sender only looks at the form. With data that they do not commit, they preview."""

    call: Call
    data: Any = None
    commits: bool = False
    # A person is at the form, so what they type may be kept as a draft.
    interactive: bool = False
    # The form stays on their screen as they typed it, and only its bill is drawn anew.
    in_place: bool = False


@dataclass(frozen=True)
class Done:
    """A success that left no journal entry. A browser goes to `page`; a caller gets `answer`, or these two."""

    summary: str
    page: str
    answer: Any = None


@dataclass(frozen=True)
class Quote:
    """A bill as the API gives it."""

    price: str
    summary: str = ""
    workings: Sequence[Worked] = ()
    notes: Sequence[str] = ()
    shifts: Sequence[Shift] = ()
    awaits_dice: bool = False


@dataclass
class Attempt:
    """A form, and what came of it. `context` and `headers` are added to the page's."""

    form: ActionForm
    entry: Entry | None = None
    done: Done | None = None
    outcome: Outcome | None = None
    warning: str = ""
    status: int = 200
    overridable: bool = False
    # What the action said, whether or not the page shows it.
    refusal: Refusal | None = None
    context: dict[str, Any] = field(default_factory=dict)
    headers: dict[str, str] = field(default_factory=dict)


def refuse(form: ActionForm, refusal: Refusal) -> int:
    """Put the refusal beside its field, and give the status to answer with."""
    form.refusal = refusal
    form.add_error(refusal.field if refusal.field in form.fields else None, refusal.message)
    return 403 if isinstance(refusal, Forbidden) else 400


def _sent_before(call: Call) -> Entry | None:
    with suppress(KeyReused):
        return earlier_entry(call.actor, call.key, call.fingerprint)
    return None


class Task:
    """A form with a live bill, which calls `action` with its arguments and the `fixed` ones.

    `priced=False` lets one tap on another page send it. `edits` says that the form starts from stored values, which
    someone else may change meanwhile; `core.edits` then keeps both people's changes. If the address fills in a
    suggestion, `stored` makes the form without it. `read` has rows that the page needed, which spare its preview
    from reading them again.

    The rest is the template's context. The stock one takes `title`, `submit`, and optionally `intro`, `back` (a row or
    a path), `force` (whose purse to show), `danger`, and `quiet` (no bill). A form that lives otherwise subclasses
    this, and overrides `attempt`.
    """

    def __init__(
        self,
        action: Action | None,
        make_form: FormFactory = ActionForm,
        fixed: dict[str, Any] | None = None,
        *,
        template: str = "core/form.html",
        priced: bool = True,
        edits: bool = False,
        stored: FormFactory | None = None,
        read: Sequence[Read] = (),
        **context: Any,
    ) -> None:
        self.action, self.make_form, self.fixed = action, make_form, fixed or {}
        self.template, self.priced, self.edits, self.context = template, priced, edits, context
        self.stored, self.read = stored, read

    def attempt(self, submission: Submission) -> Attempt:
        if submission.data is None:
            blank = self.make_form(None)
            result = self.run(self.make_form(blank.untouched()), submission)
            result.form, result.status = blank, 200
            if self.edits:
                result.context["drawn"] = edits.stamp(self.stored(None) if self.stored else blank)
            return result
        if not self.edits:
            return self.run(self.make_form(submission.data), submission)
        blank = (self.stored or self.make_form)(None)
        data, clashes = edits.merge(blank, submission.data)
        form, call = self.make_form(data), submission.call
        # A double tap clashes with its own first sending. A live bill has no fields to show a clash beside.
        if clashes and submission.commits and (entry := _sent_before(call)):
            return Attempt(form, entry)
        stopped = bool(clashes) and (submission.commits or not submission.in_place)
        result = self.run(form, replace(submission, commits=False) if stopped else submission)
        if stopped:
            result.status = edits.report(form, clashes)
        result.context["drawn"] = edits.stamp(blank)
        return result

    def run(self, form: ActionForm, submission: Submission) -> Attempt:
        """Commit or preview a filled form."""
        assert self.action
        result, call = Attempt(form), submission.call if self.priced else replace(submission.call, shown=None)
        if not form.is_valid():
            result.status = 400
            return result
        arguments = {**form.arguments(), **self.fixed}
        try:
            if submission.commits:
                result.entry = self.action(call, **arguments)
            else:
                result.outcome = self.action.preview(replace(call, read=self.read), **arguments)
        except PriceChanged as changed:
            result.outcome = changed.outcome
            result.warning = changed.message if call.shown else "Nothing has happened yet. Check the bill, and confirm."
        except KeyReused as refusal:
            # With the bill on screen, sending it anew takes one tap.
            result.status = refuse(form, refusal)
            with suppress(Refusal):
                result.outcome = self.action.preview(call, **arguments)
        except Refusal as refusal:
            result.refusal, result.overridable = refusal, isinstance(refusal, Overridable)
            if submission.data is not None:
                result.status = refuse(form, refusal)
            elif refusal.field is None and not isinstance(refusal, NothingAsked):
                result.warning = refusal.message
        return result

    def names(self, form: ActionForm) -> list[str]:
        """The fields that a caller of the API may send."""
        return list(form.fields)

    def carried(self) -> dict[str, Any]:
        """The page's hidden inputs, which the API sends for its caller."""
        return {}

    def about(self, result: Attempt) -> dict[str, Any]:
        """For the API: what else the page shows beside its form."""
        return {}

    def quote(self, result: Attempt) -> Quote | None:
        if not (outcome := result.outcome):
            return None
        notes = [*outcome.notes, *outcome.effects]
        return Quote(outcome.price, outcome.summary, outcome.workings, notes, outcome.shifts, outcome.awaits_dice)
