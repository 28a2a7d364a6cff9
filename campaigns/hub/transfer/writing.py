"""A campaign as JSON, as far as one member may see it."""

import json
from datetime import datetime
from decimal import Decimal
from typing import Any
from uuid import UUID

from django.db import models, transaction
from django.utils import timezone

from campaigns.catalogue.models import Design
from campaigns.core.locking import lock
from campaigns.core.models import Approval, Campaign, Entry, Member
from campaigns.hub.transfer.copies import Copy
from campaigns.hub.transfer.policies import CARRIED, POLICIES
from campaigns.hub.transfer.sight import left_out, whole_copy
from campaigns.hub.transfer.versions import FORMAT, VERSION
from campaigns.opposition.models import NpcUnit


def _plain(value: Any) -> Any:
    if isinstance(value, datetime):
        return value.isoformat()
    return str(value) if isinstance(value, UUID | Decimal) else value


def _record(row: models.Model) -> dict[str, Any]:
    return {name: _plain(getattr(row, column.attname)) for name, column in POLICIES[type(row)].columns.items()}


def _site_designs(copy: Copy) -> list[Design]:
    named = [unit.design_id for unit in copy.rows(NpcUnit)]
    named += filter(None, (approval.payload.get("design") for approval in copy.rows(Approval)))
    return list(Design._base_manager.filter(campaign=None, pk__in=set(named)).order_by("key"))


def _document(member: Member) -> dict[str, Any]:
    copy = whole_copy(member)
    tables = {policy.name: [_record(row) for row in copy.rows(policy.model)] for policy in CARRIED}
    members = {each.user_id: str(each.pk) for each in copy.rows(Member)}
    for record, entry in zip(tables["entry"], copy.rows(Entry), strict=True):
        record["member"] = members.get(entry.user_id)
    return {
        "format": FORMAT,
        "version": VERSION,
        "exported_at": timezone.now().isoformat(),
        "exported_by": str(member.pk),
        "left_out": left_out(member),
        "set_back": copy.notes,
        "campaign": tables.pop("campaign")[0],
        "tables": tables,
        "site_designs": [_record(design) for design in _site_designs(copy)],
    }


def _has_moved(campaign: Campaign) -> bool:
    return not Campaign.objects.filter(pk=campaign.pk, counter=campaign.counter).exists()


def export(member: Member) -> dict[str, Any]:
    """Of one moment. It takes the lock, which on SQLite holds up the whole site, only if someone acted meanwhile."""
    try:
        document = _document(member)
        if not _has_moved(member.campaign):
            return document
    except Exception:
        if not _has_moved(member.campaign):
            raise
    with transaction.atomic():
        member.campaign = lock(member.campaign)
        return _document(member)


def _lines(value: Any, depth: int) -> str:
    if not (value and depth and isinstance(value, dict | list)):
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    if isinstance(value, list):
        return "[\n" + ",\n".join(_lines(item, 0) for item in value) + "\n]"
    return (
        "{\n"
        + ",\n".join(f'"{name}":{_lines(item, depth - (name != "tables"))}' for name, item in value.items())
        + "\n}"
    )


def as_file(document: dict[str, Any]) -> bytes:
    """With a line for each row, so that it can be searched and compared."""
    return (_lines(document, 2) + "\n").encode(errors="replace")
