"""Imports a parcel of files, for the site or for one campaign."""

from collections.abc import Callable
from functools import partial

from django.db import transaction

from campaigns.catalogue.design_plans import DESIGN, RENAME, plan_designs
from campaigns.catalogue.gaining import offer_builds, offer_builds_in
from campaigns.catalogue.models import Import
from campaigns.catalogue.plans import Change, Options, Plan, Verdict
from campaigns.catalogue.storing import store
from campaigns.catalogue.table_plans import TABLE, plan_tables
from campaigns.core.action import action
from campaigns.core.models import Campaign
from campaigns.core.operation import Can, Operation
from campaigns.formats.design_files import Unworked
from campaigns.formats.parcel import Parcel
from campaigns.formats.text import SkippedLine
from rules.refusal import Refusal

# Told the stage, and how much of how much is done in it.
Meter = Callable[[str, int, int], object]
READING, COMPARING, SAVING = "Reading", "Comparing", "Saving"
NOTHING_NEW = "There is nothing to import: the catalogue already has all of this that it can use."
_ORDER = ("", TABLE, DESIGN, RENAME)


class PlanChanged(Refusal):
    def __init__(self, plan: Plan) -> None:
        super().__init__("Nothing has happened yet, because this is not what was shown before. Check it, and confirm.")
        self.plan = plan


def unmetered(stage: str, done: int, total: int) -> None:
    """For a caller that shows no progress."""


def plan_import(campaign: Campaign | None, parcel: Parcel, options: Options, meter: Meter = unmetered) -> Plan:
    plan = Plan()
    plan.changes += [Change(Verdict.SKIPPED, "", "", reason, file) for file, reason in parcel.skipped]
    # A design that has no BV is imported all the same, and its own row says why.
    for file, warning in (each for each in parcel.warnings if not isinstance(each[1], Unworked)):
        why, line = (warning.reason, warning.line) if isinstance(warning, SkippedLine) else (warning, 0)
        plan.changes.append(Change(Verdict.SKIPPED, "", "", why, file, line))
    designs = plan_designs(campaign, parcel, plan, partial(meter, COMPARING))
    plan_tables(campaign, parcel, options, plan, designs, partial(meter, COMPARING))
    plan.changes.sort(key=lambda change: _ORDER.index(change.sort))
    return plan


def import_for_site(parcel: Parcel, options: Options, meter: Meter = unmetered, *, agreed: str | None = None) -> Plan:
    """`agreed` is the digest of the plan that was shown, if one was."""
    with transaction.atomic():
        plan = plan_import(None, parcel, options, meter)
        if plan and agreed not in (None, plan.digest):
            raise PlanChanged(plan)
        store(plan, None, partial(meter, SAVING))
    if plan.designs:
        offer_builds()
    return plan


@action("catalogue.import", needs=Can.GM)
def import_for_campaign(
    op: Operation,
    *,
    name: str,
    parcel: Parcel,
    options: Options | None = None,
    agreed: str | None = None,
    meter: Meter = unmetered,
) -> None:
    plan = plan_import(op.campaign, parcel, options or Options(), meter)
    if not plan:
        raise Refusal(NOTHING_NEW)
    if agreed not in (None, plan.digest):
        raise PlanChanged(plan)
    batch = op.save(Import(name=name[:200], designs=len(plan.designs) + len(plan.renames), tables=len(plan.tables)))
    if not op.previewing:
        store(plan, batch, partial(meter, SAVING))
        offer_builds_in(op)
    for advice in plan.advice:
        op.note(advice)
    page = op.campaign.url("imported_tables" if plan.tables else "designs")
    op.record(f"Imported {batch}: {plan.summary}", page=page)
