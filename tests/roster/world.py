from campaigns.roster.lances.actions import form_lance
from campaigns.roster.models import Lance, Unit


def furnish(world):
    force = world.rows["force"]["resting"]
    units = list(Unit.objects.filter(force=force, status="active").exclude(crew=None).select_related("crew"))
    for number in range(world.size):
        own = units[2 * number : 2 * number + 2]
        form_lance(world.cast.player.call(), force=force, name=f"Lance {number}", units=own, leader=own[1].crew)
    world.rows["lance"] = {"formed": Lance.objects.filter(force=force).first()}
