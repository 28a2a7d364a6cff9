"""A crew's battles, kills and awards."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from uuid import UUID

from campaigns.battles.models import Battle, Deployment
from campaigns.battles.report import victims_of
from campaigns.roster.models import Crew
from campaigns.story.chapters import Moment
from campaigns.story.models import Award
from rules.units import Damage

FOR_KILLS = {1: "First Blood", 5: "Ace", 10: "Double Ace", 25: "Reaper"}
FOR_BATTLES = {5: "Campaign Ribbon", 10: "Long Service Star", 25: "Old Guard"}


@dataclass(frozen=True)
class Sortie:
    moment: Moment
    battle: str
    unit: str
    result: str
    fatal: bool
    kills: int = 0
    victims: Sequence[str] = ()
    wounds: int = 0
    wrecked: bool = False

    @property
    def unnamed(self) -> int:
        return self.kills - len(self.victims)


FEATS: tuple[tuple[str, str, Callable[[Sortie], bool]], ...] = (
    ("Hat Trick", "Three kills in one battle", lambda sortie: sortie.kills >= 3),
    ("Wound Stripe", "Wounded in action, and lived", lambda sortie: sortie.wounds > 0 and not sortie.fatal),
    ("Walked Away", "Outlived their machine", lambda sortie: sortie.wrecked and not sortie.fatal),
)


@dataclass(frozen=True)
class Honor:
    """An award that the record earns. Without a sortie, it is from before the campaign or by a GM's correction."""

    title: str
    citation: str
    sortie: Sortie | None


@dataclass
class Career:
    crew: Crew
    sorties: list[Sortie]
    bestowed: list[Award]

    def _milestones(self, titles: dict[int, str], noun: str, total: int, each: list[int]) -> Iterator[Honor]:
        running = list(accumulate(each, initial=max(total - sum(each), 0)))
        for least, title in titles.items():
            if total >= least:
                place = next(place for place, reached in enumerate(running) if reached >= least)
                citation = f"{least} {noun}s" if least > 1 else f"A first {noun}"
                yield Honor(title, citation, self.sorties[place - 1] if place else None)

    @cached_property
    def earned(self) -> list[Honor]:
        honors = [
            *self._milestones(FOR_KILLS, "kill", self.crew.kills, [sortie.kills for sortie in self.sorties]),
            *self._milestones(FOR_BATTLES, "battle", self.crew.battles, [1] * len(self.sorties)),
        ]
        for title, citation, deserves in FEATS:
            if sortie := next(filter(deserves, self.sorties), None):
                honors.append(Honor(title, citation, sortie))
        return sorted(honors, key=lambda honor: honor.sortie.moment.number if honor.sortie else 0)

    @property
    def titles(self) -> list[str]:
        return [*(award.title for award in self.bestowed), *(honor.title for honor in self.earned)]

    @property
    def other_kills(self) -> int:
        """Those that no report here tells of."""
        return max(self.crew.kills - sum(sortie.kills for sortie in self.sorties), 0)

    @property
    def last_stand(self) -> Sortie | None:
        return next((sortie for sortie in reversed(self.sorties) if sortie.fatal), None)


def careers(crews: Sequence[Crew], moments: Sequence[Moment]) -> list[Career]:
    """In three queries."""
    when = {moment.battle_id: moment for moment in moments}
    deployed = Deployment.objects.filter(crew__in=crews, battle__status=Battle.Status.SETTLED)
    fought = Battle.objects.filter(pk__in=deployed.values("battle")).values_list("pk", "name", "report")
    battles = {pk: (name, report) for pk, name, report in fought if pk in when}
    sorties: dict[UUID, list[Sortie]] = defaultdict(list)
    columns = ("crew", "battle", "unit", "unit_name", "result", "crew_died", "unit_lost")
    for crew, pk, unit, unit_name, result, died, lost in deployed.values_list(*columns):
        if pk in battles:
            name, report = battles[pk]
            row = report["rows"].get(str(unit), {})
            wrecked = row.get("damage") == Damage.DESTROYED or lost
            deeds = row.get("kills", 0), victims_of(report, unit), row.get("wounds", 0), wrecked
            sorties[crew].append(Sortie(when[pk], name, unit_name, result, died, *deeds))
    awards = defaultdict(list)
    for award in Award.objects.filter(crew__in=crews):
        awards[award.crew_id].append(award)
    return [
        Career(crew, sorted(sorties[crew.pk], key=lambda sortie: sortie.moment.number), awards[crew.pk])
        for crew in crews
    ]
