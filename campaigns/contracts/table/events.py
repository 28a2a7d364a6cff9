"""What a contract's clauses add to a table's log, and what its history comes to."""

from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from campaigns.core.events import Small
from campaigns.tracker.events import ArtilleryFired, InitiativeSettled, TableEvent, TurnEnded
from campaigns.tracker.provisions import Side
from campaigns.tracker.state import State
from rules.fortune.clauses import CLAUSES

Clause = Annotated[str, Meta(pattern=f"^({'|'.join(CLAUSES)})$")]
Fate = Literal["revealed", "spent", "cleared"]


class ClauseUsed(TableEvent, frozen=True, tag="clause_use.1"):
    """A strike `lands` in a hex, if one is known, and has a `reach`. A reroll gives a new `initiative`."""

    side: Side
    clause: Clause
    success: bool
    lands: str = ""
    reach: Small = 0
    initiative: InitiativeSettled | None = None

    def apply(self, state: State) -> None:
        if self.initiative:
            self.initiative.apply(state)


class HexRevealed(TableEvent, frozen=True, tag="hex_reveal.1"):
    side: Side
    clause: Clause
    hex: str
    fate: Fate


class Use(NamedTuple):
    side: str
    clause: str
    success: bool


class Blast(NamedTuple):
    clause: str
    hex: str
    reach: int


def uses_in(event: TableEvent) -> list[Use]:
    if isinstance(event, TurnEnded):
        return [Use(roll.side, roll.name, roll.success) for roll in event.rolls]
    return [Use(event.side, event.clause, event.success)] if isinstance(event, ClauseUsed) else []


def uses(state: State, side: str, clause: str) -> list[tuple[int, bool]]:
    """The turn of each, and whether it succeeded."""
    every = ((turn, use) for turn, event in state.history for use in uses_in(event))
    return [(turn, use.success) for turn, use in every if (use.side, use.clause) == (side, clause)]


def fates(state: State, side: str, clause: str) -> dict[str, str]:
    """What became of each secret hex that is now known."""
    reveals = (event for _, event in state.history if isinstance(event, HexRevealed))
    return {each.hex: each.fate for each in reveals if (each.side, each.clause) == (side, clause)}


def blasts(state: State) -> list[Blast]:
    return [
        Blast(event.clause, event.lands, event.reach) if isinstance(event, ClauseUsed) else Blast("", event.lands, 0)
        for _, event in state.history
        if isinstance(event, ClauseUsed | ArtilleryFired) and event.lands
    ]
