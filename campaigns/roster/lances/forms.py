from typing import Any

from campaigns.core.fields import LineField, RowField, RowsField
from campaigns.core.forms import ActionForm
from campaigns.roster.lances.selectors import grouped, word_for
from campaigns.roster.models import Lance, Unit
from campaigns.roster.selectors import Roster
from rules.names import upper_first

_FIRST_NAMES = ("Command", "Battle", "Fire", "Recon", "Striker", "Assault", "Support", "Pursuit")


def _suggested(roster: Roster, lances: list[Lance]) -> dict[str, Any]:
    """The next name, and as many units as make one of the force's formations, from those that are in none."""
    names = (f"{first} {upper_first(word_for(roster.force))}" for first in _FIRST_NAMES)
    taken = {lance.name.casefold() for lance in lances}
    size = int(roster.rules[f"formation.{roster.force.formation}"])
    return {
        "name": next((name for name in names if name.casefold() not in taken), ""),
        "units": [str(unit.pk) for unit in roster.everything if not unit.lance_id][:size],
    }


class LanceForm(ActionForm):
    name = LineField(label="Name", max_length=60)
    units = RowsField(label="Units", required=False)
    leader = RowField(label="Leader", required=False, help_text="The crew of one of its units.")

    def __init__(self, data: Any, roster: Roster, lances: list[Lance], lance: Lance | None = None) -> None:
        if lance:
            own = grouped([lance], roster.everything)[0]
            leader = own.leader and str(own.leader.pk)
            initial = {"name": lance.name, "units": [str(unit.pk) for unit in own.units], "leader": leader}
        else:
            initial = _suggested(roster, lances)
        super().__init__(data, initial=initial)
        others = {other.pk: f" (in {other})" for other in lances if other != lance}

        def label(unit: Unit) -> str:
            return f"{unit}, {unit.crew or 'no crew'}{others.get(unit.lance_id, '') if unit.lance_id else ''}"

        self.offer("units", roster.everything, label=label)
        self.fields["units"].widget.attrs["layout"] = "rows"
        seats = {unit.crew: unit for unit in roster.everything if unit.crew}
        self.offer("leader", seats, blank="Nobody", label=lambda crew: f"{crew.ranked_name}, in {seats[crew]}")
