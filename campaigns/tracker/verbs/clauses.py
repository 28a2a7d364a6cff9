"""A contract's clauses in play."""

from campaigns.core.errors import Forbidden
from campaigns.tracker.pending import Misfit, Moot, PendingTap
from campaigns.tracker.provisions import SIDES, ClauseInPlay, other
from campaigns.tracker.state import State
from campaigns.tracker.table import Table
from campaigns.tracker.verbs.initiative import settle_initiative
from rules.fortune.clauses import CLAUSES
from rules.special.artillery import BLASTS, clause_target, scatter
from rules.special.hexes import Hex

REROLLS = ("recon", "comms_jammer")
ONCE = ("air_support", "orbital_bombardment", "air_deployment", "fog_of_war")
MINES, HIDDEN = "minefields", "hidden_units"
REVEALED, SPENT, CLEARED = "revealed", "spent", "cleared"


def rerolls_left(table: Table, clause: ClauseInPlay) -> int:
    granted = 0 if clause.canceled else int(table.clause_rules["clause_in_play.rerolls"])
    return max(granted - len(table.uses(clause.side, clause.key)), 0)


def silenced(table: Table, side: str) -> bool:
    """Whether the other side's task force has found this side's artillery."""
    return any(use.success for use in table.uses(other(side), "anti_artillery"))


def hunting(table: Table, side: str) -> bool:
    """Whether this side's task force has a roll to make this turn."""
    opposed = table.clause(side, "anti_artillery") and table.clause(other(side), "artillery")
    return bool(opposed) and not silenced(table, other(side)) and not table.used_this_turn(side, "anti_artillery")


def known_hexes(table: Table, clause: ClauseInPlay) -> dict[str, str]:
    """The hexes that the viewer knows of, each with its fate, or none while it is secret."""
    return dict.fromkeys(clause.hexes, "") | table.state.hexes[clause.side, clause.key]


def _clause(tap: PendingTap, *keys: str, anyone: bool = False) -> ClauseInPlay:
    side = tap.choice("side", SIDES)
    clause = tap.table.clause(side, tap.choice("clause", keys))
    if clause is None:
        raise Misfit("clause", f"{tap.names[side]} does not have that clause.")
    if not anyone and not tap.table.acts_for(side):
        raise Forbidden(f"That clause belongs to {tap.names[side]}.")
    if clause.key in ONCE and not anyone and tap.table.uses(side, clause.key):
        raise Moot(f"{CLAUSES[clause.key].name} has been used.")
    return clause


def reroll(tap: PendingTap) -> str:
    clause = _clause(tap, *REROLLS)
    tap.this_turn()
    if not (left := rerolls_left(tap.table, clause)):
        raise Moot(f"{CLAUSES[clause.key].name} has no rerolls left.")
    whose = clause.side if clause.key == "recon" else other(clause.side)
    tap.effect(State.use, clause.side, clause.key, True)
    words = f"{CLAUSES[clause.key].name}: {tap.names[whose]} rerolls, with {left - 1} left"
    if not (totals := tap.state.totals):
        tap.effect(State.initiative, "", {})
        return words
    return f"{words}. {settle_initiative(tap, {other(whose): totals[other(whose)]})}"


def _strike(tap: PendingTap, clause: ClauseInPlay, name: str, aimed: Hex | None) -> str:
    target, (reach, harm) = clause_target(tap.table.clause_rules, clause.key), BLASTS[clause.key]
    tap.workings.append(target)
    roll = tap.roll(f"for the {name} of {tap.names[clause.side]}")
    lands, result = aimed, "a hit"
    if roll < target.whole:
        miss = scatter(aimed, target=target.whole, roll=roll, face=tap.roll(f"for the {name}'s scatter", 1))
        lands, result = miss.lands, f"scatters {miss}"
    tap.effect(State.use, clause.side, clause.key, roll >= target.whole)
    if lands:
        tap.effect(State.blast, clause.key, str(lands), reach)
    at = f" at {aimed}" if aimed else ""
    return f"The {name} of {tap.names[clause.side]}{at}: {roll} against {target.whole}+, {result}. {harm[:-1]}"


def thumper(tap: PendingTap) -> str:
    clause = _clause(tap, "artillery")
    if silenced(tap.table, clause.side):
        raise Moot("The Thumper has been taken out.")
    if tap.table.used_this_turn(clause.side, clause.key):
        raise Moot("The Thumper has fired this turn.")
    typed = tap.sent.get("hex", "").strip()
    return _strike(tap, clause, "Thumper", Hex.read(typed) if typed else None)


def orbital(tap: PendingTap) -> str:
    clause = _clause(tap, "orbital_bombardment")
    if not clause.hexes:
        raise Forbidden(f"Its hex is sealed, so only the players of {tap.names[clause.side]} can call the strike.")
    return _strike(tap, clause, "orbital strike", Hex.read(clause.hexes[0]))


def hunt(tap: PendingTap, side: str) -> str:
    target = clause_target(tap.table.clause_rules, "anti_artillery")
    tap.workings.append(target)
    roll = tap.roll(f"for the task force of {tap.names[side]}")
    tap.effect(State.use, side, "anti_artillery", roll >= target.whole)
    result = "takes out the Thumper" if roll >= target.whole else "finds nothing"
    return f"The task force of {tap.names[side]} {result}, {roll} against {target.whole}+"


def task_force(tap: PendingTap) -> str:
    clause = _clause(tap, "anti_artillery")
    if not hunting(tap.table, clause.side):
        raise Moot("The task force has no roll to make this turn.")
    return hunt(tap, clause.side)


def strafe(tap: PendingTap) -> str:
    """One target of the run. The first begins it, and it is over when that turn ends."""
    clause, table = _clause(tap, "air_support", anyone=True), tap.table
    if not table.acts_for(clause.side):
        raise Forbidden(f"That clause belongs to {tap.names[clause.side]}.")
    if table.uses(clause.side, clause.key) and not table.used_this_turn(clause.side, clause.key):
        raise Moot("The one strafing run has been flown.")
    target = clause_target(tap.table.clause_rules, clause.key, tap.whole("modifiers", -4, 12, "The modifier"))
    tap.workings.append(target)
    roll = tap.roll(f"for the strafing run of {tap.names[clause.side]}")
    tap.effect(State.use, clause.side, clause.key, roll >= target.whole)
    result = "a 10-point hit to the front" if roll >= target.whole else "a miss"
    return f"The strafing run of {tap.names[clause.side]}: {roll} against {target.whole}+, {result}"


def spend(tap: PendingTap) -> str:
    clause = _clause(tap, *(key for key in ONCE if key not in BLASTS))
    tap.effect(State.use, clause.side, clause.key, True)
    return f"{tap.names[clause.side]} used {CLAUSES[clause.key].name}"


def reveal(tap: PendingTap) -> str:
    """The refusal is the same whether or not a hex that the actor cannot see is mined."""
    clause = _clause(tap, MINES, HIDDEN, anyone=True)
    fate = tap.choice("fate", [REVEALED, SPENT, CLEARED] if clause.key == MINES else [REVEALED])
    known, where = known_hexes(tap.table, clause), tap.sent.get("hex", "")
    if where not in known:
        raise Forbidden(f"Only the players of {tap.names[clause.side]} reveal its hexes, from their own list.")
    if known[where] in (fate, SPENT, CLEARED):
        raise Moot(f"Hex {where} is {known[where]} already.")
    tap.effect(State.reveal, clause.side, clause.key, where, fate)
    if clause.key == HIDDEN:
        return f"{tap.names[clause.side]} revealed {clause.hidden_in(where) or 'a hidden unit'} in {where}"
    harm = f"{5 * clause.points} damage to a leg and a piloting roll, or to a vehicle's front and a motive hit"
    return (
        f"The mines in {where} " + {REVEALED: "are revealed", SPENT: f"explode: {harm}", CLEARED: "are cleared"}[fate]
    )


VERBS = (reroll, thumper, orbital, task_force, strafe, spend, reveal)
