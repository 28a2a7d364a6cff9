"""Checks every balance against its ledger, and every invariant."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import compress
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, Q, QuerySet

from campaigns.battles.models import Battle, Deployment
from campaigns.contracts.models import Contract, Party
from campaigns.core import snapshots
from campaigns.core.house_rules import set_house_rules
from campaigns.core.locking import lock
from campaigns.core.models import (
    Approval,
    Campaign,
    Category,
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
from campaigns.core.prepared import prepared, rows_where
from campaigns.market.models import Search
from campaigns.market.searches import ROLL
from campaigns.opposition import audit as opposition
from campaigns.roster.models import Crew, Unit
from campaigns.squads import audit as squads
from campaigns.strategic import audit as strategic
from campaigns.tracker import audit as tracker
from campaigns.tracks.models import Purchase
from rules.chaos.crews import DEADLY_WOUNDS
from rules.chaos.infantry import troop_condition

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
    for force in rows_where(Force, retired_too=True, campaign=campaign.pk):
        for currency in PURSES:
            if (held := getattr(force, currency)) != sums[force.pk, currency]:
                yield f"{force} holds {held} {currency.label}, but its ledger sums to {sums[force.pk, currency]}."
    for seat in rows_where(Seat, retired_too=True, campaign=campaign.pk):
        if seat.cp != sums[seat.pk, Currency.CP]:
            yield f"{seat} holds {seat.cp} half CP, but the ledger sums to {sums[seat.pk, Currency.CP]}."
    if any(amount for purses in undone.values() for amount in purses.values()):
        yield "An undo does not exactly reverse the ledger lines of what it undid."


def _journaled(model: type[Journaled], campaign_id: UUID) -> QuerySet[Journaled]:
    rows = model._base_manager.filter(**{"pk" if model is Campaign else "campaign": campaign_id}).order_by()
    # An import is journaled, and stands for its rows.
    return rows.filter(Q(batch=None)) if any(field.name == "batch" for field in model._meta.fields) else rows


@prepared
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
                but=(*Currency, "counter", "last_entry", "wake_at", "news", "noticed_entry", "created_at"),
            ):
                yield f"The {model._meta.verbose_name} {row} differs from the journal in {', '.join(names)}."


def _roster(campaign: Campaign) -> Iterator[str]:
    crews = {crew.pk: crew for crew in rows_where(Crew, campaign=campaign.pk)}
    # A platoon keeps the condition that the rules of its day gave it.
    rules_changed = Entry.objects.filter(campaign=campaign, kind=set_house_rules.kind).exists()
    planned: Counter[UUID] = Counter()
    for unit in Unit.objects.filter(campaign=campaign).select_related("force"):
        crew = crews.get(unit.crew_id) if unit.crew_id else None
        if unit.force.retired:
            yield f"{unit} belongs to a force that was undone."
        if unit.crew_id and not (
            crew and crew.active and unit.active and (crew.force_id, crew.kind) == (unit.force_id, unit.kind)
        ):
            yield f"{unit} has a crew that cannot serve in it."
        if unit.troops and unit.active:
            condition = troop_condition(
                campaign.rules, unit.spec, casualties=unit.casualties, damaged_suits=unit.damaged_suits
            )
            misjudged = unit.damage != condition and not rules_changed
            if not crew or unit.strength < 1 or unit.damaged_suits > unit.strength or misjudged:
                yield f"The troopers of {unit} do not add up."
        if unit.awaits and not unit.provisional:
            yield f"{unit} was accepted without a design."
        planned[unit.force_id] += unit.cp_halves
    for crew in crews.values():
        if crew.active and crew.wounds >= DEADLY_WOUNDS:
            yield f"{crew} serves with {crew.wounds} wounds."
    spent: Counter[UUID] = Counter()
    for force, amount in Line.objects.filter(campaign=campaign, category=Category.CONSTRUCTION).values_list(
        "force", "amount"
    ):
        spent[force] -= amount
    if +spent != +planned:
        yield "The CP in the ledger are not those that the units cost."


def _forces(campaign: Campaign) -> Iterator[str]:
    battles = {battle.pk: battle for battle in rows_where(Battle, campaign=campaign.pk)}
    underway = {b.force_id: b.name for b in battles.values() if b.status in Battle.OPEN[1:] and not b.opponent_id}
    locked = Party.objects.filter(campaign=campaign, open=True, list_locked=True).select_related("contract")
    underway |= {party.force_id: str(party.contract) for party in locked}
    underway |= strategic.held_forces(campaign)
    for force in rows_where(Force, campaign=campaign.pk):
        if campaign.fortune and (force.wp or force.sp or (force.cbills and force.debt)):
            yield f"{force} holds WP or SP in a campaign of C-bills, or C-bills while it owes."
        if force.wp and force.debt:
            yield f"{force} holds WP while it owes."
        if force.in_battle != underway.get(force.pk, ""):
            yield f"{force} and its battles disagree on whether it is deployed."
    for deployment in Deployment.objects.filter(campaign=campaign).select_related("unit", "crew"):
        battle = battles.get(deployment.battle_id)
        if battle is None or deployment.open != (battle.status in Battle.OPEN):
            yield f"{deployment} is out of step with its battle."
        elif deployment.open and (deployment.unit.bar_to_fielding or deployment.unit.crew_id != deployment.crew_id):
            yield f"{deployment} is deployed, but could not be."
    borrowed_last: dict[UUID, bool] = {}
    for purchase in Purchase.objects.filter(campaign=campaign).select_related("track"):
        battle, borrowed = battles.get(purchase.battle_id), purchase.funding == Purchase.Funding.DEBT
        if battle is None or purchase.track.retired or purchase.open != (battle.status in Battle.OPEN):
            yield f"The purchase of {purchase} is out of step with its battle or its track."
        if borrowed and not purchase.overruled and borrowed_last.get(purchase.force_id):
            yield f"{purchase} is a second track running on debt."
        borrowed_last[purchase.force_id] = borrowed


def _contracts(campaign: Campaign) -> Iterator[str]:
    parties = defaultdict(list)
    for party in rows_where(Party, campaign=campaign.pk):
        parties[party.contract_id].append(party)
    for contract in Contract.objects.filter(campaign=campaign).select_related("battle"):
        own, awarded = parties[contract.pk], contract.past(Contract.Stage.BIDDING)
        if sorted(party.side for party in own if party.side) != (["attacker", "defender"] if awarded else []):
            yield f"{contract} does not have the sides that its stage calls for."
        if (awarded or not contract.live) and any(party.open != (contract.live and bool(party.side)) for party in own):
            yield f"{contract} holds the wrong companies."
        if contract.battle and contract.live != (contract.battle.status in Battle.OPEN):
            yield f"{contract} is out of step with its battle."


def _people(campaign: Campaign) -> Iterator[str]:
    roles = set(Member.objects.filter(campaign=campaign, present=True).values_list("role", flat=True))
    if roles and Role.GM not in roles:
        yield "The campaign has no GM."
    waiting = Approval.objects.filter(campaign=campaign, kind=ROLL.kind, status=Approval.Status.WAITING)
    asked = Search.objects.filter(campaign=campaign, status=Search.Status.ASKED)
    if {approval.payload["search"] for approval in waiting} != {str(search.pk) for search in asked}:
        yield "The availability rolls that wait are not those in the GM's queue."


CHECKS = (
    *(_ledger, _journal, _roster, _forces, _contracts, _people),
    *(opposition.faults, tracker.faults, squads.faults, strategic.faults),
)


def faults_in(campaign: Campaign) -> list[str]:
    """Holds the campaign's lock, so that it can run while people play."""
    with transaction.atomic():
        campaign = lock(campaign)
        return [fault for check in CHECKS for fault in check(campaign)]
