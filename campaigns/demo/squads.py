"""The demo's Ambush squads, two rounds into a firefight."""

from collections.abc import Callable, Mapping

from accounts.models import User
from campaigns.battles.models import Battle, Deployment
from campaigns.core.call import Call
from campaigns.core.models import Force
from campaigns.roster.models import Unit
from campaigns.squads import moves
from campaigns.squads.actions import form_squad
from campaigns.squads.attacking import Order, attack
from campaigns.squads.fielding import start_firefight
from campaigns.squads.models import Firefight, Squad
from campaigns.squads.scene import scene_of
from rules.ambush.chances import Aim
from rules.units import Kind

# Who fires, by side and place in the squad, with what, and at what the players see.
EXCHANGE = (
    (0, 0, "gyro_rifle", Aim(hexes=4)),
    (1, 7, "assault_rifle", Aim(hexes=4, terrain="brush")),
    (0, 1, "heavy_laser", Aim(hexes=6, terrain="cover")),
    (1, 6, "assault_rifle", Aim(hexes=3, snap=True)),
    (0, 4, "smoke_grenade", Aim(hexes=3)),
)


def _source(players: Mapping[Force, list[User]]) -> Force | Unit:
    """A platoon that is in battle now, or else any platoon, or else a force."""
    platoons = Unit.objects.filter(force__in=players, kind=Kind.INFANTRY, status=Unit.Status.ACTIVE)
    fighting = Deployment.objects.filter(battle__status=Battle.Status.FIGHTING).values("unit")
    strong = (unit for unit in (*platoons.filter(pk__in=fighting), *platoons) if unit.strength >= 8)
    return next(strong, None) or next(iter(players))


def play_squads(by: Callable[[User], Call], gm: User, players: Mapping[Force, list[User]]) -> None:
    source = _source(players)
    users = (players[source.force if isinstance(source, Unit) else source][0], gm)
    formed = (
        form_squad(by(users[0]), name="Dust Devils", source=source, pattern="rifle"),
        form_squad(by(gm), name="Pump House Guards", pattern="militia"),
    )
    squads = [Squad.objects.get(pk=entry.answer["id"]) for entry in formed]
    entry = start_firefight(by(gm), squads=squads, name="The pump house")
    firefight = Firefight.objects.get(pk=entry.answer["id"])
    for turn, (side, place, weapon, aim) in enumerate(EXCHANGE):
        if turn == len(EXCHANGE) // 2:
            moves.next_round(by(gm), firefight, current="1")
        sides = scene_of(firefight).sides
        firer, target = sides[side].fighters[place], next(each for each in sides[1 - side].fighters if not each.down)
        targets = () if weapon == "smoke_grenade" else (target.id,)
        if not firer.down:
            attack(by(users[side]), firefight, order=Order(firer.id, weapon, aim, targets, where="the gate"))
