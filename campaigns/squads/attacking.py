"""An attack in a firefight: from what the players say to a line of the log."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from campaigns.core.call import digest
from campaigns.core.errors import Conflict
from campaigns.squads.events import Attacked
from campaigns.squads.log import MoveContext, MoveResult, move
from campaigns.squads.scene import Scene
from rules.ambush.attacks import Attack, Result, resolve, what_befell
from rules.ambush.chances import STANCES, Aim, Target
from rules.ambush.damage import harmful
from rules.ambush.kit import Kit
from rules.ambush.odds import Odds, odds_of
from rules.ambush.soldiers import Fighter, Health, State
from rules.ambush.weapons import LAUNCHER, WEAPONS, Armor, Family
from rules.names import listed
from rules.refusal import Refusal
from rules.ruleset import Ruleset


class OddsChanged(Conflict):
    """The odds are not those that the form showed."""


@dataclass(frozen=True)
class Outsider:
    """Someone on no squad's sheet, or a vehicle's gunner."""

    name: str
    skill: int = 0
    armor: Armor = Armor.NONE
    wounded: bool = False
    autoranger: bool = False

    def armed(self, weapon: str = "") -> Fighter:
        gear = ("autoranger_display", "support_autoranger") if self.autoranger else ()
        blade = weapon if weapon and WEAPONS[weapon].family == Family.ASSAULT else "steel"
        state = State(Health.WOUNDED if self.wounded else Health.FIT).holding({weapon: 1, LAUNCHER: 1})
        return Fighter("", self.name, Kit(self.skill, self.armor, blade=blade, gear=gear), state)


@dataclass(frozen=True)
class Order:
    """Soldiers of the firefight go by their ids."""

    by: str | Outsider
    weapon: str
    aim: Aim
    targets: tuple[str | Outsider, ...] = ()
    # The first target's, if it is not the recorded one.
    stance: Target | None = None
    landed: bool = False
    where: str = ""
    # The form's values, for the same soldier's next attack to start from.
    asked: Mapping[str, Any] = field(default_factory=dict)


def plan(scene: Scene, order: Order) -> Attack:
    if order.weapon not in WEAPONS:
        raise Refusal("That weapon is not on the chart.", field="weapon")
    weapon, aim = WEAPONS[order.weapon], order.aim
    attacker = order.by.armed(order.weapon) if isinstance(order.by, Outsider) else scene.fighter(order.by)
    named = dict.fromkeys(order.targets)
    targets = tuple(each.armed() if isinstance(each, Outsider) else scene.fighter(each) for each in named)
    if order.by in named and not weapon.lobbed:
        raise Refusal("Choose someone else to attack.", field="target")
    if targets and aim.target in STANCES:
        aim = replace(aim, target=order.stance or targets[0].state.stance)
    return Attack(attacker, weapon, aim, targets, order.landed)


def token(odds: Odds) -> str:
    """Stands for the odds in a form."""
    return digest(repr((odds.chance.whole, [(each.key, each.odds) for each in odds.prospects])))[:20]


def _what_was_tried(attack: Attack) -> str:
    attacker, weapon, aim = attack.attacker, attack.weapon, attack.aim
    whom = listed(each.name for each in attack.targets[: None if weapon.lobbed else 1])
    whom = whom if whom and aim.target in STANCES else "a hex" if aim.target in STANCES else f"a {aim.target.label}"
    if attack.landed:
        return f"The {weapon} reaches {whom}"
    if weapon.family == Family.ASSAULT:
        return f"{attacker} {'charges' if aim.charge else 'assaults'} {whom} with the {weapon}"
    verb = {Family.GRENADES: "throws", Family.MISSILES: "launches"}.get(weapon.family)
    return f"{attacker} {verb or ('snap fires' if aim.snap else 'fires')} the {weapon} at {whom}"


def describe_result(rules: Ruleset, attack: Attack, result: Result) -> str:
    """What came of it, in a sentence or two."""
    verdict = {"jammed": "It jams.", "dud": "A dud.", "miss": "A miss.", "hit": "A hit."}[result.verdict]
    if result.verdict != "hit" or not harmful(rules, attack.weapon):
        return verdict
    pairs = enumerate(zip(attack.targets, result.targets, strict=True))
    fates = [
        f"{old} is {what_befell(old, new)}."
        for place, (old, new) in pairs
        if not place or attack.weapon.lobbed or old != new
    ]
    return " ".join([verdict] * (not attack.landed or not fates) + fates)


@move("attack")
def attack(context: MoveContext, *, order: Order, faces: Sequence[int] | None = None) -> MoveResult:
    if not isinstance(order.by, Outsider):
        context.own(order.by)
    planned = plan(context.scene, order)
    odds = odds_of(context.rules, planned)
    if context.call.shown is not None and context.call.shown != token(odds):
        changed = (
            "The odds are not the ones that you were shown." if context.call.shown else "Nothing has happened yet."
        )
        raise OddsChanged(f"{changed} Check them, and confirm.")
    result = resolve(context.rules, context.dice(faces), planned)
    left = f"{result.leaves}{f' at {order.where}' if order.where else ''}, round {context.scene.round}"
    scatters = result.verdict == "miss" and planned.weapon.lobbed and harmful(context.rules, planned.weapon)
    event = Attacked(
        notes=[*result.notes, *[f"Mark it on the map: {result.leaves.lower()}."] * bool(result.leaves)],
        area=left if result.leaves else "",
        verdict=result.verdict,
        outcome=describe_result(context.rules, planned, result),
        scattered=order.weapon if scatters else "",
        asked=dict(order.asked),
    )
    soldiers = [result.attacker, *result.targets]
    return MoveResult(event, _what_was_tried(planned), planned.attacker.id, soldiers, [odds.chance])
