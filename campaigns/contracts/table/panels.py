"""Each clause as it is drawn: how it stands, and what can be done with it."""

from dataclasses import dataclass, replace

from campaigns.contracts.table import verbs
from campaigns.contracts.table.events import blasts, uses_in
from campaigns.contracts.table.provisions import ClauseInPlay, provisions_at
from campaigns.tracker.buttons import Button, button
from campaigns.tracker.provisions import other
from campaigns.tracker.table import TrackerState
from rules.fortune.clauses import CLAUSES
from rules.special.artillery import clause_target
from rules.special.hexes import Hex

# These change the pay or the turn limit, and nothing at the table.
ON_PAPER = ("paid_transport", "salvage_rights", "loss_compensation", "bonus_faction_points", "time_limit")


@dataclass(frozen=True)
class SecretHex:
    hex: str
    occupants: str
    fate: str
    # A strike has landed on it or near it.
    struck: bool
    keys: tuple[Button, ...]


@dataclass(frozen=True)
class Panel:
    """`asks` names the fields that go with its keys, and `prefix` starts their names."""

    clause: ClauseInPlay
    owner: str
    reminder: str
    standing: str = ""
    keys: tuple[Button, ...] = ()
    asks: tuple[str, ...] = ()
    hexes: tuple[SecretHex, ...] = ()
    # The log's latest line about it.
    last: str = ""

    @property
    def name(self) -> str:
        return CLAUSES[self.clause.key].name

    @property
    def prefix(self) -> str:
        return f"c-{self.clause.side}-{self.clause.key}"


def _button(clause: ClauseInPlay, label: str, do: str, **values: object) -> Button:
    values["in"] = f"c-{clause.side}-{clause.key}"
    return button(label, do, f"{CLAUSES[clause.key].name}: {label}", side=clause.side, clause=clause.key, **values)


def reroll_button(table: TrackerState, clause: ClauseInPlay) -> Button | None:
    left = verbs.rerolls_left(table, clause) if clause.key in verbs.REROLLS else 0
    if not left or not table.acts_for(clause.side):
        return None
    label = "Reroll" if clause.key == "recon" else "Jam"
    return replace(_button(clause, label, "reroll", turn=table.state.turn), under=f"{left} left")


def _hexes(table: TrackerState, clause: ClauseInPlay) -> tuple[SecretHex, ...]:
    mines, rows = clause.key == verbs.MINES, []
    strikes = [(Hex.stored(at), reach) for by, at, reach in blasts(table.state) if mines or by == "orbital_bombardment"]
    offered = {verbs.REVEALED: "Reveal", **({verbs.SPENT: "Explodes", verbs.CLEARED: "Cleared"} if mines else {})}
    for where, fate in sorted(verbs.known_hexes(table, clause).items()):
        fates = [] if fate in (verbs.SPENT, verbs.CLEARED) or not table.may_tap else [f for f in offered if f != fate]
        struck = bool(fates) and any(Hex.stored(where).within(reach, at) for at, reach in strikes)
        keys = tuple(_button(clause, offered[each], "reveal", hex=where, fate=each) for each in fates)
        rows.append(SecretHex(where, clause.hidden_in(where), fate, struck, keys))
    return tuple(rows)


def panel_of(table: TrackerState, clause: ClauseInPlay) -> Panel:
    side, name, rules = clause.side, clause.key, provisions_at(table).rules
    panel = Panel(clause, table.scene.names[side], CLAUSES[name].reminder(rules))
    used, now = verbs.turns_used(table, clause), verbs.used_this_turn(table, clause)
    dice = ("dice",) * table.member.campaign.typed_dice

    def offer(standing: str, label: str, do: str, *asks: str, also: tuple[Button, ...] = ()) -> Panel:
        if not table.acts_for(side):
            return replace(panel, standing=standing)
        needs = f"{clause_target(rules, name).whole}+" if do not in ("spend", "strafe") else ""
        first = replace(_button(clause, label, do), under=needs, repeats=do == "strafe")
        return replace(panel, standing=standing, keys=(first, *also), asks=asks)

    if clause.canceled:
        return replace(panel, standing="Canceled")
    if name in verbs.REROLLS:
        keys = tuple(filter(None, [reroll_button(table, clause)]))
        return replace(panel, standing=f"{verbs.rerolls_left(table, clause)} left", keys=keys)
    if name in (verbs.MINES, verbs.HIDDEN):
        return replace(panel, standing="" if clause.hexes else "Hexes sealed", hexes=_hexes(table, clause))
    if name == "artillery":
        if verbs.silenced(table, side) or now:
            return replace(panel, standing="Taken out" if verbs.silenced(table, side) else "Fired this turn")
        return offer("Ready", "Fire the Thumper", "thumper", "hex", *dice)
    if name == "anti_artillery":
        if verbs.hunting(table, side):
            return offer("Rolls as the turn ends", "Roll now", "task_force", *dice)
        hunted = "Done" if verbs.silenced(table, other(side)) else "Rolled this turn"
        return replace(panel, standing=hunted if used else "No artillery to find")
    if name == "air_support" and (now or not used):
        flown = () if used else (_button(clause, "Mark it as flown", "spend"),)
        return offer("Under way" if used else "Ready", "Strafe a target", "strafe", "modifiers", *dice, also=flown)
    if name in verbs.ONCE and used:
        return replace(panel, standing=f"Used in turn {used[0]}")
    if name == "orbital_bombardment":
        if not clause.hexes:
            return replace(panel, standing="Hex sealed")
        return offer("Ready", f"Strike {clause.hexes[0]}", "orbital", *dice)
    return offer("Ready", "Mark it as used", "spend") if name in verbs.ONCE else panel


def panels_of(table: TrackerState) -> tuple[Panel, ...]:
    """The viewer's own first."""
    in_play = (clause for clause in provisions_at(table).clauses if clause.key not in ON_PAPER)
    ordered = sorted(in_play, key=lambda clause: clause.side != table.side)
    standing = (line for line in reversed(table.log) if line.number not in table.gone) if ordered else ()
    last = {(use.side, use.clause): line.words for line in standing for use in uses_in(line.event)}
    return tuple(replace(panel_of(table, each), last=last.get((each.side, each.key), "")) for each in ordered)
