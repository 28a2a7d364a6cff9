"""Whether the work that a battle called for has been paid for, and not yet refunded."""

from collections import defaultdict
from collections.abc import Collection
from decimal import Decimal
from typing import Any
from uuid import UUID

from campaigns.battles.correction.history import History, corrections_of
from campaigns.core.models import Category, Entry, Touch
from campaigns.roster.repairs import Job, Work, do_work
from rules.names import lower_first

# In a correction's answer: for each job that it refunded, by key, how much of the price stays paid.
STILL_PAID = "still_paid"


def tons_of(ammo: dict[str, str]) -> dict[str, Decimal]:
    return {level: Decimal(tons) for level, tons in ammo.items()}


def _does(change: dict[str, Any], job: Job) -> bool:
    """Whether this change is the doing of just that job."""
    row, before, after = job.subject, change["before"], change["after"]
    if change["id"] != str(row.pk):
        return False
    if job.work in (Work.HEAL, Work.REPLACE):
        name = "wounds" if job.work == Work.HEAL else "casualties"
        return bool(before.get(name, 0) - after.get(name, 0) == job.count)
    if job.work == Work.REARM:
        return tons_of(before.get("spent_ammo", {})) == tons_of(vars(row)["spent_ammo"])
    names = ("damaged_suits", "damaged_items") if row.troops else ("damage", "damaged_items")
    mended = [name for name in names if name in before]
    return bool(mended) and all(before[name] == getattr(row, name) for name in mended)


def _pays_for(bill: Entry, job: Job, *, outstanding: bool) -> bool:
    """A bill that a GM lowered never counts, since its lines are not what was paid."""
    lines = bill.lines.all()
    labels = [line.label for line in lines if line.amount == -job.cost.whole]
    if any(line.amount > 0 and line.category == Category.REPAIR for line in lines):
        return False
    if not bill.changes:
        # A move keeps only the labels, and two units can have one name.
        return job.label in labels and not outstanding
    charged = any(label.endswith(f": {lower_first(job.what)}") for label in labels)
    return charged and any(_does(change, job) for change in bill.changes)


class Payments:
    def __init__(self, history: History, subjects: Collection[UUID]) -> None:
        self.history, self.corrections = history, corrections_of(history.battle)
        touches = Touch.objects.filter(
            subject__in=subjects,
            entry__number__gt=history.confirmation.number,
            entry__kind=do_work.kind,
            entry__undone_by=None,
        )
        self.bills: dict[UUID, list[Entry]] = defaultdict(list)
        for touch in touches.prefetch_related("entry__lines"):
            self.bills[touch.subject].append(touch.entry)

    def cover(self, job: Job, *, outstanding: bool) -> bool:
        """Work that came after the next battle belongs to that battle. `outstanding` is whether the unit or crew
        needs such work today."""
        sorties = self.history.sorties.get(job.subject.pk, ())
        paid_after = {
            bill.number: True
            for bill in self.bills[job.subject.pk]
            if all(bill.created_at <= sortie.at for sortie in sorties) and _pays_for(bill, job, outstanding=outstanding)
        }
        for entry in self.corrections:
            if job.key in entry.answer.get(STILL_PAID, ()):
                paid_after[entry.number] = entry.answer[STILL_PAID][job.key] == job.cost.whole
            elif STILL_PAID not in entry.answer and any(line.amount == job.cost.whole for line in entry.lines.all()):
                # After a move, any refund of this price may have been for this job.
                paid_after[entry.number] = False
        return bool(paid_after) and paid_after[max(paid_after)]
