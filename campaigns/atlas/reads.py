"""The map, for the API and for the search."""

from collections.abc import Iterator
from typing import Any

from rest_framework.serializers import CharField, FloatField, ListField, UUIDField

from campaigns.atlas.models import World
from campaigns.atlas.selectors import atlas_of
from campaigns.core.api.reading import Reads
from campaigns.core.api.shapes import shape
from campaigns.core.models import Member
from campaigns.core.search import MOST_HITS, Hit, matching

urlpatterns = reads = Reads()

WorldOut = shape(
    "World",
    id=UUIDField(),
    name=CharField(),
    position=ListField(child=FloatField(), help_text="From the left and from the top, in percent."),
    held_by=CharField(),
    notes=CharField(),
    forces=ListField(child=UUIDField(), help_text="Those that stand here."),
    battles=ListField(child=UUIDField(), help_text="Those fought here, newest first."),
)


@reads.paged("map/worlds/", "Map", WorldOut)
def worlds(member: Member) -> list[dict[str, Any]]:
    """The worlds on the map."""
    return [
        vars(pin.world)
        | {
            "position": pin.world.position,
            "held_by": pin.held_by,
            "forces": [force.pk for force in pin.forces],
            "battles": [fought.moment.battle_id for fought in pin.battles],
        }
        for pin in atlas_of(member.campaign).pins
    ]


def search(member: Member, text: str) -> Iterator[Hit]:
    found = World.objects.filter(matching(text, "name"), campaign=member.campaign)
    yield from (Hit("Worlds", world.name, world.notes, world.path) for world in found[:MOST_HITS])
