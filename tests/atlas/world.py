from campaigns.atlas import actions
from campaigns.atlas.models import World
from tests.pictures.images import encoded


def furnish(world):
    call, rows = world.cast.gm.call, world.rows
    resting = rows["force"]["resting"]
    actions.set_map(call(), picture=encoded())
    for number in range(world.size):
        entry = actions.pin_world(call(), name=f"World {number}", across=500, down=number, holder=resting)
    pinned = World.objects.get(pk=entry.answer["id"])
    actions.place_battle(call(), battle=rows["battle"]["settled"], world=pinned)
    rows["world"] = {"pinned": pinned}
    world.combinations["force_move"] = {"resting": (resting,)}
