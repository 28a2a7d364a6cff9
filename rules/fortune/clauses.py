"""The special clauses, and what a side may spend on them."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.fortune.contracts import Mission, Side, Size
from rules.names import count, listed, name_of
from rules.refusal import Refusal
from rules.ruleset import Ruleset
from rules.working import Mark, Number, Worked, number

# It is in the table `clause_price`.
ONE_PRICE = ()


@dataclass(frozen=True)
class Clause:
    """`points` has each number that may be spent on it, where more buy more. `hexes` is how many secret hexes it takes,
    at most."""

    name: str
    points: tuple[int, ...]
    wording: str
    side: Side | None = None
    hexes: int = 0

    def reminder(self, rules: Ruleset) -> str:
        return rules.worded(self.wording)


CLAUSES = {
    "paid_transport": Clause("Paid Transport", ONE_PRICE, "The employer pays for the trip."),
    "salvage_rights": Clause(
        "Salvage Rights",
        (2, 4),
        "Bought two points at a time. Each point is {clause_rights.salvage}% more salvage, up to 100%. It pays only "
        "if you hold the field.",
    ),
    "loss_compensation": Clause(
        "Loss Compensation",
        (1, 2, 3),
        "Each point repays {clause_rights.compensation}% of your repair bills and of the units that you lose.",
    ),
    "bonus_faction_points": Clause(
        "Bonus Faction Points", (1, 2, 3), "Each point is one more faction point, but only if you succeed."
    ),
    "time_limit": Clause(
        "Change Time Limit", (1, 2), "Each point is one turn more for an attacker, or one fewer for a defender."
    ),
    "recon": Clause(
        "Recon",
        ONE_PRICE,
        "Rerolls of your own initiative: {clause_in_play.rerolls}. An enemy Comms Jammer cancels it.",
    ),
    "comms_jammer": Clause(
        "Comms Jammer",
        ONE_PRICE,
        "Rerolls that you force on the enemy's initiative: {clause_in_play.rerolls}. Enemy Recon cancels it.",
    ),
    "artillery": Clause(
        "Artillery",
        ONE_PRICE,
        "A Thumper fires at one hex each turn and hits on {clause_in_play.artillery}+; a miss scatters by its margin. "
        "One ground unit there takes 15 to the front, in fives, and all others in or next to the hex take 5. "
        "Airborne units are safe.",
    ),
    "anti_artillery": Clause(
        "Anti-Artillery Task Force",
        ONE_PRICE,
        "Roll 2d6 as each turn ends. On {clause_in_play.anti_artillery}+ the enemy's artillery is out for good.",
    ),
    "air_support": Clause(
        "Air Support",
        ONE_PRICE,
        "Once, strafe five hexes in a line. Everything in them, friends too, is hit on {clause_in_play.air_support}+ "
        "plus its movement and terrain modifiers, for one 10-point hit to the front.",
    ),
    "air_deployment": Clause(
        "Air Deployment",
        ONE_PRICE,
        "Up to 100 tons of jumping 'Mechs and infantry drop into any hex as turn 2 begins, and act at once.",
        Side.ATTACKER,
    ),
    "rapid_assault": Clause(
        "Rapid Assault",
        ONE_PRICE,
        "Your deployment zone reaches six hexes deeper. In a Diversion, only the diversionary force gains this.",
        Side.ATTACKER,
    ),
    "fog_of_war": Clause(
        "Fog of War",
        ONE_PRICE,
        "After the first movement phase, take back one unit that has neither attacked nor been hurt, deploy it "
        "afresh and move it.",
        Side.ATTACKER,
    ),
    "portable_beagle": Clause(
        "Portable Beagle",
        ONE_PRICE,
        "One 'Mech carries a Beagle Active Probe in a hand that then cannot punch, and it cannot swing a club. "
        "The probe is lost with that hand.",
        Side.ATTACKER,
    ),
    "orbital_bombardment": Clause(
        "Orbital Bombardment",
        ONE_PRICE,
        "After deployment, a strike hits your secret hex on {clause_in_play.orbital_bombardment}+, or scatters by its "
        "margin. Within two hexes, everything takes 10 in fives, mines are cleared and hidden units are shown.",
        Side.ATTACKER,
        hexes=1,
    ),
    "hidden_units": Clause(
        "Hidden Units",
        ONE_PRICE,
        "Up to {clause_in_play.hidden_tons} tons start hidden, more than six hexes from the attacker's deployment "
        "zone. Probes can find them.",
        Side.DEFENDER,
        hexes=24,
    ),
    "minefields": Clause(
        "Minefields",
        (1, 2),
        "Eight secret hexes, none on or beside an objective, each explode once: 5 damage (10 for two points) to a leg "
        "or a vehicle's front, and a piloting roll or a motive hit. Probes find them, and artillery clears them.",
        Side.DEFENDER,
        hexes=8,
    ),
    "fortifications": Clause(
        "Fortifications",
        ONE_PRICE,
        "Two units start dug in: +2 to hit them at range, no leg or motive hits, and kicks land on the punch table. "
        "Leaving costs 2 MP, unless by jumping, and ends it.",
        Side.DEFENDER,
    ),
    "weapons_emplacement": Clause(
        "Weapons Emplacement",
        (1, 2),
        "Before units deploy, place two turrets outside the attacker's zone: two levels high, "
        "CF {clause_in_play.emplacement}, −4 to be hit, Gunnery 5, firing all around with endless ammunition. "
        "They are never salvage. A second point buys an upgrade.",
        Side.DEFENDER,
    ),
}
EMPLACEMENT_WEAPONS = {
    "lrm": "an LRM 10",
    "srm": "two SRM 4s",
    "laser": "a large laser",
    "guns": "four light machine guns and two flamers",
}
EMPLACEMENT_UPGRADES = {
    "hidden": "Well hidden: no −4 for being immobile",
    "gunner": "Grizzled gunner: Gunnery 4",
    "reinforced": "Reinforced: CF {clause_in_play.reinforced_emplacement}",
}
ORBITAL_MISSIONS = (Mission.ESCORT, Mission.SABOTAGE, Mission.DIVERSION, Mission.RECON, Mission.TAKE_THE_POSITION)


def points_for(rules: Ruleset, key: str) -> tuple[int, ...]:
    return CLAUSES[key].points or (int(rules[f"clause_price.{key}"]),)


def salvage_bought(rules: Ruleset, spent: Mapping[str, int]) -> int:
    """In percent, on top of what the mission grants."""
    return spent.get("salvage_rights", 0) * int(rules["clause_rights.salvage"])


def compensation_bought(rules: Ruleset, spent: Mapping[str, int]) -> int:
    return spent.get("loss_compensation", 0) * int(rules["clause_rights.compensation"])


def clause_points(rules: Ruleset, *, faction_points: int = 0, traded: int = 0) -> Worked:
    base, each, most = (rules[f"clause_points.{row}"] for row in ("base", "faction_points_each", "most_from_faction"))
    points = Worked("Clause points").plus("Every side's", base.value, base.mark)
    if each and (earned := min(max(faction_points, 0) // each.value, int(most))):
        points = points.plus(f"{faction_points} faction points with the employer", earned, each.mark)
    if not 0 <= traded <= (limit := rules["clause_points.most_traded"]).value:
        raise Refusal(f"Support can be traded for {limit} points at most.", field="traded")
    return points.plus("Traded for support", traded, limit.mark) if traded else points


def most_traded(rules: Ruleset, budget: int) -> int:
    """The clause points that this much support can buy."""
    return min(int(rules["clause_points.most_traded"]), budget // int(rules["clause_points.bv_each"]))


def _granted_salvage(rules: Ruleset, side: str, mission: str) -> int:
    return min(int(rules[f"mission.salvage.{mission}"]), 100) if side == Side.DEFENDER else 0


def bar_to_clause(rules: Ruleset, key: str, points: int, *, side: str, mission: str, size: str) -> str | None:
    clause = CLAUSES[key]
    if clause.side not in (None, side):
        return f"Only the {clause.side} may take {clause.name}."
    if points not in (prices := points_for(rules, key)):
        return f"{clause.name} takes {listed(map(str, prices), 'or')} point{'s' * (prices != (1,))}."
    if key == "time_limit" and not rules[f"mission.turns.{mission}"]:
        return f"{name_of(mission)} has no turn limit to change."
    if key == "orbital_bombardment" and (size != Size.LARGE or mission not in ORBITAL_MISSIONS):
        return f"Orbital Bombardment needs a large game of {listed(map(name_of, ORBITAL_MISSIONS), 'or')}."
    if key == "salvage_rights" and _granted_salvage(rules, side, mission) + salvage_bought(rules, {key: points}) > 100:
        return "Salvage rights cannot pass 100%, and this mission already grants some. Spend fewer points."
    return None


@dataclass(frozen=True)
class Agreed:
    points_left: Worked
    salvage_percent: int
    loss_percent: int


def agree_clauses(
    rules: Ruleset, spent: Mapping[str, int], points: Worked, *, side: str, mission: str, size: str
) -> Agreed:
    """`spent` maps a clause to the points spent on it; 0 is the same as not taking it."""
    left = points.titled("Clause points left")
    for key, amount in spent.items():
        if key not in CLAUSES:
            raise Refusal(f"There is no clause called {key}.", field="clauses")
        if amount:
            if bar := bar_to_clause(rules, key, amount, side=side, mission=mission, size=size):
                raise Refusal(bar, field=key)
            left = left.plus(CLAUSES[key].name, -amount, Mark.PRINTED)
    if left.value < 0:
        raise Refusal(f"That spends {count(sum(spent.values()), 'point')}, and this side has {points.whole}.")
    salvage = _granted_salvage(rules, side, mission) + salvage_bought(rules, spent)
    return Agreed(left, salvage, compensation_bought(rules, spent))


def require_hideable(rules: Ruleset, tons: Number) -> None:
    if tons > (most := rules["clause_in_play.hidden_tons"]).value:
        raise Refusal(f"That hides {number(tons)} tons, and the clause allows {most}.", field="hidden_units")


def turn_limit(turns: int, attacker: Mapping[str, int], defender: Mapping[str, int]) -> int:
    """0 is no limit, so a timed mission never shrinks below one turn."""
    return turns and max(turns + attacker.get("time_limit", 0) - defender.get("time_limit", 0), 1)


def canceled(key: str, enemy: Mapping[str, int]) -> bool:
    """Recon and the enemy's Comms Jammer undo each other."""
    return bool(enemy.get({"recon": "comms_jammer", "comms_jammer": "recon"}.get(key, "")))
