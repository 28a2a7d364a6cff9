"""What a player can do to a sheet. `play.apply` carries each out, and none rolls a die."""

from typing import Annotated

from msgspec import Meta, Struct

from rules.sheets.state import Mode, Side, Table

MOST_DAMAGE = 999
Amount = Annotated[int, Meta(ge=0, le=MOST_DAMAGE)]
Name = Annotated[str, Meta(max_length=60)]


class _Act(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="act", tag=str.lower):
    pass


class Hit(_Act, frozen=True):
    """Damage to a known location. `critical` and `motive` say that the location roll earned that roll."""

    location: Name
    damage: Amount
    side: Side = Side.FRONT
    critical: bool = False
    motive: bool = False


class Attack(_Act, frozen=True):
    """Damage whose locations are yet to be rolled. With a `rack`, `damage` is each missile's, and a cluster roll
    comes first. `group` is the damage for each location roll, or 0 for all of it."""

    damage: Amount
    side: Side = Side.FRONT
    table: Table = Table.SHOT
    rack: Amount = 0
    group: Amount = 0
    modifier: Annotated[int, Meta(ge=-12, le=12)] = 0


class Roll(_Act, frozen=True):
    """The answer to a due roll: the dice's total, or the key of what was picked."""

    due: Annotated[str, Meta(max_length=400)]
    total: Amount = 0
    pick: Name = ""


class Skip(_Act, frozen=True):
    """Drops a due roll, or with no key all of them."""

    due: Annotated[str, Meta(max_length=400)] = ""


class Move(_Act, frozen=True):
    mode: Mode
    hexes: Amount = 0


class Fire(_Act, frozen=True):
    """Sets what a weapon fires this turn; 0 shots untick it. With no bin named, the first that can feed it does."""

    weapon: Name
    shots: Amount = 1
    bin: Name = ""


class Pilot(_Act, frozen=True):
    """A piloting roll for something that happened on the map, such as a missed kick."""

    modifier: Annotated[int, Meta(ge=-12, le=12)] = 0


class Stand(_Act, frozen=True):
    pass


class Fall(_Act, frozen=True):
    levels: Annotated[int, Meta(ge=0, le=30)] = 0


class AddHeat(_Act, frozen=True):
    """From outside, such as a flamer's."""

    heat: Amount


class EndPhase(_Act, frozen=True):
    pass


class EndTurn(_Act, frozen=True):
    pass


class Set(_Act, frozen=True):
    """Writes a figure as with a pencil, and asks for no roll. `what` is one of:

    `armor`, `structure`: the points left on the face or in the location `at`
    `slot`: the hits on the slot `at`
    `shots`: those left in the bin `at`
    `fault`, `state`: the count of `at`, where 0 clears it
    `heat`, `wounds`
    """

    what: Name
    value: Amount
    at: Name = ""


Act = Hit | Attack | Roll | Skip | Move | Fire | Pilot | Stand | Fall | AddHeat | EndPhase | EndTurn | Set
