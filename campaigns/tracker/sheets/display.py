"""A record sheet as a phone draws it, in parts, so that a mark sends only what it changed."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlencode

from django.template.loader import render_to_string

from campaigns.sheets.drawing.diagram import diagram_of
from campaigns.tracker.buttons import Button, button
from campaigns.tracker.drawing import Part, drawn, wrapped
from campaigns.tracker.sheets.boxes import boxes_of
from campaigns.tracker.sheets.trail import SheetInPlay
from campaigns.tracker.sheets.verbs import HAPPENINGS
from rules.names import count, upper_first
from rules.sheets import aiming, firing, heat, movement, reading, rolls
from rules.sheets.layout import Item, Layout, Slot
from rules.sheets.state import Marks, Mode, State
from rules.units import TROOPS, Kind

# A shorter jump makes no less heat.
SHORTEST_JUMP = 3


class Weapon(NamedTuple):
    name: str
    figures: tuple[str, ...]
    # Why it cannot fire, if it cannot.
    bar: str
    keys: tuple[Button, ...]


class SlotLine(NamedTuple):
    number: int
    name: str
    out: bool
    # The tap that marks it or clears it.
    tap: str


@dataclass(frozen=True)
class SheetDisplay:
    key: str
    name: str
    held: SheetInPlay
    live: bool
    real_dice: bool

    def _button(self, label: str, do: str, **values: object) -> Button:
        return button(label, do, f"{self.name}: {label}", card=self.key, **values)

    def figures(self) -> Iterator[tuple[str, str]]:
        layout, sheet = self.held.layout, self.held.sheet
        if layout.kind in TROOPS:
            return
        left = movement.movement(layout, sheet)
        points = (left.walk, left.run, *[left.jump] * bool(layout.jump))
        yield "Move", "/".join(map(str, points)) if any(points) else "None"
        if layout.kind != Kind.MECH:
            return
        if not reading.knocked_out(layout, sheet.marks):
            after = heat.heat_after(layout, sheet).whole
            yield "Heat", f"{sheet.heat} → {after}" if after != sheet.heat else str(after)
        yield "Wounds", str(sheet.wounds)

    def effects(self) -> Iterator[str]:
        sheet = self.held.sheet
        yield from heat.effects(sheet.heat)
        boxes = boxes_of(self.held.layout)
        for what, counts in (("state", sheet.states), ("fault", sheet.marks.faults)):
            for key, times in counts.items():
                yield boxes.get((what, key), key) + f" ×{times}" * (times > 1 and key != State.UNCONSCIOUS)

    def due(self) -> Part:
        """Real dice answer the first roll, and then the next is shown."""
        layout, sheet = self.held.layout, self.held.sheet
        questions = [rolls.question(layout, sheet, due) for due in sheet.due]
        keys, answers = list[Button](), list[Button]()
        if questions and self.live:
            first, key = questions[0], sheet.due[0].key
            everything = self._button(
                {1: "Roll", 2: "Roll both"}.get(len(questions), f"Roll all {len(questions)}"), "roll"
            )
            keys = [replace(everything, style="go"), self._button("Skip", "skip", due=key)]
            if self.real_dice and first.choices:
                answers = [self._button(name, "roll", due=key, pick=pick) for pick, name in first.choices]
            elif self.real_dice:
                totals = range(first.dice, first.dice * 6 + 1)
                answers = [self._button(str(total), "roll", due=key, total=total) for total in totals]
        return drawn(
            f"due-{self.key}",
            "tracker/sheet/_due.html",
            figures=tuple(self.figures()),
            cautions=layout.cautions if layout.kind in TROOPS else (),
            effects=tuple(self.effects()),
            questions=tuple((each.label, each.target) for each in questions),
            picks=bool(questions and questions[0].choices),
            keys=tuple(keys),
            answers=tuple(answers),
        )

    def moves(self) -> Iterator[Button]:
        layout, sheet = self.held.layout, self.held.sheet
        left, choice = movement.movement(layout, sheet), f"move {self.key}"
        walk, run = ("Walk", "Run") if layout.kind == Kind.MECH else ("Cruise", "Flank")
        ways = [("Still", Mode.STILL, 0, ""), (walk, Mode.WALK, 0, left.walk), (run, Mode.RUN, 0, left.run)]
        jumps = range(min(SHORTEST_JUMP, left.jump) or 1, left.jump + 1)
        for label, mode, hexes, points in (*ways, *(("Jump", Mode.JUMP, each, each) for each in jumps)):
            key = replace(self._button(label, "move", mode=mode, hexes=hexes), under=str(points) and f"{points} MP")
            chosen = sheet.mode == mode and (not hexes or hexes == max(sheet.hexes, jumps[0]))
            yield replace(key, spent=points == 0 and not chosen).as_option(choice, chosen=chosen, for_a_turn=True)

    def _loads(self, weapon: Item) -> dict[str, str]:
        """By its name, the bin from which each sort of ammunition would come."""
        layout, sheet = self.held.layout, self.held.sheet
        fired, loads = sheet.fired.get(weapon.key), dict[str, str]()
        for key in filter(None, weapon.fires):
            if fired and fired.bin == key:
                loads[layout.items[key].name] = key
            elif reading.shots_left(layout, sheet.marks, layout.items[key]):
                loads.setdefault(layout.items[key].name, key)
        return loads

    def weapon(self, weapon: Item) -> Weapon:
        layout, sheet = self.held.layout, self.held.sheet
        fired, loads = sheet.fired.get(weapon.key), self._loads(weapon)
        bar = "" if fired else firing.bar_to_firing(layout, sheet, weapon)
        hold, keys = self._button("", "fire", weapon=weapon.key, shots=0), []
        for sort, source in loads.items() if len(loads) > 1 else [("", "")]:
            for shots in range(1, weapon.most_shots + 1) if not bar else ():
                label = "Fire" if shots == 1 else f"×{shots}"
                key = self._button(label, "fire", weapon=weapon.key, shots=shots, bin=source)
                chosen = bool(fired and fired.shots == shots and source in ("", fired.bin))
                key = replace(key, under=sort, says=f"{self.name}: {weapon.name}")
                keys.append(key.as_option(f"fire {self.key} {weapon.key}", chosen=chosen, clear=hold, for_a_turn=True))
        return Weapon(weapon.name, self._figures_of(weapon), bar, tuple(keys))

    def _figures_of(self, weapon: Item) -> tuple[str, ...]:
        layout, marks = self.held.layout, self.held.sheet.marks
        shot = aiming.shot_of(layout, self.held.sheet, weapon)
        words = [layout.locations[weapon.location].short + " (rear)" * weapon.rear]
        if any(shot.damage):
            damage = "/".join(map(str, shot.damage if len(set(shot.damage)) > 1 else shot.damage[:1]))
            words.append(f"{damage}{f'×{shot.rack[0]}' * bool(shot.rack[0])} damage")
        if shot.ranges:
            words.append(f"range {'/'.join(map(str, shot.ranges))}{f', min. {shot.minimum}' * bool(shot.minimum)}")
        if layout.kind == Kind.MECH:
            words.append(f"heat {weapon.heat}")
        if stores := firing.feeds(layout, weapon):
            words.append(f"{count(sum(reading.shots_left(layout, marks, each) for each in stores), 'shot')} left")
        return tuple(words)

    def _slot(self, slot: Slot) -> SlotLine:
        layout, marks = self.held.layout, self.held.sheet.marks
        item, hits = layout.items.get(slot.item), marks.slots.get(slot.key, 0)
        name = slot.name + (f" ({reading.shots_left(layout, marks, item)})" if item and item.is_bin else "")
        values = {"what": "slot", "at": slot.key, "value": 0 if hits >= slot.takes else hits + 1}
        tap = urlencode({"do": "pencil", "card": self.key, **values}, safe=":")
        return SlotLine(slot.number, name, reading.slot_out(layout, marks, slot), tap)

    def slots(self) -> tuple[tuple[str, tuple[SlotLine, ...]], ...]:
        places = (
            (upper_first(each.name), [slot for slot in each.slots if slot.takes])
            for each in self.held.layout.locations.values()
        )
        return tuple((name, tuple(map(self._slot, slots))) for name, slots in places if slots)

    def happenings(self) -> tuple[Button, ...]:
        kinds = {Kind.MECH: HAPPENINGS.keys(), Kind.VEHICLE: ["phase"]}.get(self.held.layout.kind, ())
        return tuple(self._button(HAPPENINGS[each][0], "happen", what=each) for each in kinds)


@lru_cache(maxsize=200)
def _figures_to_correct(layout: Layout) -> tuple[tuple[str, str], ...]:
    """Each is part of a tap, with its label. Slots have buttons of their own."""
    boxes = ((what, at, label) for (what, at), label in boxes_of(layout).items() if what != "slot")
    return tuple((urlencode({"what": what, "at": at}, safe=":"), label) for what, at, label in boxes)


@lru_cache(maxsize=200)
def _targets(key: str, layout: Layout) -> Part:
    context = {"key": key, "rolled": layout.kind != Kind.INFANTRY, "diagram": diagram_of(layout, Marks())}
    return wrapped(f"targets-{key}", render_to_string("tracker/sheet/_targets.html", context))


class SheetParts(NamedTuple):
    above: tuple[Part, ...]
    below: tuple[Part, ...]
    # For the card's More.
    happenings: tuple[Button, ...]
    corrections: tuple[tuple[str, str], ...]


@lru_cache(maxsize=120)
def sheet_parts(display: SheetDisplay) -> SheetParts:
    key, live, layout, sheet = display.key, display.live, display.held.layout, display.held.sheet
    diagram = render_to_string("sheets/_diagram.html", {"diagram": diagram_of(layout, sheet.marks)})
    above = (wrapped(f"plates-{key}", diagram), *([_targets(key, layout)] if live else []), display.due())
    if layout.kind in TROOPS:
        return SheetParts(above, (), (), _figures_to_correct(layout))
    action = drawn(
        f"fire-{key}",
        "tracker/sheet/_fire.html",
        live=live,
        moves=tuple(display.moves()),
        weapons=tuple(map(display.weapon, layout.weapons)),
        heat=heat.heat_after(layout, sheet) if layout.kind == Kind.MECH else None,
        cautions=layout.cautions,
    )
    title = "Critical slots" if layout.kind == Kind.MECH else "Equipment"
    slots = drawn(f"slots-{key}", "tracker/sheet/_slots.html", title=title, places=display.slots(), live=live)
    # A unit still fires in the phase in which it is destroyed.
    below = (slots,) if reading.knocked_out(layout, reading.firing_marks(sheet)) else (action, slots)
    return SheetParts(above, below, display.happenings(), _figures_to_correct(layout))
