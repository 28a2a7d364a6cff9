"""One line of the agenda."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class Todo:
    icon: str
    title: str
    detail: str
    button: str = ""
    path: str = ""
    # There to be done whenever they like, so nobody is notified of it.
    routine: bool = False
    # A second way on: its button and its path.
    other: tuple[str, str] | None = None
    deadline: datetime | None = None
