from campaigns.tracks.joint.actions import join_track
from campaigns.tracks.models import Purchase
from tests import play


def furnish(world):
    cast = world.cast
    host, guest, free = (
        play.field_force(cast, cast.player, name, play.LANCE[:1]) for name in ("Host", "Guest", "Free to join")
    )
    battle = play.take(cast, host)
    entry = join_track(cast.player.call(), force=guest, battle=battle, cost_share=30, reward_share=40)
    world.rows["battle"]["joined"] = type(battle).objects.get(pk=entry.answer["battle"])
    world.rows["purchase"] = {"open": Purchase.objects.get(battle=battle)}
    world.combinations["join_track"] = {"free": (free, world.rows["purchase"]["open"])}
