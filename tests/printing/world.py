def furnish(world):
    forces = {state: (world.rows["force"][state],) for state in ("resting", "building")}
    world.combinations |= dict.fromkeys(
        ("paper_roster", "paper_roster_csv", "paper_roster_xlsx", "paper_force_sheets"), forces
    )
    world.combinations["paper_design"] = {"from a file": (world.rows["design"]["from a file"],)}
