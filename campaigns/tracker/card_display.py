"""A unit's card as it is drawn: which buttons it gets, and where."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from campaigns.tracker.buttons import Button, button, checkbox, counter
from campaigns.tracker.cards import Card
from campaigns.tracker.provisions import EMPLACEMENT
from campaigns.tracker.state import LEFT, MARKERS, PHONE, Timer
from campaigns.tracker.verbs.statuses import ROLLED, TIMERS, TYPED_TIMERS
from rules.markers.hits import Category
from rules.markers.statuses import MEANINGS, Status, timed
from rules.names import count, listed, name_of
from rules.special.criticals import CAUSES
from rules.units import Damage

Named = tuple[tuple[str, str], ...]


class LastTap(NamedTuple):
    """What a take-back button would undo."""

    key: str
    words: str
    choice: str


@dataclass(frozen=True)
class CardDisplay:
    """Equal ones draw alike, so a drawing can be kept."""

    card: Card
    live: bool
    method: str
    real_dice: bool
    repair_target: int
    added: bool
    last: LastTap | None
    killers: Named
    captors: Named
    edges: Named
    warning: str
    # Whether it has yet to enter the map.
    awaited: bool

    @property
    def icon(self) -> str:
        return {"battle_armor": "infantry", EMPLACEMENT: "battle"}.get(self.card.piece.kind, self.card.piece.kind)

    @property
    def sheets(self) -> bool:
        """Whether it is marked by its damage level, as is a unit with no build among sheets on the phone."""
        return self.method != MARKERS and self.card.machine

    @property
    def drawn(self) -> bool:
        """Whether its record sheet is drawn here."""
        return self.method == PHONE and self.card.sheet is not None

    @property
    def unshown(self) -> str:
        """Marks that were made before the table switched its way of counting damage."""
        card, marks = self.card, []
        if self.sheets:
            marks += [count(hits, f"{each} hit") for each in Category if (hits := card.count(each))]
        if card.stated != Damage.NONE and (self.drawn or not self.sheets):
            marks.append(f"{card.stated}, from its record sheet")
        if card.sheet and card.sheet.harmed and not self.drawn:
            marks.append("damage on its phone sheet")
        return listed(marks)

    def _button(self, label: str, do: str, **values: object) -> Button:
        return button(label, do, f"{self.card.piece.name}: {label}", card=self.card.key, **values)

    def _counters(self, names: Iterable[str], by: int = 1) -> list[Button]:
        tallies = filter(None, map(self.card.tally, names))
        return [counter(self.card.key, self.card.piece.name, tally, by) for tally in tallies]

    def harm(self) -> list[Button]:
        card = self.card
        if not card.machine:
            steps = (1, 5, 10) if card.piece.kind == EMPLACEMENT else (1, 2, 5)
            return [each for by in steps for each in self._counters(["casualties"], by)] + self._counters(["suits"])
        if not self.sheets:
            die = replace(self._button("Roll", "damage_die"), under="damage die", repeats=True)
            return [*self._counters(Category), die]
        levels = ((level.value, name_of(level)) for level in list(Damage)[1:])
        return self._one_of(levels, "damage", "level", card.stated, none=Damage.NONE)

    def people(self) -> list[Button]:
        return self._counters(["wounds", "kills", "edge"])

    def _tick(self, what: str) -> Button:
        card, label = self.card, self.card.conditions[what]
        choice, says = f"tick {card.key} {what}", f"{card.piece.name}: {label}"
        return checkbox(label, "tick", choice, on=what in card.ticks, says=says, card=card.key, what=what)

    def conditions(self) -> list[Button]:
        """With hit markers, only those that the markers cannot say, and any that are ticked."""
        card = self.card
        engine = ["engine"] * (self.sheets or card.count("engine") > 0)
        offered = {LEFT, "crew_killed", *card.ticks}
        ticks = [self._tick(what) for what in card.conditions if self.sheets or what in offered]
        return [*self._counters([*engine, *["casualties"] * card.machine]), *ticks, *self._counters(["ammo"])]

    def beside_the_sheet(self) -> list[Button]:
        """What a drawn sheet does not keep."""
        counted = [what for what in ("kills", "edge") if self.card.count(what)]
        removal = [self._button("Remove this unit", "remove")] * self.added
        return [*self._counters(["kills", "edge"]), self._tick(LEFT), *self._counters(counted, -1), *removal]

    def corrections(self) -> list[Button]:
        keys = self._counters((tally.what for tally in self.card.tallies if tally.count), -1)
        if self.card.stated != Damage.NONE and not self.sheets:
            keys.append(self._button(f"Clear “{self.card.stated}”", "damage", level=Damage.NONE))
        return keys + [self._button("Remove this unit", "remove")] * self.added

    def timer_choices(self) -> Named:
        return tuple((TIMERS | TYPED_TIMERS if self.real_dice else TIMERS).items())

    def statuses(self) -> list[Button]:
        fields = {"in": f"s-{self.card.key}"}
        keys = [self._button("Roll a status", "status", status=ROLLED, **fields)]
        for face, status in enumerate(Status, 1):
            made = self._button(name_of(status), "status", status=status, **fields)
            under = f"on a roll of {face}" if timed(status) else "no timer"
            keys.append(replace(made, under=under, spent=bool(self.card.timer(status))))
        return keys

    def timers(self) -> list[tuple[Timer, str, list[Button]]]:
        rows = []
        for timer in self.card.timers:
            repair = self._button("Repair", "repair", status=timer.status)
            keys = [replace(repair, under="rolled" if timer.tried else f"{self.repair_target}+", spent=timer.tried)]
            keys.append(self._button("End it", "clear", status=timer.status))
            if not timed(timer.status):
                keys = [self._button("Pilot enters", "clear", status=timer.status)]
            meaning = f"It moves {timer.direction} only." if timer.direction else MEANINGS[Status(timer.status)]
            rows.append((timer, meaning, keys))
        return rows

    def _one_of(
        self, options: Iterable[tuple[str, str]], do: str, field: str, chosen: str, none: str | None = None
    ) -> list[Button]:
        """Tapping the chosen one again sends `none`, if there is such a value."""
        clear = None if none is None else self._button("", do, **{field: none})
        return [
            self._button(label, do, **{field: each}).as_option(
                f"{do} {self.card.key}", chosen=each == chosen, clear=clear
            )
            for each, label in options
        ]

    def kill_credits(self) -> list[Button]:
        return self._one_of(self.killers, "credit", "killer", self.card.killer, none="")

    @property
    def killer(self) -> str:
        return dict(self.killers).get(self.card.killer, "")

    def salvage(self) -> list[Button]:
        captors = ((battle, f"Salvage for {force}") for battle, force in self.captors)
        return self._one_of(captors, "capture", "captor", self.card.captor, none="")

    def exits(self) -> list[Button]:
        return self._one_of(self.edges, "leave", "way", self.card.exit) if LEFT in self.card.ticks else []

    def catastrophes(self) -> list[Button]:
        causes = [self._button(label, "catastrophe", **{cause: "on"}) for cause, label in CAUSES.items()]
        return [*causes, self._button("Head destroyed in another way", "catastrophe")]
