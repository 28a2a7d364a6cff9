from campaigns.roster.models import Unit
from campaigns.squads import moves
from campaigns.squads.models import Soldier
from tests.squads.fights import form, shoot, start


def furnish(world):
    cast = world.cast
    platoon = Unit.objects.filter(force=world.rows["force"]["fighting"], kind="infantry").first()
    for _ in range(world.size):
        ours, theirs = form(cast.player, "Ours", "armored", platoon), form(cast.gm, "Theirs", "jump")
        form(cast.player, "Reserve", "")
        fight = start(cast.gm, ours, theirs)
        gunner, jumper = (Soldier.objects.filter(squad=squad).first() for squad in (ours, theirs))
        shoot(cast.player, fight, gunner, "gatling", jumper, "50 0 9 1 9 9 99")
        for _ in range(world.size):
            deed = moves.note(cast.player.call(), fight, text="Smoke at the gate", on_map=True)
    world.rows |= {"squad": {"drawn": ours}, "soldier": {"gunner": gunner}, "firefight": {"under way": fight}}
    world.combinations["firefight_id", "soldier_id"] = {"active": (fight, gunner), "down": (fight, jumper)}
    world.combinations["firefight_id", "deed_id"] = {"note": (fight, deed)}
