"""`@action` turns a function of an operation into something that pages, the API and the demo can call."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, Concatenate, Generic, ParamSpec

from django.db import models

from campaigns.core.models import Entry, Row
from campaigns.core.operation import Call, Can, DiceWouldFall, Operation, digest, operation, rehearsal
from campaigns.core.outcome import Outcome
from campaigns.core.rows import detached

P = ParamSpec("P")


def _plain(value: Any) -> str:
    return str(value.pk) if isinstance(value, models.Model) else repr(value)


def _reread(op: Operation, value: Any) -> Any:
    """The caller's copy of a row may be stale, or another campaign's. The site's designs belong to no campaign."""
    if isinstance(value, list):
        return [_reread(op, item) for item in value]
    if not isinstance(value, Row) or value.campaign_id is None:
        return value
    if op.previewing and value.campaign_id == op.campaign.pk:
        op.cache.keep(detached(value))
    return op.get(type(value), value.pk)


class Action(Generic[P]):
    def __init__(self, steps: Callable[Concatenate[Operation, P], None], kind: str, needs: Can, final: bool) -> None:
        self.steps, self.kind, self.needs, self.final = steps, kind, needs, final
        self.__doc__ = steps.__doc__

    def __call__(self, call: Call, /, *args: P.args, **kwargs: P.kwargs) -> Entry:
        if not call.fingerprint:
            request = json.dumps([self.kind, call.campaign, args, kwargs], default=_plain, sort_keys=True)
            call = replace(call, fingerprint=digest(request))
        with operation(call, self.kind, needs=self.needs, final=self.final) as op:
            if not op.replayed:
                self._run(op, args, kwargs)
        return op.entry

    def preview(self, call: Call, /, *args: P.args, **kwargs: P.kwargs) -> Outcome:
        """What the action would do, as far as its first roll: the very code that charges also quotes."""
        op = rehearsal(call, needs=self.needs)
        with suppress(DiceWouldFall):
            self._run(op, args, kwargs)
        return op.outcome

    def _run(self, op: Operation, args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
        steps: Callable[..., None] = self.steps
        steps(op, *_reread(op, list(args)), **{name: _reread(op, value) for name, value in kwargs.items()})


def action(
    kind: str, *, needs: Can = Can.PLAY, final: bool = False
) -> Callable[[Callable[Concatenate[Operation, P], None]], Action[P]]:
    """`kind` names the journal entry. A `final` one cannot be undone."""
    return lambda steps: Action(steps, kind, needs, final)
