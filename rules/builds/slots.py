"""What one line of a slot list or an equipment list says."""

import re
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache

from rules.builds.equipment import Equipment, equipment_called, squashed


class System(StrEnum):
    """What fills a 'Mech's slots and is not equipment. Each value is its name on a sheet."""

    ENGINE = "Engine"
    GYRO = "Gyro"
    COCKPIT = "Cockpit"
    SENSORS = "Sensors"
    LIFE_SUPPORT = "Life Support"
    SHOULDER = "Shoulder"
    UPPER_ARM = "Upper Arm Actuator"
    LOWER_ARM = "Lower Arm Actuator"
    HAND = "Hand Actuator"
    HIP = "Hip"
    UPPER_LEG = "Upper Leg Actuator"
    LOWER_LEG = "Lower Leg Actuator"
    FOOT = "Foot Actuator"
    # Only in 'Mechs that convert.
    AVIONICS = "Avionics"
    LANDING_GEAR = "Landing Gear"
    CONVERSION_GEAR = "Conversion Gear"


_SYSTEMS = {squashed(system): system for system in System} | {
    "commandconsole": System.COCKPIT,
    "conversionequipment": System.CONVERSION_GEAR,
}
_ENDINGS = (System.ENGINE, System.GYRO, System.COCKPIT)
_MARK = re.compile(r"\((r|t|st|pt|omnipod|armored|split|f|fl|fr|rl|rr)\)|:(omni)\b", re.IGNORECASE)
_SIZE = re.compile(r":size:([0-9]{1,5}(?:\.[0-9]{1,3})?)[0-9]*|\(([0-9]{1,5}(?:\.[0-9]{1,3})?) tons?\)", re.IGNORECASE)
# What else a file writes after a colon, such as where a suit carries the item.
_REST = re.compile(r":.*")


@dataclass(frozen=True)
class Line:
    """It holds a `system`, an `item`, something `unknown`, or nothing."""

    system: System | None = None
    item: Equipment | None = None
    unknown: str = ""
    rear: bool = False
    turret: bool = False
    sponson: bool = False
    pod: bool = False
    armored: bool = False
    size: Fraction | None = None

    @property
    def text(self) -> str:
        """In our one spelling, which reads back as the same line."""
        marks = {"R": self.rear, "T": self.turret, "ST": self.sponson, "OMNIPOD": self.pod, "ARMORED": self.armored}
        name = self.system.value if self.system else self.item.id if self.item else self.unknown
        size = "" if self.size is None else f":SIZE:{float(self.size):.10g}"
        return name and name + "".join(f" ({mark})" for mark, there in marks.items() if there) + size


@lru_cache(maxsize=8192)
def read_line(text: str, clan: bool = False) -> Line:
    """`clan` is the chassis's tech base."""
    marks = {(mark or omni).lower() for mark, omni in _MARK.findall(text)}
    name = _REST.sub("", _MARK.sub("", text)).strip()
    key = squashed(name)
    if key in ("", "empty"):
        return Line()
    spellings = (name, _SIZE.sub("", name).strip(), text)
    item = next(filter(None, (equipment_called(spelling, clan=clan) for spelling in spellings)), None)
    ending = next((system for system in _ENDINGS if key.endswith(system.lower())), None)
    system = _SYSTEMS.get(key) or (None if item else ending)
    size = _SIZE.search(text) if item and item.flags & {"sized", "jump-booster"} else None
    return Line(
        system=system,
        item=None if system else item,
        unknown="" if system or item else " ".join(name.split()),
        rear="r" in marks,
        turret="t" in marks,
        sponson="st" in marks,
        pod=bool(marks & {"omnipod", "omni"}),
        armored="armored" in marks,
        size=Fraction(size[1] or size[2]) if size else None,
    )
