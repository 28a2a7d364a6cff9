"""A contract's clauses in play. Whether a clause is used up is asked of the table as it is now, so that a tap that
names an earlier turn gets no second use."""

from typing import cast

from campaigns.contracts.table.events import ClauseUsed, Fate, HexRevealed, fates, uses
from campaigns.contracts.table.provisions import ClauseInPlay, provisions_at
from campaigns.core.errors import Forbidden
from campaigns.tracker.events import InitiativeSettled
from campaigns.tracker.pending import AlreadyDone, InvalidTap, PendingTap, Result, Verb
from campaigns.tracker.provisions import SIDES, other
from campaigns.tracker.table import TrackerState
from campaigns.tracker.verbs.initiative import settle_initiative
from rules.fortune.clauses import CLAUSES
from rules.special.artillery import BLASTS, clause_target, scatter
from rules.special.hexes import Hex

REROLLS = ("recon", "comms_jammer")
ONCE = ("air_support", "orbital_bombardment", "air_deployment", "fog_of_war")
MINES, HIDDEN, TASK_FORCE = "minefields", "hidden_units", "anti_artillery"
REVEALED, SPENT, CLEARED = "revealed", "spent", "cleared"


def turns_used(table: TrackerState, clause: ClauseInPlay) -> list[int]:
    return [turn for turn, _ in uses(table.present.state, clause.side, clause.key)]


def used_this_turn(table: TrackerState, clause: ClauseInPlay) -> bool:
    return table.state.turn in turns_used(table, clause)


def rerolls_left(table: TrackerState, clause: ClauseInPlay) -> int:
    granted = 0 if clause.canceled else int(provisions_at(table).rules["clause_in_play.rerolls"])
    return max(granted - len(turns_used(table, clause)), 0)


def silenced(table: TrackerState, side: str) -> bool:
    """Whether the other side's task force has found this side's artillery."""
    return any(found for _, found in uses(table.state, other(side), TASK_FORCE))


def hunting(table: TrackerState, side: str) -> bool:
    """Whether this side's task force has a roll to make this turn."""
    force, gun = provisions_at(table).clause(side, TASK_FORCE), provisions_at(table).clause(other(side), "artillery")
    return bool(force and gun and not silenced(table, other(side)) and not used_this_turn(table, force))


def known_hexes(table: TrackerState, clause: ClauseInPlay) -> dict[str, str]:
    """The hexes that the viewer knows of, each with its fate, or none while it is secret."""
    return dict.fromkeys(clause.hexes, "") | fates(table.present.state, clause.side, clause.key)


def _clause(tap: PendingTap, *keys: str, anyone: bool = False) -> ClauseInPlay:
    side = tap.choice("side", SIDES)
    clause = provisions_at(tap.table).clause(side, tap.choice("clause", keys))
    if clause is None:
        raise InvalidTap("clause", f"{tap.names[side]} does not have that clause.")
    if not anyone and not tap.table.acts_for(side):
        raise Forbidden(f"That clause belongs to {tap.names[side]}.")
    return clause


def _unused_clause(tap: PendingTap, *keys: str) -> ClauseInPlay:
    clause = _clause(tap, *keys)
    if turns_used(tap.table, clause):
        raise AlreadyDone(f"{CLAUSES[clause.key].name} has been used.")
    return clause


def reroll(tap: PendingTap) -> Result:
    clause = _clause(tap, *REROLLS)
    tap.this_turn()
    if not (left := rerolls_left(tap.table, clause)):
        raise AlreadyDone(f"{CLAUSES[clause.key].name} has no rerolls left.")
    whose = clause.side if clause.key == "recon" else other(clause.side)
    initiative, words = (
        InitiativeSettled(),
        f"{CLAUSES[clause.key].name}: {tap.names[whose]} rerolls, with {left - 1} left",
    )
    if totals := tap.state.totals:
        initiative, result = settle_initiative(tap, {other(whose): totals[other(whose)]})
        words += f". {result}"
    return ClauseUsed(clause.side, clause.key, True, initiative=initiative), words


def _strike(tap: PendingTap, clause: ClauseInPlay, name: str, aimed: Hex | None) -> Result:
    target, (reach, harm) = clause_target(provisions_at(tap.table).rules, clause.key), BLASTS[clause.key]
    tap.workings.append(target)
    roll = tap.roll(f"for the {name} of {tap.names[clause.side]}")
    lands, result = aimed, "a hit"
    if roll < target.whole:
        miss = scatter(aimed, target=target.whole, roll=roll, face=tap.roll(f"for the {name}'s scatter", 1))
        lands, result = miss.lands, f"scatters {miss}"
    event = ClauseUsed(clause.side, clause.key, roll >= target.whole, str(lands or ""), reach)
    at = f" at {aimed}" if aimed else ""
    return event, f"The {name} of {tap.names[clause.side]}{at}: {roll} against {target.whole}+, {result}. {harm[:-1]}"


def thumper(tap: PendingTap) -> Result:
    clause = _clause(tap, "artillery")
    if silenced(tap.table, clause.side):
        raise AlreadyDone("The Thumper has been taken out.")
    if used_this_turn(tap.table, clause):
        raise AlreadyDone("The Thumper has fired this turn.")
    typed = tap.sent.get("hex", "").strip()
    return _strike(tap, clause, "Thumper", Hex.read(typed) if typed else None)


def orbital(tap: PendingTap) -> Result:
    clause = _unused_clause(tap, "orbital_bombardment")
    if not clause.hexes:
        raise Forbidden(f"Its hex is sealed, so only the players of {tap.names[clause.side]} can call the strike.")
    return _strike(tap, clause, "orbital strike", Hex.stored(clause.hexes[0]))


def hunt(tap: PendingTap, side: str) -> tuple[bool, str]:
    target = clause_target(provisions_at(tap.table).rules, TASK_FORCE)
    tap.workings.append(target)
    roll = tap.roll(f"for the task force of {tap.names[side]}")
    result = "takes out the Thumper" if roll >= target.whole else "finds nothing"
    return roll >= target.whole, f"The task force of {tap.names[side]} {result}, {roll} against {target.whole}+"


def task_force(tap: PendingTap) -> Result:
    clause = _clause(tap, TASK_FORCE)
    if not hunting(tap.table, clause.side):
        raise AlreadyDone("The task force has no roll to make this turn.")
    found, words = hunt(tap, clause.side)
    return ClauseUsed(clause.side, clause.key, found), words


def strafe(tap: PendingTap) -> Result:
    """One target of the run. The first begins it, and it is over when that turn ends."""
    clause, table = _clause(tap, "air_support"), tap.table
    if turns_used(table, clause) and not used_this_turn(table, clause):
        raise AlreadyDone("The one strafing run has been flown.")
    target = clause_target(provisions_at(table).rules, clause.key, tap.whole("modifiers", -4, 12, "The modifier"))
    tap.workings.append(target)
    roll = tap.roll(f"for the strafing run of {tap.names[clause.side]}")
    result = "a 10-point hit to the front" if roll >= target.whole else "a miss"
    words = f"The strafing run of {tap.names[clause.side]}: {roll} against {target.whole}+, {result}"
    return ClauseUsed(clause.side, clause.key, roll >= target.whole), words


def spend(tap: PendingTap) -> Result:
    clause = _unused_clause(tap, *(key for key in ONCE if key not in BLASTS))
    return ClauseUsed(clause.side, clause.key, True), f"{tap.names[clause.side]} used {CLAUSES[clause.key].name}"


def reveal(tap: PendingTap) -> Result:
    """The refusal is the same whether or not a hex that the actor cannot see is mined."""
    clause = _clause(tap, MINES, HIDDEN, anyone=True)
    fate = tap.choice("fate", [REVEALED, SPENT, CLEARED] if clause.key == MINES else [REVEALED])
    known, where = known_hexes(tap.table, clause), tap.sent.get("hex", "")
    if where not in known:
        raise Forbidden(f"Only the players of {tap.names[clause.side]} reveal its hexes, from their own list.")
    if known[where] in (fate, SPENT, CLEARED):
        raise AlreadyDone(f"Hex {where} is {known[where]} already.")
    event = HexRevealed(clause.side, clause.key, where, cast(Fate, fate))
    if clause.key == HIDDEN:
        return event, f"{tap.names[clause.side]} revealed {clause.hidden_in(where) or 'a hidden unit'} in {where}"
    harm = f"{5 * clause.points} damage to a leg and a piloting roll, or to a vehicle's front and a motive hit"
    result = {REVEALED: "are revealed", SPENT: f"explode: {harm}", CLEARED: "are cleared"}[fate]
    return event, f"The mines in {where} {result}"


WHICH = ("side", "clause")
VERBS = (
    Verb(reroll, (*WHICH, "turn")),
    Verb(thumper, (*WHICH, "hex")),
    Verb(orbital, WHICH),
    Verb(task_force, WHICH),
    Verb(strafe, (*WHICH, "modifiers")),
    Verb(spend, WHICH),
    # It is checked against the hex's latest fate, so it has to count after that.
    Verb(reveal, (*WHICH, "hex", "fate"), dated=False),
)
