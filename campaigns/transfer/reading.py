"""From an export's bytes to checked, unsaved rows with new ids. The file may have been written by anyone."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

import msgspec

from campaigns.core.export import Exported
from campaigns.core.export.shapes import conforms
from campaigns.core.force_actions import MOST_FORCES
from campaigns.core.member_actions import MOST_MEMBERS
from campaigns.core.models import Approval, Campaign, Entry, Force, Member
from campaigns.migrations._one_log import UnknownEffects
from campaigns.transfer import columns, versions
from campaigns.transfer.columns import Ids, Unfit
from campaigns.transfer.policies import carried, payload_shapes, policies
from campaigns.transfer.sight import references
from rules.refusal import Refusal

MOST_BYTES = 100 * 2**20
# Parsed, a value takes up to 70 bytes however short it is in the file.
MOST_VALUES = 3_000_000
MOST_ROWS = 200_000
MOST_NOTES = 1000
# With those who have left, and forces that were undone.
_MOST = {Member: 5 * MOST_MEMBERS, Force: 10 * MOST_FORCES}
NOT_AN_EXPORT = "That is not a Warchest campaign. Choose the .json file from a campaign's “Export” page."


class BadFile(Refusal):
    def __init__(self, message: str) -> None:
        super().__init__(message, field="file")


def damaged(fault: str) -> BadFile:
    return BadFile(f"The file is damaged, or was edited: {fault}. Nothing was imported. Download it again.")


@dataclass
class Arrival:
    """`authors` has the member behind each entry. `site_rows` belonged to the old site as a whole."""

    campaign: Campaign
    rows: dict[Any, list[Any]]
    authors: dict[UUID, UUID]
    exporter: Member
    exported_at: datetime
    notes: list[str]
    site_rows: dict[Any, list[Any]]


def _values_in(content: bytes) -> int:
    return sum(map(content.count, (b",", b"[", b"{")))


def too_large(export: Iterable[bytes]) -> bool:
    """Whether an import would refuse these lines for their size. An export has a row on each line."""
    size = values = rows = 0
    for line in export:
        size, values, rows = size + len(line), values + _values_in(line), rows + line.startswith(b'{"')
    return size > MOST_BYTES or values > MOST_VALUES or rows >= MOST_ROWS


def _parsed(content: bytes) -> dict[str, Any]:
    if len(content) > MOST_BYTES or _values_in(content) > MOST_VALUES:
        raise BadFile(f"A campaign's file holds {MOST_BYTES // 2**20} MB and {MOST_VALUES:,} values at most.")
    try:
        document = json.loads(content)
    except (ValueError, RecursionError) as error:
        if versions.FORMAT.encode() not in content[:2000].replace(b"\0", b""):
            raise BadFile(NOT_AN_EXPORT) from None
        if isinstance(error, UnicodeDecodeError):
            raise damaged("it is cut short, or is no longer saved as UTF-8") from None
        where = f" at line {error.lineno:,}" if isinstance(error, json.JSONDecodeError) else ""
        raise damaged(f"its JSON breaks off or goes wrong{where}") from None
    if type(document) is not dict or document.get("format") != versions.FORMAT:
        raise BadFile(NOT_AN_EXPORT)
    return document


def _upgrade(document: dict[str, Any]) -> None:
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise damaged("it has no format version")
    if version > versions.VERSION:
        raise BadFile("That file is from a newer Warchest than this one. Ask the site's owner to update it.")
    try:
        for step in range(version, versions.VERSION):
            versions.UPGRADES[step](document)
    except UnknownEffects as fault:
        raise damaged(str(fault)) from None
    except (LookupError, TypeError, ValueError, AttributeError):
        raise damaged(f"it is not laid out as version {version} was") from None


def _unknown(what: str, names: Any) -> BadFile:
    name = ascii(min(names)[:40])
    return BadFile(f"This Warchest knows no {what} {name}. The file was edited, or is from a newer release.")


def value_of(policy: Exported, name: str, written: Any, ids: Ids) -> Any:
    """A column's value from the file's. Raises `Unfit`."""
    value = columns.read(policy.columns[name], written, ids)
    if value is None:
        return None
    try:
        msgspec.convert(value, policy.shapes.get(name, Any))
    except msgspec.ValidationError as error:
        raise Unfit(f"holds something that it cannot ({str(error)[:200]!a})") from None
    if name in policy.checks and not policy.checks[name](value):
        raise Unfit("holds something that it cannot")
    return value


def fits(policy: Exported, row: Any) -> bool:
    if policy.model is Approval:
        shape = payload_shapes().get(row.kind)
        return shape is not None and conforms(row.payload, shape)
    return policy.fits(row)


def _row(policy: Exported, record: Any, ids: Ids, where: str) -> Any:
    if type(record) is not dict:
        raise damaged(f"{where} is not an object")
    if strange := record.keys() - policy.columns.keys():
        raise _unknown(f"{policy.name} column", strange)
    values = {}
    for name, column in policy.columns.items():
        try:
            if name in record:
                values[column.attname] = value_of(policy, name, record[name], ids)
            elif column.primary_key or not (column.has_default() or column.null or column.blank):
                raise Unfit("is missing")
        except Unfit as fault:
            raise damaged(f"“{name}” in {where} {fault}") from None
    if not fits(policy, row := policy.model(**values)):
        raise damaged(f"{where} contradicts itself")
    return row


def _rows(policy: Exported, records: list[Any], ids: Ids, name: str) -> list[Any]:
    """Empties `records` as it goes, so that a long campaign is not in memory twice."""
    records.reverse()
    return [_row(policy, records.pop(), ids, f"{name} {place}") for place in range(1, len(records) + 1)]


def _site_records(document: dict[str, Any]) -> dict[Any, list[Any]]:
    return {policy.model: document.get(policy.site_rows.name, []) for policy in carried() if policy.site_rows}


def _records(document: dict[str, Any]) -> dict[Any, list[Any]]:
    """A table that the file lacks was added since, and is empty."""
    tables, of_site = document.get("tables"), _site_records(document).values()
    if type(tables) is not dict or any(type(each) is not list for each in (*tables.values(), *of_site)):
        raise damaged("its tables are missing, or are not lists")
    if strange := tables.keys() - {policy.name for policy in carried() if policy.model is not Campaign}:
        raise _unknown("table", strange)
    records = {policy.model: tables.get(policy.name, []) for policy in carried()}
    records[Campaign] = [document.get("campaign")]
    if sum(map(len, (*records.values(), *of_site))) > MOST_ROWS:
        raise BadFile(f"A campaign's file holds {MOST_ROWS:,} rows at most.")
    for model, most in _MOST.items():
        if len(records[model]) > most:
            raise BadFile(f"A campaign's file holds {most:,} {model._meta.verbose_name_plural} at most.")
    return records


def _learn_ids(tables: list[list[Any]], ids: Ids) -> None:
    """Before any row is read, since a text may name a later one."""
    old = [record["id"] for table in tables for record in table if type(record) is dict and "id" in record]
    if len(set(map(ids.new, old))) < len(old):
        raise Unfit("is used twice")


def _require_closed(rows: dict[Any, list[Any]], site_rows: dict[Any, list[Any]]) -> None:
    known = {model: {row.pk for row in (*table, *site_rows.get(model, ()))} for model, table in rows.items()}
    for model, table in (*rows.items(), *site_rows.items()):
        for place, row in enumerate(table, 1):
            for target, pk in references(row):
                if pk not in known[target]:
                    where = f"{policies()[model].name} {place}"
                    raise damaged(f"{where} names a {target._meta.verbose_name} that is not in it")


def _arrival(document: dict[str, Any]) -> Arrival:
    records, ids, of_site = _records(document), Ids(), _site_records(document)
    _learn_ids([*records.values(), *of_site.values()], ids)
    authors = [record.pop("member", None) if type(record) is dict else None for record in records[Entry]]
    site_rows = {
        each.model: _rows(each, of_site[each.model], ids, f"site {each.name}") for each in carried() if each.site_rows
    }
    rows = {each.model: _rows(each, records[each.model], ids, each.name) for each in carried()}
    (campaign,) = rows[Campaign]
    _require_closed(rows, site_rows)
    members = {member.pk: member for member in rows[Member] if not member.retired}
    exporter = members.get(ids.new(document.get("exported_by")))
    notes = document.get("set_back", [])
    if exporter is None or len(members) < len(rows[Member]) or type(notes) is not list:
        raise damaged("its people or its notes are not in order")
    return Arrival(
        campaign,
        rows,
        {entry.pk: ids.new(author) for entry, author in zip(rows[Entry], authors, strict=True) if author},
        exporter,
        columns.moment(document.get("exported_at")),
        [columns.text(note, 1000) for note in notes[:MOST_NOTES]],
        site_rows,
    )


def read(content: bytes) -> Arrival:
    document = _parsed(content)
    _upgrade(document)
    try:
        return _arrival(document)
    except Unfit as fault:
        raise damaged(f"an id, a time or a note {fault}") from None
