"""What a house rule may be: each figure's range, and what must hold between figures."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from fnmatch import fnmatchcase
from fractions import Fraction
from functools import cache
from itertools import pairwise

from rules.labels import full_label, label_of
from rules.refusal import Refusal
from rules.ruleset import Figure, Ruleset, default_ruleset
from rules.working import to_places

HALF, CENT, FINE = Fraction(1, 2), Fraction(1, 100), Fraction(1, 10_000)
_NUMBER = re.compile(r"[-+]?(\d{1,15}(\.\d{0,6})?|\.\d{1,6}|\d{1,15}/[1-9]\d{0,6})", re.ASCII)
_GROUPED = re.compile(r"[1-9]\d{0,2}([, ]\d{3})+(\.\d+)?", re.ASCII)


@dataclass(frozen=True)
class Span:
    least: Fraction | int
    most: Fraction | int
    step: Fraction | int = 1

    def __contains__(self, value: Fraction) -> bool:
        return self.least <= value <= self.most and value % self.step == 0

    def __str__(self) -> str:
        if self.switch:
            return "0 for off or 1 for on"
        ends = f"from {to_places(self.least, 6)} to {to_places(self.most, 6)}"
        return f"a whole number {ends}" if self.step == 1 else f"{ends}, in steps of {to_places(self.step, 6)}"

    @property
    def switch(self) -> bool:
        return (self.least, self.most, self.step) == (0, 1, 1)


SHARE, RATE = Span(0, 1, CENT), Span(0, 10_000, CENT)
# The first pattern that fits a key gives its span. A key that none fits gets one from its table's own values.
SPANS = {
    "*switch.*": Span(0, 1),
    "start.wp": Span(0, 10**6),
    "start.cp": Span(0, 10_000, HALF),
    "start.*": Span(1, 8),
    "fp.*": Span(HALF, 100, HALF),
    "cp.skill.*": Span(0, 100),
    "cp.*": Span(0, 100, HALF),
    "formation.*": Span(1, 36),
    "technology.least.f": Span(0, 0),
    "technology.least.*": Span(1, 200),
    "technology.multiplier.*": Span(CENT, 100, CENT),
    "technology.weight.*": Span(0, 10, HALF),
    "money.*": Span(1, 10**6),
    "track.units_per_mapsheet": Span(1, 100),
    "track.*_share": SHARE,
    "hire.*": Span(0, 100_000, FINE),
    "repair.*": RATE,
    "refit.*": RATE,
    "rearm.*": RATE,
    "price.*": RATE,
    "sale.*": SHARE,
    "downtime.*": Span(0, 20),
    "market.rolls": Span(1, 100),
    "availability.row.*": Span(2, 12),
    "availability.modifier.*": Span(-6, 10),
    "crew.least.*": Span(2, 20),
    "crew.gunnery.*": Span(0, 7),
    "crew.bonus.most": Span(0, 10),
    "crew.quality.*": Span(-10, 10),
    "healing.fought_unhurt": Span(0, 6),
    "healing.rested": Span(0, 6),
    "xp.*": Span(0, 100, HALF),
    "training.general.xp_per_cp": Span(0, 100),
    "training.general.sp_per_xp": RATE,
    "training.xp.*": Span(0, 100, HALF),
    "specialization.*": Span(0, 100, CENT),
    "troops.paramedics_per_casualty": Span(1, 100),
    "troops.least_hired": Span(1, 50),
    "troops.*": Span(CENT, 1, CENT),
    "company.cbills": Span(0, 10**11),
    "company.most_units": Span(1, 300),
    "fielding.most_units": Span(1, 300),
    "broken_contract.losses_share": SHARE,
    "broken_contract.faction_multiple": Span(1, 10),
    "contract_bonus.*": Span(0, 10**8),
    "company.*": Span(0, 50),
    "tonnage.*": Span(20, 10_000),
    "mission.salvage.*": Span(0, 100),
    "mission.turns.*": Span(0, 100),
    "contract.pay_scale": Span(CENT, 10, CENT),
    "contract.*": SHARE,
    "support.*": SHARE,
    "clause_points.faction_points_each": Span(1, 100),
    "clause_points.bv_each": Span(1, 100_000),
    "clause_points.*": Span(0, 20),
    "clause_price.*": Span(1, 20),
    "clause_rights.salvage": Span(1, 50),
    "clause_rights.compensation": Span(1, 33),
    "fortune_repair.*": SHARE,
    "contract_cost.upkeep": Span(0, 1, FINE),
    "faction_points.least": Span(-100, 0),
    "likely_damage.*": SHARE,
    "generator.terms.*_share": Span(1, 100),
    "generator.terms.*_enemy": Span(0, 1000),
    "generator.terms.tracks_offered": Span(1, 6),
    "generator.terms.least_units_fielded": Span(0, 36),
    "generator.*.multiple": Span(CENT, 100, CENT),
    "generator.*": Span(0, 100_000),
    "opposition.mix.support_share": SHARE,
    "opposition.mix.fp_for_each_troop": Span(1, 100),
    "opposition.size.tolerance": SHARE,
    "opposition.size.bv_for_each_fp": Span(1, 1000),
    "opposition.odds.*": Span(0, 100),
    "advice.bv_lost.*": SHARE,
    "crippling.engine_hits": Span(1, 3),
    "crippling.sensor_hits": Span(1, 2),
    "crippling.torsos": Span(1, 3),
    "crippling.fighter_structure": SHARE,
    "crippling.*": Span(1, 6),
    "hit_limit.*": Span(1, 20),
    "hit_marker.combat_penalty": Span(0, 1),
    "hit_marker.repair_roll": Span(1, 6),
    "artillery.*": Span(0, 20),
    "catastrophic.*": Span(0, 6),
    "electronics.*": Span(0, 10, HALF),
    "probe_roll.*": Span(2, 12),
    "clause_in_play.rerolls": Span(0, 20),
    "clause_in_play.*emplacement": Span(1, 99),
    "clause_in_play.hidden_tons": Span(0, 10_000),
    "clause_in_play.*": Span(2, 12),
    "ambush.damage.*": Span(0, 9),
    "ambush.pierced.*": Span(0, 9),
    "ambush.wounds.*": Span(-1, 9),
    "ambush.pack.*": Span(1, 30),
    "ambush.squad.soldiers": Span(1, 30),
    "ambush.squad.*": Span(0, 1000),
    "ambush.range.*": Span(2, 999),
    "ambush.base_chance.*": Span(0, 20),
    **{f"ambush.{table}.*": Span(-10, 10) for table in ("terrain", "fire", "throw", "assault")},
    **{f"ambush.malfunction.{row}": Span(-10, 10) for row in ("weapon_skill", "initiative")},
    "ambush.*": Span(0, 100),
    "strategic.design.*_divisor": Span(1, 10**7),
    "strategic.scouting.*_tons": Span(Fraction(1, 20), 100, CENT),
    "strategic.turn.powered_down": SHARE,
    "strategic.turn.fight_turns": Span(1, 99),
    "strategic.fast.token_share": SHARE,
    "strategic.fast.token_deducts_ready": Span(0, 1),
}
# Each of these figures must be above the next.
FALLING = (
    [f"technology.least.{letter}" for letter in "abcdf"],
    [f"crew.least.{grade}" for grade in ("elite", "veteran", "regular")],
    [f"ambush.pierced.{fault}" for fault in ("power", "combat", "maneuver")],
)


@cache
def span_of(key: str) -> Span:
    if pattern := next((pattern for pattern in SPANS if fnmatchcase(key, pattern)), None):
        return SPANS[pattern]
    rules = default_ruleset()
    value, values = rules[key].value, [figure.value for figure in rules.table(key.rpartition(".")[0]).values()]
    most = 10 * max(max(values), -min(values), Fraction(1))
    step = next(step for step in (Fraction(1), CENT, FINE, Fraction(1, value.denominator)) if value % step == 0)
    return Span(-most if min(values) < 0 else 0 if min(values) == 0 else step, most, step)


def shown(key: str, figure: Figure) -> str:
    return ("On" if figure else "Off") if span_of(key).switch else str(figure)


def written(value: Fraction) -> str:
    """As a file or a form holds it."""
    plain = to_places(value, 6).replace(",", "").replace("−", "-")
    return plain if Fraction(plain) == value else str(value)


def read_figure(key: str, text: str) -> Fraction:
    rules = default_ruleset()
    if key not in rules:
        close = "".join(f" Did you mean {each}?" for each in get_close_matches(key[:80], rules.figures, 1, 0.8))
        raise Refusal(f"There is no figure called {key[:80]}.{close}", field=key)
    text = text.strip().replace("−", "-")
    text = re.sub("[, ]", "", text) if _GROUPED.fullmatch(text) else text.replace(",", ".")
    if not _NUMBER.fullmatch(text) or Fraction(text) not in span_of(key):
        raise Refusal(f"{full_label(rules, key)} must be {span_of(key)}.", field=key)
    return Fraction(text)


def _beside(rules: Ruleset, key: str, other: str) -> str:
    return label_of(key) if key.rpartition(".")[0] == other.rpartition(".")[0] else full_label(rules, key)


def _check_together(rules: Ruleset) -> None:
    bands = (
        [key for band in ("long", "medium", "short") if (key := f"ambush.range.{band}.{weapon}") in rules]
        for weapon in rules.table("ambush.range.short")
    )
    for keys in (*FALLING, *bands):
        for higher, lower in pairwise(keys):
            if rules[higher].value <= rules[lower].value:
                raise Refusal(
                    f"{full_label(rules, higher)} must be above {_beside(rules, lower, higher)}.", field=higher
                )
    for least in (key for key in rules.figures if key.startswith("generator.") and ".least_" in key):
        if (most := least.replace(".least_", ".most_")) in rules and rules[most].value < rules[least].value:
            raise Refusal(f"{full_label(rules, most)} must not be below {label_of(least)}.", field=most)
    if abs(rules["start.gunnery"].value - rules["start.piloting"].value) > 2:
        raise Refusal("A new crew's two skills may be 2 apart at most.", field="start.piloting")
    if sum(figure.value for figure in rules.table("likely_damage").values()) > 1:
        raise Refusal("The chances of damage add up to more than 1.", field="likely_damage.minor")


def checked(changes: Mapping[str, str]) -> dict[str, str]:
    """The house rules to store: those that differ from the defaults, each written one way."""
    rules = default_ruleset()
    values = {key: read_figure(key, text) for key, text in changes.items()}
    house = {key: written(value) for key, value in values.items() if value != rules[key].value}
    _check_together(rules.with_house_rules(house))
    return house
