from tests.opposition.sides import generate, npcs


def furnish(world):
    """The battle being fought has a revealed enemy, which its report lists."""
    cast, battles, forces = world.cast, world.rows["battle"], world.rows["force"]
    world.rows["muster"] = {"revealed": generate(cast.gm, battles["fighting"], reveal=True)}
    world.rows["npc"] = {"first": npcs(cast, battles["fighting"])[0]}
    for route in ("opposition_generate", "opposition_add"):
        world.combinations[route] = {state: (battles[state],) for state in ("deploying", "fighting")}
    for route in ("afford", "risks"):
        world.combinations[route] = {state: (forces[state],) for state in ("resting", "fighting", "building")}
