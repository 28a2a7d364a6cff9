"""The generator. The words are in missions.toml and scenery.toml, and the sums in `figures`."""

from collections.abc import Collection, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from itertools import count, islice, pairwise
from typing import Any

from rules.chaos.extras import ExtraUnit
from rules.chaos.objectives import Condition
from rules.chaos.packs import LATER_TERMS, LONGEST_NAME, QUALITIES, USUAL_TERMS, Packed, trimmed
from rules.chaos.special_rules import library
from rules.dice import Dice
from rules.factions import FACTIONS
from rules.generator import rows
from rules.generator.cast import Cast, Place, Setting, adjective, cast_for, made_up_places, realm_for, words
from rules.generator.chance import below, deck, pick, shuffled
from rules.generator.figures import HIGHEST_STAKES, Means, figures
from rules.names import upper_first
from rules.refusal import Refusal
from rules.ruleset import Ruleset

MOST_STAGES = 9
MOST_OFFERED = 6
ALLIED_PERCENT = 25
# Extra units are out of scale against a force smaller than this.
UNITS_FOR_EXTRAS = 4


@dataclass(frozen=True)
class Order:
    """`taken` holds the names that tracks already have. An empty `enemy` or `places` comes from the setting."""

    means: Means
    setting: Setting
    harsh: bool = False
    enemy: str = ""
    places: Sequence[Place] = ()
    taken: Collection[str] = ()


def missions() -> dict[str, str]:
    return {key: mission["title"] for key, mission in words("missions").items()}


class _Writer:
    """Deals from decks, so that tracks which are generated together repeat as little as they can."""

    def __init__(self, rules: Ruleset, dice: Dice, order: Order) -> None:
        self.rules, self.dice, self.order = rules, dice, order
        self.taken = {name.casefold() for name in order.taken}
        self.keys = (f"track_{number}" for number in count(1))
        self.places = [*(order.places or (*order.setting.places, *made_up_places(dice, order.setting)))]
        self._decks: dict[str, Iterator[Any]] = {}

    def deal(self, name: str, cards: list[Any]) -> Any:
        return next(self._decks.setdefault(name, deck(self.dice, cards)))

    def cast(self) -> Cast:
        return cast_for(self.dice, self.order.setting, self.order.enemy)

    def place(self, cast: Cast) -> Place:
        index: int = self.deal("places", [*range(len(self.places))])
        if not self.places[index].realm:
            self.places[index] = Place(self.places[index].name, realm_for(self.dice, self.order.setting, cast.enemy))
        return self.places[index]

    def mission(self, *, finale: bool | None = None) -> str:
        patterns = words("missions")
        fitting = [key for key in patterns if finale in (None, patterns[key].get("finale", False))]
        return str(self.deal(f"missions {finale}", fitting))

    def _name(self, patterns: list[str], blanks: dict[str, str]) -> str:
        names = [pattern.format_map(blanks)[: LONGEST_NAME - 5] for pattern in shuffled(self.dice, patterns)]
        numbered = (name if number == 1 else f"{name} {number}" for number in count(1) for name in names)
        name = next(name for name in numbered if name.casefold() not in self.taken)
        self.taken.add(name.casefold())
        return name

    def _quality(self, cast: Cast, stakes: int) -> str:
        better = FACTIONS[cast.enemy].clan - (cast.enemy in ("militia", "pirates"))
        return QUALITIES[max(0, min(3, (stakes + below(self.dice, 3) + better + 2) // 4))]

    def track(self, key: str, cast: Cast, place: Place, *, stakes: int, part: str) -> Packed:
        """`part` is the track's in its story: `alone`, `first`, `middle` or `last`."""
        dice, order, mission, scenery = self.dice, self.order, words("missions")[key], words("scenery")
        ground = self.deal("grounds", scenery["grounds"])
        blanks = {
            "place": place.name,
            "site": f"{self.deal('sites', scenery['sites'])} {pick(dice, ground['features'])}",
            "foe": adjective(cast.enemy),
            "leader": cast.leader.short,
            "leader_in_full": str(cast.leader),
            "contact": cast.contact.short,
            "contact_in_full": str(cast.contact),
        }
        lead_in = self.deal(part, scenery["lead_ins"][part])
        situation = self.deal(f"{key} situations", mission["situations"])
        orders = self.deal(f"{key} orders", mission["orders"])
        options = [*islice(shuffled(dice, mission["options"]), 1 + below(dice, 2)), pick(dice, ground["options"])]
        quality = self._quality(cast, stakes)
        options += [
            each for each in scenery["stronger"] if quality != QUALITIES[-1] or "quality_change" not in each
        ] * below(dice, 2)
        weights = [objective["weight"] for objective in mission["objectives"]][: 2 + bool(below(dice, 3))]
        sums = figures(
            self.rules, dice, order.means, stakes=stakes, weights=weights, options=len(options), harsh=order.harsh
        )
        extras = mission.get("extra_units", []) if order.means.units >= UNITS_FOR_EXTRAS else []
        rolled = rows.rolled_size(sums.opposing_percent) if mission.get("size_rolled") else []
        terms = {
            "name": self._name(mission["names"], blanks),
            "cost": sums.cost,
            "place": place.name,
            "realm": place.realm,
            "share_percent": sums.share_percent,
            "opposing_percent": USUAL_TERMS["opposing_percent"] if rolled else sums.opposing_percent,
            "opposing_faction": cast.enemy,
            "opposing_quality": quality,
            "opposing_rating": "",
            "allied_percent": ALLIED_PERCENT if mission.get("allies") else 0,
            "allied_faction": cast.ally if mission.get("allies") else "",
            "extra_units": [ExtraUnit(**extra).stored() for extra in extras],
            "briefing": f"{lead_in}\n\n{situation} {pick(dice, ground['looks'])}\n\n{orders}".format_map(blanks),
            "setup": f"{scenery['field']}\n\n{mission['setup']}".format_map(blanks),
            "special_rules": mission["rules"].format_map(blanks),
            "shared_rules": [library()["forced withdrawal"]._asdict()],
            "terrain": upper_first(ground["maps"]),
            "rolled": rolled,
            "objectives": rows.objectives(mission, sums, order.means.units, blanks),
            "options": rows.options(options, sums, blanks),
            **{name: deepcopy(mission[name]) for name in LATER_TERMS if name in mission},
        }
        return Packed(next(self.keys), trimmed(terms), opening=part in ("alone", "first"))


def one_track(rules: Ruleset, dice: Dice, order: Order, mission: str = "") -> Packed:
    if mission and mission not in missions():
        raise Refusal("There is no such mission.", field="mission")
    writer = _Writer(rules, dice, order)
    cast, stakes = writer.cast(), below(dice, HIGHEST_STAKES + 1)
    return writer.track(mission or writer.mission(), cast, writer.place(cast), stakes=stakes, part="alone")


def _spread(dice: Dice, tracks: int) -> list[int]:
    """Stakes from low to high, so that a poor force always has a cheap choice."""
    if tracks == 1:
        return [below(dice, HIGHEST_STAKES + 1)]
    low, high = below(dice, 2), HIGHEST_STAKES - below(dice, 2)
    return [low + (high - low) * place // (tracks - 1) for place in range(tracks)]


def how_many_offers(rules: Ruleset) -> int:
    return max(1, min(MOST_OFFERED, int(rules["generator.terms.tracks_offered"])))


def offers(rules: Ruleset, dice: Dice, order: Order) -> list[Packed]:
    """Unrelated tracks, of which a force takes one."""
    writer, tracks = _Writer(rules, dice, order), []
    for stakes in _spread(dice, how_many_offers(rules)):
        cast = writer.cast()
        tracks.append(writer.track(writer.mission(finale=False), cast, writer.place(cast), stakes=stakes, part="alone"))
    return tracks


def _linked(stage: list[Packed], following: list[Packed]) -> Iterator[Packed]:
    """Each track leads to its nearest neighbors in the next stage: two at least, and all of them between them.
    In a stage of three, the one with the highest stakes follows only if the first objective is met."""
    for place, track in enumerate(stage):
        near = following[:2] if place == 0 else following[-2:] if place == len(stage) - 1 else following
        first = track.terms["objectives"][0]
        earned = (
            {near[-1].key: Condition("met", first.get("group") or first["name"])} if following[2:] == near[-1:] else {}
        )
        yield replace(track, next=tuple(later.key for later in near), conditions=earned)


def arc(rules: Ruleset, dice: Dice, order: Order, stages: int) -> list[Packed]:
    """One enemy commander, from two openings to two endings. A force plays one track of each stage."""
    if not 2 <= stages <= MOST_STAGES:
        raise Refusal(f"An arc has from 2 to {MOST_STAGES} stages.", field="stages")
    writer = _Writer(rules, dice, order)
    cast, written = writer.cast(), []
    for stage in range(stages):
        part = "first" if stage == 0 else "last" if stage == stages - 1 else "middle"
        place, rising = writer.place(cast), (HIGHEST_STAKES - 1) * stage // (stages - 1)
        width = 2 + below(dice, 2) if part == "middle" else 2
        stakes = [rising, rising + 1, max(0, rising - 1)][:width]
        written.append(
            [
                writer.track(writer.mission(finale=part == "last"), cast, place, stakes=each, part=part)
                for each in sorted(stakes)
            ]
        )
    return [*(track for stage, following in pairwise(written) for track in _linked(stage, following)), *written[-1]]
