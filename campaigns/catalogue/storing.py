"""Writes a plan's rows: the site's in place, and a campaign's as new rows that its import owns."""

import json
import time
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from django.db import connection, models, transaction

from campaigns.catalogue.merging import DESIGN_FILES, IMPORTED, TRUST, WORKED, Record
from campaigns.catalogue.models import AssignmentTable, Design, Import, RenameList
from campaigns.catalogue.plans import Plan
from campaigns.formats.parcel import Progress

T = TypeVar("T")
BATCH = 250
TURN_SECONDS, PAUSE_SECONDS = 0.25, 0.11
_TABLE_FIELDS = [field.name for field in AssignmentTable._meta.fields if field.name not in ("id", "key")]


def in_turns(rows: Sequence[T]) -> Iterator[Sequence[T]]:
    """In batches, with pauses. A writer that waits for SQLite is in no queue: it tries again ten times a second."""
    since = time.monotonic()
    for start in range(0, len(rows), BATCH):
        if time.monotonic() - since > TURN_SECONDS and not connection.in_atomic_block:
            time.sleep(PAUSE_SECONDS)
            since = time.monotonic()
        yield rows[start : start + BATCH]


def store(plan: Plan, batch: Import | None, progress: Progress) -> None:
    """Each batch is a transaction. They come in such an order that a site's import that is cut off can be run again."""
    whose: dict[str, Any] = (
        {"campaign_id": batch.campaign_id, "batch_id": batch.pk, "created_at": batch.created_at} if batch else {}
    )
    done, total = 0, len(plan.designs) + len(plan.tables)
    # An old name goes only once the new one has its figures.
    for records in in_turns(sorted(plan.designs, key=lambda record: bool(record.get("renamed")))):
        designs = [Design(**{**record, "build": json.loads(record["build"])}, **whose) for record in records]
        with transaction.atomic():
            _write(designs, batch, [*IMPORTED, "renamed"])
            if not batch:
                _pass_on_figures(records)
        progress(done := done + len(records), total)
    for tables in in_turns(plan.tables):
        for table in tables:
            vars(table).update(whose)
        with transaction.atomic():
            _write(tables, batch, _TABLE_FIELDS)
        progress(done := done + len(tables), total)
    if plan.renames:
        RenameList.objects.create(pairs=plan.renames, **whose)


def _write(rows: Sequence[Any], batch: Import | None, fields: list[str]) -> None:
    manager: models.Manager[Any] = type(rows[0])._base_manager
    if batch:
        manager.bulk_create(rows)
        return
    there = dict(manager.filter(campaign=None, key__in=[row.key for row in rows]).values_list("key", "pk"))
    old = [row for row in rows if row.key in there]
    for row in old:
        row.pk = there[row.key]
    # Two imports may run at once.
    manager.bulk_create([row for row in rows if row.key not in there], ignore_conflicts=True)
    # An upsert, because bulk_update takes seconds for each thousand rows.
    manager.bulk_create(old, update_conflicts=True, unique_fields=["id"], update_fields=fields)


def _pass_on_figures(records: Sequence[Record]) -> None:
    """A campaign's design file would otherwise hide the BV, cost and rules level that the site has just learned."""
    by_key = {record["key"]: record for record in records}
    lacking = models.Q(bv=None) | models.Q(cost=None) | models.Q(source__in=DESIGN_FILES)
    lacking |= models.Q(bv_worked=True) | models.Q(cost_worked=True)
    designs = list(Design._base_manager.filter(lacking, key__in=by_key, batch__isnull=False))
    for design in designs:
        site = by_key[design.key]
        for name, flag in ((name, f"{name}_worked") for name in WORKED if site[name]):
            if not getattr(design, name) or (getattr(design, flag) and not site[flag]):
                vars(design).update({name: site[name], flag: site[flag]})
        if design.source in DESIGN_FILES and site["source"] in TRUST and not (design.unofficial or site["unofficial"]):
            design.rules_level = site["rules_level"]
    passed_on = ["bv", "cost", "bv_worked", "cost_worked", "rules_level"]
    Design._base_manager.bulk_create(designs, update_conflicts=True, unique_fields=["id"], update_fields=passed_on)
