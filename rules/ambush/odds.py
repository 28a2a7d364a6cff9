"""How likely an attack is to come to each end, before any die falls."""

from dataclasses import dataclass
from fractions import Fraction

from rules.ambush import damage
from rules.ambush.attacks import Attack, chance_of, failure_percent
from rules.ambush.d10 import FACES, odds_at_or_under, span
from rules.ambush.weapons import Armor, Weapon
from rules.ruleset import Ruleset
from rules.working import Worked

RESULTS = {
    "panic": "Panic",
    "wound": "Wound",
    "incapacitate": "Incapacitate",
    "kill": "Kill",
    "knock_out": "Knock-out, on top",
    "blind": "Blind, on top",
}


@dataclass(frozen=True)
class Prospect:
    """One step of the attack: the dice that give it, and the chance that the attack gets this far and does."""

    key: str
    label: str
    dice: str
    odds: Fraction

    @property
    def percent(self) -> Fraction:
        return round(100 * self.odds, 1)


@dataclass(frozen=True)
class Odds:
    chance: Worked
    prospects: tuple[Prospect, ...]

    def __getitem__(self, key: str) -> Prospect:
        return {prospect.key: prospect for prospect in self.prospects}[key]


def odds_of_piercing(rules: Ruleset, weapon: Weapon, armor: Armor) -> Fraction:
    least = damage.least_to_pierce(rules, weapon, armor)
    return Fraction(0) if least is None else 1 - odds_at_or_under(least - 1)


def _first_strike(rules: Ruleset, weapon: Weapon, armor: Armor, hit: Fraction) -> list[Prospect]:
    through, prospects = hit * odds_of_piercing(rules, weapon, armor), []
    if damage.must_pierce(rules, weapon, armor):
        least = damage.least_to_pierce(rules, weapon, armor)
        prospects.append(
            Prospect("pierce", f"Pierce {armor.label}", "never" if least is None else span(least, 9), through)
        )
    harms = [damage.harm_of(rules, weapon, face) for face in FACES]
    for column, faces in damage.faces_for(rules, weapon).items():
        showing = sum(getattr(harm, column) if column in damage.ON_TOP else harm.effect == column for harm in harms)
        prospects.append(Prospect(str(column), RESULTS[column], faces, through * Fraction(showing, 10)))
    return prospects


def odds_of(rules: Ruleset, attack: Attack) -> Odds:
    """The results are those of the first strike on the first target."""
    chance, weapon, prospects, hit = chance_of(rules, attack), attack.weapon, [], Fraction(1)
    if (percent := failure_percent(rules, attack)) is not None:
        fails = Fraction(min(max(percent, 0), 100), 100)
        prospects.append(
            Prospect("fail", "Jam" if weapon.gun else "Dud", f"01–{percent:02}" if fails else "never", fails)
        )
        hit -= fails
    hit *= odds_at_or_under(chance.whole)
    prospects.append(Prospect("hit", "Hit", span(0, chance.whole), hit))
    if attack.targets and damage.harmful(rules, weapon):
        prospects += _first_strike(rules, weapon, attack.targets[0].kit.armor, hit)
    return Odds(chance, tuple(prospects))
