"""“Suggest a force”, for any screen on which units are ticked. `battles/_suggestion.html` draws it."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from django import forms

from campaigns.core.fields import WholeField
from campaigns.roster.models import Unit
from rules.advice import Candidate, Limit, Measure, Suggestion, harms, suggest_force
from rules.bv import crewed_bv
from rules.chaos.rating import force_points
from rules.ruleset import Ruleset
from rules.units import SHIPS, Damage

LARGEST_LIMIT = 1_000_000


def candidate(rules: Ruleset, unit: Unit) -> Candidate:
    """The unit must have its crew loaded, as a roster's do."""
    spec, crew, bv = unit.spec, unit.crew, unit.bv
    if crew and bv is not None:
        bv = crewed_bv(unit.kind, unit.motive, bv, crew.gunnery, crew.piloting)
    lost = harms(
        rules,
        spec,
        bv or 0,
        casualties=unit.casualties,
        suits=unit.damaged_suits,
        dry=bool(unit.spent_ammo),
        wounds=crew.wounds if crew else 0,
    )
    name = f"{unit}, {crew.skills}" if crew else str(unit)
    return Candidate(name, force_points(rules, [spec]).value, spec.tons, bv, tuple(lost))


class Suggester(forms.Form):
    """Reads a page's query string. `legal` always holds, and the player may set a limit of their own beside it."""

    most = WholeField(label="Also keep within", min_value=1, max_value=LARGEST_LIMIT, required=False)
    measure = forms.ChoiceField(label="Counted in", required=False)
    sound = forms.BooleanField(label="Leave damaged units at home", required=False)

    def __init__(self, query: Mapping[str, str], rules: Ruleset, units: Sequence[Unit], legal: Limit) -> None:
        super().__init__(query, label_suffix="", auto_id="suggest_%s")
        self.asked, self.rules, self.legal = "suggest" in query, rules, legal
        self.able = [unit for unit in units if not unit.bar_to_fielding and unit.kind not in SHIPS]
        measure = self.fields["measure"]
        assert isinstance(measure, forms.ChoiceField)
        measure.choices = [
            (each, "Adjusted BV" if each == Measure.BV else each)
            for each in reversed(Measure)
            if each != Measure.FP or rules.economy.has_fp
        ]
        measure.widget.attrs["class"] = "half"

    @cached_property
    def limits(self) -> list[Limit]:
        if not self.is_valid() or not self.cleaned_data["most"]:
            return [self.legal]
        own = Limit(Measure(self.cleaned_data["measure"] or Measure.BV), self.cleaned_data["most"])
        return (
            [min(self.legal, own, key=lambda each: each.most)]
            if own.measure == self.legal.measure
            else [self.legal, own]
        )

    @cached_property
    def pool(self) -> list[Unit]:
        sound = self.is_valid() and self.cleaned_data["sound"]
        return [unit for unit in self.able if not sound or unit.damage == Damage.NONE]

    @cached_property
    def suggestion(self) -> Suggestion:
        return suggest_force([candidate(self.rules, unit) for unit in self.pool], self.limits)

    @cached_property
    def units(self) -> list[Unit]:
        return [self.pool[place] for place in self.suggestion.places]

    def ticked(self, earlier: Sequence[object]) -> list[str]:
        """The ids to tick: an earlier choice stands until the player asks for a suggestion."""
        chosen = earlier if earlier and not self.asked else [unit.pk for unit in self.units]
        return [str(pk) for pk in chosen]
