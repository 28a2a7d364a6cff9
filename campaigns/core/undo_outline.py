"""What undoing a long chain of entries comes to. The ledger gives that without playing the whole undo through."""

from collections.abc import Sequence

from django.db.models import Sum

from campaigns.core.models import Currency, Entry, Force, Line
from campaigns.core.models.journal import in_units
from campaigns.core.outcome import Outcome, Shift
from rules.names import count

# With more later entries than this, the page lists only the nearest, and gives an outline.
MOST_LISTED = 30


def _shifts(entries: Sequence[Entry]) -> list[Shift]:
    campaign_id, numbers = entries[0].campaign_id, [entry.number for entry in entries]
    lines = Line.objects.filter(campaign=campaign_id, entry__number__in=numbers, seat=None).order_by()
    moved = {(pk, purse): net for pk, purse, net in lines.values_list("force", "currency").annotate(Sum("amount"))}
    return [
        Shift(purse.label, in_units(purse, held := getattr(force, purse)), in_units(purse, held - amount), force.name)
        for force in Force.objects.filter(campaign=campaign_id)
        for purse in Currency
        if (amount := int(moved.get((force.pk, purse), 0)))
    ]


def outline(entries: Sequence[Entry]) -> Outcome:
    """The first is the entry to undo, and the rest depend on it."""
    notes = [f"Each unit, crew and battle that they changed is put back as it was before entry {entries[0].number}."]
    if revealed := sum(entry.revealed for entry in entries):
        notes.append(f"{count(revealed, 'reveal')} would be undone. That voids a contract, or a strategic turn.")
    if any(entry.rolled for entry in entries):
        notes.append("The rolls stay in the journal, marked void.")
    headline = f"Undoes {count(len(entries), 'entry', 'entries')}"
    return Outcome(notes=notes, expected=_shifts(entries), headline=headline)
