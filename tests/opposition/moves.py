from campaigns.battles.actions import confirm_report
from campaigns.battles.deployment import deploy
from campaigns.battles.foes import foes_of
from campaigns.battles.models import Battle
from campaigns.battles.report import Holder, Loss, Report
from campaigns.core.models import Force, Member
from campaigns.opposition import actions, enemies
from campaigns.opposition.commanders import name_commander
from campaigns.opposition.fight import Bounds, Recipe
from campaigns.opposition.models import Muster, NamedEnemy, NpcUnit
from campaigns.roster.models import Unit
from rules.chaos.opposition import MIXES, WEIGHTS
from rules.chaos.packs import QUALITIES
from tests import play
from tests.miniatures.shelves import keep
from tests.opposition.sides import generate, jackals, npcs

UNFOUGHT = ("deploying", "fighting")


def prepare(cast):
    """A named enemy has survivors to repair, and the forces are bound for new tracks."""
    keep(cast.gm, "2 Atlas\n3 Locust\n2 Griffin\nMarauder\nWarhammer\n2 Bulldog")
    first, *_ = forces = list(Force.objects.all())
    battle = play.engage(cast, first, cost=0)
    generate(cast.gm, battle, enemy=jackals(cast), mix="mechs", reveal=True)
    play.settle(cast, battle, losses=tuple(Loss(str(unit.pk), unit.name, "heavy") for unit in npcs(cast, battle)))
    for force in forces:
        play.engage(cast, force, cost=0, allied_percent=20)
    play.take(cast, play.field_force(cast, cast.gm, "The GM's own", play.LANCE[:2]), cost=0)


def _battle(m):
    return m.row(Battle, status__in=UNFOUGHT)


def _npc(m):
    return m.row(NpcUnit, benched=False, battle__status__in=UNFOUGHT)


def _muster(m, **usually):
    return m.row(Muster, battle__status__in=UNFOUGHT, **usually)


def _choice(m):
    return {"design": m.design(), "gunnery": m.one(2, 4, 4, 9), "piloting": 5, "extra": m.one(True, False)}


def _recipe(m):
    faction = m.one("pirates", "clan_wolf", "comstar", "nobody")
    return Recipe(faction, m.one(*"abdf"), m.one(*QUALITIES), m.one(*MIXES), m.one(*WEIGHTS))


def _bounds(m):
    return Bounds(m.one("fp", "bv"), m.one(None, None, 3), m.one((), (str(m.cast.gm.member.pk),)))


def _generation(m):
    choices = {"bounds": _bounds(m), "enemy": m.one(None, m.row(NamedEnemy))}
    return {"battle": _battle(m), **m.one({}, {"reveal": True}, {"sealed": True}), **m.one({}, choices, choices)}


def _redeployment(m):
    battle = _battle(m)
    return {"battle": battle, "units": m.some(Unit.objects.filter(force=battle.force_id), 0.6)}


def _report(m):
    battle = m.row(Battle, status="fighting")
    foes = [foe for foe in m.some(foes_of(battle)) if foe.counts_as_kill]
    losses = tuple(Loss(foe.id, foe.name, m.one("minor", "crippled", "destroyed"), m.one(0, 0, 6)) for foe in foes)
    return {"battle": battle, "report": Report(m.one(*Holder), losses=losses)}


def _names(m):
    return {"name": m.one("Dust Jackals", "Ash Riders", "The Tithe", "Gray Hand"), "commander": m.one("", "Old Tom")}


def _enemy(m):
    return {**_names(m), "faction": m.one("pirates", "clan_wolf"), "quality": m.one(*QUALITIES)}


MOVES = {
    deploy: (2, _redeployment),
    confirm_report: (0.6, _report),
    name_commander: (1.5, lambda m: {"battle": _battle(m), "member": m.one(None, m.row(Member), m.row(Member))}),
    actions.generate_forces: (5, _generation),
    actions.reroll_muster: (2, lambda m: {"muster": _muster(m), "recipe": _recipe(m), "bounds": _bounds(m)}),
    actions.fit_muster: (2, lambda m: {"muster": _muster(m)}),
    actions.reveal_muster: (3, lambda m: {"muster": _muster(m, revealed=False)}),
    actions.pin_unit: (2, lambda m: {"unit": _npc(m), "pinned": m.one(True, False)}),
    actions.reroll_unit: (2, lambda m: {"unit": _npc(m)}),
    actions.swap_unit: (2, lambda m: {"unit": _npc(m), **_choice(m)}),
    actions.add_npc: (2, lambda m: {"battle": _battle(m), "side": m.one(*Muster.Side.values), **_choice(m)}),
    actions.remove_unit: (2, lambda m: {"unit": _npc(m)}),
    enemies.name_enemy: (0.7, _enemy),
    enemies.adopt_muster: (
        2,
        lambda m: {"muster": m.row(Muster, revealed=True, enemy=None, side="opposing"), **_names(m)},
    ),
    enemies.edit_enemy: (
        0.7,
        lambda m: {"enemy": m.row(NamedEnemy), **_enemy(m), "disbanded": m.one(True, False, False)},
    ),
    enemies.repair_enemy: (1.5, lambda m: {"enemy": m.row(NamedEnemy)}),
}
