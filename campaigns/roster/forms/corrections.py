from typing import Any

from django import forms

from campaigns.core.fields import LineField, RowsField, TonsField, WholeField
from campaigns.core.force_actions import being_entered
from campaigns.core.forms import ActionForm, reason_field
from campaigns.core.models import Campaign, Force, Member
from campaigns.roster.forms.shared import ability_choices, add_owner, checkboxes, design_field, pick_number
from campaigns.roster.models import Crew, Unit
from rules.chaos import crews, infantry
from rules.chaos.training import MAY_HAVE_ABILITIES
from rules.names import choices
from rules.units import TROOPS, Damage, Kind

SKILLS = range(9)


class CorrectionForm(ActionForm):
    def add_reason(self, force: Force) -> None:
        if not being_entered(force):
            self.fields["reason"] = reason_field()

    def add_skills(self) -> None:
        self.fields["gunnery"] = pick_number("Gunnery", SKILLS, initial=4)
        self.fields["piloting"] = pick_number("Piloting", SKILLS, initial=5)


def _damage_field() -> forms.ChoiceField:
    return forms.ChoiceField(label="Damage", choices=choices(Damage), initial=Damage.NONE)


class AddUnitForm(CorrectionForm):
    shown_when = dict.fromkeys(("crew_name", "gunnery", "piloting"), ("crewed", "on"))

    def __init__(self, data: Any, campaign: Campaign, force: Force, member: Member) -> None:
        super().__init__(data)
        design_field(self, campaign)
        self.fields["damage"] = _damage_field()
        self.fields["crewed"] = forms.BooleanField(label="It has a crew", required=False, initial=True)
        self.fields["crew_name"] = LineField(label="Pilot's or crew's name", required=False)
        self.add_skills()
        add_owner(self, force, member)
        self.add_reason(force)


class AddCrewForm(CorrectionForm):
    kind = forms.ChoiceField(
        label="Kind", choices=[(kind, title) for kind, title in crews.TITLES.items() if kind not in TROOPS]
    )
    crew_name = LineField(label="Name", required=False)

    def __init__(self, data: Any, force: Force, member: Member) -> None:
        super().__init__(data)
        self.add_skills()
        add_owner(self, force, member)
        self.add_reason(force)


class CorrectUnitForm(CorrectionForm):
    damage = _damage_field()
    casualties = WholeField(label="Troopers lost", max_value=999)
    damaged_suits = WholeField(label="Damaged suits", max_value=999)
    downtime = WholeField(label="Tracks left in the shop", max_value=20)
    kills = WholeField(label="Kills", max_value=9999)
    rearmed = forms.BooleanField(label="Its ammunition is full", required=False)
    remove = forms.BooleanField(
        label="Remove this unit from the force", required=False, help_text="The force is paid nothing for it."
    )

    def __init__(self, data: Any, force: Force, unit: Unit) -> None:
        names = ("damage", "casualties", "damaged_suits", "downtime", "kills")
        super().__init__(data, initial={name: getattr(unit, name) for name in names})
        self.drop("damage" if unit.troops else "casualties")
        if unit.kind != Kind.BATTLE_ARMOR:
            self.drop("damaged_suits")
        if not unit.spent_ammo:
            self.drop("rearmed")
        self.add_reason(force)


class CorrectCrewForm(CorrectionForm):
    def __init__(self, data: Any, campaign: Campaign, force: Force, crew: Crew) -> None:
        names = ("gunnery", "piloting", "kills", "wounds", "edge", "abilities", "specializations")
        super().__init__(data, initial={"xp": f"{float(crew.xp):g}", **{name: getattr(crew, name) for name in names}})
        self.add_skills()
        if crew.troops:
            options = [("", "None"), *SKILLS] if crew.kind == Kind.INFANTRY else SKILLS
            self.fields["piloting"] = pick_number("Anti-'Mech skill", options, required=crew.kind != Kind.INFANTRY)
        else:
            hurt = range(crews.DEADLY_WOUNDS) if crew.piloted else [(0, "Unhurt"), (1, "Hurt")]
            self.fields["wounds"] = pick_number("Wounds", [*hurt, (crews.DEADLY_WOUNDS, "Dead")])
        self.fields["xp"] = TonsField(label="XP", max_value=9999)
        self.fields["kills"] = WholeField(label="Kills", max_value=9999)
        if crew.kind in MAY_HAVE_ABILITIES:
            self.fields["edge"] = WholeField(label="Edge points", max_value=999)
            self.fields["abilities"] = checkboxes("Abilities", ability_choices(campaign.rules))
        if crew.kind == Kind.INFANTRY:
            self.fields["specializations"] = checkboxes("Specializations", choices(infantry.REMINDERS))
        self.add_reason(force)


class AwardXpForm(ActionForm):
    people = RowsField(label="Crews", required=False)
    xp = WholeField(label="XP for each", min_value=-1000, max_value=1000, help_text="A negative number takes XP away.")
    reason = reason_field()

    def __init__(self, data: Any, force: Force) -> None:
        super().__init__(data)
        self.offer("people", force.crews.filter(status=Crew.Status.ACTIVE))
        self.fields["people"].widget.attrs["layout"] = "rows"
