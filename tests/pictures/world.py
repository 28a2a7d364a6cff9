from campaigns.pictures import actions
from campaigns.pictures.models import Picture
from tests.pictures.images import encoded


def furnish(world):
    call, rows = world.cast.player.call, world.rows
    actions.set_portrait(call(), crew=rows["crew"]["pilot"], picture=encoded())
    actions.set_miniature(call(), unit=rows["unit"]["mech"], picture=encoded())
    actions.set_emblem(call(), force=rows["force"]["resting"], picture=encoded())
    entry = actions.add_photos(call(), battle=rows["battle"]["settled"], pictures=[encoded()] * world.size)
    rows["picture"] = {"photo": Picture.objects.get(pk=entry.answer["pictures"][0])}
    for route, kind, state in (("portrait", "crew", "pilot"), ("miniature_photo", "unit", "mech")):
        world.combinations[route] = {state: (rows[kind][state],)}
    world.combinations["own_emblem"] = {"resting": (rows["force"]["resting"],)}
