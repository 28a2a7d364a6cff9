"""Catastrophic pilot damage, and floating criticals."""

from dataclasses import dataclass

from rules.chaos.crews import DEADLY_WOUNDS
from rules.dice import checked
from rules.ruleset import Ruleset
from rules.working import Worked

CAUSES = {
    "heavy_weapon": "Head destroyed by a weapon of 12 or more damage",
    "cockpit_critical": "Cockpit destroyed by a critical hit",
    "artillery": "Head destroyed by artillery",
}
_PARTS = {"C": "center", "L": "left", "R": "right", "T": "torso", "A": "arm", "G": "leg", "H": "head"}
# A 'Mech's hit locations on 2 to 12, by the side that is attacked. The rear uses the front's.
_LOCATIONS = {
    "front": "CT RA RA RG RT CT LT LG LA LA H",
    "left": "LT LG LA LA LG LT CT RT RA RG H",
    "right": "RT RG RA RA RG RT CT LT LA LG H",
}


@dataclass(frozen=True)
class Catastrophe:
    hits: Worked
    dead: bool


def added_hits(rules: Ruleset, **causes: bool) -> Worked:
    """Everything but the die. `causes` has the keys of `CAUSES`."""
    hits = Worked("Hits added to 1d6")
    for key, label in {"base": "Always", **{key: CAUSES[key] for key in CAUSES if causes.get(key)}}.items():
        figure = rules[f"catastrophic.{key}"]
        hits = hits.plus(label, figure.value, figure.mark)
    return hits.rounded_up()


def catastrophic_damage(rules: Ruleset, roll: int, *, wounds: int = 0, **causes: bool) -> Catastrophe:
    """In place of an instant death. The hits add to the `wounds` that the pilot has."""
    checked([roll], 1, 6)
    hits = Worked("Pilot hits").plus("1d6", roll).joined(added_hits(rules, **causes))
    dead = wounds + hits.whole >= DEADLY_WOUNDS
    return Catastrophe(hits.note(f"With {wounds} from before, the pilot {'is killed' if dead else 'lives'}"), dead)


def floating_critical(roll: int, facing: str) -> str:
    """Where the second roll puts a hit whose first was a 2. Another 2 is the torso on that side."""
    return " ".join(_PARTS[letter] for letter in _LOCATIONS[facing].split()[roll - 2])
