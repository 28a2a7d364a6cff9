"""What a member can do now with each unit and crew of a force that they command."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from campaigns.core.models import Member
from campaigns.roster.models import Crew, Unit
from campaigns.roster.selectors import Roster, may_handle
from rules.chaos import infantry, training
from rules.units import OUT_OF_ACTION, WEIGHED


@dataclass(frozen=True)
class NextActions:
    roster: Roster
    member: Member

    @property
    def _between_battles(self) -> bool:
        return self.roster.force.active and not self.roster.force.in_battle

    @property
    def _may_spend(self) -> bool:
        return self._between_battles and not self.roster.force.debt

    @property
    def _units(self) -> list[Unit]:
        return [unit for unit in self.roster.units if may_handle(self.member, unit)]

    def trainees(self) -> list[Crew]:
        planned = {unit.crew_id for unit in self.roster.planned}
        serving = (crew for crew in self.roster.people if crew.pk not in planned)
        return [crew for crew in serving if self._may_spend and may_handle(self.member, crew)]

    def ready_to_train(self) -> set[Crew]:
        """Those with the XP to raise a skill."""

        @cache
        def xp_for(skill: str, level: int) -> Fraction:
            return training.skill_step(self.roster.rules, skill, level).xp.value

        def can_raise(crew: Crew, skill: str) -> bool:
            level = getattr(crew, skill)
            if not level or skill in crew.raised:
                return False
            return xp_for(skill, level) <= crew.xp

        return {crew for crew in self.trainees() if any(can_raise(crew, skill) for skill in training.SKILLS)}

    def assignable(self) -> list[Unit]:
        return [unit for unit in self._units if self._between_battles and not unit.troops]

    def spare_for(self, unit: Unit) -> Crew | None:
        fitting = (crew for crew in self.roster.spare_crews if crew.kind == unit.kind and may_handle(self.member, crew))
        return next((crew for crew in fitting if not crew.size or crew.size >= (unit.crew_size or 0)), None)

    def ways_to_crew(self) -> dict[Unit, str]:
        """For each empty unit, the page that assigns a spare crew if there is one, or else that hires one."""
        force = self.roster.force
        return {
            unit: unit.url("assign") if self.spare_for(unit) else f"{force.url('hire_crew')}?unit={unit.pk}"
            for unit in self.assignable()
            if not unit.crew_id and (self.spare_for(unit) or self._may_spend)
        }

    def refittable(self) -> list[Unit]:
        sound = (unit for unit in self._units if not unit.downtime and unit.damage not in OUT_OF_ACTION)
        return [unit for unit in sound if self._may_spend and unit.kind in WEIGHED]

    def rebuildable(self) -> list[Unit]:
        """The platoons and squads that must roll new skills."""
        troops, rules = (unit for unit in self.roster.units if unit.troops and self._may_spend), self.roster.rules
        return [
            unit
            for unit in troops
            if infantry.needs_new_skills(rules, troopers=unit.troopers, casualties=unit.casualties)
        ]
