"""A fight as its generated forces see it: how large they should be, and what the track says of them."""

from dataclasses import asdict, dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from campaigns.battles.engagement import Terms, terms_of
from campaigns.battles.models import Battle, Deployment
from campaigns.battles.selectors import deployments_to
from campaigns.core.errors import Conflict
from campaigns.core.models import Campaign
from campaigns.opposition.models import Muster, NamedEnemy
from campaigns.opposition.strength import Expected, expected, total_bv
from rules.chaos.extras import ExtraUnit
from rules.chaos.lineups import other_side_bv
from rules.chaos.packs import QUALITIES
from rules.chaos.tracks import other_side_fp
from rules.factions import FACTIONS
from rules.ruleset import Ruleset
from rules.working import Mark, Worked, number

# The column that a force of each quality rolls on, where its track names none. A Clan's D and F hold no Clan designs.
USUAL_RATINGS = {False: dict(zip(QUALITIES, "fdcb", strict=True)), True: dict(zip(QUALITIES, "cbaa", strict=True))}


@dataclass(frozen=True)
class Recipe:
    faction: str
    rating: str
    quality: str
    mix: str
    weight: str = "mixed"

    def fields(self) -> dict[str, str]:
        return asdict(self)


@dataclass(frozen=True)
class Bounds:
    """What a force is sized by, and what it keeps to. `owners` are the ids of members with miniatures."""

    measure: str = Muster.Measure.FP
    most_units: int | None = None
    owners: tuple[str, ...] = ()

    def fields(self) -> dict[str, Any]:
        return {"measure": str(self.measure), "most_units": self.most_units, "owners": sorted(set(self.owners))}


@dataclass
class Fight:
    """`battles` are all that are fought together, the first one first."""

    battles: list[Battle]

    @classmethod
    def of(cls, battle: Battle) -> "Fight":
        battles = list(battle.in_the_fight().select_related("force").defer("report", "workings")) or [battle]
        battles[0].campaign = battle.campaign
        return cls(battles)

    @property
    def campaign(self) -> Campaign:
        return self.battles[0].campaign

    @cached_property
    def terms(self) -> Terms:
        return terms_of(self.battles[0])

    @property
    def bar_to_changes(self) -> Conflict | None:
        first, states = self.battles[0], {battle.status for battle in self.battles}
        if first.opponent_id:
            return Conflict(f"Players run both sides of {first}.")
        if not states <= set(Battle.UNREPORTED):
            return Conflict(f"{first} has been fought. Its forces can change only while no report is filed.")
        return None

    @property
    def awaits_deployment(self) -> bool:
        return all(battle.status == Battle.Status.DEPLOYING for battle in self.battles)

    @cached_property
    def rules(self) -> Ruleset:
        return self.campaign.rules

    @cached_property
    def deployments(self) -> list[Deployment]:
        return list(deployments_to(self.battles))

    @property
    def deployed_fp(self) -> Fraction:
        return sum((Fraction(battle.fp) for battle in self.battles), Fraction(0))

    @cached_property
    def deployed_bv(self) -> Worked:
        return total_bv(self.rules, "The players' adjusted BV", ((each.unit, each.crew) for each in self.deployments))

    @cached_property
    def _expected(self) -> Expected:
        return expected(self.rules, self.battles, self.terms.limits.share_percent)

    def percent(self, side: str) -> int:
        limits = self.terms.limits
        return limits.allied_percent if side == Muster.Side.ALLIED else limits.opposing_percent

    def budget(self, side: str, measure: str = Muster.Measure.FP) -> Worked:
        title, percent, by_bv = Muster.Side(side).label, self.percent(side), measure == Muster.Measure.BV
        if self.awaits_deployment:
            size, unit = (self._expected.bv, "BV") if by_bv else (self._expected.fp, "FP")
            label = f"{percent}% of the {number(size)} {unit} that the track lets the players bring"
            return Worked(title, unit).plus(label, size * Fraction(percent, 100), Mark.OURS).rounded()
        if by_bv:
            return other_side_bv(title, self.deployed_bv.value, percent)
        return other_side_fp(title, self.deployed_fp, percent)

    def extras(self, side: str) -> list[ExtraUnit]:
        return [extra for extra in self.terms.others.extras if extra.side == side]

    @property
    def sides(self) -> list[str]:
        """Those that the track calls for."""
        return [side for side in Muster.Side.values if self.percent(side) or self.extras(side)]

    def recipe(self, side: str, enemy: NamedEnemy | None = None) -> Recipe:
        """A named enemy keeps its own faction, and its own quality where the track names none."""
        others = self.terms.others
        if side == Muster.Side.ALLIED:
            faction, quality, rating = others.allied_faction or self.battles[0].force.faction, others.allied_quality, ""
        else:
            faction, quality, rating = others.opposing_faction, others.opposing_quality, others.opposing_rating
        if enemy:
            faction, quality = enemy.faction, quality or enemy.quality
        faction = faction if faction in FACTIONS else "mercenary"
        quality, clan = quality if quality in QUALITIES else "regular", FACTIONS[faction].clan
        mix = "mechs_and_armor" if clan else "combined"
        return Recipe(faction, rating or USUAL_RATINGS[clan][quality], quality, mix)
