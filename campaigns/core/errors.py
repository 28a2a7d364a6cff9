from typing import TYPE_CHECKING

from rules.refusal import Refusal

if TYPE_CHECKING:
    from campaigns.core.outcome import Outcome


GMS_ONLY = "Only a GM can do that."
ONLY_WATCHES = "Spectators can only watch. Ask a GM to make you a player."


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
