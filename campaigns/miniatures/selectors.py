"""Whose miniatures there are, and who lends which to a table."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from campaigns.core.models import Campaign, Member
from campaigns.core.search import Hit, fits
from campaigns.miniatures.chassis import model_of, respelled
from campaigns.miniatures.models import Collection
from rules.names import count


def collections_in(campaign: Campaign | UUID) -> QuerySet[Collection]:
    """Those that hold anything, of the members who are still here."""
    found = Collection.objects.filter(campaign=campaign, member__present=True).exclude(counts={})
    return found.select_related("member")


class Fielded(NamedTuple):
    """A unit that a player has deployed, and the id of the member who owns it."""

    chassis: str
    owner: UUID | None
    name: str = ""


class Shelves:
    """The collections of a campaign, read once."""

    def __init__(self, campaign: Campaign) -> None:
        collections = list(collections_in(campaign))
        spelled = respelled(campaign, {name for each in collections for name in each.counts})
        self.owners = {each.member_id: each.member for each in collections}
        self.models = {each.member_id: Counter[str]() for each in collections}
        for each in collections:
            for name, number in each.counts.items():
                self.models[each.member_id][model_of(spelled.get(name, name))] += number

    def stock(self, owners: Container[str], fielded: Iterable[Fielded]) -> "Stock":
        """What these members, by id, have left once the players have their own. A player uses a model of their own
        where they have one, whether or not their collection is among these."""
        stock = Stock({self.owners[pk]: Counter(models) for pk, models in self.models.items()}, owners)
        borrowing = [unit for unit in fielded if not stock.take_own(self.owners.get(unit.owner or UUID(int=0)), unit)]
        for unit in borrowing:
            if lender := stock.take(unit.chassis):
                stock.loans.append((lender, unit))
        return stock


class Stock:
    def __init__(self, left: dict[Member, Counter[str]], owners: Container[str]) -> None:
        self._left = left
        self.lenders = [member for member in left if str(member.pk) in owners]
        # The models that the players borrow.
        self.loans: list[tuple[Member, Fielded]] = []

    def take_own(self, owner: Member | None, unit: Fielded) -> bool:
        return owner is not None and self._take_from(owner, unit.chassis)

    def _take_from(self, member: Member, chassis: str) -> bool:
        models, model = self._left[member], model_of(chassis)
        if found := models[model] > 0:
            models[model] -= 1
        return found

    def take(self, chassis: str) -> Member | None:
        """Who lends one, if anyone has one left."""
        return next((member for member in self.lenders if self._take_from(member, chassis)), None)

    @property
    def free(self) -> Counter[str]:
        """By model."""
        return sum((self._left[member] for member in self.lenders), Counter[str]())


def find_miniatures(member: Member, text: str) -> Iterator[Hit]:
    for collection in collections_in(member.campaign_id):
        for name, number in sorted(collection.counts.items()):
            if fits(text, name):
                yield Hit("Miniatures", name, f"{collection.member} has {count(number, 'model')}", collection.path)
