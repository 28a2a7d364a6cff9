"""Status markers, their timers and their repair."""

from enum import StrEnum

from rules.dice import checked
from rules.ruleset import Ruleset


class Status(StrEnum):
    """The first six are in the order of the die."""

    COMMS_OUT = "comms_out"
    MOVE_HINDERED = "move_hindered"
    SHUTDOWN = "shutdown"
    IMMOBILE = "immobile"
    TORSO_JAMMED = "torso_jammed"
    UNKNOWN = "unknown_status"
    ABANDONED = "abandoned"


MEANINGS = {
    Status.COMMS_OUT: "It cannot communicate.",
    Status.MOVE_HINDERED: "It moves in one direction only.",
    Status.SHUTDOWN: "It can do nothing.",
    Status.IMMOBILE: "It cannot move.",
    Status.TORSO_JAMMED: "Its torso keeps its facing.",
    Status.UNKNOWN: "The other side cannot see its condition.",
    Status.ABANDONED: "It cannot act until a pilot enters.",
}
TIMER_DICE = (4, 6, 8, 10)
# A unit with one of these cannot leave the field.
STRANDING = (Status.SHUTDOWN, Status.IMMOBILE, Status.ABANDONED)


def status_of(face: int) -> Status:
    checked([face], 1, 6)
    return list(Status)[face - 1]


def timed(status: str) -> bool:
    return status != Status.ABANDONED


def after_a_turn(turns: int | None) -> int | None:
    """The turns left on a timer; at 0 the status ends. None is no timer."""
    return turns if turns is None else max(turns - 1, 0)


def repair_target(rules: Ruleset) -> int:
    return int(rules["hit_marker.repair_roll"])
