"""A campaign as JSON, as far as one member may see it."""

import json
from base64 import b64encode
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from io import BytesIO
from itertools import chain
from typing import IO, Any
from uuid import UUID

from django.db import models, transaction
from django.utils import timezone

from campaigns.core.export import Copy, Exported
from campaigns.core.export.shapes import Id, conforms
from campaigns.core.locking import lock
from campaigns.core.models import Approval, Campaign, Entry, Member, Touch
from campaigns.transfer.policies import carried, policies
from campaigns.transfer.sight import left_out, references, touches_in, whole_copy
from campaigns.transfer.versions import FORMAT, VERSION


def plain(value: Any) -> Any:
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    return str(value) if isinstance(value, UUID | Decimal) else value


def _record(row: models.Model) -> dict[str, Any]:
    return {name: plain(getattr(row, column.attname)) for name, column in policies()[type(row)].columns.items()}


def _site_rows(copy: Copy, policy: Exported, key: str) -> models.QuerySet[Any]:
    """Those that a row or a request names."""
    naming = [each.model for each in carried() if any(f.related_model is policy.model for f in each.columns.values())]
    named = {pk for model in naming for row in copy.rows(model) for _, pk in references(row)}
    named |= {value for approval in copy.rows(Approval) for value in approval.payload.values() if conforms(value, Id)}
    rows: models.QuerySet[Any] = policy.model._base_manager.filter(campaign=None, pk__in=named).order_by(key)
    return rows


def _records(copy: Copy, model: type[models.Model]) -> Iterator[dict[str, Any]]:
    if policies()[model].files:
        return (_record(model._base_manager.get(pk=row.pk)) for row in copy.rows(model))
    if model is not Entry:
        return map(_record, touches_in(copy) if model is Touch else copy.rows(model))
    # The copy leaves out the journal's long columns, and changes nothing in it.
    members = {each.user_id: str(each.pk) for each in copy.rows(Member)}
    entries = Entry.objects.filter(campaign=copy.campaign).order_by("number").defer("changes", "answer")
    return (_record(entry) | {"member": members.get(entry.user_id)} for entry in entries.iterator(100))


def _pieces(value: Any, depth: int) -> Iterator[str]:
    """JSON, with a line for each item down to this depth."""
    if depth and isinstance(value, dict):
        for place, (name, item) in enumerate(value.items()):
            yield f'{"," if place else "{"}\n"{name}":'
            yield from _pieces(item, depth - (name != "tables"))
        yield "\n}"
    elif depth and isinstance(value, list | Iterator):
        empty = True
        for item in value:
            yield f"{'[' if empty else ','}\n"
            yield from _pieces(item, 0)
            empty = False
        yield "[]" if empty else "\n]"
    else:
        yield json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _write(member: Member, file: IO[bytes]) -> None:
    """Each row becomes its line as it is reached, so that a long campaign is never in memory twice."""
    copy = whole_copy(member)
    tables = {policy.name: _records(copy, policy.model) for policy in carried()}
    document: dict[str, Any] = {
        "format": FORMAT,
        "version": VERSION,
        "exported_at": timezone.now().isoformat(),
        "exported_by": str(member.pk),
        "left_out": left_out(member),
        "set_back": copy.notes,
        "campaign": next(tables.pop("campaign")),
        "tables": tables,
    }
    for policy in carried():
        if site := policy.site_rows:
            document[site.name] = map(_record, _site_rows(copy, policy, site.key))
    file.seek(0)
    file.truncate()
    file.writelines(piece.encode(errors="replace") for piece in chain(_pieces(document, 2), "\n"))


def _has_moved(campaign: Campaign) -> bool:
    return not Campaign.objects.filter(pk=campaign.pk, counter=campaign.counter).exists()


def export_to(member: Member, file: IO[bytes]) -> None:
    """Of one moment, with a line for each row, so that it can be searched and compared. It takes the lock, which on
    SQLite holds up the whole site, only if someone acted meanwhile."""
    try:
        _write(member, file)
        if not _has_moved(member.campaign):
            return
    except Exception:
        if not _has_moved(member.campaign):
            raise
    with transaction.atomic():
        member.campaign = lock(member.campaign)
        _write(member, file)


def export(member: Member) -> bytes:
    export_to(member, file := BytesIO())
    return file.getvalue()
