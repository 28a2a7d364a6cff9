from dataclasses import replace

from campaigns.battles.actions import confirm_report
from campaigns.battles.correction.actions import correct_report
from campaigns.battles.deployment import deploy
from campaigns.battles.models import Battle
from campaigns.battles.report import Capture, Holder, Report, UnitReport
from campaigns.core.models import Force
from campaigns.roster.repairs import do_work
from rules.units import Damage
from tests import play


def prepare(cast):
    """Each force has a battle behind it, and has bought its next track."""
    for force in Force.objects.all():
        play.fight(cast, force, {force.units.first(): UnitReport(kills=1, wounds=1)}, met=[0])
        play.take(cast, force, cost=0)


def _sheet(m):
    """Some of these fit no unit, and others only a 'Mech."""
    marks = {"armor": {m.one("ct", "la", "front"): m.one(3, 99)}, "structure": {m.one("la", "lt", "ct"): m.one(1, 99)}}
    marks |= {"slots": {"lt:1": 1}, "spent": {f"{m.one('lt', 'rt')}:{m.one(1, 2, 3)}": 4}}
    return m.one({}, dict(m.some(marks.items())))


def _marked(m):
    arguments = m.report()
    rows = {unit: replace(row, sheet=_sheet(m)) for unit, row in arguments["report"].rows.items()}
    return arguments | {"report": replace(arguments["report"], rows=rows)}


def _correction(m):
    battle = m.row(Battle, status="settled")
    rows = {str(each.unit_id): replace(m.unit_report(each.unit), sheet=_sheet(m)) for each in battle.deployments.all()}
    captures = tuple(Capture(m.design(), m.one(*Damage), sheet=_sheet(m)) for _ in range(m.one(0, 0, 1)))
    report = Report(Holder.US if captures else m.one(*Holder), tuple(m.some([0, 1])), rows, captures)
    return {"battle": battle, "report": report, "reason": "Misread"}


MOVES = {
    correct_report: (4, _correction),
    deploy: (1, lambda m: m.deployment()),
    confirm_report: (2, _marked),
    do_work: (2, lambda m: m.work()),
}
