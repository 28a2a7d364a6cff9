from campaigns.tracks.models import SpecialRule
from campaigns.tracks.shared_rules import write_rule


def furnish(world):
    forces = world.rows["force"]
    world.combinations["generate_next_tracks"] = {state: (forces[state],) for state in ("resting", "fighting")}
    entry = write_rule(world.cast.gm.call(), name="Night", text="Attacks take **+1** to hit.")
    world.rows["special_rule"] = {"night": SpecialRule.objects.get(pk=entry.answer["id"])}
