from typing import Any

from campaigns.core.fields import LineField, WholeField
from campaigns.core.forms import ActionForm
from campaigns.core.models import Campaign, Force, Member
from campaigns.roster.forms.shared import (
    WishForm,
    add_owner,
    checkboxes,
    design_field,
    pick_number,
    radio,
    weight_field,
)
from campaigns.roster.models import Unit
from rules.chaos.construction import Recruit
from rules.chaos.training import EDGE_REMINDER, MAY_HAVE_ABILITIES
from rules.names import choices, name_of
from rules.ruleset import Ruleset
from rules.units import SHIPS, WEIGHED, Kind


def _skill_options(rules: Ruleset, skill: str) -> list[tuple[int, str]]:
    start = int(rules[f"start.{skill}"])
    costs = (
        (level, sum(int(rules[f"cp.skill.to_{step}"]) for step in range(level, start)))
        for level in range(start, -1, -1)
    )
    return [(level, f"{level} ({cost} CP)" if cost else f"{level} (free)") for level, cost in costs]


class RecruitForm(ActionForm):
    def add_recruit(self, rules: Ruleset) -> None:
        self.fields["crew_name"] = LineField(
            label="Pilot's or crew's name", required=False, help_text="Left empty, one is made up."
        )
        for skill in ("gunnery", "piloting"):
            self.fields[skill] = pick_number(
                name_of(skill), _skill_options(rules, skill), initial=int(rules[f"start.{skill}"])
            )
        self.fields["edge"] = WholeField(
            label="Edge points",
            max_value=99,
            required=False,
            help_text=f"{rules['cp.other.edge']} CP each. {EDGE_REMINDER}",
        )
        abilities = sorted((key, f"{name_of(key)} ({cp} CP)") for key, cp in rules.table("cp.ability").items())
        self.fields["abilities"] = checkboxes("Abilities", abilities)

    def arguments(self) -> dict[str, Any]:
        arguments = super().arguments()
        recruit = Recruit(
            arguments.pop("gunnery"),
            arguments.pop("piloting", Recruit.piloting),
            tuple(arguments.pop("abilities", ())),
            arguments.pop("edge", None) or 0,
        )
        return {"recruit": recruit, **arguments}


class PlanForm(RecruitForm):
    kind = radio("Kind", choices(kind for kind in Kind if kind not in SHIPS), initial=Kind.MECH)
    weight_class = weight_field()
    protomechs = pick_number("ProtoMechs in the Point", range(1, 6), initial=5)
    shown_when = {
        "weight_class": ("kind", *WEIGHED),
        "protomechs": ("kind", Kind.PROTOMECH),
        "piloting": ("kind", *WEIGHED, Kind.PROTOMECH),
        "edge": ("kind", *MAY_HAVE_ABILITIES),
        "abilities": ("kind", *MAY_HAVE_ABILITIES),
    }

    def __init__(self, data: Any, campaign: Campaign, force: Force, member: Member, owner: str | None) -> None:
        super().__init__(data)
        self.add_recruit(campaign.rules)
        if member.is_gm:
            add_owner(self, force, owner or member, label="Paid from the CP of")


class ReplanForm(RecruitForm):
    def __init__(self, data: Any, campaign: Campaign, unit: Unit) -> None:
        crew = unit.crew
        assert crew
        skills = {name: getattr(crew, name) for name in ("gunnery", "piloting", "abilities", "edge")}
        super().__init__(data, initial={"crew_name": crew.name, **skills})
        self.add_recruit(campaign.rules)
        if unit.troops:
            self.drop("piloting")
        if unit.kind not in MAY_HAVE_ABILITIES:
            self.drop("abilities", "edge")


class RollDesignForm(WishForm):
    def __init__(self, data: Any, campaign: Campaign, force: Force, unit: Unit) -> None:
        super().__init__(data, initial={"how": "specific", "design": unit.wanted} if unit.wanted else None)
        self.add_wish(campaign, force, kind=unit.kind, weight_class=unit.spec.weight_class or "")
        self.add_dice(campaign)


class BookResultForm(ActionForm):
    def __init__(self, data: Any, campaign: Campaign, kind: str, weight_class: str) -> None:
        super().__init__(data)
        design_field(self, campaign, kind=kind, weight_class=weight_class, label="The design that you rolled")
