from collections.abc import Iterable
from typing import TYPE_CHECKING

from rules.names import listed
from rules.refusal import Refusal

if TYPE_CHECKING:
    from campaigns.core.outcome import Outcome


GMS_ONLY = "Only a GM can do that."
ONLY_WATCHES = "Spectators can only watch. Ask a GM to make you a player."
MOST_OFFERED = 40


def offer(values: Iterable[str]) -> str:
    """Tells a caller of the API what a field takes."""
    shown = [f"`{value}`" if value else "nothing" for value in values]
    if len(shown) > MOST_OFFERED:
        shown[MOST_OFFERED:] = ["another that a GET lists"]
    return f"Send {listed(shown, 'or')}." if shown else "There is nothing to choose here."


class Forbidden(Refusal):
    """The actor has no right to this."""


class Overridable(Refusal):
    """The actor is a GM, and may go ahead by giving a reason."""


class Conflict(Refusal):
    """The request was sound once, but the campaign has moved on."""


class KeyReused(Conflict):
    """The idempotency key has made an entry for another request."""


class PriceChanged(Conflict):
    def __init__(self, outcome: "Outcome") -> None:
        super().__init__("The result is not the one that you were shown. Check it, and confirm again.")
        self.outcome = outcome


class NothingAsked(Refusal):
    """The form is as it came. That is no fault until it is sent."""

    def __init__(self, message: str = "Nothing has changed.") -> None:
        super().__init__(message)
