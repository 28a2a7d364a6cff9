"""A firefight as it stands: its squads as they were fielded, under the deeds that have not been taken back."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from uuid import UUID

from campaigns.core.events import standing
from campaigns.core.models import Member
from campaigns.core.seals import forces_played
from campaigns.squads.events import AreaCleared, Ended, Reopened, RoundEnded, SoldierState
from campaigns.squads.models import Deed, Fielded, Firefight, Squad
from rules.ambush.kit import Kit
from rules.ambush.soldiers import Fighter, State
from rules.refusal import Refusal
from rules.ruleset import Ruleset


class Rights:
    """Which squads a member runs. A GM runs them all."""

    def __init__(self, member: Member) -> None:
        self.member = member
        self.forces = set() if member.is_gm else forces_played(member)

    def runs(self, squad: Squad) -> bool:
        own = squad.force_id in self.forces if squad.force_id else squad.owner_id == self.member.pk
        return self.member.plays and (own or self.member.is_gm)


@dataclass(frozen=True)
class Side:
    fielded: Fielded
    fighters: list[Fighter]

    @property
    def active(self) -> int:
        return sum(not each.down for each in self.fighters)

    def casualties(self, rules: Ruleset) -> int:
        return sum(each.casualty(rules) for each in self.fighters)


@dataclass
class Scene:
    firefight: Firefight
    sides: list[Side]
    # Oldest first.
    deeds: list[Deed]

    @cached_property
    def standing(self) -> list[Deed]:
        return standing(self.deeds)

    @cached_property
    def fighters(self) -> dict[str, Fighter]:
        return {each.id: each for side in self.sides for each in side.fighters}

    def fighter(self, soldier_id: str | UUID) -> Fighter:
        if str(soldier_id) not in self.fighters:
            raise Refusal("That soldier is not in this firefight.")
        return self.fighters[str(soldier_id)]

    def side_of(self, fighter: Fighter) -> Side:
        return next(side for side in self.sides if any(each.id == fighter.id for each in side.fighters))

    def has_a_part(self, rights: Rights) -> bool:
        return any(rights.runs(side.fielded.squad) for side in self.sides)

    @property
    def round(self) -> int:
        return 1 + sum(isinstance(deed.event, RoundEnded) for deed in self.standing)

    @cached_property
    def acted(self) -> set[str]:
        """The soldiers who have done something this round."""
        began = max((deed.number for deed in self.standing if isinstance(deed.event, RoundEnded)), default=0)
        return {deed.card for deed in self.standing if deed.number > began}

    @property
    def over(self) -> bool:
        events = (deed.event for deed in reversed(self.standing))
        return isinstance(next((each for each in events if isinstance(each, Ended | Reopened)), None), Ended)

    @property
    def areas(self) -> list[Deed]:
        cleared = {deed.event.line for deed in self.standing if isinstance(deed.event, AreaCleared)}
        return [deed for deed in self.standing if deed.area and str(deed.pk) not in cleared]


def _fighter(soldier: dict[str, Any], name: str, state: SoldierState | None) -> Fighter:
    kit = Kit.from_json(soldier["kit"])
    return Fighter(soldier["id"], name, kit, state.state() if state else State.fresh(kit))


def scene_of(firefight: Firefight) -> Scene:
    fielded = list(Fielded.objects.filter(firefight=firefight).select_related("squad", "battle", "unit", "reported"))
    deeds = list(Deed.objects.filter(fight=firefight.pk))
    taken_back = {deed.takes_back for deed in deeds}
    for deed in deeds:
        deed.void = deed.number in taken_back
    states = {soldier: state for deed in standing(deeds) for soldier, state in deed.event.after.items()}
    names = Counter(soldier["name"] for side in fielded for soldier in side.soldiers)
    sides = [
        Side(
            side,
            [
                _fighter(each, each["name"] + f" ({side})" * (names[each["name"]] > 1), states.get(each["id"]))
                for each in side.soldiers
            ],
        )
        for side in fielded
    ]
    return Scene(firefight, sides, deeds)
