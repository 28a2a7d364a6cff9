"""The special case rules. Each shows its sum before its dice fall."""

from campaigns.tracker import helper_forms as forms
from campaigns.tracker.deed import Deed, Moot
from campaigns.tracker.state import State
from rules.chaos.crews import DEADLY_WOUNDS
from rules.dice import chance_of
from rules.names import count
from rules.refusal import Refusal
from rules.special import artillery as guns
from rules.special import criticals, electronics
from rules.special.hexes import Hex
from rules.units import Kind
from rules.working import Mark, Worked, nearest

NAMED_PILOTS = (Kind.MECH, Kind.FIGHTER)


def _with_odds(target: Worked) -> Worked:
    return target.note(f"A chance of {nearest(chance_of(target.whole) * 100)}%")


def artillery(deed: Deed) -> str:
    """It remembers each piece's shots at each hex."""
    asked = deed.form(forms.ArtilleryForm(deed.sent))
    name, aimed, spotter = asked["piece"] or "Artillery", Hex.read(asked["hex"]), asked["spotter"]
    spotted, ranged = 0, False
    for shot in (shot for shot in deed.state.shots if shot.piece == name.casefold()):
        here = shot.hex == str(aimed)
        spotted, ranged = spotted + (here and shot.spotted), (ranged and not shot.moved) or (here and shot.hit)
    if asked["designated"] or (ranged and not asked["moved"]):
        why = "the hex is pre-designated" if asked["designated"] else "it has hit that hex, and has not moved since"
        miss, result = None, f"a hit with no roll, as {why}"
    else:
        target = guns.artillery_target(
            deed.rules,
            asked["gunnery"],
            spotter_gunnery=spotter,
            spotter_attacked=asked["spotter_attacked"],
            spotted_shots=spotted if asked["earlier"] is None else asked["earlier"],
        )
        deed.workings.append(_with_odds(target))
        roll, needed, miss = deed.roll("for artillery"), target.whole, None
        if roll < needed:
            miss = guns.scatter(aimed, target=needed, roll=roll, face=deed.roll("for the artillery's scatter", 1))
        result = f"{roll} against {needed}+, {f'scatters {miss}' if miss else 'a hit'}"
    deed.effect(State.shoot, name.casefold(), str(aimed), spotter is not None, miss is None, asked["moved"])
    if lands := miss.lands if miss else aimed:
        deed.effect(State.blast, "artillery", str(lands), 0)
    return f"{name} at {aimed}: {result}"


def homing(deed: Deed) -> str:
    attacks, reach = guns.homing(deed.rules, deed.form(forms.HomingForm(deed.sent))["distance"])
    deed.workings.append(reach)
    return f"Arrow IV homing: it {'attacks a designated unit' if attacks else 'explodes harmlessly'}"


def catastrophe(deed: Deed) -> str:
    if not deed.sent.get("card"):
        raise Refusal("Choose the unit.", field="card")
    card = deed.card()
    if card.piece.kind not in NAMED_PILOTS:
        raise Refusal("Only a MechWarrior or a fighter pilot gets this roll.")
    if (wounds := card.piece.wounds + card.count("wounds")) >= DEADLY_WOUNDS:
        raise Moot(f"The pilot of {card.piece.name} is dead already.")
    causes = {cause: bool(deed.sent.get(cause)) for cause in criticals.CAUSES}
    added = criticals.added_hits(deed.rules, **causes)
    lives = sum(wounds + face + added.whole < DEADLY_WOUNDS for face in range(1, 7))
    deed.workings.append(added.note(f"With {count(wounds, 'wound')}, the pilot lives on {lives} of the 6 faces"))
    blow = criticals.catastrophic_damage(deed.rules, deed.roll("for catastrophic damage", 1), wounds=wounds, **causes)
    deed.workings[-1] = blow.hits
    deed.effect(State.count, card.key, "wounds", min(blow.hits.whole, DEADLY_WOUNDS - wounds))
    if card.piece.kind == Kind.MECH:
        deed.effect(State.tick, card.key, "head", True)
    fate = "is killed" if blow.dead else "lives"
    return f"{card}: catastrophic damage, {count(blow.hits.whole, 'hit')}. The pilot {fate}"


def ecm(deed: Deed) -> str:
    asked = {name: value or 0 for name, value in deed.form(forms.EcmForm(deed.sent)).items()}
    margin = electronics.ecm_margin(deed.rules, **asked)
    deed.workings.append(margin)
    return f"ECM {'works' if margin.value > 0 else 'does not work'} in that hex"


def probe(deed: Deed) -> str:
    delivered, laid = (electronics.probe_target(deed.rules, weapon_delivered=each) for each in (True, False))
    deed.workings += [_with_odds(delivered), _with_odds(laid)]
    roll = deed.roll("for a probe")
    found = {
        (True, True): "every minefield in its range is revealed",
        (True, False): "only mines delivered by a weapon are revealed",
        (False, True): "only mines laid before the battle are revealed",
        (False, False): "no mines are revealed",
    }
    return f"Active probe: {roll}, {found[roll >= delivered.whole, roll >= laid.whole]}"


def floating(deed: Deed) -> str:
    facing = deed.form(forms.FloatingForm(deed.sent))["facing"]
    roll = deed.roll("for a floating critical")
    where = criticals.floating_critical(roll, facing)
    second = Worked("Second location roll").plus("2d6", roll)
    deed.workings.append(second.note(f"From the {facing}, that is the {where}", Mark.DERIVED))
    return f"Floating critical: {roll}, the {where} takes the damage and any critical hits"


VERBS = (artillery, homing, catastrophe, ecm, probe, floating)
