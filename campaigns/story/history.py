"""Purses and strength over time, from the ledger and the journal's snapshots. What was undone never happened."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from django.db.models import QuerySet, Sum

from campaigns.core.models import Campaign, Category, Currency, Entry, Force, Line, Touch
from campaigns.core.undo import undo
from campaigns.core.versions import kept_by_force
from campaigns.roster.models import Unit
from campaigns.story.models import PastStrength
from rules.units import OUT_OF_ACTION, Damage

MONEY = (Currency.WP, Currency.SP, Currency.CBILLS)
READY, WHOLE = "ready", "whole"
_COUNTED = frozenset(("retired", "status", "provisional", "bv", "damage", "downtime", "crew_id", "force_id"))


@dataclass
class Series:
    """A figure that starts at 0, and the number of each entry that changed it."""

    entries: list[int] = field(default_factory=list)
    values: list[int] = field(default_factory=list)

    @property
    def now(self) -> int:
        return self.values[-1] if self.values else 0

    def add(self, entry: int, value: int) -> None:
        if value != self.now:
            self.entries.append(entry)
            self.values.append(value)

    def after(self, entry: int) -> int:
        place = bisect_right(self.entries, entry)
        return self.values[place - 1] if place else 0


# By force, and by currency or measure of strength.
Histories = dict[tuple[UUID, str], Series]


def _standing_lines(forces: Sequence[Force]) -> QuerySet[Line]:
    return Line.objects.filter(force__in=forces, entry__undone_by=None).exclude(entry__kind=undo.kind).order_by()


def purses(forces: Sequence[Force]) -> Histories:
    histories: Histories = defaultdict(Series)
    lines = _standing_lines(forces).filter(currency__in=(*MONEY, Currency.DEBT))
    moves = lines.values_list("entry__number", "force", "currency").annotate(Sum("amount"))
    for number, force, currency, amount in moves.order_by("entry__number"):
        series = histories[force, currency]
        series.add(number, series.now + int(amount))
    return histories


def _worth(unit: dict[str, Any]) -> dict[str, int]:
    """As `Roster.ready` and `Roster.bv` count it."""
    if not unit or unit["retired"] or unit["provisional"] or unit["status"] != Unit.Status.ACTIVE:
        return {}
    bv = unit["bv"] or 0
    ready = unit["crew_id"] and not unit["downtime"] and unit["damage"] not in OUT_OF_ACTION
    return {READY: bv if ready else 0, WHOLE: 0 if unit["damage"] == Damage.DESTROYED else bv}


def _before_import(forces: Sequence[Force]) -> Histories:
    """An imported campaign has no snapshots from before its import, so the file brings these figures instead."""
    histories: Histories = defaultdict(Series)
    past = PastStrength.objects.filter(force__in=forces).order_by("entry")
    for force, measure, number, value in past.values_list("force", "measure", "entry", "value"):
        histories[force, measure].add(number, value)
    return histories


def strengths(campaign: Campaign, forces: Sequence[Force]) -> Histories:
    """Replays every change to a unit. An undo can do more than reverse, as when it voids a game, so undone entries
    are replayed too; a force's line just stands still until the last of them is reversed."""
    ids = Unit._base_manager.filter(force__in=forces).values("pk")
    touching = Touch.objects.filter(subject__in=ids, changed=True).values("entry")
    entries = Entry.objects.filter(campaign=campaign, pk__in=touching).order_by("number")
    histories = _before_import(forces)
    units: dict[str, dict[str, Any]] = defaultdict(dict)
    totals: dict[str, dict[str, int]] = {str(force.pk): {READY: 0, WHOLE: 0} for force in forces}
    force_ids = {str(force.pk): force.pk for force in forces}
    undone_at: dict[str, int] = defaultdict(int)
    for number, undone, changes in entries.values_list("number", "undone_by__number", "changes").iterator(50):
        moved = set()
        for change in changes:
            if change["model"] != "unit" or not (change["before"] is None or change["id"] in units):
                continue
            if _COUNTED.isdisjoint(change["after"]):
                continue
            unit = units[change["id"]]
            before = _worth(unit)
            unit.update((name, value) for name, value in change["after"].items() if name in _COUNTED)
            if (total := totals.get(unit["force_id"])) is not None:
                moved.add(unit["force_id"])
                after = _worth(unit)
                for measure in total:
                    total[measure] += after.get(measure, 0) - before.get(measure, 0)
        for force in moved:
            undone_at[force] = max(undone_at[force], undone or 0)
            if undone_at[force] <= number:
                for measure, value in totals[force].items():
                    histories[force_ids[force], measure].add(number, value)
    return histories


def kept_strengths(campaign: Campaign, forces: Sequence[Force]) -> Histories:
    """For pages: replays only the forces that have changed since the last time."""

    def read(changed: list[Force]) -> Iterator[tuple[Force, Histories]]:
        found = strengths(campaign, changed)
        for force in changed:
            yield force, {(force.pk, measure): found[force.pk, measure] for measure in (READY, WHOLE)}

    each = kept_by_force(campaign, "story.strengths", forces, read)
    return {key: series for histories in each.values() for key, series in histories.items()}


@dataclass(frozen=True)
class Share:
    label: str
    amount: int
    percent: int
    # Of the longest bar, in percent.
    width: str


@dataclass(frozen=True)
class Flow:
    """One currency, net by category: what came in, less what went out, is what is left."""

    currency: str
    spent: list[Share]
    received: list[Share]

    @property
    def left(self) -> int:
        return sum(share.amount for share in self.received) - sum(share.amount for share in self.spent)


def _shares(amounts: dict[str, int], longest: int) -> list[Share]:
    whole = sum(amounts.values())
    return [
        Share(str(Category(key).label), amount, round(100 * amount / whole), f"{max(100 * amount / longest, 0.5):.1f}")
        for key, amount in sorted(amounts.items(), key=lambda item: (-item[1], item[0]))
    ]


def flows(forces: Sequence[Force]) -> list[Flow]:
    sums = _standing_lines(forces).filter(currency__in=MONEY).values_list("currency", "category")
    nets: dict[str, dict[str, int]] = defaultdict(dict)
    for currency, category, amount in sums.annotate(Sum("amount")):
        if amount:
            nets[currency][category] = int(amount)
    found = []
    for currency in MONEY:
        if net := nets[currency]:
            longest = max(map(abs, net.values()))
            spent = {key: -amount for key, amount in net.items() if amount < 0}
            received = {key: amount for key, amount in net.items() if amount > 0}
            found.append(Flow(str(currency.label), _shares(spent, longest), _shares(received, longest)))
    return found
