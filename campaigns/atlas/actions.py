"""The map's picture, its pins, and moving things on it."""

from campaigns.atlas.models import WHOLE, Placing, World
from campaigns.battles.models import Battle
from campaigns.core.action import action
from campaigns.core.errors import NothingAsked
from campaigns.core.models import Force, Row
from campaigns.core.operation import Can, Operation
from campaigns.core.rights import command
from campaigns.pictures import storing
from campaigns.pictures.encoding import Encoded
from campaigns.pictures.models import Picture
from rules.refusal import Refusal

MOST_WORLDS = 200


@action("map.picture", needs=Can.GM)
def set_map(op: Operation, *, picture: Encoded | None) -> None:
    kept = storing.replace(op, Picture.Kind.MAP, op.campaign, picture)
    op.record(f"{op.member} {'put up' if kept else 'took down'} the campaign's map", page=op.campaign.url("map"))


@action("map.pin", needs=Can.GM)
def pin_world(
    op: Operation,
    *,
    name: str,
    across: int,
    down: int,
    holder: Force | None = None,
    faction: str = "",
    notes: str = "",
    world: World | None = None,
) -> None:
    """A new world, or a change to this `world`. `across` and `down` run from 0 to `WHOLE`."""
    others = [other for other in op.rows(World) if other != world]
    if not name or any(other.name.casefold() == name.casefold() for other in others):
        raise Refusal("Give the world a name that no other on the map has.", field="name")
    if not (0 <= across <= WHOLE and 0 <= down <= WHOLE):
        raise Refusal("That place is off the map.")
    if len(others) >= MOST_WORLDS:
        raise Refusal(f"A map holds {MOST_WORLDS} worlds at most.")
    held = {"holder_id": holder and holder.pk, "faction": "" if holder else faction}
    pinned = op.save(world or World(), name=name, across=across, down=down, notes=notes, **held)
    if not op.changes:
        raise NothingAsked()
    op.record(f"{op.member} {'changed' if world else 'pinned'} {name} on the map", page=pinned.path, id=str(pinned.pk))


@action("map.unpin", needs=Can.GM)
def remove_world(op: Operation, *, world: World) -> None:
    for placing in op.rows(Placing, world=world):
        op.retire(placing)
    op.retire(world)
    op.record(f"{op.member} took {world} off the map", page=op.campaign.url("map"))


def _place(op: Operation, row: Row, world: World) -> None:
    for earlier in op.rows(Placing, about=row.pk):
        op.retire(earlier)
    op.save(Placing(about=row.pk, world=world))


@action("map.move")
def move_force(op: Operation, *, force: Force, world: World) -> None:
    _place(op, command(op, force), world)
    op.record(f"{force} moved to {world}", page=world.path)


@action("map.place", needs=Can.GM)
def place_battle(op: Operation, *, battle: Battle, world: World) -> None:
    if battle.status != Battle.Status.SETTLED:
        raise Refusal("A battle goes on the map once its report is confirmed.", field="battle")
    _place(op, battle, world)
    op.record(f"{op.member} placed {battle} on {world}", page=world.path)
