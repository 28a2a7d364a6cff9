"""Writes a plan's rows: the site's in place, and a campaign's as new rows that its import owns."""

import json
from typing import Any

from django.db import models

from campaigns.catalogue.merging import DESIGN_FILES, IMPORTED, TRUST, WORKED, Record
from campaigns.catalogue.models import AssignmentTable, Design, Import, RenameList
from campaigns.catalogue.plans import Plan
from campaigns.formats.parcel import Progress

BATCH = 500
_TABLE_FIELDS = [field.name for field in AssignmentTable._meta.fields if field.name not in ("id", "key")]


def store(plan: Plan, batch: Import | None, progress: Progress) -> None:
    """Call it in the transaction in which the plan was made."""
    whose: dict[str, Any] = (
        {"campaign_id": batch.campaign_id, "batch_id": batch.pk, "created_at": batch.created_at} if batch else {}
    )
    total = len(plan.designs) + len(plan.tables)
    for start in range(0, len(plan.designs), BATCH):
        records = plan.designs[start : start + BATCH]
        designs = [Design(**{**record, "build": json.loads(record["build"])}, **whose) for record in records]
        _write(designs, batch, [*IMPORTED, "renamed"])
        if not batch:
            _pass_on_figures(records)
        progress(start + len(records), total)
    for start in range(0, len(plan.tables), BATCH):
        tables = plan.tables[start : start + BATCH]
        for table in tables:
            vars(table).update(whose)
        _write(tables, batch, _TABLE_FIELDS)
        progress(len(plan.designs) + start + len(tables), total)
    if plan.renames:
        RenameList.objects.create(pairs=plan.renames, **whose)


def _write(rows: list[Any], batch: Import | None, fields: list[str]) -> None:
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


def _pass_on_figures(records: list[Record]) -> None:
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
