"""What a contract or a strategic game asks of one viewer next, for its own page and for the home page."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Prompt:
    """`urgent` is False when the viewer is only waiting, or may change their mind."""

    text: str
    button: str = ""
    path: str = ""
    urgent: bool = True
