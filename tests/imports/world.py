from campaigns.imports.uploads.keeping import keep
from tests.imports.files import CT, at, entity, record


def furnish(world):
    cast, forces, battles = world.cast, world.rows["force"], world.rows["battle"]
    deployed = [each.unit for each in battles["fighting"].deployments.all()]
    wreck = entity("Wasp WSP-1A", at(CT, gone=True))
    files = {
        "roster": b"Unit,Pilot,Skills\n" + b"Wasp WSP-1A,Rook,4/5\nAtlas,Ilse,3/4\n" * world.size,
        "record": record(survivors=[entity(unit.name, id=unit.pk) for unit in deployed], salvage=[wreck] * world.size),
    }
    roster, after = (keep(cast.campaign, cast.gm.user, name, content) for name, content in files.items())
    world.combinations |= {
        "force_file": {"roster": (roster,)},
        "force_import": {state: (forces[state], roster) for state in ("resting", "building", "entering")},
        "force_mul": {state: (forces[state],) for state in ("resting", "building")},
        "battle_record": {state: (battles[state], after) for state in ("fighting", "settled", "between players")},
        "battle_mul": {state: (battles[state],) for state in ("deploying", "fighting", "between players")},
    }
