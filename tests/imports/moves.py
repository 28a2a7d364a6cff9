from campaigns.core.models import Force
from campaigns.imports.forces.actions import import_units
from campaigns.imports.forces.arrivals import Arrival, Choice, Way
from rules.units import Damage


def _list(m):
    way = m.one(*Way, Way.GIVEN)
    arrivals = [
        Arrival(
            line,
            m.one(*m.designs),
            choice=m.one(*Choice),
            pilot=m.one("", "Rook"),
            gunnery=m.one(None, 4),
            wounds=m.one(None, 0, 1),
            damage=m.one(None, *Damage),
            casualties=m.one(None, 1),
        )
        for line in range(m.one(1, 1, 3))
    ]
    force = m.force() if way == Way.GIVEN else m.row(Force)
    return {"force": force, "way": way, "arrivals": arrivals, "reason": "A patron"}


MOVES = {import_units: (6, _list)}
