"""A request to run an action, and how a repeat of it is known."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from uuid import uuid4

from accounts.models import User
from campaigns.core.errors import KeyReused
from campaigns.core.fields import LARGEST_AMOUNT
from campaigns.core.models import Campaign, Entry, Member
from campaigns.core.rows import Read
from rules.dice import Dice, RandomDice

# The figures that a GM may set on any form that has them, and the least and most of each.
RULED = {"price": (0, LARGEST_AMOUNT), "proceeds": (0, LARGEST_AMOUNT), "target": (2, 12)}
ABSENT = "its players are away"


@dataclass(frozen=True)
class Call:
    """Who asks, and where. `shown` is the price that their form carried; None agrees to any.

    The rest is a GM's word. `overruling` is the reason for going ahead where the rules refuse, or for `figures`,
    which replace a price, proceeds or a target. `standing_in` is the reason for acting for another's force. The
    operation fills `offered` with those of them that it had a use for, so that a form can ask."""

    campaign: Campaign
    actor: User
    key: str = field(default_factory=lambda: uuid4().hex)
    fingerprint: str = ""
    shown: str | None = None
    dice: Dice = field(default_factory=RandomDice)
    overruling: str = ""
    figures: Mapping[str, int | str] = field(default_factory=dict)
    standing_in: str = ABSENT
    offered: dict[str, str] = field(default_factory=dict)
    # The actor's membership, if this request has just read it. Only a preview relies on it.
    member: Member | None = None
    # Likewise, rows that this request has just read.
    read: Sequence[Read] = ()


def digest(text: str) -> str:
    return sha256(text.encode(errors="backslashreplace")).hexdigest()


def earlier_entry(actor: User, key: str, fingerprint: str) -> Entry | None:
    """The entry that this very request has already made."""
    entry = Entry.objects.filter(user=actor, key=digest(key)).first()
    if entry and entry.fingerprint != fingerprint:
        raise KeyReused(
            f"This was sent once already, with other values (entry {entry.number}). Check it and send it anew."
        )
    return entry
