from campaigns.story import actions
from campaigns.story.models import Award, WriteUp


def furnish(world):
    cast, rows = world.cast, world.rows
    settled, pilot = rows["battle"]["settled"], rows["crew"]["pilot"]
    actions.write_up(cast.player.call(), battle=settled, text="# Dawn\n\nWe *held*.")
    for number in range(world.size):
        actions.bestow(cast.gm.call(), crew=pilot, title=f"Star {number}")
    rows["writeup"] = {"standing": WriteUp.objects.get(about=settled.pk)}
    rows["award"] = {"bestowed": Award.objects.filter(crew=pilot).first()}
    world.combinations["story_force"] = {state: (rows["force"][state],) for state in ("resting", "building")}
