from campaigns.battles.deployment import deploy
from campaigns.battles.models import Battle
from campaigns.core.models import Force
from campaigns.opposition import actions
from campaigns.opposition.fight import QUALITIES, Recipe
from campaigns.opposition.models import Muster, NpcUnit
from campaigns.roster.models import Unit
from rules.chaos.opposition import MIXES, WEIGHTS
from tests import play


def prepare(cast):
    for force in Force.objects.all():
        play.engage(cast, force, cost=0, allied_percent=20)


def _battle(m):
    return m.row(Battle, status="fighting")


def _npc(m):
    return m.row(NpcUnit, benched=False, battle__status="fighting")


def _choice(m):
    return {"design": m.design(), "gunnery": m.one(2, 4, 4, 9), "piloting": 5, "extra": m.one(True, False)}


def _recipe(m):
    faction = m.one("pirates", "clan_wolf", "comstar", "nobody")
    return Recipe(faction, m.one(*"abdf"), m.one(*QUALITIES), m.one(*MIXES), m.one(*WEIGHTS))


def _redeployment(m):
    battle = _battle(m)
    return {"battle": battle, "units": m.some(Unit.objects.filter(force=battle.force_id), 0.6)}


MOVES = {
    deploy: (2, _redeployment),
    actions.generate_forces: (4, lambda m: {"battle": _battle(m), "reveal": m.one(True, False)}),
    actions.reroll_muster: (1.5, lambda m: {"muster": m.row(Muster), "recipe": _recipe(m)}),
    actions.fit_muster: (2, lambda m: {"muster": m.row(Muster)}),
    actions.reveal_muster: (3, lambda m: {"muster": m.row(Muster, revealed=False)}),
    actions.pin_unit: (2, lambda m: {"unit": _npc(m), "pinned": m.one(True, False)}),
    actions.reroll_unit: (2, lambda m: {"unit": _npc(m)}),
    actions.swap_unit: (2, lambda m: {"unit": _npc(m), **_choice(m)}),
    actions.add_npc: (2, lambda m: {"battle": _battle(m), "side": m.one(*Muster.Side.values), **_choice(m)}),
    actions.remove_unit: (2, lambda m: {"unit": _npc(m)}),
}
