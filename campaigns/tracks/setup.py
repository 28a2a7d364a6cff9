from campaigns.battles.engagement import ENGAGEMENTS
from campaigns.core import approvals
from campaigns.tracks.buying import BORROW, ENGAGEMENT, SECOND_REFIT
from campaigns.tracks.engagement import TrackEngagement
from campaigns.tracks.hard_times import DISBAND
from campaigns.tracks.joint.actions import JOIN


def register() -> None:
    ENGAGEMENTS[ENGAGEMENT] = TrackEngagement()
    approvals.register(JOIN, BORROW, SECOND_REFIT, DISBAND)
