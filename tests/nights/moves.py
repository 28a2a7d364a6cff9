from datetime import timedelta

from django.utils import timezone

from campaigns.core.models import Force
from campaigns.nights import actions, seating
from campaigns.nights.models import Night, NightTable
from tests.nights.planning import plan, say

ECONOMY = "fortune"


def prepare(cast):
    for kind in ("league", "open", "open"):
        say(plan(cast, kind=kind), "yes", cast.player, cast.rival)


def _details(m):
    return {
        "title": m.one("Friday", "Big game", ""),
        "starts_at": timezone.now() + timedelta(days=m.one(-2, 1, 9, 40)),
        "zone": m.one("UTC", "America/Chicago", "Europe/Berlin", "Terra"),
        "hours": m.one(3, 4),
    }


def _forces(m):
    return m.some(Force.objects.filter(stage="active"), 0.9)


def _table(m):
    table = m.one(None, *NightTable.objects.all())
    night, forces = table.night if table else m.row(Night, canceled=False), _forces(m)
    return {"night": night, "table": table, "forces": forces[:1], "opponents": m.one([], forces[1:], forces)}


MOVES = {
    actions.plan_night: (3, lambda m: _details(m) | {"repeat": m.one("once", "weekly", "monthly"), "times": 2}),
    actions.edit_night: (2, lambda m: _details(m) | {"night": m.row(Night), "later": m.one(True, False)}),
    actions.cancel_night: (2, lambda m: {"night": m.row(Night, kind="open"), "later": m.one(True, False)}),
    actions.answer_night: (4, lambda m: {"night": m.row(Night), "answer": m.one("yes", "yes", "no", "maybe", "")}),
    seating.set_table: (3, _table),
    seating.remove_table: (3, lambda m: {"table": m.row(NightTable)}),
    seating.seat_everyone: (3, lambda m: {"night": m.row(Night)}),
    seating.pair_night: (3, lambda m: {"night": m.row(Night, kind="league"), "forces": _forces(m), "size": "small"}),
}
