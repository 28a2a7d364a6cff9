"""Platoons and squads: casualties, refits, specializations and field guns."""

import math
from collections.abc import Collection
from dataclasses import replace
from fractions import Fraction

from rules.chaos.prices import purchase_price, trooper_price
from rules.names import count, listed, name_of
from rules.refusal import Refusal
from rules.ruleset import Figure, Ruleset
from rules.units import Damage, Kind, Motive, Spec
from rules.working import Worked, number

MOTIVES = {
    "anti_mech": (Motive.FOOT, Motive.JUMP),
    "artillerists": (Motive.MOTORIZED, Motive.MECHANIZED),
    "bridge_builders": (Motive.MECHANIZED,),
    "minesweepers": (Motive.FOOT, Motive.JUMP),
    "fieldwork_engineers": (Motive.MECHANIZED,),
    "paratroops": (Motive.FOOT,),
    "scuba": (Motive.FOOT, Motive.MOTORIZED),
}
REMINDERS = {
    "anti_mech": "Gains an Anti-'Mech skill, and may make leg and swarm attacks.",
    "artillerists": "May buy and serve field guns or field artillery. Ultra and rotary autocannons can jam, and an "
    "LB-X carries either cluster or slug rounds.",
    "bridge_builders": "When defending, builds two light bridges or one medium bridge before the battle.",
    "demolition_engineers": "When defending, sets charges in two hexes before the battle.",
    "firefighters": "Puts out fires on the map.",
    "minesweepers": "Clears mines. When defending, lays up to 40 points of them before the battle.",
    "sensor_engineers": "Places and reads remote sensors.",
    "fieldwork_engineers": "When defending, fortifies up to three hexes before the battle.",
    "marines": "Trained for boarding and for zero gravity.",
    "mountain_troops": "Climbs where other infantry cannot.",
    "paramedics": "After a battle, saves one casualty free for every {troops.paramedics_per_casualty} paramedics left.",
    "paratroops": "Drops from aircraft.",
    "scuba": "Moves under water.",
    "xenoplanetary": "Trained for hostile atmospheres and gravities.",
}


def troop_condition(rules: Ruleset, unit: Spec, *, casualties: int, damaged_suits: int = 0) -> Damage:
    """A platoon's or squad's place on the damage scale follows from its losses."""
    if casualties >= unit.troopers:
        return Damage.DESTROYED
    if casualties >= unit.troopers * rules[f"troops.{unit.kind}_crippled"].value:
        return Damage.CRIPPLED
    return Damage.HEAVY if casualties else Damage.MINOR if damaged_suits else Damage.NONE


def needs_new_skills(rules: Ruleset, *, troopers: int, casualties: int) -> bool:
    return casualties >= troopers * rules["troops.new_skills"].value


def require_a_platoon(rules: Ruleset, troopers: int) -> None:
    """A platoon is a whole unit in the size modifier, so single troopers would raise a force's rate for a few SP."""
    if troopers < (least := rules["troops.least_hired"]).value:
        raise Refusal(f"A platoon is hired with {least} troopers at least, since it counts as a whole unit.")


def replacement_cost(rules: Ruleset, unit: Spec, troopers: int) -> Worked:
    return purchase_price(rules, replace(unit, troopers=troopers)).titled("Replacements")


def _per_trooper(rules: Ruleset, title: str, platoon: Spec, share: Figure) -> Worked:
    price = trooper_price(rules, platoon)
    each = math.ceil(price.value * share.value)
    cost = Worked(title, "SP").note(f"A trooper's price {price} × {share}, rounded up, is {each}", share.mark)
    return cost.plus(f"{count(platoon.troopers, 'trooper')} × {each}", platoon.troopers * each)


def infantry_refit_cost(rules: Ruleset, platoon: Spec, *, advanced: bool) -> Worked:
    if platoon.kind != Kind.INFANTRY:
        raise Refusal("Only conventional infantry takes this refit.")
    return _per_trooper(
        rules, "Infantry refit", platoon, rules[f"refit.infantry.{'advanced' if advanced else 'standard'}"]
    )


def specialization_slots(gunnery: int) -> int:
    return max(0, 4 - gunnery)


def specialization_cost(rules: Ruleset, specialization: str, platoon: Spec, *, gunnery: int, held: int) -> Worked:
    name = name_of(specialization)
    if platoon.kind != Kind.INFANTRY:
        raise Refusal("Only conventional infantry specializes.")
    if f"specialization.{specialization}" not in rules:
        raise Refusal(f"There is no specialization called {specialization}.", field="specialization")
    motives: Collection[Motive] = MOTIVES.get(specialization, tuple(Motive))
    if platoon.motive not in motives:
        raise Refusal(f"{name} is for {listed(motives, 'or')} infantry only.", field="specialization")
    slots = specialization_slots(gunnery)
    if not slots:
        raise Refusal(f"A platoon needs Gunnery 3 or better to specialize, and this one has {gunnery}.")
    if held >= slots:
        advice = " Improve its Gunnery first." if gunnery else ""
        raise Refusal(f"At Gunnery {gunnery} a platoon holds {count(slots, 'specialization')} at most.{advice}")
    return _per_trooper(rules, name, platoon, rules[f"specialization.{specialization}"])


def anti_mech_skill(unit: Spec, gunnery: int) -> int:
    return gunnery + (2 if unit.kind == Kind.INFANTRY and unit.motive == Motive.JUMP else 1)


def field_gun_cost(rules: Ruleset, *, guns: int, cbills_each: int) -> Worked:
    rate = rules["money.cbills_per_sp"]
    label = f"{count(guns, 'gun')} × {number(cbills_each)} C-bills ÷ {rate}"
    return Worked("Field guns", "SP").plus(label, Fraction(guns * cbills_each) / rate.value, rate.mark).rounded_up()


def paramedic_saves(rules: Ruleset, paramedics_left: int) -> int:
    return math.ceil(paramedics_left / rules["troops.paramedics_per_casualty"].value)
