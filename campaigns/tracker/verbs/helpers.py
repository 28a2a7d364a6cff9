"""The special case rules. Each shows its sum before its dice fall."""

from campaigns.tracker import events
from campaigns.tracker import helper_forms as forms
from campaigns.tracker.pending import AlreadyDone, PendingTap, Result, Verb
from campaigns.tracker.provisions import SIDES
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


def artillery(tap: PendingTap) -> Result:
    """It remembers each named piece's shots at each hex."""
    asked = tap.form(forms.ArtilleryForm(tap.sent))
    piece, aimed, spotter, side = asked["piece"].casefold(), Hex.read(asked["hex"]), asked["spotter"], tap.table.side
    shots = (event for _, event in tap.state.history if isinstance(event, events.ArtilleryFired))
    spotted, ranged = 0, False
    for shot in (shot for shot in shots if piece and shot.piece == piece and {shot.side, side} != set(SIDES)):
        here = shot.hex == str(aimed)
        spotted, ranged = spotted + (here and shot.spotted), (ranged and not shot.moved) or (here and shot.hit)
    if asked["designated"] or (ranged and not asked["moved"]):
        why = "the hex is pre-designated" if asked["designated"] else "it has hit that hex, and has not moved since"
        miss, result = None, f"a hit with no roll, as {why}"
    else:
        target = guns.artillery_target(
            tap.rules,
            asked["gunnery"],
            spotter_gunnery=spotter,
            spotter_attacked=asked["spotter_attacked"],
            spotted_shots=spotted if asked["earlier"] is None else asked["earlier"],
        )
        tap.workings.append(_with_odds(target))
        roll, needed, miss = tap.roll("for artillery"), target.whole, None
        if roll < needed:
            miss = guns.scatter(aimed, target=needed, roll=roll, face=tap.roll("for the artillery's scatter", 1))
        result = f"{roll} against {needed}+, {f'scatters {miss}' if miss else 'a hit'}"
    lands = str((miss.lands if miss else aimed) or "")
    event = events.ArtilleryFired(piece, str(aimed), spotter is not None, miss is None, asked["moved"], lands, side)
    return event, f"{asked['piece'] or 'Artillery'} at {aimed}: {result}"


def homing(tap: PendingTap) -> Result:
    attacks, reach = guns.homing(tap.rules, tap.form(forms.HomingForm(tap.sent))["distance"])
    tap.workings.append(reach)
    return (
        events.ResultNoted(),
        f"Arrow IV homing: it {'attacks a designated unit' if attacks else 'explodes harmlessly'}",
    )


def catastrophe(tap: PendingTap) -> Result:
    if not tap.sent.get("card"):
        raise Refusal("Choose the unit.", field="card")
    card = tap.card()
    if card.piece.kind not in NAMED_PILOTS:
        raise Refusal("Only a MechWarrior or a fighter pilot gets this roll.")
    if (wounds := card.piece.wounds + card.count("wounds")) >= DEADLY_WOUNDS:
        raise AlreadyDone(f"The pilot of {card.piece.name} is dead already.")
    causes = {cause: tap.flag(cause) for cause in criticals.CAUSES}
    added = criticals.added_hits(tap.rules, **causes)
    lives = sum(wounds + face + added.whole < DEADLY_WOUNDS for face in range(1, 7))
    tap.workings.append(added.note(f"With {count(wounds, 'wound')}, the pilot lives on {lives} of the 6 faces"))
    blow = criticals.catastrophic_damage(tap.rules, tap.roll("for catastrophic damage", 1), wounds=wounds, **causes)
    tap.workings[-1] = blow.hits
    hits = max(min(blow.hits.whole, DEADLY_WOUNDS - wounds), 0)
    event = events.CatastropheRolled(card.key, hits, head_destroyed=card.piece.kind == Kind.MECH)
    fate = "is killed" if blow.dead else "lives"
    return event, f"{card}: catastrophic damage, {count(blow.hits.whole, 'hit')}. The pilot {fate}"


def ecm(tap: PendingTap) -> Result:
    asked = {name: value or 0 for name, value in tap.form(forms.EcmForm(tap.sent)).items()}
    margin = electronics.ecm_margin(tap.rules, **asked)
    tap.workings.append(margin)
    return events.ResultNoted(), f"ECM {'works' if margin.value > 0 else 'does not work'} in that hex"


def probe(tap: PendingTap) -> Result:
    delivered, laid = (electronics.probe_target(tap.rules, weapon_delivered=each) for each in (True, False))
    tap.workings += [_with_odds(delivered), _with_odds(laid)]
    roll = tap.roll("for a probe")
    found = {
        (True, True): "every minefield in its range is revealed",
        (True, False): "only mines delivered by a weapon are revealed",
        (False, True): "only mines laid before the battle are revealed",
        (False, False): "no mines are revealed",
    }
    return events.ResultNoted(), f"Active probe: {roll}, {found[roll >= delivered.whole, roll >= laid.whole]}"


def floating(tap: PendingTap) -> Result:
    facing = tap.form(forms.FloatingForm(tap.sent))["facing"]
    roll = tap.roll("for a floating critical")
    where = criticals.floating_critical(roll, facing)
    second = Worked("Second location roll").plus("2d6", roll)
    tap.workings.append(second.note(f"From the {facing}, that is the {where}", Mark.DERIVED))
    return events.ResultNoted(), f"Floating critical: {roll}, the {where} takes the damage and any critical hits"


VERBS = (
    Verb(artillery, form=forms.ArtilleryForm),
    Verb(homing, form=forms.HomingForm),
    Verb(catastrophe, form=forms.CatastropheForm),
    Verb(ecm, form=forms.EcmForm),
    Verb(probe, form=forms.ProbeForm),
    Verb(floating, form=forms.FloatingForm),
)
