"""The demo's miniatures, and a named enemy that one force meets twice."""

from collections.abc import Callable
from dataclasses import replace

from accounts.models import User
from campaigns.battles.models import Battle
from campaigns.battles.report import Loss, Report, Victim
from campaigns.core.call import Call
from campaigns.core.models import Member
from campaigns.formats.miniature_lists import read_miniatures
from campaigns.miniatures.actions import keep_collection
from campaigns.miniatures.selectors import collections_in
from campaigns.opposition.actions import generate_forces
from campaigns.opposition.commanders import name_commander
from campaigns.opposition.enemies import name_enemy
from campaigns.opposition.fight import Bounds
from campaigns.opposition.models import Muster, NamedEnemy
from campaigns.opposition.selectors import units_seen
from rules.units import WEIGHED, Damage

By = Callable[[User], Call]

COLLECTIONS = (
    "Atlas, Awesome, BattleMaster, 2 Catapult, Commando, Griffin, 2 Locust, Shadow Hawk, Thunderbolt, 2 Wolverine, "
    "Warhammer, Marauder, Archer, Rifleman, Phoenix Hawk, 2 Wasp, Stinger, 2 Bulldog, 2 Manticore",
    "Dragon, 2 Panther, 2 Jenner, Hunchback, Centurion, Stalker, Orion, Victor, UrbanMech, Mad Cat",
)
NOTES = "They hold the pumping stations east of the Salt, and sell the water back by the barrel."


def _member(by: By, user: User) -> Member:
    return Member.objects.get(campaign=by(user).campaign, user=user)


def _bring(by: By, gm: User, battle: Battle) -> None:
    campaign = by(gm).campaign
    bounds = Bounds(Muster.Measure.BV, owners=tuple(str(each.member_id) for each in collections_in(campaign)))
    generate_forces(by(gm), battle=battle, enemy=NamedEnemy.objects.get(campaign=campaign), bounds=bounds, reveal=True)


def meet_first(by: By, gm: User, player: User, battle: Battle, report: Report) -> Report:
    """Gives the report with the enemy's losses: its commander is hurt, and its last machine falls."""
    for user, typed in zip((gm, player), COLLECTIONS, strict=True):
        keep_collection(by(user), member=_member(by, user), miniatures=read_miniatures(typed.encode()))
    name_enemy(by(gm), name="The Dust Jackals", commander="Red Mara", faction="pirates", quality="regular", notes=NOTES)
    _bring(by, gm, battle)
    foes = [
        unit for unit in units_seen(battle, None) if unit.kind in WEIGHED and not (unit.extra or unit.muster.allied)
    ]
    levels = dict(zip(foes, (Damage.HEAVY, Damage.MINOR), strict=False)) | dict.fromkeys(
        foes[2:][-1:], Damage.DESTROYED
    )
    killers = (unit for unit, row in report.rows.items() if row.kills)
    victims = tuple(Victim(str(foe.pk), foe.name, killer) for foe, killer in zip(foes[2:][-1:], killers, strict=False))
    losses = tuple(Loss(str(foe.pk), foe.name, level) for foe, level in levels.items())
    return replace(report, losses=losses, victims=victims)


def meet_again(by: By, gm: User, battle: Battle, commander: User) -> None:
    name_commander(by(gm), battle=battle, member=_member(by, commander))
    _bring(by, gm, battle)
