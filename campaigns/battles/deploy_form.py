"""Choosing the units that go: by ticks, or a whole lance at once."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from django import forms

from campaigns.core.fields import RowField, RowsField, WholeField
from campaigns.core.forms import ActionForm
from campaigns.core.models import Force
from campaigns.roster.lances.selectors import lances_of
from campaigns.roster.models import Lance, Unit
from campaigns.roster.selectors import Roster, rosters
from rules.chaos.rating import force_points
from rules.chaos.tracks import fp_limit
from rules.ruleset import Ruleset
from rules.units import SHIPS


def roster_to_deploy(rules: Ruleset, force: Force) -> Roster:
    """Choosing units needs neither their owners nor their record sheets."""
    return rosters(rules, [force], owners=False, sheets=False)[0]


@dataclass(frozen=True)
class LanceChoice:
    """`units` are those that can go, and `left` those that cannot."""

    lance: Lance
    units: list[Unit]
    left: list[Unit]
    fp: Fraction
    fits: bool


def lance_choices(roster: Roster, share_percent: int) -> list[LanceChoice]:
    """The lances that have a unit to fight with."""
    limit, choices = fp_limit(roster.fp.value, share_percent).value, []
    for group in lances_of(roster.force, roster.units):
        if group.lance and (fighting := sum(unit.kind not in SHIPS for unit in group.ready)):
            fp = force_points(roster.rules, [unit.spec for unit in group.ready]).value
            left = [unit for unit in group.units if unit.bar_to_fielding]
            choices.append(LanceChoice(group.lance, group.ready, left, fp, fp <= limit or fighting == 1))
    return choices


class UnitsForm(ActionForm):
    units = RowsField(label="Units", required=False)
    lance = RowField(label="Lance", required=False, help_text="Its units that can fight go too.")

    def __init__(self, data: Any, roster: Roster, lances: list[LanceChoice], chosen: list[str], **initial: str) -> None:
        super().__init__(data, initial={"units": chosen, **initial})
        self.roster, self.lances = roster, {each.lance: each.units for each in lances}
        self.offer("units", roster.units)
        self.offer("lance", self.lances, blank="None")

    def ticked(self) -> list[str]:
        """A lance that was sent and refused comes back as ticks."""
        sent = (units for lance, units in self.lances.items() if str(lance.pk) == self["lance"].value())
        return sorted({*(self["units"].value() or ()), *(str(unit.pk) for unit in next(sent, []))})

    def rows(self) -> list[tuple[Unit, Fraction, bool]]:
        units, ticked = sorted(self.roster.units, key=lambda unit: bool(unit.bar_to_fielding)), set(self.ticked())
        return [(unit, force_points(self.roster.rules, [unit.spec]).value, str(unit.pk) in ticked) for unit in units]

    def arguments(self) -> dict[str, Any]:
        arguments = super().arguments()
        lance = self.lances.get(arguments.pop("lance"), [])
        return arguments | {"units": [*lance, *arguments["units"]]}


class DeployForm(UnitsForm):
    others = WholeField(label="Opposing and allied units, without infantry", max_value=999, required=False)
    other_infantry = WholeField(label="Opposing and allied platoons and squads", max_value=999, required=False)
    version = forms.CharField(required=False, widget=forms.HiddenInput, help_text="Of the deployment that it replaces.")
