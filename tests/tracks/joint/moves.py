from campaigns.battles.actions import file_report
from campaigns.battles.correction.actions import correct_report
from campaigns.battles.deployment import deploy
from campaigns.battles.models import Battle
from campaigns.battles.report import Holder, Report
from campaigns.battles.together import confirm_together
from campaigns.tracks.joint.actions import join_track
from tests import play

OBJECTIVES = [
    {"name": "Kills", "reward": 100, "text": "", "counted": True, "counts": "kills", "most": 4},
    {"name": "Losses", "reward": -150, "text": "", "counted": True, "counts": "losses"},
]


def prepare(cast):
    """Two more forces have deployed side by side."""
    host, guest = (play.field_force(cast, who, f"Of {who.user}", play.LANCE[:2]) for who in (cast.player, cast.rival))
    battle = play.engage(cast, host, objectives=OBJECTIVES)
    join_track(cast.gm.call(), force=guest, battle=battle, cost_share=33, reward_share=33)
    deploy(cast.gm.call(), battle=Battle.objects.get(force=guest), units=list(guest.units.all()))


def _joining(m):
    battle = m.row(Battle, status__in=("deploying", "fighting"))
    return {"force": m.force(), "battle": battle, "cost_share": m.one(0, 33, 50, 101), "reward_share": m.one(0, 50, 67)}


def _correction(m):
    battle = m.row(Battle, status="settled")
    rows = {str(each.unit_id): m.unit_report(each.unit) for each in battle.deployments.all()}
    return {"battle": battle, "report": Report(m.one(*Holder), tuple(m.some([0, 1])), rows), "reason": "Misread"}


MOVES = {
    join_track: (12, _joining),
    deploy: (3, lambda m: m.deployment()),
    file_report: (5, lambda m: m.report()),
    confirm_together: (2, lambda m: m.report()),
    correct_report: (3, _correction),
}
