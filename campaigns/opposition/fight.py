"""A fight as its generated forces see it: how large they should be, and what the track says of them."""

from dataclasses import asdict, dataclass
from fractions import Fraction
from functools import cached_property

from campaigns.battles.engagement import Terms, terms_of
from campaigns.battles.models import Battle
from campaigns.core.errors import Conflict
from campaigns.opposition.models import Muster
from rules.chaos.extras import ExtraUnit
from rules.chaos.tracks import other_side_fp
from rules.factions import FACTIONS
from rules.working import Worked

QUALITIES = ("green", "regular", "veteran", "elite")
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


@dataclass
class Fight:
    """`battles` are all that are fought together, the first one first."""

    battles: list[Battle]

    @classmethod
    def of(cls, battle: Battle) -> "Fight":
        return cls(list(battle.in_the_fight().select_related("force").defer("report", "workings")) or [battle])

    @cached_property
    def terms(self) -> Terms:
        return terms_of(self.battles[0])

    @property
    def bar_to_changes(self) -> Conflict | None:
        first, states = self.battles[0], {battle.status for battle in self.battles}
        if first.opponent_id:
            return Conflict(f"Players run both sides of {first}.")
        if not states <= {Battle.Status.DEPLOYING, Battle.Status.FIGHTING}:
            return Conflict(f"{first} has been fought. Its forces can change only while no report is filed.")
        if Battle.Status.FIGHTING not in states:
            return Conflict(f"Nobody has deployed to {first} yet, and the other sides are a share of the FP deployed.")
        return None

    def percent(self, side: str) -> int:
        limits = self.terms.limits
        return limits.allied_percent if side == Muster.Side.ALLIED else limits.opposing_percent

    def budget(self, side: str) -> Worked:
        deployed = sum((Fraction(battle.fp) for battle in self.battles), Fraction(0))
        return other_side_fp(Muster.Side(side).label, deployed, self.percent(side))

    def extras(self, side: str) -> list[ExtraUnit]:
        return [extra for extra in self.terms.others.extras if extra.side == side]

    @property
    def sides(self) -> list[str]:
        """Those that the track calls for."""
        return [side for side in Muster.Side.values if self.percent(side) or self.extras(side)]

    def recipe(self, side: str) -> Recipe:
        others = self.terms.others
        if side == Muster.Side.ALLIED:
            faction, quality, rating = others.allied_faction or self.battles[0].force.faction, "", ""
        else:
            faction, quality, rating = others.opposing_faction, others.opposing_quality, others.opposing_rating
        faction = faction if faction in FACTIONS else "mercenary"
        quality, clan = quality if quality in QUALITIES else "regular", FACTIONS[faction].clan
        mix = "mechs_and_armor" if clan else "combined"
        return Recipe(faction, rating or USUAL_RATINGS[clan][quality], quality, mix)
