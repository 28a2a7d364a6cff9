from typing import Any

from django import forms

from campaigns.core.campaign_actions import SETTINGS, SWITCHES, pay_percent
from campaigns.core.fields import LineField, ProseField, RowField, WholeField
from campaigns.core.force_actions import being_entered, free_insignia
from campaigns.core.forms import ActionForm, reason_field
from campaigns.core.insignia import COLORS, EMBLEMS
from campaigns.core.models import Campaign, Force, Member, Role
from campaigns.core.rule_sets import OPTIONAL
from rules import factions
from rules.units import Formation

FORMATIONS = [(Formation.LANCE, "Lances of 4"), (Formation.STAR, "Stars of 5"), (Formation.LEVEL_II, "Level IIs of 6")]


class CampaignForm(ActionForm):
    name = LineField(label="Name")
    year = WholeField(
        label="Year",
        min_value=2000,
        max_value=3999,
        initial=3025,
        help_text="Later designs stay out.",
        error_messages=dict.fromkeys(("min_value", "max_value"), "Enter a year from 2000 to 3999."),
    )
    rule_sets = forms.MultipleChoiceField(
        label="Also play",
        choices=list(OPTIONAL.items()),
        initial=["table"],
        required=False,
        widget=forms.CheckboxSelectMultiple(attrs={"layout": "rows"}),
        help_text="The campaign shows only what is ticked. A GM can change this at any time, and nothing is lost.",
    )


class SettingsForm(CampaignForm):
    def __init__(self, data: Any, campaign: Campaign) -> None:
        initial = {name: getattr(campaign, name) for name in SETTINGS}
        initial |= {name: bool(campaign.rules[f"switch.{name}"]) for name in SWITCHES}
        super().__init__(data, initial=initial | {"rule_sets": campaign.rule_sets})
        economy = campaign.rules.economy
        self.set_choices("rule_sets", (choice for choice in OPTIONAL.items() if choice[0] != economy.book))
        for name, label in (SETTINGS | SWITCHES).items():
            prefix = "House rule: " if name in SWITCHES else ""
            self.fields.setdefault(name, forms.BooleanField(label=prefix + label, required=False))
        if not economy.has_tracks:
            self.drop("tracks_on")
        self.fields["pay_percent"] = WholeField(
            label="House rule: contract pay, %",
            min_value=1,
            max_value=1000,
            required=False,
            initial=pay_percent(campaign.rules),
        )


class RoleForm(ActionForm):
    role = forms.ChoiceField(
        label="Role",
        choices=[(Role.PLAYER, "Player"), (Role.GM, "GM"), (Role.SPECTATOR, "Spectator")],
        initial=Role.PLAYER,
        widget=forms.RadioSelect,
        help_text="A GM approves requests, has the last word, and may play too. A spectator only watches.",
    )


class InviteForm(RoleForm):
    force = RowField(label="Force", required=False, help_text="Players who share a force share its warchest.")
    shown_when = {"force": ("role", Role.PLAYER, Role.GM)}

    def __init__(self, data: Any, campaign: Campaign, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        forces = Force.objects.filter(campaign=campaign).exclude(stage=Force.Stage.DISBANDED)
        self.offer("force", forces, blank="They build their own", label=lambda force: f"They join {force}")


class SeatForm(ActionForm):
    member = RowField(label="Player")

    def __init__(self, data: Any, force: Force) -> None:
        super().__init__(data)
        members = Member.objects.filter(campaign=force.campaign_id, present=True).exclude(role=Role.SPECTATOR)
        self.offer("member", members.exclude(pk__in=force.seats.values("member")), blank="Choose…")


def _tiles(label: str, names: tuple[str, ...]) -> forms.ChoiceField:
    widget = forms.RadioSelect(attrs={"layout": "chips tiles", "pictures": label.lower()})
    choices = [(name, name.capitalize()) for name in names]
    return forms.ChoiceField(label=label, choices=choices, required=False, widget=widget)


class FoundForceForm(ActionForm):
    name = LineField(label="Name")
    color = _tiles("Color", COLORS)
    emblem = _tiles("Emblem", EMBLEMS)
    faction = forms.ChoiceField(label="Faction", choices=factions.choices, help_text="Its designs are easiest to get.")
    formation = forms.ChoiceField(
        label="Formation", choices=FORMATIONS, initial=Formation.LANCE, widget=forms.RadioSelect
    )
    carried_over = forms.BooleanField(
        label="We are in mid-campaign: enter the force and its purse as they stand", required=False
    )

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data, initial=free_insignia(list(Force.objects.filter(campaign=campaign))))


class EditForceForm(ActionForm):
    name = LineField(label="Name")
    color = _tiles("Color", COLORS)
    emblem = _tiles("Emblem", EMBLEMS)
    formation = forms.ChoiceField(label="Formation", choices=FORMATIONS, widget=forms.RadioSelect)
    notes = ProseField(label="Notes")
    reason = reason_field(required=False, help_text="Needed only to change the formation, which sets the SP rate.")

    def __init__(self, data: Any, force: Force, member: Member) -> None:
        super().__init__(data, initial={name: getattr(force, name) for name in self.base_fields if name != "reason"})
        self.formation_kept = force.formation
        if not force.building and not member.is_gm:
            self.drop("formation")
        if force.building or not member.is_gm:
            self.drop("reason")

    def arguments(self) -> dict[str, Any]:
        return {"formation": self.formation_kept, **super().arguments()}


class PurseForm(ActionForm):
    wp = WholeField(label="WP")
    sp = WholeField(label="SP")
    cbills = WholeField(label="C-bills")
    debt = WholeField(label="Debt, in WP")
    reason = reason_field()

    def __init__(self, data: Any, force: Force, campaign: Campaign) -> None:
        super().__init__(data, initial={name: getattr(force, name) for name in ("wp", "sp", "cbills", "debt")})
        self.fields["debt"].label = f"Debt, in {campaign.owed_in}"
        self.drop(*{"wp", "sp"}.difference(campaign.rules.economy.currencies))
        if being_entered(force):
            self.drop("reason")


class ApproveForm(ActionForm):
    target = WholeField(label="Another target", min_value=2, max_value=12, required=False, help_text="Optional.")
    reason = reason_field(required=False, help_text="Needed to change a target, or to approve your own request.")

    def __init__(self, data: Any, *, retargets: bool) -> None:
        super().__init__(data)
        if not retargets:
            self.drop("target")
            self.fields["reason"].help_text = "Needed only to approve your own request."


class GrantCpForm(ActionForm):
    member = RowField(label="Player")
    cp = WholeField(label="CP", min_value=-10_000, max_value=10_000, help_text="A negative number takes points away.")
    reason = reason_field()

    def __init__(self, data: Any, force: Force) -> None:
        super().__init__(data)
        self.offer("member", Member.objects.filter(pk__in=force.seats.values("member")))
