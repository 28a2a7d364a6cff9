"""The one way to change a campaign. docs/develop/architecture.md describes it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime, timedelta
from enum import Enum
from typing import Any, TypeVar
from uuid import UUID, uuid4

from django.db import IntegrityError, models, transaction
from django.utils import timezone

from accounts.models import User
from campaigns.core import snapshots, versions
from campaigns.core.call import RULED, Call, digest, earlier_entry
from campaigns.core.changes import tell_workers
from campaigns.core.errors import GMS_ONLY, ONLY_WATCHES, Conflict, Forbidden, Overridable, PriceChanged
from campaigns.core.fields import read_whole
from campaigns.core.locking import lock, mark_noticed, require_unarchived
from campaigns.core.models import (
    Campaign,
    Category,
    Currency,
    Entry,
    Force,
    Journaled,
    Line,
    Member,
    Roll,
    Row,
    Seat,
    Touch,
)
from campaigns.core.models.journal import in_units
from campaigns.core.outbox import work_waiting
from campaigns.core.outcome import Outcome
from campaigns.core.rows import RowCache, detached
from rules.dice import checked
from rules.refusal import Refusal
from rules.working import Worked, number

J = TypeVar("J", bound=Journaled)
R = TypeVar("R", bound=Row)

# Within what JSON numbers hold exactly, and far inside a 64-bit column.
LARGEST_BALANCE = 10**15


class Can(Enum):
    """Who may open an operation."""

    ANYONE = "anyone"
    MEMBER = "member"
    PLAY = "play"
    GM = "gm"


class DiceWouldFall(Exception):
    """Ends a preview, which must never learn a roll or a secret."""


class Operation:
    """What an action works through. In a preview it changes only its own copies of the rows."""

    entry: Entry

    def __init__(self, call: Call, campaign: Campaign, member: Member | None, *, previewing: bool) -> None:
        self.call = call
        self.campaign = campaign
        self.rules = campaign.rules
        self.previewing = previewing
        self.replayed = False
        self.now = timezone.now()
        self.outcome = Outcome()
        self.cache = RowCache(campaign)
        self.changes: list[dict[str, Any]] = []
        self.changed: set[UUID] = set()
        self.used: set[UUID] = set()
        self._outdated: set[str] = set()
        self.undoes: list[Entry] = []
        self._member = self.cache.keep(member) if member else None
        self._ruled: dict[str, Worked] = {}
        # Whether this is a player's kind of action, which a GM takes for them only as a stand-in.
        self.players_own = False

    @property
    def member(self) -> Member:
        if self._member is None:
            raise Forbidden("You are not in this campaign.")
        return self._member

    def admit(self, member: Member) -> None:
        """For the operation in which the actor becomes a member."""
        self._member = member

    def require(self, needs: Can) -> None:
        self.players_own = needs == Can.PLAY
        if needs == Can.ANYONE:
            return
        member = self.member
        if needs == Can.GM and not member.is_gm:
            raise Forbidden(GMS_ONLY)
        if needs == Can.PLAY and not member.plays:
            raise Forbidden(ONLY_WATCHES)

    @contextmanager
    def overridable(self) -> Iterator[None]:
        """Around a check that changes nothing, and whose refusal a GM may overrule with a reason."""
        try:
            yield
        except Refusal as refusal:
            if not self.member.is_gm:
                raise
            if not self.call.overruling:
                raise Overridable(refusal.message, field=refusal.field) from None
            self.outcome.reason = self.call.overruling
            if (note := f"The GM overrules this: “{refusal.message}”") not in self.outcome.notes:
                self.note(note)

    def ruled(self, name: str, worked: Worked) -> Worked:
        """The figure, or what a GM has set in its place. Only an operation's first figure of each name can be set."""
        if not self.member.is_gm or self._ruled.setdefault(name, worked) != worked:
            return worked
        self.call.offered[name] = worked.unit
        if name not in self.call.figures:
            return worked
        least, most = RULED[name]
        try:
            value = read_whole(str(self.call.figures[name]))
        except ValueError:
            value = least - 1
        if not least <= value <= most:
            raise Refusal(f"For the {name}, enter a whole number from {least} to {most:,}.")
        if not self.call.overruling:
            raise Refusal(f"Say why the {name} should change. Everyone will see it in the journal.")
        self.outcome.reason = self.call.overruling
        if (note := f"The GM sets the {name} at {value:,}, not {number(worked.value)}.") not in self.outcome.notes:
            self.note(note)
        return worked.plus("The GM's word", value - worked.value)

    def stand_in(self, force: Force) -> None:
        """A GM acts for the players of this force. The journal says so, and why."""
        self.call.offered["standing_in"] = force.name
        if not self.call.standing_in:
            raise Refusal(f"Say why you act for the players of {force}. Everyone will see it in the journal.")
        self.outcome.standing_in = f"Acting for {force}: {self.call.standing_in}"

    def get(self, model: type[R], pk: UUID | str) -> R:
        return self.cache.get(model, pk)

    def rows(self, model: type[R], **equal: Any) -> list[R]:
        return self.cache.matching(model, **equal)

    def save(self, row: J, **changes: Any) -> J:
        """Add a new row, or set these fields of an old one."""
        adding = row._state.adding
        if isinstance(row, Force | Seat) and any(
            purse in changes or (adding and getattr(row, purse, 0)) for purse in Currency
        ):
            raise TypeError("Money moves only through op.post().")
        if adding:
            for name, value in changes.items():
                setattr(row, name, value)
            return self._add(row)
        self._require_own(row)
        row = self.cache.keep(row)
        names = [snapshots.field_of(type(row), name).attname for name in changes]
        before = snapshots.snapshot(row, names)
        for name, value in changes.items():
            setattr(row, name, value)
        after = snapshots.snapshot(row, names)
        if names := [name for name in names if before[name] != after[name]]:
            self._write(row, names)
            self._log(row, {name: before[name] for name in names}, {name: after[name] for name in names})
        return row

    def retire(self, row: Row) -> None:
        self.save(row, retired=True)

    def _require_own(self, row: Journaled) -> None:
        """Only this campaign is locked, and only its journal would tell."""
        if (row.campaign_id if isinstance(row, Row) else row.pk) != self.campaign.pk:
            raise Conflict(f"That {row._meta.verbose_name} is not in this campaign.")

    def _add(self, row: J) -> J:
        if isinstance(row, Row):
            row.campaign = self.campaign
        # A microsecond apart, so that rows made together keep their order.
        row.created_at = self.now + timedelta(microseconds=len(self.changes))
        if not self.previewing:
            models.Model.save(row, force_insert=True)
        row._state.adding = False
        self._log(row, None, snapshots.snapshot(row, [column.attname for column in row._meta.concrete_fields]))
        return self.cache.add(row)

    def _write(self, row: Journaled, names: list[str]) -> None:
        if not self.previewing:
            models.Model.save(row, update_fields=names)

    def _log(self, row: Journaled, before: dict[str, Any] | None, after: dict[str, Any]) -> None:
        self.changes.append(snapshots.change(row, before, after))
        self.changed |= row.subjects()
        self._outdated |= versions.outdated_by(row, before)
        references = (column for column in row._meta.concrete_fields if column.is_relation)
        for column in references:
            target = getattr(row, column.attname)
            if isinstance(target, UUID) and column.related_model not in (Campaign, Member):
                self.used.add(target)

    def post(
        self,
        purse: Force | Seat,
        currency: str,
        amount: int,
        category: Category,
        label: str,
        *,
        member_id: UUID | None = None,
    ) -> None:
        """Move money in (positive) or out. A seat holds CP, in halves; a force holds the rest."""
        if not amount:
            return
        self._require_own(purse)
        purse = self.cache.keep(purse)
        seat = purse if isinstance(purse, Seat) else None
        force = self.cache.any(Force, seat.force_id if seat else purse.pk)
        held = getattr(purse, currency)
        name = Currency(currency).label
        if held + amount < 0:
            holder = self.cache.any(Member, seat.member_id) if seat else force
            wanted, there = number(in_units(currency, -amount)), number(in_units(currency, held))
            raise Refusal(f"That takes {wanted} {name}, and {holder} has {there}.")
        if held + amount > LARGEST_BALANCE:
            raise Refusal(f"A force cannot hold more than {LARGEST_BALANCE:,} {name}.")
        setattr(purse, currency, held + amount)
        self._write(purse, [str(currency)])
        self.changed |= purse.subjects()
        line = Line(campaign=self.campaign, force=force, seat=seat, currency=currency, category=category, label=label)
        line.amount, line.balance = amount, held + amount
        line.member_id = member_id or (seat.member_id if seat else self.member.pk)
        self.outcome.lines.append(line)
        self._outdated |= versions.outdated_by_payment(line)

    def roll(self, label: str, *, typed: Sequence[int] | None = None, count: int = 2, sides: int = 6) -> int:
        """Charge and refuse before the first roll: the price is agreed here, and a later refusal would throw the
        dice away."""
        if typed is not None and not self.campaign.typed_dice:
            raise Refusal("In this campaign the server rolls all dice.", field="dice")
        faces = None if typed is None else checked(typed, count, sides)
        self.outcome.awaits_dice = True
        if self.previewing:
            raise DiceWouldFall
        self.check_price()
        self.outcome.awaits_dice = False
        faces = faces or self.call.dice.roll(count, sides)
        self.outcome.rolls.append(Roll(label=label, sides=sides, faces=list(faces), typed=typed is not None))
        return sum(faces)

    def check_price(self) -> None:
        agreed = self.outcome.rolls or self.outcome.revealed or self.call.shown is None
        if not agreed and self.call.shown != self.outcome.price:
            raise PriceChanged(self.outcome)

    def show(self, *workings: Worked) -> None:
        self.outcome.workings.extend(workings)

    def note(self, sentence: str, *, grave: bool = False) -> None:
        self.outcome.notes.append(sentence)
        if grave:
            self.outcome.grave_notes.append(sentence)

    def record(self, summary: str, *, page: str = "", **answer: Any) -> None:
        """Say what happened, which page shows it, and what the API should answer."""
        self.outcome.summary = summary
        self.outcome.page = page or self.outcome.page
        self.outcome.answer.update(answer)

    def reveal(self, news: str = "", page: str = "") -> None:
        """Call it before opening anything sealed: the price is agreed here, since a later refusal would show the
        secret and then take it back. `news` appears on every open page."""
        if self.previewing:
            raise DiceWouldFall
        self.check_price()
        self.outcome.revealed = True
        if news:
            self.announce(news, page)

    def announce(self, news: str, page: str) -> None:
        campaign = self.campaign
        campaign.news = {"text": news, "page": page, "counter": campaign.counter + 1, "entry": campaign.last_entry + 1}

    def wake_at(self, moment: datetime) -> None:
        """Have the first request after this time act on the deadlines that have passed."""
        self.campaign.wake_at = min(moment, self.campaign.wake_at or moment)

    def rehearse(self, steps: Callable[["Operation"], None], *, by_the_book: bool = False) -> Outcome:
        """What these steps would come to from here, without taking them; `by_the_book`, without a GM's figures."""
        call = replace(self.call, figures={}) if by_the_book else self.call
        twin = Operation(call, detached(self.campaign), None, previewing=True)
        twin.cache = self.cache.fork(twin.campaign)
        if self._member:
            twin.admit(twin.cache.any(Member, self._member.pk))
        with suppress(DiceWouldFall):
            steps(twin)
        return twin.outcome

    def write_entry(self, kind: str, *, final: bool) -> None:
        outcome, campaign = self.outcome, self.campaign
        campaign.counter += 1
        campaign.last_entry += 1
        entry_id = uuid4()
        campaign.versions = versions.advanced(campaign, self._outdated, entry_id)
        self._write(campaign, ["counter", "last_entry", "wake_at", "news", "versions"])
        if campaign.archived_at:
            mark_noticed(campaign, campaign.last_entry)
        self.entry = Entry(
            id=entry_id,
            campaign=campaign,
            number=campaign.last_entry,
            created_at=self.now,
            user=self.call.actor,
            actor=outcome.actor or (self._member.name if self._member else self.call.actor.get_username()),
            kind=kind,
            summary=outcome.summary,
            reason=outcome.reason or outcome.standing_in,
            notes=outcome.notes,
            grave_notes=outcome.grave_notes,
            workings=[working.to_json() for working in outcome.workings],
            rolled=bool(outcome.rolls),
            revealed=outcome.revealed,
            gm_only=bool(self._member and self._member.is_gm),
            final=final,
            key=digest(self.call.key),
            fingerprint=self.call.fingerprint,
            page=outcome.page,
            answer=outcome.answer,
            changes=self.changes,
        )
        models.Model.save(self.entry, force_insert=True)
        transaction.on_commit(work_waiting.set)
        tell_workers(campaign)
        for line in outcome.lines:
            line.entry = self.entry
        for roll in outcome.rolls:
            roll.entry = self.entry
        Line.objects.bulk_create(outcome.lines)
        Roll.objects.bulk_create(outcome.rolls)
        touched = self.changed | self.used
        Touch.objects.bulk_create(Touch(entry=self.entry, subject=pk, changed=pk in self.changed) for pk in touched)
        if self.undoes:
            Entry.objects.filter(pk__in=[entry.pk for entry in self.undoes]).update(undone_by=self.entry)


def _membership(call: Call) -> Member | None:
    return Member.objects.filter(campaign=call.campaign.pk, user=call.actor.pk, present=True).first()


@contextmanager
def operation(call: Call, kind: str, *, needs: Can, final: bool = False) -> Iterator[Operation]:
    """Lock, check, act and journal in one transaction. When `op.replayed`, the body must do nothing."""
    try:
        with transaction.atomic():
            founding = call.campaign._state.adding
            if founding:
                # There is no campaign to lock yet, so a double tap waits on its founder's row.
                User.objects.select_for_update(no_key=True).get(pk=call.actor.pk)
            op = Operation(
                call, call.campaign if founding else lock(call.campaign), _membership(call), previewing=False
            )
            if entry := earlier_entry(call.actor, call.key, call.fingerprint):
                op.replayed, op.entry = True, entry
                yield op
                return
            op.require(needs)
            require_unarchived(op.campaign, kind)
            yield op
            op.check_price()
            op.write_entry(kind, final=final)
    except IntegrityError:
        # One key sent to two campaigns at once: no single lock stands between them.
        earlier_entry(call.actor, call.key, call.fingerprint)
        raise


def rehearsal(call: Call, *, needs: Can, kind: str = "") -> Operation:
    """An operation that takes no lock and writes nothing."""
    member = detached(call.member) if call.member else _membership(call)
    op = Operation(call, detached(call.campaign), member, previewing=True)
    op.require(needs)
    require_unarchived(op.campaign, kind)
    for read in call.read:
        op.cache.take(read)
    return op
