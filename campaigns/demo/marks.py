"""The demo's marks by hand: units that came home with a damage level alone get a sheet to match."""

from collections.abc import Callable

from accounts.models import User
from campaigns.core.call import Call
from campaigns.roster.marks import layout_for
from campaigns.roster.models import Unit
from campaigns.sheets.marking import mark_unit
from rules.sheets import changes
from rules.sheets.state import Marks
from rules.units import Damage, Kind

MOST_UNITS = 3


def mark_sheets(by: Callable[[User], Call], gm: User) -> None:
    damaged = Unit.objects.filter(
        campaign=by(gm).campaign, kind=Kind.MECH, status=Unit.Status.ACTIVE, damage__in=(Damage.MINOR, Damage.HEAVY)
    )
    free = [unit for unit in damaged.filter(marks={}).select_related("force") if not unit.force.in_battle]
    for unit in free[:MOST_UNITS]:
        if layout := layout_for(unit):
            arm, torso = layout.locations["la"], layout.locations["ct"]
            marks = Marks(armor={"ct": torso.armor // 2, "la": arm.armor, "rl": 5, "rt_rear": 2})
            if unit.damage == Damage.HEAVY:
                marks = changes.combined(marks, Marks(structure={"la": 2}, slots={"la:2": 1}))
            mark_unit(by(gm), unit=unit, marks=marks)
