"""Short ways to form squads and have them fight."""

from campaigns.squads.actions import form_squad
from campaigns.squads.attacking import Order, Outsider, attack
from campaigns.squads.fielding import start_firefight
from campaigns.squads.models import Firefight, Soldier, Squad
from campaigns.squads.scene import scene_of
from rules.ambush.chances import Aim

ENEMY = Outsider("The enemy")
# For a Heavy Gyro against Flak/Mesh: no jam, a hit, pierced, the effect, and ammunition left.
KILL, MAIM, WOUND = "50 0 9 9 99", "50 0 9 4 99", "50 0 9 1 99"


def digits(text):
    return [int(face) for face in text.replace(" ", "")]


def form(person, name, pattern="rifle", source=None):
    return Squad.objects.get(pk=form_squad(person.call(), name=name, source=source, pattern=pattern).answer["id"])


def start(person, *squads, **options):
    return Firefight.objects.get(pk=start_firefight(person.call(), squads=list(squads), **options).answer["id"])


def soldier(squad, name):
    return Soldier.objects.get(squad=squad, name=name)


def shoot(person, fight, by, weapon, target, faces, hexes=2, **call):
    """With real dice."""
    order = Order(by if by is ENEMY else str(by.pk), weapon, Aim(hexes=hexes), (str(target.pk),) if target else ())
    return attack(person.call(**call), fight, order=order, faces=digits(faces))


def state(fight, who):
    return scene_of(fight).fighter(who.pk).state
