from campaigns.battles.models import Battle
from campaigns.tracks.joint.actions import join_track


def _joining(m):
    battle = m.row(Battle, status__in=("deploying", "fighting"))
    return {"force": m.force(), "battle": battle, "cost_share": m.one(0, 33, 50, 101), "reward_share": m.one(0, 50, 67)}


MOVES = {join_track: (12, _joining)}
