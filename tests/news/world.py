from campaigns.news.actions import announce
from campaigns.news.models import Announcement


def furnish(world):
    for number in range(world.size):
        entry = announce(world.cast.gm.call(), text=f"Season {number + 1} starts soon.\nPaint something.")
    world.rows["announcement"] = {"shown": Announcement.objects.get(pk=entry.answer["id"])}
