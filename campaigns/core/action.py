"""`@action` turns a function of an operation into something that pages, the API and the demo can call."""

import json
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import replace
from typing import Any, Concatenate, Generic, ParamSpec

from django.db import models

from campaigns.core.call import Call, digest
from campaigns.core.models import Entry, Row
from campaigns.core.operation import Can, DiceWouldFall, Operation, operation, rehearsal
from campaigns.core.outcome import Outcome
from campaigns.core.rows import detached

P = ParamSpec("P")

_running: ContextVar[str] = ContextVar("running_action", default="")


def _plain(value: Any) -> str:
    return str(value.pk) if isinstance(value, models.Model) else repr(value)


def fingerprinted(call: Call, *request: Any) -> Call:
    """Pages and the API fingerprint what was sent. Any other call is known by its arguments."""
    if call.fingerprint:
        return call
    return replace(call, fingerprint=digest(json.dumps([call.campaign, *request], default=_plain, sort_keys=True)))


def _reread(op: Operation, value: Any) -> Any:
    """The caller's copy of a row may be stale, or another campaign's. The site's designs belong to no campaign."""
    if type(value) in (list, tuple):
        return type(value)(_reread(op, item) for item in value)
    if type(value) is dict:
        return {name: _reread(op, item) for name, item in value.items()}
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
        if outer := _running.get():
            raise TypeError(f"{self.kind} was called inside another action, {outer}. Share a step that takes `op`.")
        call = fingerprinted(call, self.kind, args, kwargs)
        with operation(call, self.kind, needs=self.needs, final=self.final) as op:
            if not op.replayed:
                self._run(op, args, kwargs)
        return op.entry

    def preview(self, call: Call, /, *args: P.args, **kwargs: P.kwargs) -> Outcome:
        """What the action would do, as far as its first roll: the very code that charges also quotes."""
        op = rehearsal(call, needs=self.needs, kind=self.kind)
        with suppress(DiceWouldFall):
            self._run(op, args, kwargs)
        return op.outcome

    def _run(self, op: Operation, args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
        steps: Callable[..., None] = self.steps
        token = _running.set(self.kind)
        try:
            steps(op, *_reread(op, args), **_reread(op, kwargs))
        finally:
            _running.reset(token)


def action(
    kind: str, *, needs: Can = Can.PLAY, final: bool = False
) -> Callable[[Callable[Concatenate[Operation, P], None]], Action[P]]:
    """`kind` names the journal entry. A `final` one cannot be undone."""
    return lambda steps: Action(steps, kind, needs, final)
