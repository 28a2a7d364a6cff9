"""Rolling a muster's designs and crews.

These dice stay out of the journal, where their faces and their number would give a hidden force away. Each unit keeps
its own rolls, and the journal gets them when the force is revealed.
"""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

from campaigns.catalogue.models import Design
from campaigns.catalogue.rollable import RollableTable
from campaigns.catalogue.selectors import design_named
from campaigns.catalogue.tables import table_for
from campaigns.core.operation import DiceWouldFall, Operation
from campaigns.opposition.models import Muster, NpcUnit
from campaigns.roster.steps import decimal
from rules.chaos.crews import crew_skill
from rules.chaos.extras import ExtraUnit
from rules.chaos.opposition import MIXES, Slot, draw, plan_force
from rules.chaos.rating import points
from rules.refusal import Refusal
from rules.units import WEIGHED, Kind, Rating, WeightClass
from rules.working import signed


def before_dice(op: Operation, *, openly: bool) -> None:
    """Refuse first: a preview ends here."""
    if op.previewing:
        op.outcome.awaits_dice = True
        raise DiceWouldFall
    if openly:
        op.reveal()


def fp_of(op: Operation, design: Design) -> Fraction:
    return Fraction(decimal(points(op.rules, "fp", design.spec).amount or Fraction(0)))


def design_fields(op: Operation, design: Design) -> dict[str, Any]:
    return {**design.figures(), "design": design, "fp": decimal(fp_of(op, design))}


def skill_fields(kind: str, gunnery: int, piloting: int) -> dict[str, Any]:
    return {"gunnery": gunnery, "piloting": None if kind == Kind.INFANTRY else piloting}


class Roller:
    def __init__(self, op: Operation, muster: Muster) -> None:
        self.op, self.muster = op, muster
        self._tables: dict[tuple[str, str], RollableTable | None] = {}
        numbers = (unit.number for unit in op.rows(NpcUnit, muster=muster))
        self._number = max(numbers, default=0)

    def table(self, kind: str, weight_class: str) -> RollableTable | None:
        if (kind, weight_class) not in self._tables:
            self._tables[kind, weight_class] = None
            with suppress(Refusal):
                self._tables[kind, weight_class] = table_for(
                    self.op.campaign,
                    faction=self.muster.faction,
                    rating=Rating(self.muster.rating),
                    kind=Kind(kind),
                    weight_class=weight_class,
                )
        return self._tables[kind, weight_class]

    def tables(self) -> list[RollableTable]:
        kinds = MIXES[self.muster.mix]
        sorts = [(kind, weight) for kind in kinds for weight in (WeightClass if kind in WEIGHED else [""])]
        return [table for sort in sorts if (table := self.table(*sort))]

    def menu(self) -> dict[Slot, RollableTable]:
        """What the tables can supply. A platoon's FP depends on its design, so one table can give two slots."""
        menu: dict[Slot, RollableTable] = {}
        for table in self.tables():
            for design, _ in table.weighted:
                if design.kind in MIXES[self.muster.mix]:
                    menu.setdefault(self.slot_of(design), table)
        return menu

    def slot_of(self, design: Design) -> Slot:
        return Slot(design.kind, design.spec.weight_class or "", fp_of(self.op, design))

    def crew(self, kind: str) -> tuple[dict[str, Any], str]:
        first, second = self.op.call.dice.roll(2, 6)
        modifier = int(self.op.rules[f"crew.quality.{self.muster.quality}"])
        skills = crew_skill(self.op.rules, first + second, modifier)
        added = f", {signed(modifier)} for the force's quality" if modifier else ""
        origin = f"Crew: {first} and {second}{added}, so {skills.experience}."
        return skill_fields(kind, skills.gunnery, skills.piloting), origin

    def crewed(self, design: Design, found: str) -> dict[str, Any]:
        skills, origin = self.crew(design.kind)
        return {**design_fields(self.op, design), **skills, "origin": [found, origin]}

    def rolled(self, table: RollableTable, slot: Slot | None = None, *, but: object = None) -> dict[str, Any]:
        """A unit's fields. Where the table allows, its design fits `slot` and is not the one whose id is `but`."""
        rows = [row for row in table.weighted if self.slot_of(row[0]) == slot] or table.weighted
        rows = [row for row in rows if row[0].pk != but] or rows
        weights = [weight for _, weight in rows]
        place, face = draw(self.op.call.dice, weights)
        return self.crewed(rows[place][0], f"Design: {face} of {sum(weights):,} on {table.title}.")

    def add(self, **fields: Any) -> NpcUnit:
        return self.enlist(NpcUnit(**fields))

    def enlist(self, unit: NpcUnit) -> NpcUnit:
        self._number += 1
        return self.op.save(unit, battle_id=self.muster.battle_id, muster=self.muster, number=self._number)

    def spend(self) -> None:
        """Bring the muster to its budget, with as little change as there can be."""
        muster, menu = self.muster, self.menu()
        paid = [unit for unit in self.op.rows(NpcUnit, muster=muster) if not unit.extra]
        earlier = [unit for unit in paid if not unit.pinned]
        plan = plan_force(
            self.op.rules,
            self.op.call.dice,
            muster.budget,
            list(menu),
            mix=muster.mix,
            weight=muster.weight,
            pinned=[unit.slot for unit in paid if unit.pinned],
            earlier=[unit.slot for unit in earlier],
        )
        self.op.save(muster, short="")
        for place, unit in enumerate(earlier):
            self.op.save(unit, benched=place not in plan.kept)
        for slot in sorted(plan.new, key=lambda slot: (MIXES[muster.mix].index(Kind(slot.kind)), -slot.fp)):
            self.add(**self.rolled(menu[slot], slot))

    def add_extras(self, extras: Sequence[ExtraUnit]) -> None:
        there = {unit.place for unit in self.op.rows(NpcUnit, muster=self.muster)}
        missing, first = [], 0
        for extra in extras:
            for place in sorted(set(range(first, first + extra.count)) - there):
                if fields := self.extra(extra):
                    self.add(**fields, extra=True, place=place, arrives=extra.turn)
                else:
                    missing.append(str(extra))
                    break
            first += extra.count
        self.op.save(self.muster, missing=missing)

    def extra(self, extra: ExtraUnit) -> dict[str, Any] | None:
        """A unit's fields, if its design is in the catalogue or a table has its sort."""
        if design := self.named(extra.design):
            return self.crewed(design, "Design: named by the track.")
        table = self.table(extra.kind, extra.weight_class)
        return self.rolled(table) if table else None

    def named(self, name: str) -> Design | None:
        with suppress(Refusal):
            return design_named(self.op.campaign, name) if name else None
        return None
