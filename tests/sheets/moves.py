from campaigns.sheets.marking import mark_unit
from rules.sheets.state import Marks


def _marks(m):
    armor = {m.one("ct", "la", "lt_rear"): m.one(1, 5), "front": 3}
    marks = Marks(armor=armor, structure=m.one({}, {}, {"la": 2}), spent=m.one({}, {"lt:1": 2, "body:1": 1}))
    return {"unit": m.unit(kind="mech"), "marks": marks}


MOVES = {mark_unit: (2, _marks)}
