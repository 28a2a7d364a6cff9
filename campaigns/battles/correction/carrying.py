"""Carrying a correction through to units and crews that have gone on since the battle.

Throughout, `old` is a row as the confirmed report left it, `new` is that row as the corrected report would have, and
`row` is the row today."""

from collections.abc import Collection
from dataclasses import dataclass, field
from fractions import Fraction
from uuid import UUID

from campaigns.battles.correction.history import History
from campaigns.battles.correction.payments import Payments, tons_of
from campaigns.core.models import Category, Force
from campaigns.core.operation import Operation
from campaigns.roster.marks import fitted, layout_for
from campaigns.roster.models import Crew, Unit
from campaigns.roster.purse import currency_of
from campaigns.roster.repairs import Job, Work, jobs_for
from campaigns.roster.steps import discharge, set_losses, unit_of
from rules.chaos.crews import DEADLY_WOUNDS
from rules.names import count, listed, lower_first
from rules.refusal import Refusal
from rules.ruleset import Ruleset
from rules.sheets.state import Marks
from rules.units import Damage, worst
from rules.working import Worked, number

CONDITION = {
    "status": "fate",
    "damage": "damage",
    "damaged_items": "Experimental items",
    "casualties": "casualties",
    "damaged_suits": "damaged suits",
    "spent_ammo": "ammunition",
}


def _differ(old: object, new: object, *names: str) -> bool:
    return any(getattr(old, name) != getattr(new, name) for name in names)


def _jobs(rules: Ruleset, row: Unit | Crew) -> dict[Work, Job]:
    units, crews = ([row], []) if isinstance(row, Unit) else ([], [row])
    return {job.work: job for job in jobs_for(rules, units, crews)} if row.active else {}


def _worse(old: Unit, new: Unit) -> bool:
    counts = ("casualties", "damaged_suits", "damaged_items")
    harder_hit = worst(Damage(old.damage), Damage(new.damage)) != old.damage
    return not new.active or harder_hit or any(getattr(new, name) > getattr(old, name) for name in counts)


def overtaken(what_happened: str) -> Refusal:
    """For a change that would leave the force better off if it were made in part, and later corrected back."""
    return Refusal(
        f"{what_happened}, so this cannot be corrected. First undo that in the journal, or leave this part of the "
        "report as it is and set the purse, or correct the unit or crew, by hand."
    )


@dataclass
class Carrier:
    """`rules` are those of the battle's day, by which its repairs were most likely priced."""

    op: Operation
    history: History
    rules: Ruleset
    payments: Payments
    # The forces for which no track has passed since.
    unmoved: Collection[UUID]
    refunded: set[UUID] = field(default_factory=set)
    still_paid: dict[str, int] = field(default_factory=dict)
    left_out: list[str] = field(default_factory=list)

    def require_at_home(self, row: Unit | Crew) -> None:
        if (force := self.op.get(Force, row.force_id)).in_battle:
            raise Refusal(
                f"This would take {row} out of action, and {force} is deployed to {force.in_battle}. "
                "Make this part of the correction once that is over."
            )

    def _shift(self, row: Unit | Crew, old: object, new: object, name: str, *, most: int | None = None) -> int:
        """Add the difference in a count, as far as it fits. Gives what did not."""
        wanted: int = getattr(row, name) + getattr(new, name) - getattr(old, name)
        fitting = max(wanted if most is None else min(wanted, most), 0)
        self.op.save(row, **{name: fitting})
        return wanted - fitting

    def _later_damage(self, row: Unit | Crew) -> list[Damage]:
        return [sortie.damage for sortie in self.history.sorties.get(row.pk, ())]

    def _was_paid(self, row: Unit | Crew, job: Job) -> bool:
        return self.payments.cover(job, outstanding=job.work in _jobs(self.rules, row))

    def _refund(self, row: Unit | Crew, paid: Job, due: Job | None) -> None:
        op, force = self.op, self.op.get(Force, row.force_id)
        if isinstance(row, Unit) and set(self._later_damage(row)) <= {Damage.NONE}:
            op.save(row, downtime=max(row.downtime - max(paid.downtime - (due.downtime if due else 0), 0), 0))
        if due and due.cost.whole == paid.cost.whole:
            return
        self.still_paid[paid.key] = due.cost.whole if due else 0
        refund = Worked(f"{row}: refund", paid.cost.unit).plus(f"Paid to {lower_first(paid.what)}", paid.cost.whole)
        op.post(
            force, currency_of(op), paid.cost.whole, Category.REPAIR, f"Refunded: {paid.label}", member_id=row.owner_id
        )
        if due:
            refund = refund.plus(f"Due to {lower_first(due.what)}", -due.cost.whole)
            op.post(force, currency_of(op), -due.cost.whole, Category.REPAIR, due.label, member_id=row.owner_id)
        op.show(refund)
        op.used.add(row.pk)
        self.refunded.add(force.pk)
        if paid.new_skills and not (due and due.new_skills):
            self.left_out.append(f"{row} keeps the skills that it rolled when it was rebuilt.")

    def _refunds(self, row: Unit | Crew, old: Unit | Crew, new: Unit | Crew, work: Work) -> bool:
        """If work was paid for, and the correction makes it cost no more, that stands and the rest is refunded.
        For one who is lost after all, the work is taken back with its price, and is due again if they come back."""
        paid, due = _jobs(self.rules, old).get(work), _jobs(self.rules, new).get(work)
        if not paid or (due and due.cost.whole > paid.cost.whole) or not self._was_paid(row, paid):
            return False
        self._refund(row, paid, due)
        if not new.active and isinstance(row, Unit) and isinstance(old, Unit):
            self._take_back(row, old, work)
        return new.active

    def _take_back(self, row: Unit, old: Unit, work: Work) -> None:
        if work == Work.REARM:
            self._rearm(row, {}, old.spent_ammo)
            return
        names = ("casualties",) if work == Work.REPLACE else ("damaged_suits", "damaged_items")
        self.op.save(row, **{name: min(getattr(row, name) + getattr(old, name), row.troopers) for name in names})

    def crew(self, old: Crew, new: Crew) -> None:
        row = self.op.get(Crew, old.pk)
        self._shift(row, old, new, "kills")
        if spent := -self._shift(row, old, new, "xp_halves"):
            raise Refusal(
                f"{row} has already spent {spent / 2:g} XP of what this takes back. "
                "First undo that training in the journal, or award them the XP that they lack."
            )
        if spent := -self._shift(row, old, new, "edge"):
            raise overtaken(f"{row} has since used {spent} Edge of what this takes back")
        if not _differ(old, new, "status", "wounds"):
            return
        if row.status != old.status:
            if row.status == new.status:
                raise overtaken(f"{row} is {row.status} because of something later")
            self.left_out.append(f"{row} is {row.status} since, so the change to their fate and wounds is left out.")
        elif not self._refunds(row, old, new, Work.HEAL):
            self._wound(row, old, new)

    def _wound(self, row: Crew, old: Crew, new: Crew) -> None:
        if not new.active:
            if row.active:
                self.require_at_home(row)
                if row.wounds and self._later_damage(row):
                    raise overtaken(f"{row} has fought since, and is wounded")
            if unit := unit_of(self.op, row):
                self.op.save(unit, crew=None)
            self.op.save(row, status=new.status, wounds=new.wounds)
            return
        self.op.save(row, status=new.status)
        rest = self._shift(row, old, new, "wounds", most=DEADLY_WOUNDS - 1 if row.piloted else 1)
        if rest < 0:
            self.left_out.append(f"{row} has already healed {count(-rest, 'wound')} that the correction takes away.")
        elif rest:
            raise overtaken(f"{row} has been wounded since, and cannot take these wounds as well")

    def unit(self, old: Unit, new: Unit) -> None:
        row = self.op.get(Unit, old.pk)
        self._shift(row, old, new, "kills")
        changed = [label for name, label in CONDITION.items() if _differ(old, new, name)]
        if row.status != old.status:
            if changed:
                state = row.get_status_display().lower()
                if row.status == new.status or (row.status == Unit.Status.SOLD and _worse(old, new)):
                    raise overtaken(f"{row} has been {state} since")
                self.left_out.append(
                    f"{row} has been {state} since, so the change to its {listed(changed)} is left out."
                )
            return
        could_deploy = not row.bar_to_fielding
        if _differ(old, new, "status", "spent_ammo") and not self._refunds(row, old, new, Work.REARM):
            self._rearm(row, old.spent_ammo, new.spent_ammo)
        (self._troops if row.troops else self._machine)(row, old, new)
        self._mark(row, old, new)
        self._shop(row, old, new)
        if new.active:
            self.op.save(row, status=new.status)
            self._reseat(row, old, new)
        elif row.active:
            self.require_at_home(row)
            discharge(self.op, row, Unit.Status(new.status))
        else:
            self.op.save(row, status=new.status)
        if could_deploy and row.bar_to_fielding:
            self.require_at_home(row)

    def _rearm(self, row: Unit, old: dict[str, str], new: dict[str, str]) -> None:
        now, less, more = (tons_of(each) for each in (row.spent_ammo, old, new))
        tons = {level: now.get(level, 0) - less.get(level, 0) + more.get(level, 0) for level in now | less | more}
        self.op.save(row, spent_ammo={level: str(each) for level, each in tons.items() if each > 0})
        if extra := -sum(each for each in tons.values() if each < 0):
            self.left_out.append(
                f"{row} has been rearmed since, and {number(Fraction(extra))} t of that are not refunded."
            )

    def _machine(self, row: Unit, old: Unit, new: Unit) -> None:
        if not _differ(old, new, "status", "damage", "damaged_items"):
            return
        now, before, after = (Damage(each.damage) for each in (row, old, new))
        later = self._later_damage(row)
        repaired = worst(now, before) != now or worst(before, *later) in later
        if repaired and (paid := _jobs(self.rules, old).get(Work.REPAIR)) and self._was_paid(row, paid):
            lighter = worst(before, after) == before and new.damaged_items <= old.damaged_items
            if new.active and lighter:
                self._refund(row, paid, _jobs(self.rules, new).get(Work.REPAIR))
            else:
                self._refund(row, paid, None)
                self.op.save(row, damage=worst(now, after), damaged_items=row.damaged_items + new.damaged_items)
            return
        mended = self._shift(row, old, new, "damaged_items") < 0
        if now == worst(before, *later):
            self.op.save(row, damage=worst(after, *later))
        elif worst(before, after) != before:
            self.op.save(row, damage=worst(now, after))
        else:
            mended = mended or before != after
        if mended:
            self.left_out.append(f"{row} has been repaired or changed since, at another price, so nothing is refunded.")

    def _mark(self, row: Unit, old: Unit, new: Unit) -> None:
        """The corrected marks go onto a sheet that nobody has marked since, as far as the unit's level and its bins
        still allow. Marks cost nothing, so they follow those two."""
        if not (row.marks or new.marks) or not _differ(old, new, "marks", "damage", "spent_ammo"):
            return
        now, before, after = (Marks.from_json(each.marks) for each in (row, old, new))
        as_left = not self._later_damage(row) and (not now.damaged or now.rearmed() == before.rearmed())
        marks = fitted(self.op.rules, layout_for(row), after if as_left else now, row.damage)
        self.op.save(row, marks=(marks if row.spent_ammo else marks.rearmed()).to_json())

    def _troops(self, row: Unit, old: Unit, new: Unit) -> None:
        if not _differ(old, new, "status", "casualties", "damaged_suits", "damaged_items"):
            return
        if row.active and not new.active and self._later_damage(row) and (row.casualties or row.damaged_suits):
            raise overtaken(f"{row} has fought since, and has losses")
        rest = 0
        if _differ(old, new, "status", "casualties") and not self._refunds(row, old, new, Work.REPLACE):
            rest = self._shift(row, old, new, "casualties", most=row.troopers - new.active)
        if rest > 0 and new.active:
            raise overtaken(f"{row} has lost troopers since, and cannot lose these as well")
        if _differ(old, new, "status", "damaged_suits", "damaged_items") and not self._refunds(
            row, old, new, Work.REPAIR
        ):
            rest = min(rest, *(self._shift(row, old, new, name) for name in ("damaged_suits", "damaged_items")))
        if rest < 0:
            self.left_out.append(f"{row} has been made good since, at another price, so nothing is refunded.")
        casualties = row.troopers if new.status == Unit.Status.WIPED_OUT else row.casualties
        if new.active and row.damaged_suits > row.troopers - casualties:
            raise overtaken(f"{row} has had losses since, and has too few suits for these as well")
        set_losses(self.op, row, casualties=casualties, damaged_suits=min(row.damaged_suits, row.troopers - casualties))

    def _shop(self, row: Unit, old: Unit, new: Unit) -> None:
        """The two reports differ here only if a track passes under one of them and not under the other."""
        if new.downtime > old.downtime and row.force_id not in self.unmoved:
            self.left_out.append(f"Time has passed since, so {row} does not go back into the shop.")
        else:
            self._shift(row, old, new, "downtime")

    def _reseat(self, row: Unit, old: Unit, new: Unit) -> None:
        if new.crew_id and not old.crew_id and not row.crew_id:
            crew = self.op.get(Crew, new.crew_id)
            if crew.active and crew.kind == row.kind and not unit_of(self.op, crew):
                self.op.save(row, crew=crew)
            else:
                self.left_out.append(f"{crew} is no longer free for {row}, which is left without a crew.")
