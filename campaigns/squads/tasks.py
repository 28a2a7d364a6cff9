"""A form whose sending makes a move in a firefight's log, and leaves no journal entry."""

from contextlib import suppress
from typing import Any

from rest_framework.serializers import CharField, IntegerField, ListField, UUIDField

from campaigns.core.api.shapes import shape, texts
from campaigns.core.call import Call
from campaigns.core.errors import KeyReused
from campaigns.core.forms import ActionForm
from campaigns.core.tasks import Attempt, Done, FormFactory, Submission, Task, refuse
from campaigns.squads.log import Move, earlier_deed
from campaigns.squads.models import Deed, Firefight
from campaigns.squads.scene import Scene
from rules.refusal import Refusal

TAG, FIGHT = "Squads", "firefights/<uuid:firefight_id>/"
FIGHTER = f"{FIGHT}soldiers/<uuid:soldier_id>/"

ThrowOut = shape("Throw", label=CharField(), faces=ListField(child=IntegerField()), meaning=CharField())
DeedOut = shape(
    "Deed",
    id=UUIDField(),
    number=IntegerField(),
    kind=CharField(source="verb"),
    summary=CharField(source="words"),
    notes=texts(source="event.notes"),
    throws=ThrowOut(source="rolls", many=True),
)


def repeat_notice(deed: Deed) -> str:
    return f"That was sent before, and counts once: line {deed.number}."


def _done(deed: Deed, summary: str = "") -> Done:
    return Done(summary, Firefight(pk=deed.fight, campaign_id=deed.campaign_id).path, DeedOut(deed).data)


def _earlier(call: Call) -> Done | None:
    """A key that comes again with other values is refused by the move, beside the form."""
    with suppress(KeyReused):
        if deed := earlier_deed(call):
            return _done(deed, repeat_notice(deed))
    return None


# The options of a command whose task is a `MoveTask`.
AS_A_MOVE: dict[str, Any] = {"answers": [DeedOut], "earlier": _earlier, "previews": False, "takes_word": False}


class MoveTask(Task):
    def __init__(
        self, scene: Scene, move: Move[...], make_form: FormFactory, fixed: dict[str, Any] | None = None, **context: Any
    ) -> None:
        fight = scene.firefight
        shown: dict[str, Any] = {"scene": scene, "firefight": fight, "back": fight, "section": "squads", "quiet": True}
        super().__init__(None, make_form, fixed, **shown | context)
        self.scene, self.move = scene, move

    def attempt(self, submission: Submission) -> Attempt:
        result = Attempt(self.make_form(submission.data), warning=self.context.get("warning", ""))
        if submission.commits:
            try:
                self.send(result, submission)
            except Refusal as refusal:
                result.status, result.warning = refuse(result.form, refusal), ""
        return result

    def arguments(self, form: ActionForm) -> dict[str, Any]:
        return form.arguments() | self.fixed

    def send(self, result: Attempt, submission: Submission) -> None:
        if result.form.is_valid():
            result.done = _done(self.move(submission.call, self.scene.firefight, **self.arguments(result.form)))
        else:
            result.status = 400
