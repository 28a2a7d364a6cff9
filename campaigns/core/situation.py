"""Where a campaign stands, read once, and what that asks of each member."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, TypeVar
from uuid import UUID

from campaigns.core.approvals import may_answer
from campaigns.core.features import features, provided
from campaigns.core.models import Approval, Campaign, Entry, Force, Member, Seat
from campaigns.core.notify import Wait
from campaigns.core.todos import Rank, Todo
from campaigns.core.versions import Source, kept

T = TypeVar("T")


@dataclass(frozen=True)
class Figure:
    label: str
    value: Any
    out_of: int | None = None


@dataclass
class ForceCard:
    """A force at a glance. `tone` colors its `state`, which is a few words on where it is."""

    force: Force
    players: list[Member]
    state: str = ""
    tone: str = ""
    figures: list[Figure] = field(default_factory=list)


@dataclass(frozen=True)
class CardPart:
    """A feature provides one to add to each force's card. A later feature's state replaces an earlier one's."""

    fill: Callable[["Situation", ForceCard], None]


def follows(*sources: Source) -> Callable[[Callable[["Situation"], T]], Callable[["Situation"], T]]:
    """For a reader whose answer follows from these models' rows alone, and not from the clock. It then runs only
    after one of them has changed. The purse of any force in its answer may be out of date."""

    def decorate(reader: Callable[["Situation"], T]) -> Callable[["Situation"], T]:
        @wraps(reader)
        def read(situation: "Situation") -> T:
            name = f"{reader.__module__}.{reader.__name__}"
            return kept(situation.campaign, name, sources, lambda: reader(situation))

        return read

    return decorate


@follows(Entry)
def _forces(situation: "Situation") -> list[Force]:
    return list(Force.objects.filter(campaign=situation.campaign))


@follows(Seat, Member)
def _seats(situation: "Situation") -> list[Seat]:
    return list(Seat.objects.filter(campaign=situation.campaign).select_related("member"))


@follows(Approval, Force, Member)
def _requests(situation: "Situation") -> list[Approval]:
    waiting = Approval.objects.filter(campaign=situation.campaign, status=Approval.Status.WAITING)
    return list(waiting.select_related("force", "asker"))


class Situation:
    """As of `campaign`, or later. So pass one that was read just now."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.forces, self.seats, self.requests = _forces(self), _seats(self), _requests(self)
        self._read: dict[Callable[..., Any], Any] = {}

    def read(self, reader: Callable[["Situation"], T]) -> T:
        """What `reader` gives. It runs once, however many members and features ask."""
        if reader not in self._read:
            self._read[reader] = reader(self)
        found: T = self._read[reader]
        return found

    def seats_of(self, member: Member) -> dict[UUID, Seat]:
        return {seat.force_id: seat for seat in self.seats if seat.member_id == member.pk and member.plays}

    def forces_of(self, member: Member) -> list[Force]:
        """Those that they play, and that have not disbanded."""
        seats = self.seats_of(member)
        return [force for force in self.forces if force.pk in seats and force.stage != Force.Stage.DISBANDED]

    def players_of(self, force_id: UUID) -> list[Member]:
        """With none, the force's moves fall to a GM."""
        return [seat.member for seat in self.seats if seat.force_id == force_id and seat.member.plays]

    def requests_of(self, force: Force) -> list[Approval]:
        return [request for request in self.requests if request.force_id == force.pk]

    def queue(self, member: Member) -> list[Approval]:
        """The requests that they can answer."""
        own = self.seats_of(member)
        return [r for r in self.requests if may_answer(member, r) and not (r.asker == member and r.force_id in own)]

    def steps(self, member: Member) -> list[Todo]:
        """Every feature's to-dos, without the `queue`."""
        every = (todo for feature in features() if feature.todos for todo in feature.todos(self, member))
        return sorted(every, key=lambda todo: todo.rank)

    def todos(self, member: Member) -> list[Todo]:
        """The `queue`, and then the `steps`."""
        return [*map(_answer, self.queue(member)), *self.steps(member)]

    def waits(self, member: Member) -> list[Wait]:
        """What they are notified of."""
        due = (todo for todo in self.todos(member) if todo.due)
        return [Wait(todo.full_title, todo.detail, todo.button, todo.path, todo.deadline) for todo in due]

    def card(self, force: Force) -> ForceCard:
        card = ForceCard(force, self.players_of(force.pk))
        for part in provided(CardPart):
            part.fill(self, card)
        return card


def _answer(request: Approval) -> Todo:
    title, detail = f"{request.force} asks to {request}", f"Asked by {request.asker}."
    return Todo("check", title, detail, "Answer", request.path, rank=Rank.PRESSING, about=request.pk)
