"""Hit markers: three categories, each of which works until it reaches its limit."""

from collections.abc import Mapping
from enum import StrEnum

from rules.dice import checked
from rules.ruleset import Ruleset
from rules.units import Damage
from rules.working import Mark, Worked


class Category(StrEnum):
    BODY = "body"
    COMBAT = "combat"
    MOVEMENT = "movement"


AT_THE_LIMIT = {Category.BODY: "destroyed", Category.COMBAT: "cannot fire", Category.MOVEMENT: "cannot move"}


def category_of(face: int) -> Category:
    """The damage die: 1–2 body, 3–4 combat, 5–6 movement."""
    checked([face], 1, 6)
    return list(Category)[(face - 1) // 2]


def limit_of(rules: Ruleset, category: str) -> int:
    return max(int(rules[f"hit_limit.{category}"]), 1)


def given_out(rules: Ruleset, hits: Mapping[str, int]) -> list[Category]:
    return [category for category in Category if hits.get(category, 0) >= limit_of(rules, category)]


def fire_penalty(rules: Ruleset, combat_hits: int) -> int:
    """Nothing by default. Under the house rule, every combat hit tells at once."""
    return combat_hits * int(rules["hit_marker.combat_penalty"])


def marker_damage(rules: Ruleset, hits: Mapping[str, int]) -> Damage:
    if spent := given_out(rules, hits):
        return Damage.DESTROYED if Category.BODY in spent else Damage.CRIPPLED
    if hits.get(Category.COMBAT) or hits.get(Category.MOVEMENT):
        return Damage.HEAVY
    return Damage.MINOR if hits.get(Category.BODY) else Damage.NONE


def marker_working(rules: Ruleset, hits: Mapping[str, int]) -> Worked:
    worked, spent = Worked("Hit markers"), given_out(rules, hits)
    for category in Category:
        effect = f": {AT_THE_LIMIT[category]}" if category in spent else ""
        label = f"{category.title()} hits, with a limit of {limit_of(rules, category)}{effect}"
        worked = worked.plus(label, hits.get(category, 0), rules[f"hit_limit.{category}"].mark)
    return worked.note(f"Damage for the report: {marker_damage(rules, hits)}", Mark.OURS)
