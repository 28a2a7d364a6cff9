"""The map as it stands. It tells only of battles that are over, so it gives no hidden track away."""

from dataclasses import dataclass, field
from datetime import date, datetime
from typing import NamedTuple
from uuid import UUID

from campaigns.atlas.models import Placing, World
from campaigns.battles.models import Battle
from campaigns.core.models import Campaign, Force
from campaigns.story.chapters import Moment, kept_chronicle
from campaigns.tracks.models import Purchase
from rules import factions


class Fought(NamedTuple):
    moment: Moment
    name: str


@dataclass
class Pin:
    world: World
    forces: list[Force] = field(default_factory=list)
    # Newest first.
    battles: list[Fought] = field(default_factory=list)

    @property
    def held_by(self) -> str:
        return str(self.world.holder or (self.world.faction and factions.named(self.world.faction)))


@dataclass
class Atlas:
    today: date
    pins: list[Pin]
    # The forces that are nowhere on the map, and the places of battles that are not pinned yet.
    elsewhere: list[Force]
    unpinned: list[str]


def atlas_of(campaign: Campaign) -> Atlas:
    """A battle is on the world that its track names, and a force where it last fought or moved to."""
    pins = {world.pk: Pin(world) for world in World.objects.filter(campaign=campaign).select_related("holder")}
    named = {pin.world.name.casefold(): pin for pin in pins.values()}
    placings = {each.about: each for each in Placing.objects.filter(campaign=campaign) if each.world_id in pins}
    places = dict(Purchase.objects.filter(campaign=campaign, open=False).values_list("battle", "terms__place"))
    names = dict(Battle.objects.filter(campaign=campaign, status=Battle.Status.SETTLED).values_list("pk", "name"))
    past, unpinned = kept_chronicle(campaign), {}
    seen: dict[UUID, tuple[datetime, Pin | None]] = {}
    for moment in past.moments:
        place, placing = str(places.get(moment.battle_id) or ""), placings.get(moment.battle_id)
        pin = pins[placing.world_id] if placing else named.get(place.casefold())
        if pin:
            pin.battles.insert(0, Fought(moment, names.get(moment.battle_id, "")))
        elif place:
            unpinned[place.casefold()] = place
        if pin or place:
            seen |= dict.fromkeys(moment.sides, (moment.when, pin))
    elsewhere: list[Force] = []
    for force in Force.objects.filter(campaign=campaign, stage=Force.Stage.ACTIVE, raised=False):
        when, pin = seen.get(force.pk, (force.created_at, None))
        if (moved := placings.get(force.pk)) and moved.created_at > when:
            pin = pins[moved.world_id]
        (pin.forces if pin else elsewhere).append(force)
    ordered = sorted(pins.values(), key=lambda pin: pin.world.name.casefold())
    return Atlas(past.calendar.today, ordered, elsewhere, list(unpinned.values()))
