from tests.miniatures.shelves import keep


def furnish(world):
    keep(world.cast.player, "2 Atlas\nLocust x3\nNo Such Chassis")
    for route in ("miniatures_edit", "miniatures_import"):
        world.combinations[route] = {"own": (world.cast.player.member,)}
