from campaigns.battles.actions import agree_to_report, confirm_report, dispute_report, file_report
from campaigns.battles.correction.actions import correct_report
from campaigns.battles.models import Battle
from campaigns.battles.report import Holder, Report
from campaigns.core.models import Force
from campaigns.tracks.versus.actions import call_off_challenge, challenge
from campaigns.tracks.versus.models import SealedDeployment
from campaigns.tracks.versus.sealing import pass_over, seal_deployment
from tests import play
from tests.tracks.versus import duel


def prepare(cast):
    """Two forces face each other, and a third has a track whose other side is open."""
    duel.face(cast, duel.buy(cast, play.field_force(cast, cast.player, "Hosts"), cost=100), duel.rivals(cast))
    duel.buy(cast, Force.objects.first(), cost=100, name="The Pass")


def _versus(m, *status):
    return m.row(Battle, engagement="versus", status__in=status)


def _sealing(m):
    side = m.row(SealedDeployment, battle__status="deploying")
    units = m.some(side.force.units.order_by("created_at"), 0.7)
    return {"battle": side.battle, "force": side.force, "units": units, "by": side.force}


def _passing(m):
    side = m.row(SealedDeployment, sealed=False)
    return {"battle": side.battle, "force": side.force, "reason": "Absent"}


def _report(m, *status):
    battle = _versus(m, *status)
    rows = {str(each.unit_id): m.unit_report(each.unit) for each in battle.deployments.all()}
    times = m.one({}, {}, {2: m.one(0, 2, 9)}, {5: 1}, {0: 1})
    return {"battle": battle, "report": Report(m.one(*Holder), tuple(m.some([0, 1, 3, 4], 0.3)), rows, times=times)}


def _answer(m):
    battle = _versus(m, "filed", "disputed")
    return {"battle": battle, "by": battle.force if battle.filed_by_id == battle.opponent_id else battle.opponent}


MOVES = {
    challenge: (4, lambda m: {"force": m.force(), "battle": m.row(Battle, status="deploying", opponent=None)}),
    seal_deployment: (6, _sealing),
    pass_over: (1, _passing),
    call_off_challenge: (0.5, lambda m: {"battle": _versus(m, "deploying"), "reason": "Snowed in"}),
    file_report: (6, lambda m: _report(m, "fighting")),
    agree_to_report: (3, _answer),
    dispute_report: (3, lambda m: _answer(m) | {"reason": "It left by the wrong edge"}),
    confirm_report: (2, lambda m: _report(m, "filed", "disputed")),
    correct_report: (3, lambda m: _report(m, "settled") | {"reason": "Misread"}),
}
