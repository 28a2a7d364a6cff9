"""A soldier in a firefight, and what one can do besides attack."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum
from typing import Any

from rules.ambush.chances import Target
from rules.ambush.d10 import D10, span
from rules.ambush.damage import Effect, Harm
from rules.ambush.kit import Kit, load_of, require_within
from rules.ambush.weapons import AMMUNITION, ARMS, AUTOMEDIC, CLIPS, LAUNCHER, MISSILES, NAMES, WEAPONS
from rules.refusal import Refusal
from rules.ruleset import Ruleset


class Health(StrEnum):
    """The best first."""

    FIT = "fit"
    WOUNDED = "wounded"
    INCAPACITATED = "incapacitated"
    KILLED = "killed"


CONDITIONS = {
    "panicked": "Panicked",
    "knocked_out": "Knocked out",
    "blind": "Blind",
    "unaware": "Unaware",
    "captured": "Captured",
    "stable": "Stabilized",
    "jetpack_ready": "Jetpack prepared",
    "jetpack_wrecked": "Jetpack wrecked",
}


@dataclass(frozen=True)
class State:
    health: Health = Health.FIT
    stance: Target = Target.STANDING
    conditions: frozenset[str] = frozenset()
    malfunctions: frozenset[str] = frozenset()
    # Weapons, spare clips, grenades, missiles and automedics.
    carried: Mapping[str, int] = field(default_factory=dict)
    jammed: frozenset[str] = frozenset()
    # Guns that are out of ammunition, and a launcher that must be prepared again.
    empty: frozenset[str] = frozenset()
    note: str = ""

    @classmethod
    def fresh(cls, kit: Kit) -> "State":
        """Every weapon starts loaded."""
        held = dict.fromkeys([*kit.weapons, *({AUTOMEDIC} & set(kit.gear))], 1)
        return cls().holding({**held, **kit.ammunition})

    def holding(self, changes: Mapping[str, int]) -> "State":
        """With so many more, or fewer, of these things."""
        carried = Counter(self.carried)
        carried.update(changes)
        return replace(self, carried={key: carried[key] for key in (*ARMS, *AMMUNITION, AUTOMEDIC) if carried[key] > 0})

    def to_json(self) -> dict[str, Any]:
        data = asdict(self) | {"health": self.health.value, "stance": self.stance.value}
        return {name: sorted(value) if isinstance(value, frozenset) else value for name, value in data.items()}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "State":
        sets: dict[str, Any] = {name: frozenset(value) for name, value in data.items() if isinstance(value, list)}
        return cls(Health(data["health"]), Target(data["stance"]), note=data["note"], **sets).holding(data["carried"])


@dataclass(frozen=True)
class Fighter:
    """One with no `id` is on no sheet, and nothing about them is kept."""

    id: str
    name: str
    kit: Kit
    state: State

    def __str__(self) -> str:
        return self.name

    def changed(self, **changes: Any) -> "Fighter":
        return replace(self, state=replace(self.state, **changes))

    def holding(self, item: str, change: int) -> "Fighter":
        return replace(self, state=self.state.holding({item: change}))

    def marked(self, *conditions: str) -> "Fighter":
        return self.changed(conditions=self.state.conditions | set(conditions))

    def has(self, item: str) -> bool:
        return item in self.state.carried

    @property
    def wounded(self) -> bool:
        return self.state.health == Health.WOUNDED

    @property
    def dead(self) -> bool:
        return self.state.health == Health.KILLED

    @property
    def down(self) -> str:
        """Why the soldier is inactive, if so."""
        if self.state.health in (Health.INCAPACITATED, Health.KILLED):
            return "dead" if self.dead else "incapacitated"
        return next(
            (each.replace("_", " ") for each in ("captured", "knocked_out") if each in self.state.conditions), ""
        )

    @property
    def flies(self) -> bool:
        return bool(self.kit.jetpack) and "jetpack_wrecked" not in self.state.conditions

    @property
    def shaken(self) -> bool:
        return bool(self.down or self.wounded or self.state.conditions & {"panicked", "unaware"})

    @property
    def arsenal(self) -> list[str]:
        """Everything to attack with, ready or not."""
        held = (key for key in self.state.carried if key in WEAPONS)
        return [*(key for key in held if key not in MISSILES or self.has(LAUNCHER)), self.kit.blade]

    def skill(self, rules: Ruleset) -> int:
        return self.kit.skill + int(rules["ambush.malfunction.weapon_skill"]) * ("combat" in self.state.malfunctions)

    def movement(self, rules: Ruleset) -> int | None:
        if "maneuver" not in self.state.malfunctions:
            return self.kit.movement
        limit = int(rules["ambush.malfunction.movement_allowance"])
        return limit if self.kit.movement is None else min(limit, self.kit.movement)

    def initiative(self, rules: Ruleset) -> int | None:
        loss = int(rules["ambush.malfunction.initiative"]) * ("power" in self.state.malfunctions)
        return None if self.kit.initiative is None else self.kit.initiative + loss

    def casualty(self, rules: Ruleset) -> bool:
        """Whether the platoon is a trooper short for it."""
        maimed = self.state.health == Health.INCAPACITATED and rules["ambush.switch.incapacitated_are_casualties"]
        return bool(self.dead or maimed or "captured" in self.state.conditions)


def suffer(rules: Ruleset, soldier: Fighter, harm: Harm) -> Fighter:
    health = {Effect.WOUND: Health.WOUNDED, Effect.INCAPACITATE: Health.INCAPACITATED, Effect.KILL: Health.KILLED}
    dealt = health.get(harm.effect, Health.FIT)
    if dealt == Health.WOUNDED and soldier.wounded and rules["ambush.switch.second_wound_incapacitates"]:
        dealt = Health.INCAPACITATED
    marks = {"panicked": harm.effect == Effect.PANIC, "knocked_out": harm.knock_out, "blind": harm.blind}
    hurt = soldier.marked(*(mark for mark, given in marks.items() if given))
    hurt = hurt.changed(health=max(soldier.state.health, dealt, key=list(Health).index))
    if dealt != Health.FIT:
        hurt = hurt.changed(conditions=hurt.state.conditions - {"stable"})
    return hurt.changed(stance=Target.PRONE) if hurt.down and not soldier.down else hurt


def require_active(soldier: Fighter) -> None:
    if soldier.down:
        raise Refusal(f"{soldier} is {soldier.down}, and cannot act.")


def clear_jam(soldier: Fighter, weapon: str) -> Fighter:
    require_active(soldier)
    if weapon not in soldier.state.jammed:
        raise Refusal(f"{soldier} has no such weapon jammed.")
    return soldier.changed(jammed=soldier.state.jammed - {weapon})


def prepare(soldier: Fighter, weapon: str) -> Fighter:
    """Makes the launcher ready, or puts a clip in an empty gun."""
    require_active(soldier)
    if weapon not in soldier.state.empty:
        raise Refusal(f"{soldier} has no such weapon to prepare.")
    if weapon != LAUNCHER and not soldier.has(CLIPS):
        raise Refusal(f"{soldier} has no clip or battery left. Take one from another soldier.")
    return soldier.holding(CLIPS, -(weapon != LAUNCHER)).changed(empty=soldier.state.empty - {weapon})


def work_jetpack(soldier: Fighter, *, fly: bool) -> Fighter:
    """It is prepared, and then flown."""
    require_active(soldier)
    if not soldier.flies:
        raise Refusal(f"{soldier} has no working jetpack.")
    if fly != ("jetpack_ready" in soldier.state.conditions):
        raise Refusal("Prepare the jetpack first." if fly else "The jetpack is prepared already.")
    return soldier.changed(conditions=soldier.state.conditions ^ {"jetpack_ready"})


def treatable(patient: Fighter) -> bool:
    return patient.wounded or (
        patient.state.health == Health.INCAPACITATED and "stable" not in patient.state.conditions
    )


def treat(medic: Fighter, patient: Fighter) -> list[Fighter]:
    """Ours: an automedic works once. It heals a wound, or makes an incapacitated soldier safe to move."""
    require_active(medic)
    if not medic.has(AUTOMEDIC):
        raise Refusal(f"{medic} has no automedic.")
    if not treatable(patient):
        raise Refusal(f"An automedic can do nothing for {patient}.")
    medic = medic.holding(AUTOMEDIC, -1)
    if medic.id == patient.id:
        return [medic.changed(health=Health.FIT)]
    return [medic, patient.changed(health=Health.FIT) if patient.wounded else patient.marked("stable")]


def risky_to_move(soldier: Fighter) -> bool:
    safe = "stable" in soldier.state.conditions or "full_automedic" in soldier.kit.gear
    return soldier.state.health == Health.INCAPACITATED and not safe


def drag(rules: Ruleset, dice: D10, bearer: Fighter, burden: Fighter) -> Fighter:
    require_active(bearer)
    if not burden.down:
        raise Refusal(f"{burden} can move without help.")
    if not risky_to_move(burden):
        return burden
    deadly = int(rules["ambush.wounds.highest_die_that_kills_when_dragged"])
    dies = dice.one(f"Moving {burden}", f"fatal on {span(0, deadly)}") <= deadly
    dice.means("fatal" if dies else "survives")
    return burden.changed(health=Health.KILLED) if dies else burden


def hand_over(rules: Ruleset, giver: Fighter, taker: Fighter, item: str) -> list[Fighter]:
    """A weapon keeps its jam, and stays empty."""
    require_active(taker)
    if not giver.has(item) or giver.id == taker.id:
        raise Refusal(f"{giver} has no such thing to give.")
    if item not in AMMUNITION and taker.has(item):
        raise Refusal(f"{taker} carries one {NAMES[item]} already.")
    taker = taker.holding(item, 1).changed(
        jammed=taker.state.jammed | giver.state.jammed & {item}, empty=taker.state.empty | giver.state.empty & {item}
    )
    carried = taker.state.carried
    ports, boxes = load_of(rules, carried, {key: many for key, many in carried.items() if key in AMMUNITION})
    require_within(boxes if item in AMMUNITION else ports, "a soldier")
    return [drop(giver, item), taker]


def drop(soldier: Fighter, item: str) -> Fighter:
    if not soldier.has(item):
        raise Refusal(f"{soldier} carries no such thing.")
    return soldier.holding(item, -1).changed(jammed=soldier.state.jammed - {item}, empty=soldier.state.empty - {item})
