"""One attack from first die to last: jam, hit, penetration, effect, what breaks, and ammunition."""

from dataclasses import dataclass, field, replace

from rules.ambush import damage
from rules.ambush.chances import STANCES, VEHICLES, Aim, Target, assault_chance, fire_chance, throw_chance
from rules.ambush.d10 import D10, span
from rules.ambush.soldiers import CONDITIONS, Fighter, require_active, suffer
from rules.ambush.weapons import CLIPS, LAUNCHER, Family, Weapon
from rules.names import listed
from rules.refusal import Refusal
from rules.ruleset import Ruleset
from rules.working import Mark, Worked, signed


@dataclass(frozen=True)
class Attack:
    attacker: Fighter
    weapon: Weapon
    aim: Aim
    # The one aimed at, and then the others in that hex. Empty for a vehicle, a wall or a bare hex.
    targets: tuple[Fighter, ...] = ()
    # It is known to have hit, as when a grenade scatters onto someone.
    landed: bool = False


@dataclass
class Result:
    attacker: Fighter
    targets: list[Fighter]
    # Jammed, dud, miss or hit.
    verdict: str = "hit"
    notes: list[str] = field(default_factory=list)
    leaves: str = ""


def require_possible(attack: Attack) -> None:
    attacker, weapon, state = attack.attacker, attack.weapon, attack.attacker.state
    require_active(attacker)
    if weapon.key not in attacker.arsenal:
        raise Refusal(f"{attacker} has no {weapon} to use.", field="weapon")
    if weapon.key in state.jammed:
        raise Refusal(f"The {weapon} is jammed. Clear it first.", field="weapon")
    if weapon.key in state.empty:
        raise Refusal(f"The {weapon} is out of ammunition.", field="weapon")
    if weapon.family == Family.MISSILES and LAUNCHER in state.empty:
        raise Refusal("Prepare the launcher first.", field="weapon")
    if "blind" in state.conditions:
        raise Refusal(f"{attacker} is blind, and cannot attack until that wears off.")
    if not attack.targets and (weapon.family == Family.ASSAULT or (weapon.gun and attack.aim.target in STANCES)):
        raise Refusal(f"The {weapon} needs {'a target' if weapon.gun else 'a soldier to assault'}.", field="target")
    if len(attack.targets) > 1 and not (weapon.automatic or weapon.lobbed):
        raise Refusal(f"The {weapon} strikes one soldier at a time.", field="others")
    if dead := next((target for target in attack.targets if target.dead), None):
        raise Refusal(f"{dead} is dead already.", field="target")


def chance_of(rules: Ruleset, attack: Attack) -> Worked:
    """Refuses an attack that cannot be made."""
    require_possible(attack)
    if attack.landed:
        return Worked("Hit chance").plus("It has hit already", 9)
    attacker, weapon, aim, kit = attack.attacker, attack.weapon, attack.aim, attack.attacker.kit
    if weapon.gun:
        worked = fire_chance(
            rules,
            weapon,
            aim,
            skill=kit.skill,
            wounded=attacker.wounded,
            autoranger="autoranger_display" in kit.gear,
            active_targets=sum(not target.down for target in attack.targets),
        )
    elif weapon.lobbed:
        ranged = "support_autoranger" in kit.gear
        worked = throw_chance(rules, weapon, aim, skill=kit.skill, wounded=attacker.wounded, support_autoranger=ranged)
    else:
        defender = attack.targets[0]
        worked = assault_chance(
            rules,
            aim,
            attacker_skill=kit.skill,
            defender_skill=defender.skill(rules),
            attacker_armor=kit.armor,
            defender_armor=defender.kit.armor,
            wounded=attacker.wounded,
            defender_shaken=defender.shaken,
        )
    if loss := attacker.skill(rules) - kit.skill:
        worked = worked.plus("Combat malfunction", loss, rules["ambush.malfunction.weapon_skill"].mark)
    if weapon.automatic and attack.targets:
        worked = worked.note("Automatic: it strikes again while each effect die is lower", Mark.DERIVED)
    return worked


def failure_percent(rules: Ruleset, attack: Attack) -> int | None:
    """The chance of a jam or a dud, where one is rolled for."""
    if attack.landed or attack.weapon.family == Family.ASSAULT:
        return None
    return int(rules["ambush.percent.jam" if attack.weapon.gun else "ambush.percent.dud"])


def run_out_percent(rules: Ruleset, weapon: Weapon) -> int:
    return int(rules[f"ambush.percent.{weapon.family}_run_out"])


def _pierces(rules: Ruleset, dice: D10, weapon: Weapon, target: Fighter) -> bool:
    """No die is rolled where none could matter."""
    least = damage.least_to_pierce(rules, weapon, target.kit.armor)
    if least is None or not damage.must_pierce(rules, weapon, target.kit.armor):
        return least is not None
    armor = target.kit.armor.label
    pierced = dice.one(f"Penetration, {target}", f"{armor} is pierced on {span(least, 9)}") >= least
    dice.means(f"{'pierces' if pierced else 'stopped by'} {armor}, needing {span(least, 9)}")
    return pierced


def _breakage(rules: Ruleset, dice: D10, weapon: Weapon, target: Fighter) -> Fighter:
    if damage.can_malfunction(rules, weapon, target.kit.armor):
        highest = int(rules["ambush.pierced.malfunction"])
        fails = dice.one(f"Armor malfunction, {target}", f"yes on {span(0, highest)}") <= highest
        dice.means("yes" if fails else "no")
        if fails:
            failed = damage.malfunctions_of(rules, dice.one("Which malfunction", "any face"))
            dice.means(listed(damage.malfunction_effect(rules, each) for each in failed))
            target = target.changed(malfunctions=target.state.malfunctions | set(failed))
    if target.flies and damage.must_pierce(rules, weapon, target.kit.armor) and not weapon.seeps:
        highest = int(rules["ambush.pierced.jetpack_survives"])
        survives = dice.one(f"Jetpack save, {target}", f"it survives on {span(0, highest)}") <= highest
        dice.means("survives" if survives else "wrecked")
        if not survives:
            target = target.changed(conditions=target.state.conditions - {"jetpack_ready"} | {"jetpack_wrecked"})
    return target


def _harmed(rules: Ruleset, dice: D10, weapon: Weapon, target: Fighter, face: int) -> Fighter:
    harm = damage.harm_of(rules, weapon, face)
    hurt = suffer(rules, target, harm)
    if harm.effect == damage.Effect.WOUND and target.wounded and not hurt.wounded:
        dice.means(f"{dice.throws[-1].meaning}; a second wound incapacitates (not official)")
    return hurt if hurt.dead else _breakage(rules, dice, weapon, hurt)


def _strike(rules: Ruleset, dice: D10, weapon: Weapon, target: Fighter) -> tuple[Fighter, int]:
    """Gives the effect die too. An automatic weapon rolls it even if the armor holds, to see how its burst goes on."""
    pierced = _pierces(rules, dice, weapon, target)
    if not pierced and not weapon.automatic:
        return target, 0
    face = dice.one(f"Effect, {target}", "higher is worse")
    dice.means(str(damage.harm_of(rules, weapon, face)) if pierced else "none, but it sets the burst")
    return _harmed(rules, dice, weapon, target, face) if pierced else target, face


def _burst(rules: Ruleset, dice: D10, weapon: Weapon, targets: list[Fighter]) -> None:
    """Each further strike goes to the next living soldier in the hex, and round again."""
    place = 0
    targets[0], last = _strike(rules, dice, weapon, targets[0])
    while last > 0 and (alive := [each for each, target in enumerate(targets) if not target.dead]):
        place = next((each for each in alive if each > place), alive[0])
        face = dice.one(f"Burst, {targets[place]}", f"it strikes again on {span(0, last - 1)}")
        if face >= last:
            dice.means(f"not under {last}, so the burst ends")
            return
        dice.means(f"strikes again: {damage.harm_of(rules, weapon, face)}, if it gets through")
        if _pierces(rules, dice, weapon, targets[place]):
            targets[place] = _harmed(rules, dice, weapon, targets[place], face)
        last = face


def _hit(rules: Ruleset, dice: D10, attack: Attack, result: Result) -> None:
    weapon, aim = attack.weapon, attack.aim
    if weapon.automatic and result.targets:
        _burst(rules, dice, weapon, result.targets)
    elif damage.harmful(rules, weapon):
        result.targets = [_strike(rules, dice, weapon, target)[0] for target in result.targets]
    for target in attack.targets if damage.harmful(rules, weapon) else ():
        if damage.least_to_pierce(rules, weapon, target.kit.armor) is None:
            result.notes.append(f"The {weapon} never gets through the {target.kit.armor.label} of {target}.")
    if aim.target in (*VEHICLES, Target.WALL) and damage.harmful(rules, weapon):
        result.notes.append(f"The charts give no damage to a {aim.target.label}: settle it, and add a note.")
    if aim.target in VEHICLES and aim.terrain == "wall" and weapon.gun:
        bonus = signed(int(rules["ambush.fire.vehicle_hit_behind_wall"]))
        result.notes.append(f"Behind a wall, it takes {bonus} on a vehicle hit chart.")


def _spend_ammunition(rules: Ruleset, dice: D10, weapon: Weapon, result: Result) -> None:
    firer = result.attacker
    if not dice.percent("Out of ammunition", run_out_percent(rules, weapon)):
        dice.means("no")
    elif not firer.id:
        dice.means("yes")
        result.notes.append(f"The {weapon} has used up a clip.")
    elif firer.has(CLIPS):
        result.attacker = firer.holding(CLIPS, -1)
        dice.means(f"yes: reloads, with {firer.state.carried[CLIPS] - 1} to spare")
    else:
        result.attacker = firer.changed(empty=firer.state.empty | {weapon.key})
        dice.means("yes, with nothing to reload")
        result.notes.append(f"The {weapon} is empty.")


def resolve(rules: Ruleset, dice: D10, attack: Attack) -> Result:
    chance, weapon, attacker = chance_of(rules, attack).whole, attack.weapon, attack.attacker
    if weapon.lobbed:
        attacker = attacker.holding(weapon.key, -1)
    if weapon.family == Family.MISSILES:
        attacker = attacker.changed(empty=attacker.state.empty | {LAUNCHER})
    # A thrower can be caught in their own blast.
    result = Result(attacker, [attacker if each.id and each.id == attacker.id else each for each in attack.targets])
    if (percent := failure_percent(rules, attack)) is not None:
        failed = dice.percent("Jam" if weapon.gun else "Dud", percent)
        dice.means("yes" if failed else "no")
        if failed and weapon.gun:
            return replace(
                result, verdict="jammed", attacker=attacker.changed(jammed=attacker.state.jammed | {weapon.key})
            )
        if failed:
            return replace(result, verdict="dud")
    if not attack.landed:
        result.verdict = "hit" if dice.one("To hit", f"it hits on {span(0, chance)}") <= chance else "miss"
        dice.means(f"{result.verdict}, needing {span(0, chance)}")
    if result.verdict == "hit":
        _hit(rules, dice, attack, result)
    elif weapon.lobbed:
        result.notes.append("It scatters. The template is lost, so place it as your table agrees.")
    # Whatever lands later, by scatter, was put on the map when it was thrown.
    result.leaves = "" if attack.landed else weapon.leaves
    if weapon.gun and not attack.landed:
        _spend_ammunition(rules, dice, weapon, result)
    return result


def what_befell(before: Fighter, after: Fighter) -> str:
    """Completes "the soldier is …"."""
    if after.dead:
        return "killed"
    gained = after.state.conditions - before.state.conditions
    words = [after.state.health.value] * (after.state.health != before.state.health)
    words += [CONDITIONS[each].lower() for each in ("panicked", "knocked_out", "blind") if each in gained]
    broken = [f"a {each} malfunction" for each in sorted(after.state.malfunctions - before.state.malfunctions)]
    broken += ["a wrecked jetpack"] * ("jetpack_wrecked" in gained)
    unhurt = "unharmed" if before.state.health == "fit" else "no worse"
    return (listed(words) or unhurt) + (f", with {listed(broken)}" if broken else "")
