from campaigns.core.models import Force
from campaigns.roster.models import Unit
from campaigns.squads import actions, fielding
from campaigns.squads.models import Firefight, Soldier, Squad
from rules.ambush.kit import Kit
from rules.ambush.patterns import PATTERNS
from rules.ambush.weapons import ARMS, GEAR, JETPACKS, Armor


def _source(m):
    return m.one(None, m.row(Force), m.row(Unit, kind=m.one("infantry", "battle_armor")))


def _kit(m):
    return Kit(
        armor=m.one(Armor.NONE, Armor.FLAK, *Armor),
        jetpack=m.one("", "", "", "", *JETPACKS),
        weapons=tuple(m.some(ARMS, 0.08)),
        gear=tuple(m.some(GEAR, 0.1)),
        ammunition={"clips": m.one(1, 2, 3, 7)},
    )


MOVES = {
    actions.form_squad: (4, lambda m: {"name": "Squad", "source": _source(m), "pattern": m.one("", *PATTERNS)}),
    actions.edit_squad: (1, lambda m: {"squad": m.row(Squad), "name": m.one("A", "B"), "source": _source(m)}),
    actions.disband_squad: (1, lambda m: {"squad": m.row(Squad)}),
    actions.add_soldiers: (3, lambda m: {"squad": m.row(Squad), "name": "X", "kit": _kit(m), "copies": m.one(1, 3)}),
    actions.equip_soldier: (3, lambda m: {"soldier": m.row(Soldier), "name": m.one(*"XYZ"), "kit": _kit(m)}),
    actions.dismiss_soldier: (1, lambda m: {"soldier": m.row(Soldier)}),
    fielding.start_firefight: (2, lambda m: {"squads": [m.row(Squad) for _ in range(m.one(1, 2))]}),
    fielding.join_firefight: (2, lambda m: {"firefight": m.row(Firefight), "squads": [m.row(Squad)]}),
}
