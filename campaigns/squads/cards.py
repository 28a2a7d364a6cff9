"""Soldiers and squads as the pages show them."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.squads.models import Soldier
from rules.ambush.damage import MALFUNCTIONS, malfunction_effect
from rules.ambush.kit import Allowance, Kit, load_of
from rules.ambush.soldiers import CONDITIONS, Fighter, Health
from rules.ambush.weapons import ARMS, AUTOMEDIC, CLIPS, LAUNCHER, NAMES, WEAPONS
from rules.names import count
from rules.ruleset import Ruleset

# The icon and the tone of each state of health.
LOOKS = {
    Health.FIT: ("infantry", ""),
    Health.WOUNDED: ("heavy", "warn"),
    Health.INCAPACITATED: ("crippled", "bad"),
    Health.KILLED: ("destroyed", "bad"),
}


def item_label(key: str, many: int) -> str:
    return count(many, "spare clip") if key == CLIPS else NAMES[key] if many == 1 else f"{NAMES[key]} × {many}"


@dataclass(frozen=True)
class Sheet:
    """A soldier as built."""

    soldier: Soldier
    kit: Kit
    load: tuple[Allowance, Allowance]

    @classmethod
    def of(cls, rules: Ruleset, soldier: Soldier) -> "Sheet":
        kit = soldier.kit
        return cls(soldier, kit, load_of(rules, kit.items, kit.ammunition))

    @property
    def arms(self) -> list[str]:
        return [NAMES[key] for key in (*self.kit.weapons, self.kit.blade)]

    @property
    def gear(self) -> list[str]:
        return [NAMES[key] for key in (self.kit.jetpack, *self.kit.gear) if key]

    @property
    def rounds(self) -> list[str]:
        return [item_label(key, many) for key, many in self.kit.ammunition.items()]

    @property
    def boxes(self) -> list[tuple[str, range]]:
        """What there is to tick off on paper."""
        kit = self.kit
        boxes = {"Clips" if key == CLIPS else NAMES[key]: many for key, many in kit.ammunition.items()}
        boxes |= dict.fromkeys(("Jammed", "Empty"), sum(key != LAUNCHER for key in kit.weapons))
        boxes |= {"Launcher fired": LAUNCHER in kit.weapons, "Automedic used": AUTOMEDIC in kit.gear}
        return [(name, range(many)) for name, many in boxes.items() if many]


def weapons_of(sheets: Sequence[Sheet]) -> list[str]:
    """What the squad can attack with, in the chart's order."""
    held = {key for sheet in sheets for key in (*sheet.kit.items, *sheet.kit.ammunition)}
    return [key for key in WEAPONS if key in held]


@dataclass(frozen=True)
class Card:
    """A soldier in a firefight."""

    fighter: Fighter
    rules: Ruleset
    # Without the squad's name, which the page shows already.
    name: str
    acted: bool = False

    @property
    def icon(self) -> str:
        return LOOKS[self.fighter.state.health][0]

    @property
    def tone(self) -> str:
        return LOOKS[self.fighter.state.health][1]

    @property
    def figures(self) -> list[tuple[str, int | None]]:
        fighter, rules = self.fighter, self.rules
        return [("Movement", fighter.movement(rules)), ("Initiative", fighter.initiative(rules))]

    @property
    def skill(self) -> int:
        return self.fighter.skill(self.rules)

    @property
    def carried(self) -> list[str]:
        return [item_label(key, many) for key, many in self.fighter.state.carried.items()]

    @property
    def gear(self) -> list[str]:
        kit = self.fighter.kit
        return [NAMES[key] for key in (kit.blade, kit.jetpack, *kit.gear) if key and key != AUTOMEDIC]

    @property
    def tags(self) -> list[tuple[str, str]]:
        """Whatever is amiss, each with its tone."""
        state = self.fighter.state
        tags = [(state.health.title(), self.tone)] * (state.health != Health.FIT)
        if self.fighter.dead:
            return tags
        helpful = ("stable", "jetpack_ready")
        tags += [
            (text, "info" if key in helpful else "warn") for key, text in CONDITIONS.items() if key in state.conditions
        ]
        tags += [
            (f"Malfunction: {malfunction_effect(self.rules, each)}", "warn")
            for each in MALFUNCTIONS
            if each in state.malfunctions
        ]
        tags += [(f"{NAMES[key]} jammed", "warn") for key in ARMS if key in state.jammed]
        return tags + [
            (f"{NAMES[key]} {'not prepared' if key == LAUNCHER else 'empty'}", "warn")
            for key in ARMS
            if key in state.empty
        ]

    @property
    def fixes(self) -> list[tuple[str, str, str]]:
        """What one tap would mend: the move, the weapon, and the button's words."""
        fighter = self.fighter
        jams = [("clear_jam", key, f"Clear the {NAMES[key]}") for key in sorted(fighter.state.jammed)]
        loads = [
            ("prepare", key, "Prepare the launcher" if key == LAUNCHER else f"Reload the {NAMES[key]}")
            for key in sorted(fighter.state.empty)
            if key == LAUNCHER or fighter.has(CLIPS)
        ]
        return [] if fighter.down else jams + loads
