"""A record sheet, ready for the templates in `sheets/`: a unit or a design, its crew, and what is marked on it."""

import math
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import ClassVar

import msgspec

from campaigns.catalogue.models import Figures
from campaigns.core.call import digest
from campaigns.roster.lances.selectors import leads
from campaigns.roster.marks import layout_for, marks_of
from campaigns.roster.models import Crew, Unit
from campaigns.sheets import lines
from campaigns.sheets.drawing.diagram import Diagram, diagram_of
from campaigns.sheets.references import Reference, references
from rules.bv import adjusted_bv, piloting_column
from rules.chaos.crews import PILOTED, TITLES
from rules.names import name_of
from rules.sheets.heat import cooling
from rules.sheets.layout import Form, Layout
from rules.sheets.movement import movement
from rules.sheets.state import Marks, Sheet
from rules.sheets.tables import CONSCIOUSNESS
from rules.units import TROOPS, Damage, Kind

# The column beside the diagram holds this many lines at each size of type, from the largest down.
LINES_AT_EACH_SIZE = {"usual": 24, "tight": 31}
MOST_EDGE_BOXES = 15


@dataclass(frozen=True)
class Warrior:
    """Whoever crews the unit. A blank sheet leaves room to write each of these in."""

    name: str = ""
    gunnery: int | None = None
    piloting: int | None = None
    wounds: int = 0
    edge: int = 0
    abilities: tuple[str, ...] = ()
    post: str = ""

    @property
    def edge_row(self) -> lines.Row:
        return lines.Row("Edge", min(self.edge, MOST_EDGE_BOXES))


@dataclass(frozen=True)
class RecordSheet:
    figures: Figures
    title: str
    # Such as its force and lance.
    posting: str = ""
    warrior: Warrior = Warrior()
    marks: Marks = field(default_factory=Marks)
    damage: str = Damage.NONE
    # The tons of ammunition that were spent, if no bin shows them.
    unmarked_ammo: Fraction = Fraction(0)

    levels: ClassVar = tuple(level for level in Damage if level != Damage.NONE)

    @cached_property
    def layout(self) -> Layout | None:
        return layout_for(self.figures)

    @cached_property
    def key(self) -> str:
        """Sheets with one key look the same."""
        figures = [getattr(self.figures, each.name) for each in Figures._meta.fields]
        rest = [self.title, self.posting, self.warrior, self.marks.to_json(), self.damage, str(self.unmarked_ammo)]
        return digest(msgspec.json.encode([figures, rest]).decode())

    @cached_property
    def is_mech(self) -> bool:
        return self.layout is not None and self.layout.form in (Form.BIPED, Form.QUAD)

    @property
    def is_troops(self) -> bool:
        return self.figures.kind in TROOPS

    @property
    def motive(self) -> str:
        if self.layout and self.layout.form in (Form.QUAD, Form.VTOL):
            return "quad" if self.is_mech else "VTOL"
        return (self.layout and self.layout.motive.replace("wige", "WiGE")) or self.figures.motive

    @property
    def wounds(self) -> tuple[tuple[bool, str], ...]:
        """For each wound that a pilot can take: whether they have it, and the roll that keeps them awake."""
        rolls = [*(f"{roll}+" for roll in CONSCIOUSNESS.values()), "Dead"] if self.figures.kind in PILOTED else []
        return tuple((place < self.warrior.wounds, roll) for place, roll in enumerate(rolls))

    @property
    def why_no_diagram(self) -> str:
        if self.figures.kind in (Kind.MECH, Kind.VEHICLE) and not self.figures.built:
            file = ".mtf" if self.figures.kind == Kind.MECH else ".blk"
            return f"It gets a sheet once a GM imports its {file} file from MegaMek. Until then it has a damage level."
        return "Warchest draws no sheet for this sort of unit, and keeps only its damage level."

    @property
    def role(self) -> str:
        return TITLES[Kind(self.figures.kind)]

    @property
    def second_skill(self) -> str:
        return "Anti-'Mech" if self.is_troops else "Driving" if self.figures.kind == Kind.VEHICLE else "Piloting"

    @cached_property
    def crewed_bv(self) -> int | None:
        figures, warrior = self.figures, self.warrior
        if figures.bv is None or warrior.gunnery is None:
            return None
        column = piloting_column(figures.kind, figures.motive, warrior.piloting)
        return adjusted_bv(figures.name, figures.bv, warrior.gunnery, column).whole

    @property
    def unmarked(self) -> bool:
        """It has a damage level, and no marks to show where (ruling 66)."""
        return self.damage != Damage.NONE and not self.marks.damaged

    @cached_property
    def diagram(self) -> Diagram | None:
        return diagram_of(self.layout, self.marks, pips=True) if self.layout else None

    @property
    def small_diagram(self) -> Diagram | None:
        return diagram_of(self.layout, self.marks) if self.layout else None

    @cached_property
    def paces(self) -> list[tuple[str, int, int]]:
        """Each way of moving, and a 'Mech's cooling, with what is left and what the design has."""
        if not self.layout or self.is_troops:
            known = (("Move", self.figures.walk), ("Jump", self.figures.jump))
            return [(name, points, points) for name, points in known if points]
        sheet = Sheet(marks=self.marks)
        now, new = movement(self.layout, sheet), movement(self.layout, Sheet())
        walk, run = ("Walk", "Run") if self.is_mech else ("Cruise", "Flank")
        paces = [(walk, now.walk, new.walk), (run, now.run, new.run)]
        paces += [("Boosted", now.boosted, new.boosted)] * bool(new.boosted)
        paces += [("Jump", now.jump, new.jump)] * bool(new.jump)
        return paces + [("Cooling", cooling(self.layout, sheet), self.layout.cooling)] * self.is_mech

    @cached_property
    def weapons(self) -> list[lines.WeaponLine]:
        return lines.weapon_lines(self.layout, self.marks) if self.layout else []

    @cached_property
    def blows(self) -> list[str]:
        return lines.blow_lines(self.layout, self.marks) if self.layout else []

    @cached_property
    def bins(self) -> list[lines.BinLine]:
        return lines.bin_lines(self.layout, self.marks) if self.layout else []

    @cached_property
    def equipment(self) -> list[tuple[str, bool]]:
        """A 'Mech's is in its slots."""
        return lines.equipment_lines(self.layout, self.marks) if self.layout and not self.is_mech else []

    @cached_property
    def slots(self) -> list[lines.SlotList]:
        return lines.slot_lists(self.layout, self.marks) if self.layout and self.is_mech else []

    @cached_property
    def hits(self) -> tuple[lines.Row, ...]:
        return tuple(lines.hit_rows(self.layout, self.marks)) if self.layout else ()

    @cached_property
    def _lines(self) -> float:
        """About how many the column beside the diagram needs on paper. A long name takes two."""
        warrior, cautions = self.warrior, self.layout.cautions if self.layout else ()
        used = sum(1 + 0.8 * (len(line.name) + len(line.remark) > 27) for line in self.weapons)
        used += sum(1 + 0.8 * (bin.row is not None and bin.shots + len(bin.name) > 29) for bin in self.bins)
        used += 2 * bool(self.bins) + 2.5 * (self.unmarked + bool(self.unmarked_ammo))
        used += bool(warrior.edge) + math.ceil(len(", ".join(warrior.abilities)) / 55) + len(warrior.name) // 42
        used += sum(0.6 + math.ceil(len(caution) / 60) for caution in cautions)
        return used + (1 if self.is_mech else len(self.hits) / 2 + len(self.equipment) / 2 + 2 * bool(self.equipment))

    @cached_property
    def size(self) -> str:
        return next((size for size, most in LINES_AT_EACH_SIZE.items() if self._lines <= most), "tightest")

    @cached_property
    def references(self) -> list[Reference]:
        return references(self.layout) if self.layout and self.size != "tightest" else []


def warrior_of(crew: Crew, unit: Unit) -> Warrior:
    post = "Commander" if crew.commander else "Leader" if leads(crew, unit.lance) else ""
    abilities = tuple(map(name_of, [*crew.abilities, *crew.specializations]))
    return Warrior(crew.ranked_name, crew.gunnery, crew.piloting, crew.wounds, crew.edge, abilities, post)


def unit_sheet(unit: Unit, crew: Crew | None, force: str) -> RecordSheet:
    """The unit as it stands. Load its `lance` with it."""
    marks, posting = marks_of(unit), f"{force} · {unit.lance}" if unit.lance else force
    warrior = warrior_of(crew, unit) if crew else Warrior()
    unmarked_ammo = Fraction(0) if marks.spent else unit.ammo_tons
    return RecordSheet(unit, str(unit), posting, warrior, marks, unit.damage, unmarked_ammo)


def design_sheet(design: Figures) -> RecordSheet:
    return RecordSheet(design, design.name)
