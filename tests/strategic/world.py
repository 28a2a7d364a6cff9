from tests.strategic.war import War


def furnish(world):
    cast, lance = world.cast, ("Wasp WSP-1A",) * 2 * world.size
    wars = {state: War(cast, (cast.player, cast.partner)) for state in ("muster", "orders", "fighting")}
    wars["orders"].begin(lance, lance)
    war = wars["fighting"].begin(lance, lance)
    for side in (0, 1):
        war.orders(side, *["alpha main"] * len(lance))
    war.open("alpha")
    world.rows["strategic_game"] = {state: each.row for state, each in wars.items()}
    world.rows["encounter"] = {"fighting": war.encounter()}
    world.rows["battle"]["strategic"] = war.encounter().battle
