"""The battles that are over, as the story tells them. Nothing here is sealed or hidden, so the public may read it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property
from typing import Any
from uuid import UUID

from campaigns.battles.actions import confirm_report
from campaigns.battles.models import Battle, Deployment
from campaigns.battles.report import Holder
from campaigns.core.models import Campaign, Force, Touch
from campaigns.core.versions import kept
from campaigns.pictures.models import Picture
from campaigns.pictures.selectors import photos_of
from campaigns.story.calendar import Calendar
from campaigns.story.models import Dating, WriteUp
from campaigns.tracks.models import Purchase

KINDS = {
    "track": ("Track", "tracks"),
    "versus": ("Track", "tracks"),
    "contract": ("Contract", "contract"),
    "strategic": ("Strategic fight", "map"),
}


@dataclass(frozen=True)
class Moment:
    """A battle's place in the campaign: its number, and the entry that confirmed it."""

    battle_id: UUID
    number: int
    entry: int
    when: datetime
    # In the game.
    date: date
    sides: tuple[UUID, ...]


@dataclass(frozen=True)
class Chronicle:
    """The battles that are over, oldest first, and the calendar as it stands after them."""

    moments: list[Moment]
    calendar: Calendar


def chronicle(campaign: Campaign) -> Chronicle:
    settled = Battle.objects.filter(campaign=campaign, status=Battle.Status.SETTLED)
    touches = Touch.objects.filter(
        subject__in=settled.values("pk"), changed=True, entry__kind=confirm_report.kind, entry__undone_by=None
    )
    found = touches.order_by("entry__number").values_list("subject", "entry__number", "entry__created_at")
    # One strategic fight's confirmation can set up the next, so a battle's own is its last.
    last = {battle: (entry, when) for battle, entry, when in found}
    columns = settled.values_list("pk", "engagement", "force", "opponent")
    fought = {pk: (kind, tuple(filter(None, (force, foe)))) for pk, kind, force, foe in columns if pk in last}
    calendar, told = Calendar(campaign.year, Dating.objects.filter(campaign=campaign)), []
    for number, battle in enumerate(sorted(fought, key=last.__getitem__), 1):
        (entry, when), (engagement, sides) = last[battle], fought[battle]
        told.append(Moment(battle, number, entry, when, calendar.fight(entry, engagement, sides), sides))
    calendar.reach(campaign.last_entry + 1)
    return Chronicle(told, calendar)


def kept_chronicle(campaign: Campaign) -> Chronicle:
    """For pages. An action reads the `chronicle` itself."""
    return kept(campaign, "story.chronicle", (Battle, Dating), lambda: chronicle(campaign))


def moments(campaign: Campaign) -> list[Moment]:
    """Oldest first."""
    return chronicle(campaign).moments


@dataclass(frozen=True)
class Part:
    """One unit's part in a battle."""

    crew_id: UUID
    crew: str
    unit: str
    force_id: UUID
    result: str
    kills: int
    crew_died: bool
    unit_lost: bool


@dataclass
class Chapter:
    moment: Moment
    battle: Battle
    purchase: Purchase | None
    parts: list[Part]
    write_ups: list[WriteUp]
    photos: list[Picture]

    @property
    def kind(self) -> tuple[str, str]:
        """In words, and its icon."""
        return KINDS.get(self.battle.engagement, ("Battle", "battle"))

    @property
    def sides(self) -> list[Force]:
        return [self.battle.force, *filter(None, [self.battle.opponent])]

    @property
    def goals(self) -> list[tuple[str, bool]]:
        met = self.battle.report["met"]
        if self.purchase:
            return [
                (each.name, at in met) for at, each in enumerate(self.purchase.scenario.objectives) if not each.penalty
            ]
        if self.battle.engagement == "contract":
            return [(f"Mission of {force}", place in met) for place, force in enumerate(self.sides)]
        return []

    @property
    def holder(self) -> str:
        holders: dict[str, Any] = {Holder.US: self.battle.force, Holder.ENEMY: self.battle.opponent or "The enemy"}
        return str(holders.get(self.battle.report["holder"], "Neither side"))

    @property
    def authors(self) -> set[UUID]:
        return {written.author_id for written in self.write_ups}

    @cached_property
    def kills(self) -> int:
        return sum(part.kills for part in self.parts)

    @cached_property
    def best(self) -> Part | None:
        return max(self.parts, key=lambda part: part.kills) if self.kills else None

    @cached_property
    def fallen(self) -> list[Part]:
        return [part for part in self.parts if part.crew_died]

    @cached_property
    def losses(self) -> list[Part]:
        return [part for part in self.parts if part.unit_lost]


def chapters(chosen: Sequence[Moment]) -> list[Chapter]:
    """In five queries."""
    ids = [moment.battle_id for moment in chosen]
    settled = Battle.objects.filter(status=Battle.Status.SETTLED).select_related("force", "opponent").defer("workings")
    battles = settled.in_bulk(ids)
    purchases = {purchase.battle_id: purchase for purchase in Purchase.objects.filter(battle__in=ids, challenger=False)}
    parts, write_ups = defaultdict(list), defaultdict(list)
    deployed = Deployment.objects.filter(battle__in=battles).values_list(
        "battle", "unit", "crew", "crew_name", "unit_name", "unit__force", "result", "crew_died", "unit_lost"
    )
    for pk, unit, crew, crew_name, unit_name, force, result, *fates in deployed:
        kills = battles[pk].report["rows"].get(str(unit), {}).get("kills", 0)
        parts[pk].append(Part(crew, crew_name, unit_name, force, result, kills, *fates))
    for written in WriteUp.objects.filter(about__in=ids).exclude(text="").select_related("author"):
        write_ups[written.about].append(written)
    photos = photos_of(ids)
    return [
        Chapter(moment, battles[pk], purchases.get(pk), parts[pk], write_ups[pk], photos[pk])
        for moment in chosen
        if (pk := moment.battle_id) in battles
    ]
