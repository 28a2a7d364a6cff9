from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from html import unescape
from typing import Any
from uuid import UUID

from django.db import models
from django.db.models import Q
from django.utils.html import strip_tags

from campaigns.battles.models import Battle
from campaigns.core.markdown import rendered
from campaigns.core.models import Force, Row
from campaigns.tracks.versus.models import SealedDeployment as SealedDeployment
from rules.chaos.extras import ExtraUnit
from rules.chaos.objectives import Condition, TrackObjective, explained, most_paid, objectives_for, other_role
from rules.chaos.packs import LATER_TERMS, USUAL_TERMS
from rules.chaos.scenario import Scenario
from rules.chaos.special_rules import SharedRule
from rules.chaos.tracks import Objective, Option, earnings, forced_option, refit_share
from rules.ruleset import Ruleset, ruleset_under
from rules.working import Mark, Worked

TERMS = ("name", "cost", "objectives", *USUAL_TERMS, *LATER_TERMS)
# Lists of tracks leave these unread.
LONG_TERMS = ("briefing", "setup", "special_rules", "shared_rules")


class Track(Row):
    name = models.CharField(max_length=80)
    opening = models.BooleanField(default=False, help_text="A new force may start here.")
    hidden = models.BooleanField(default=False, help_text="From players, until a force reaches it.")
    only_for = models.ForeignKey(Force, models.PROTECT, null=True, related_name="+")
    cost = models.PositiveIntegerField()
    place = models.CharField(max_length=40, blank=True, help_text="The world that it is fought on.")
    realm = models.CharField(max_length=40, blank=True)
    share_percent = models.PositiveSmallIntegerField(default=100)
    opposing_percent = models.PositiveSmallIntegerField(default=100)
    allied_percent = models.PositiveSmallIntegerField(default=0)
    opposing_faction = models.CharField(max_length=40, blank=True)
    opposing_quality = models.CharField(max_length=12, default="regular")
    opposing_rating = models.CharField(max_length=1, blank=True, help_text="The column of their tables, if it is set.")
    allied_faction = models.CharField(max_length=40, blank=True)
    extra_units = models.JSONField(default=list, help_text="Each has the fields of an ExtraUnit.")
    briefing = models.TextField(blank=True)
    setup = models.TextField(blank=True)
    special_rules = models.TextField(blank=True)
    objectives = models.JSONField(default=list, help_text="Each has the fields of a TrackObjective.")
    options = models.JSONField(default=list, help_text="Each has the fields of a TrackOption.")
    role = models.CharField(max_length=8, blank=True, help_text="Whether the buyer attacks or defends.")
    turn_limit = models.PositiveSmallIntegerField(default=0)
    mapsheets = models.PositiveSmallIntegerField(default=0, help_text="0 leaves it to the number of units.")
    terrain = models.CharField(max_length=160, blank=True)
    home_edge = models.CharField(max_length=80, blank=True)
    enemy_edge = models.CharField(max_length=80, blank=True)
    allied_quality = models.CharField(max_length=12, blank=True)
    arrivals = models.JSONField(default=list, help_text="Each has the fields of an Arrival.")
    salvage = models.CharField(max_length=12, default="holder")
    salvage_objective = models.CharField(max_length=80, blank=True)
    rolled = models.JSONField(default=list, help_text="Each has the fields of a Band.")
    shared_rules = models.JSONField(default=list, help_text="Each has a name and a text, copied from a special rule.")
    next_ids = models.JSONField(default=list)
    next_when = models.JSONField(default=list, help_text="Each has a next track's id, and the fields of a Condition.")

    played: Scenario | None = None

    class Meta:
        ordering = ["created_at"]

    def __str__(self) -> str:
        return self.name

    @property
    def path(self) -> str:
        return self.url("track")

    @property
    def scenario(self) -> Scenario:
        """With no option and nothing rolled, unless this is a purchase's `as_bought`."""
        return self.played or Scenario.of({name: getattr(self, name) for name in TERMS if name not in LONG_TERMS})

    @property
    def rewards(self) -> int:
        """The most that the force's objectives pay."""
        return most_paid(self.played.objectives if self.played else objectives_for(self.objectives, self.role))

    @property
    def other_objectives(self) -> list[tuple[TrackObjective, str]]:
        """Those of a force that fights the buyer, explained, if they are not the buyer's own."""
        sided = any(row.get("side") for row in self.objectives)
        return explained(objectives_for(self.objectives, other_role(self.role))) if sided else []

    @property
    def summary(self) -> str:
        """The briefing as plain text."""
        return unescape(strip_tags(rendered(self.briefing)))

    @property
    def forced_option(self) -> int | None:
        return forced_option([option["bonus"] for option in self.options])

    @property
    def extras(self) -> list[ExtraUnit]:
        return [ExtraUnit(**extra) for extra in self.extra_units]

    @property
    def public_name(self) -> str:
        """For the journal, which everyone reads."""
        return "a hidden track" if self.hidden else f"the track {self.name}"

    def is_for(self, force_id: UUID) -> bool:
        return self.only_for_id in (None, force_id)

    @property
    def conditions(self) -> dict[str, Condition]:
        """By the id of each next track that depends on the result."""
        return {link["track"]: Condition(link["when"], link.get("objective", "")) for link in self.next_when}

    def closed_by(self, objectives: Sequence[TrackObjective], met: Collection[int], *, held: bool) -> list[str]:
        """The ids of the next tracks that this result rules out."""
        return [pk for pk, condition in self.conditions.items() if not condition.holds(objectives, met, held=held)]

    def terms(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in TERMS}


class SpecialRule(Row):
    """Written once for many tracks. Each keeps a copy, which an edit of the rule renews."""

    name = models.CharField(max_length=80)
    text = models.TextField()

    class Meta:
        ordering = ["created_at"]

    def __str__(self) -> str:
        return self.name

    @property
    def shared(self) -> SharedRule:
        return SharedRule(self.name, self.text)


class Opening(Row):
    """A track that the GM has added to a force's next ones, until the force buys any."""

    force = models.ForeignKey(Force, models.PROTECT, related_name="+")
    track = models.ForeignKey(Track, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return f"{self.track} for {self.force}"


class Purchase(Row):
    """A track that a force has taken, on the terms and the house rules of that day."""

    class Funding(models.TextChoices):
        PAID = "paid", "Paid in full"
        DEBT = "debt", "On debt"
        REFIT = "refit", "Refit track"

    force = models.ForeignKey(Force, models.PROTECT, related_name="+")
    track = models.ForeignKey(Track, models.PROTECT, related_name="+")
    battle = models.ForeignKey(Battle, models.PROTECT, related_name="+")
    funding = models.CharField(max_length=12, choices=Funding)
    overruled = models.BooleanField(default=False, help_text="On a debt that only the GM's word allowed.")
    skipped = models.ForeignKey(Track, models.PROTECT, null=True, related_name="+")
    terms = models.JSONField()
    chosen = models.JSONField(default=list, help_text="The places of the options taken.")
    cost_share = models.PositiveSmallIntegerField(default=100, help_text="Percent. Less when forces join.")
    reward_share = models.PositiveSmallIntegerField(default=100, help_text="Percent. Less when forces join.")
    open = models.BooleanField(default=True)
    earned = models.BigIntegerField(null=True)
    challenger = models.BooleanField(default=False, help_text="It fights the buyer, and has the other role.")
    closed = models.JSONField(default=list, help_text="The ids of the next tracks that its result ruled out.")

    class Meta:
        ordering = ["created_at"]
        constraints = [
            models.UniqueConstraint(
                fields=["force"], condition=Q(open=True, retired=False), name="one_track_at_a_time"
            ),
        ]

    def __str__(self) -> str:
        return str(self.terms["name"])

    @property
    def refit(self) -> bool:
        return self.funding == self.Funding.REFIT

    @property
    def as_bought(self) -> Track:
        """An unsaved track with these terms."""
        track = Track(**{name: self.terms[name] for name in TERMS if name in self.terms})
        track.played = self.scenario
        return track

    @property
    def rules(self) -> Ruleset:
        return ruleset_under(self.terms.get("house_rules", {}))

    @property
    def refit_share(self) -> str:
        return refit_share(self.rules)

    @property
    def scenario(self) -> Scenario:
        """As this force plays it: after its options and rolls."""
        return Scenario.of(self.terms, self.chosen, other_side=self.challenger)

    def earnings(self, met: Collection[int] | Mapping[int, int]) -> Worked:
        """`met` holds places among the scenario's objectives, or maps them to the times achieved."""
        whole = earnings(self.rules, self.objectives(met), self.options(), refit=self.refit)
        if self.reward_share == 100:
            return whole
        share = Fraction(self.reward_share, 100)
        return whole.times(f"This force's {self.reward_share}% share", share, Mark.OURS).rounded_down()

    def objectives(self, met: Collection[int] | Mapping[int, int]) -> list[Objective]:
        times = met if isinstance(met, Mapping) else dict.fromkeys(met, 1)
        return [each.achieved(times.get(place, 0)) for place, each in enumerate(self.scenario.objectives)]

    def options(self) -> list[Option]:
        listed = enumerate(self.terms["options"])
        return [Option(option["bonus"], place in self.chosen, option["name"]) for place, option in listed]
