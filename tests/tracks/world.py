def furnish(world):
    forces = world.rows["force"]
    world.combinations["generate_next_tracks"] = {state: (forces[state],) for state in ("resting", "fighting")}
