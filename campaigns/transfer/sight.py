"""What one member's export may hold. Each step asks the same rule that the feature's own pages ask."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db import models

from campaigns.core.export import Copy
from campaigns.core.models import Member, Row, Touch
from campaigns.transfer.policies import carried, policies

NEVER = (
    "Accounts, passwords, mail addresses and notifications. People come as names, and claim their places.",
    "Invitations, the Discord webhook, the story's public link, and files that wait to be imported.",
    "The means to undo. Journal entries from before the move can be read, but not undone.",
    "Designs and tables of the whole site, except those that a generated force or a request names.",
    "Every choice that is still sealed, your own included.",
)
FROM_PLAYERS = "What only a GM sees: hidden tracks, opposing forces that are not revealed, and drafts of reports."


def _after(member: Member, *phases: str) -> Copy:
    copy = Copy(member, policies().values())
    for phase in phases:
        for policy in policies().values():
            if step := getattr(policy, phase):
                step(copy)
    return copy


def set_back(member: Member) -> list[str]:
    """What an export would say that it had left out or put back, at a fraction of the reading."""
    return _after(member, "set_back", "warn").notes


def references(row: models.Model) -> list[tuple[Any, Any]]:
    keys = (each for each in row._meta.concrete_fields if each.is_relation)
    return [(each.related_model, pk) for each in keys if (pk := getattr(row, each.attname))]


def _drop_undone(copy: Copy) -> None:
    """No page shows what was undone or removed. It comes only where a standing row still names it."""

    def stands(row: Any) -> bool:
        undone = policies()[type(row)].undone
        return not getattr(row, "retired", False) and not (undone and undone(copy, row))

    tables = {policy.model: copy.table(policy.model) for policy in carried() if policy.model is not Touch}
    named = set()
    waiting = [row for rows in tables.values() for row in rows.values() if stands(row)]
    while waiting:
        for model, pk in references(waiting.pop()):
            if (row := tables.get(model, {}).get(pk)) and not stands(row) and pk not in named:
                named.add(pk)
                waiting.append(row)
    # The last first, since `undone` may look at an earlier table.
    for model in reversed(tables):
        copy.keep(model, lambda row: stands(row) or row.pk in named)


def touches_in(copy: Copy) -> Iterator[Touch]:
    """They stay only to give each row its history. Those of a sealed row could tell how it was changed.
    There are too many to keep in the copy."""
    public = (each.model for each in carried() if issubclass(each.model, Row) and not each.secret_history)
    places = {pk: place for place, pk in enumerate(pk for model in public for pk in copy.table(model))}
    changes = Touch.objects.filter(entry__campaign=copy.campaign, changed=True).order_by("entry__number")
    for entry, touches in groupby(changes.values_list("entry", "subject").iterator(500), itemgetter(0)):
        for subject in sorted((subject for _, subject in touches if subject in places), key=places.__getitem__):
            yield Touch(entry_id=entry, subject=subject)


def whole_copy(member: Member) -> Copy:
    copy = _after(member, "hide", "set_back", "finish")
    _drop_undone(copy)
    return copy


def left_out(member: Member) -> list[str]:
    return [*NEVER, *([] if member.is_gm else [FROM_PLAYERS])]
