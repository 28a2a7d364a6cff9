"""Imports a parcel of files, for the site or for one campaign."""

from collections.abc import Callable
from functools import partial
from typing import Any, Concatenate, ParamSpec

from campaigns.catalogue.design_plans import DESIGN, RENAME, plan_designs
from campaigns.catalogue.gaining import offer_builds, offer_builds_in
from campaigns.catalogue.models import Import
from campaigns.catalogue.plans import Change, Options, Plan, Verdict
from campaigns.catalogue.staging import Staged, basis_of, hand_over, holder_in
from campaigns.catalogue.storing import store
from campaigns.catalogue.table_plans import TABLE, plan_tables
from campaigns.core.action import Action, fingerprinted
from campaigns.core.call import Call, earlier_entry
from campaigns.core.models import Campaign, Entry
from campaigns.core.operation import Can, Operation, rehearsal
from campaigns.formats.design_files import Unworked
from campaigns.formats.parcel import Parcel
from campaigns.formats.text import SkippedLine
from rules.refusal import Refusal

P = ParamSpec("P")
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
    """`agreed` is the digest of the plan that was shown, if one was. Running it again finishes one that was cut off."""
    plan = plan_import(None, parcel, options, meter)
    if plan and agreed not in (None, plan.digest):
        raise PlanChanged(plan)
    store(plan, None, partial(meter, SAVING))
    if parcel.lists or plan.designs:
        offer_builds()
    return plan


class _PreparedImport(Action[P]):
    """Plans and writes before it takes the lock, which on SQLite is the whole site's."""

    def __call__(self, call: Call, /, *args: P.args, **kwargs: P.kwargs) -> Entry:
        call = fingerprinted(call, self.kind, args, kwargs)
        if earlier_entry(call.actor, call.key, call.fingerprint):
            return super().__call__(call, *args, **kwargs)
        campaign = rehearsal(call, needs=self.needs, kind=self.kind).campaign
        given: dict[str, Any] = kwargs
        meter, basis = given.get("meter", unmetered), basis_of(campaign)
        plan = plan_import(campaign, given["parcel"], given.get("options") or Options(), meter)
        with holder_in(campaign) as holder:
            if given.get("agreed") in (None, plan.digest):
                store(plan, holder, partial(meter, SAVING))
            given["staged"] = Staged(plan, plan.digest, basis, holder)
            return super().__call__(call, *args, **kwargs)


def _prepared(steps: Callable[Concatenate[Operation, P], None]) -> Action[P]:
    return _PreparedImport(steps, "catalogue.import", Can.GM, final=False)


@_prepared
def import_for_campaign(
    op: Operation,
    *,
    name: str,
    parcel: Parcel,
    options: Options | None = None,
    agreed: str | None = None,
    meter: Meter = unmetered,
    staged: Staged | None = None,
) -> None:
    """The action supplies `staged` itself. If the campaign's catalogue has changed since, it starts afresh."""
    if staged and staged.basis != basis_of(op.campaign):
        staged = None
    plan = staged.plan if staged else plan_import(op.campaign, parcel, options or Options(), meter)
    if not plan:
        raise Refusal(NOTHING_NEW)
    if agreed not in (None, staged.digest if staged else plan.digest):
        raise PlanChanged(plan)
    batch = op.save(Import(name=name[:200], designs=len(plan.designs) + len(plan.renames), tables=len(plan.tables)))
    if not op.previewing:
        if staged:
            hand_over(staged.holder, batch)
        else:
            store(plan, batch, partial(meter, SAVING))
        offer_builds_in(op)
    for advice in plan.advice:
        op.note(advice)
    page = op.campaign.url("imported_tables" if plan.tables else "designs")
    op.record(f"Imported {batch}: {plan.summary}", page=page)
