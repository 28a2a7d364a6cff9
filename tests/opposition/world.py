from campaigns.opposition.commanders import name_commander
from tests.opposition.sides import BY_BV, generate, jackals, npcs


def furnish(world):
    """The battle being fought has a revealed enemy, which its report lists. It is named, and the GM commands it."""
    cast, battles, forces = world.cast, world.rows["battle"], world.rows["force"]
    world.rows["enemy"] = {"at war": (enemy := jackals(cast))}
    world.rows["muster"] = {"revealed": generate(cast.gm, battles["fighting"], reveal=True, enemy=enemy, bounds=BY_BV)}
    name_commander(cast.gm.call(), battle=battles["fighting"], member=cast.gm.member)
    world.rows["npc"] = {"first": npcs(cast, battles["fighting"])[0]}
    for route in ("opposition_generate", "opposition_add", "opposition_commander", "opposition_packing"):
        world.combinations[route] = {state: (battles[state],) for state in ("deploying", "fighting")}
    for route in ("afford", "risks"):
        world.combinations[route] = {state: (forces[state],) for state in ("resting", "fighting", "building")}
