from campaigns.tracks.models import Purchase
from campaigns.tracks.versus.actions import challenge
from campaigns.tracks.versus.sealing import seal_deployment
from tests import play


def furnish(world):
    """The partner's force has taken the other side of the player's track: before deploying, and after."""
    cast, battles = world.cast, {}
    for state in ("facing", "face to face"):
        ours = play.field_force(cast, cast.player, f"Ours, {state}", ["Wasp WSP-1A"] * world.size)
        theirs = play.field_force(cast, cast.partner, f"Theirs, {state}", ["Jenner JR7-D"] * world.size)
        battles[state] = play.take(cast, ours)
        challenge(cast.gm.call(), force=theirs, battle=battles[state])
    for person, force in ((cast.player, ours), (cast.partner, theirs)):
        seal_deployment(person.call(), battle=battles[state], force=force, units=list(force.units.all()))
    world.rows["battle"] |= {state: play.fresh(battle) for state, battle in battles.items()}
    for route in ("seal_deployment", "versus_pass_over", "versus_call_off"):
        world.combinations[route] = {state: (battle,) for state, battle in battles.items()}
    bought = Purchase.objects.get(battle=world.rows["battle"]["deploying"])
    world.combinations["challenge"] = {"free": (world.combinations["join_track"]["free"][0], bought)}
