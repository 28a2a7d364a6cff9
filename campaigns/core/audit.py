"""Every balance against its ledger, and every row against the journal."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import compress
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, QuerySet

from campaigns.core import snapshots
from campaigns.core.features import features, provided
from campaigns.core.locking import lock
from campaigns.core.models import (
    Campaign,
    Currency,
    Entry,
    Force,
    Journaled,
    Line,
    Member,
    Role,
    Seat,
)
from campaigns.core.models.journal import SNAPSHOT_SCHEMA
from rules.chaos.money import Money
from rules.ruleset import UnknownHouseRule

PURSES = (Currency.WP, Currency.SP, Currency.CBILLS, Currency.POINTS, Currency.DEBT)


def _ledger(campaign: Campaign) -> Iterator[str]:
    sums: Counter[tuple[UUID, str]] = Counter()
    undone: dict[UUID, Counter[tuple[UUID, str]]] = defaultdict(Counter)
    lines = Line.objects.filter(campaign=campaign)
    columns = (
        "force",
        "seat",
        "currency",
        "amount",
        "balance",
        "entry",
        "entry__number",
        "entry__kind",
        "entry__undone_by",
    )
    for force, seat, currency, amount, balance, entry, number, kind, undone_by in lines.values_list(
        *columns
    ).iterator():
        purse = (seat or force, currency)
        sums[purse] += amount
        if sums[purse] != balance:
            yield f"Entry {number} leaves {balance} {currency}, but the ledger to there sums to {sums[purse]}."
        if undone_by or kind == "undo":
            undone[undone_by or entry][purse] += amount
    for force in Force._base_manager.filter(campaign=campaign.pk):
        for currency in PURSES:
            if (held := getattr(force, currency)) != sums[force.pk, currency]:
                yield f"{force} holds {held} {currency.label}, but its ledger sums to {sums[force.pk, currency]}."
    for seat in Seat._base_manager.filter(campaign=campaign.pk):
        if seat.cp != sums[seat.pk, Currency.CP]:
            yield f"{seat} holds {seat.cp} half CP, but the ledger sums to {sums[seat.pk, Currency.CP]}."
    if any(amount for purses in undone.values() for amount in purses.values()):
        yield "An undo does not exactly reverse the ledger lines of what it undid."


def _journaled(model: type[Journaled], campaign_id: UUID) -> QuerySet[Journaled]:
    rows = model._base_manager.filter(**{"pk" if model is Campaign else "campaign": campaign_id}).order_by()
    return rows.exclude(model.unjournaled)


def _models_in_use(campaign_id: UUID) -> QuerySet[Campaign, tuple[bool, ...]]:
    tests = (Exists(_journaled(model, campaign_id)) for model in snapshots.journaled_models())
    return Campaign.objects.filter(pk=campaign_id).values_list(*tests)


def _journal(campaign: Campaign) -> Iterator[str]:
    """Replays every recorded change, and compares the result with the rows as they are."""
    expected: dict[str, dict[str, dict[str, object]]] = defaultdict(lambda: defaultdict(dict))
    count = 0
    for count, entry in enumerate(Entry.objects.filter(campaign=campaign).order_by("number").iterator(), 1):
        if entry.number != count:
            yield f"The journal jumps to entry {entry.number} where entry {count} should be."
            return
        for change in entry.changes:
            # An older schema's values may have been migrated since, so they show only that the row is journaled.
            expected[change["model"]][change["id"]].update(change["after"] if entry.schema == SNAPSHOT_SCHEMA else {})
    if count != campaign.last_entry:
        yield f"The journal holds {count} entries, and should hold {campaign.last_entry}."
    (in_use,) = _models_in_use(campaign.pk)
    for model in compress(snapshots.journaled_models(), in_use):
        for row in _journaled(model, campaign.pk).iterator():
            recorded = expected[str(model._meta.model_name)].get(str(row.pk))
            if recorded is None:
                yield f"The {model._meta.verbose_name} {row} is in no journal entry."
            elif names := snapshots.differences(
                row,
                recorded,
                but=(*Currency, "counter", "last_entry", "wake_at", "news", "versions", "noticed_entry", "created_at"),
            ):
                yield f"The {model._meta.verbose_name} {row} differs from the journal in {', '.join(names)}."


def _people(campaign: Campaign) -> Iterator[str]:
    roles = set(Member.objects.filter(campaign=campaign, present=True).values_list("role", flat=True))
    if roles and Role.GM not in roles:
        yield "The campaign has no GM."


@dataclass(frozen=True)
class Deployments:
    """A feature that sets `Force.in_battle` provides one. It gives the name of what holds each force, by its id."""

    of: Callable[[Campaign], Mapping[UUID, str]]


def _forces(campaign: Campaign) -> Iterator[str]:
    economy = campaign.rules.economy
    underway = {pk: name for each in provided(Deployments) for pk, name in each.of(campaign).items()}
    for force in Force.objects.filter(campaign=campaign):
        if any(getattr(force, money) for money in Money if money not in economy.currencies):
            yield f"{force} holds money that this campaign does not use."
        if force.debt and getattr(force, economy.warchest_currency):
            yield f"{force} holds {economy.owed_in} while it owes."
        if force.in_battle != underway.get(force.pk, ""):
            yield f"{force} and its battles disagree on whether it is deployed."


def faults(campaign: Campaign) -> Iterator[str]:
    for check in (_ledger, _journal, _people, _forces):
        yield from check(campaign)


def faults_in(campaign: Campaign) -> list[str]:
    """Runs every feature's checks. It holds the campaign's lock, so that it can run while people play."""
    with transaction.atomic():
        campaign = lock(campaign)
        try:
            return [fault for feature in features() if feature.audit for fault in feature.audit(campaign)]
        except UnknownHouseRule as error:
            return [error.message]
