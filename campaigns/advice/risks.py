"""The chance that each open track ends in debt."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from typing import Any

from django import forms

from campaigns.core.fields import WholeField
from campaigns.tracks.models import Purchase, Track
from campaigns.tracks.position import Progress
from rules.advice import Outlook, outlook
from rules.chaos.scenario import check_options
from rules.chaos.tracks import Option
from rules.refusal import Refusal
from rules.working import Worked, number, signed

USUAL_ODDS = 50


class PercentField(WholeField):
    def to_python(self, value: Any) -> int | None:
        return super().to_python(value.strip().removesuffix("%") if isinstance(value, str) else value)


class Risk(forms.Form):
    """One track's odds and options, read from the page's query string. With `bought`, the track is paid for."""

    def __init__(self, query: Mapping[str, str], position: Progress, track: Track, bought: Purchase | None) -> None:
        self.scenario = track.scenario
        prefix = (bought.track_id if bought else track.pk).hex[:8]
        usual = {f"{prefix}-odds{place}": str(USUAL_ODDS) for place in range(len(self.scenario.objectives))}
        super().__init__(usual | dict(query.items()), prefix=prefix, label_suffix="")
        self.position, self.track, self.bought = position, track, bought
        for place, objective in enumerate(self.scenario.objectives):
            tries = f", {objective.full_times} chances" if objective.counted else ""
            self.fields[f"odds{place}"] = PercentField(
                label=objective.name,
                help_text=f"{number(objective.reward)} WP{' each' * objective.counted}{tries}",
                max_value=100,
                error_messages={"required": "Give odds from 0 to 100."},
            )
        for place, option in enumerate(() if bought else track.options):
            label = f"With {option['name']}, {signed(option['bonus'])} WP"
            self.fields[f"option{place}"] = forms.BooleanField(label=label, required=False)

    def clean(self) -> dict[str, Any]:
        chosen = [place for place in range(len(self.scenario.options)) if self.cleaned_data.get(f"option{place}")]
        try:
            check_options(self.scenario.options, chosen)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None
        return self.cleaned_data

    def odds(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("odds")]

    def options(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("option")]

    @property
    def bar(self) -> str:
        """Why the force could not take the track now, if it could not."""
        return "" if self.bought or self.position.can_pay(self.track) else self.position.bar_to_borrowing or ""

    @cached_property
    def balance(self) -> Worked:
        force, funds = self.position.force, self.position.roster.funds
        balance = Worked("Balance before the battle", "WP").plus("Warchest", force.wp)
        for label, amount in (
            ("SP and C-bills, were they converted", funds - force.wp),
            ("Debt", -force.debt),
            ("The track's cost", 0 if self.bought else -self.track.cost),
        ):
            balance = balance.plus(label, amount) if amount else balance
        return balance

    @cached_property
    def outlook(self) -> Outlook | None:
        if not self.is_valid():
            return None
        data, track, bought = self.cleaned_data, self.track, self.bought
        objectives = [(each, Fraction(data[f"odds{at}"], 100)) for at, each in enumerate(self.scenario.objectives)]
        balance = self.balance.whole
        if not bought:
            options = [Option(each["bonus"], data[f"option{at}"]) for at, each in enumerate(track.options)]
            return outlook(self.position.roster.rules, balance, objectives, options)
        return outlook(
            bought.rules, balance, objectives, bought.options(), refit=bought.refit, share_percent=bought.reward_share
        )


def risks(query: Mapping[str, str], position: Progress) -> list[Risk]:
    """Of the track that the force has taken, or else of each that it could take next."""
    if position.current:
        bought = Purchase.objects.get(pk=position.current.pk)
        return [Risk(query, position, bought.as_bought, bought)]
    return [Risk(query, position, track, None) for track in position.next_tracks]
