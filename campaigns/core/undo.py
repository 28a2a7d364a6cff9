"""Undo: a new entry that reverses old ones."""

from collections import defaultdict
from collections.abc import Collection
from uuid import UUID

from django.db.models import TextField
from django.db.models.functions import Cast

from campaigns.core import snapshots
from campaigns.core.action import action
from campaigns.core.effects import effects_of
from campaigns.core.errors import Conflict, Forbidden
from campaigns.core.features import provided
from campaigns.core.force_actions import require_free_name
from campaigns.core.models import Category, Entry, Force, Journaled, Line, Member, Row, Seat, Touch
from campaigns.core.models.journal import SNAPSHOT_SCHEMA
from campaigns.core.operation import Operation
from campaigns.core.watchers import Watcher
from rules.names import count, listed
from rules.refusal import Refusal


class HasDependents(Conflict):
    def __init__(self, dependents: list[Entry]) -> None:
        names = listed([f"{entry.number} ({entry.summary})" for entry in dependents[:5]])
        more = f", and {len(dependents) - 5} more" if len(dependents) > 5 else ""
        super().__init__(f"Later entries depend on this one: {names}{more}. Undo them together with it.")
        self.dependents = dependents


def dependents_of(entry: Entry, *, snapshots_too: bool = False) -> list[Entry]:
    """The standing later entries that touch what this one changed, or what those changed in turn; newest first."""
    standing = Touch.objects.filter(
        entry__campaign=entry.campaign_id, entry__number__gte=entry.number, entry__undone_by=None, entry__final=False
    )
    touched: dict[int, dict[str, bool]] = defaultdict(dict)
    # As text, since the subjects are only compared, and there may be many thousands.
    for number, subject, changed in standing.values_list("entry__number", Cast("subject", TextField()), "changed"):
        touched[number][subject] = changed
    stale: set[str] = set()
    numbers = []
    for number in sorted(touched):
        if number == entry.number or not stale.isdisjoint(touched[number]):
            stale.update(subject for subject, changed in touched[number].items() if changed)
            numbers.append(number)
    later = Entry.objects.filter(campaign=entry.campaign_id, number__in=numbers).exclude(pk=entry.pk)
    only_to_undo = () if snapshots_too else ("changes", "answer", "grave_notes")
    return list(later.defer("workings", "notes", "key", "fingerprint", "page", *only_to_undo))


def bar_to_undoing(member: Member, entry: Entry) -> Refusal | None:
    if entry.undone_by_id:
        return Conflict(f"Entry {entry.number} is already undone.")
    if entry.final:
        return Refusal(f"Entry {entry.number} cannot be undone. To reverse it, take the opposite action.")
    if entry.schema != SNAPSHOT_SCHEMA:
        return Refusal(f"Entry {entry.number} is too old to undo. A GM can correct the purse, unit or crew instead.")
    if member.is_gm:
        return None
    if entry.user_id != member.user_id or not member.plays:
        return Forbidden(f"Entry {entry.number} is by {entry.actor}, so only a GM can undo it.")
    if entry.rolled:
        return Forbidden(f"Entry {entry.number} rolled dice, so only a GM can undo it.")
    if entry.revealed:
        return Forbidden(f"Entry {entry.number} revealed something sealed, so only a GM can undo it.")
    if entry.gm_only:
        return Forbidden(f"Entry {entry.number} was made as a GM, so only a GM can undo it.")
    return None


def _load_changed_rows(op: Operation, entries: list[Entry]) -> None:
    """In a query for each table, with every force and seat, since they hold the purses."""
    changed: dict[type[Journaled], set[UUID]] = defaultdict(set)
    for entry in entries:
        for change in entry.changes:
            changed[snapshots.model_of(change)].add(UUID(change["id"]))
    op.cache.load_where(Force)
    op.cache.load_where(Seat)
    for model, pks in changed.items():
        if issubclass(model, Row):
            op.cache.load(model, pks)


def _reverse(op: Operation, entry: Entry, lines: list[Line]) -> None:
    for line in reversed(lines):
        purse = op.cache.any(Seat, line.seat_id) if line.seat_id else op.cache.any(Force, line.force_id)
        label = f"Undone: {line.label}"
        op.post(purse, line.currency, -line.amount, Category(line.category), label, member_id=line.member_id)
    for change in reversed(entry.changes):
        op.save(op.cache.any(snapshots.model_of(change), change["id"]), **snapshots.values_before(change))
    op.undoes.append(entry)


@action("undo", final=True)
def undo(op: Operation, *, entry_id: UUID, together_with: Collection[UUID] = (), reason: str = "") -> None:
    """`together_with` must name every dependent entry, so that nobody undoes what they have not seen."""
    entry = Entry.objects.filter(campaign=op.campaign, pk=entry_id).first()
    if entry is None:
        raise Conflict("That entry is not in this campaign.")
    if bar := bar_to_undoing(op.member, entry):
        raise bar
    dependents = dependents_of(entry, snapshots_too=True)
    if not {later.pk for later in dependents} <= set(together_with):
        raise HasDependents(dependents)
    for later in dependents:
        if bar := bar_to_undoing(op.member, later):
            raise bar
    lines = defaultdict(list)
    for line in Line.objects.filter(entry__in=[*dependents, entry]):
        lines[line.entry_id].append(line)
    _load_changed_rows(op, [*dependents, entry])
    names = {force: force.name for force in op.rows(Force)}
    for each in [*dependents, entry]:
        _reverse(op, each, lines[each.pk])
    # A force's old name may have gone to another since, in an entry that touches nothing of this one's.
    for force in op.rows(Force):
        if force.name != names.get(force):
            require_free_name(op, force.name, force)
    for watcher in provided(Watcher):
        watcher.undone(op)
    if op.previewing:
        op.outcome.effects = effects_of(op)
    op.outcome.notes += [f"Also undone: entry {later.number}, {later.summary}." for later in dependents]
    if any(each.rolled for each in op.undoes):
        op.note("The rolls stay in the journal, marked void.")
    op.outcome.reason = reason
    also = f", and {count(len(dependents), 'later entry', 'later entries')}" if dependents else ""
    op.record(f"Undid entry {entry.number} ({entry.summary}){also}", page=op.campaign.url("journal"))
