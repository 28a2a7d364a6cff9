"""A unit's card as it is drawn: which buttons it gets, and where."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from campaigns.tracker.cards import LEFT, Card
from campaigns.tracker.keys import Key, counter, key, toggle
from campaigns.tracker.provisions import EMPLACEMENT
from campaigns.tracker.state import SHEETS, Timer
from campaigns.tracker.verbs.statuses import ROLLED, TIMERS, TYPED_TIMERS
from rules.markers.hits import Category
from rules.markers.statuses import MEANINGS, Status, timed
from rules.names import count, listed, name_of
from rules.units import Damage

Named = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Face:
    """Equal faces draw alike, so a drawing can be kept. `last` is the key and the words of the card's latest tap."""

    card: Card
    live: bool
    method: str
    real_dice: bool
    repair_target: int
    added: bool
    last: tuple[str, str] | None
    killers: Named
    captors: Named

    @property
    def icon(self) -> str:
        return {"battle_armor": "infantry", EMPLACEMENT: "battle"}.get(self.card.piece.kind, self.card.piece.kind)

    @property
    def sheets(self) -> bool:
        return self.method == SHEETS and self.card.machine

    @property
    def unshown(self) -> str:
        """Marks that were made before the table switched its way of counting damage."""
        if not self.sheets:
            return "" if self.card.stated == Damage.NONE else f"{self.card.stated}, from its record sheet"
        return listed(count(hits, f"{each} hit") for each in Category if (hits := self.card.count(each)))

    def _key(self, label: str, do: str, **values: object) -> Key:
        return key(label, do, f"{self.card.piece.name}: {label}", card=self.card.key, **values)

    def _counters(self, names: Iterable[str], by: int = 1) -> list[Key]:
        tallies = filter(None, map(self.card.tally, names))
        return [counter(self.card.key, self.card.piece.name, tally, by) for tally in tallies]

    def harm(self) -> list[Key]:
        card = self.card
        if not card.machine:
            steps = (1, 5, 10) if card.piece.kind == EMPLACEMENT else (1, 2, 5)
            return [each for by in steps for each in self._counters(["casualties"], by)] + self._counters(["suits"])
        if not self.sheets:
            return [*self._counters(Category), replace(self._key("Roll", "damage_die"), under="damage die")]
        levels = ((level, level == card.stated) for level in list(Damage)[1:])
        return [
            replace(self._key(name_of(level), "damage", level=Damage.NONE if on else level), pressed=on)
            for level, on in levels
        ]

    def people(self) -> list[Key]:
        return self._counters(["wounds", "kills", "edge"])

    def conditions(self) -> list[Key]:
        """With hit markers, only those that the markers cannot say, and any that are ticked."""
        card, always = self.card, (LEFT, "crew_killed")
        engine = ["engine"] * (self.sheets or card.count("engine") > 0)
        ticks = [
            toggle(label, "tick", what in card.ticks, f"{card.piece.name}: {label}", card=card.key, what=what)
            for what, label in card.conditions.items()
            if self.sheets or what in always or what in card.ticks
        ]
        return [*self._counters([*engine, *["casualties"] * card.machine]), *ticks, *self._counters(["ammo"])]

    def corrections(self) -> list[Key]:
        keys = self._counters((tally.what for tally in self.card.tallies if tally.count), -1)
        if self.card.stated != Damage.NONE and not self.sheets:
            keys.append(self._key(f"Clear “{self.card.stated}”", "damage", level=Damage.NONE))
        return keys + [self._key("Remove this unit", "remove")] * self.added

    def timer_choices(self) -> dict[str, str]:
        return TIMERS | TYPED_TIMERS if self.real_dice else TIMERS

    def statuses(self) -> list[Key]:
        fields = {"in": f"s-{self.card.key}"}
        keys = [self._key("Roll a status", "status", status=ROLLED, **fields)]
        for face, status in enumerate(Status, 1):
            made = self._key(name_of(status), "status", status=status, **fields)
            under = f"on a roll of {face}" if timed(status) else "no timer"
            keys.append(replace(made, under=under, spent=bool(self.card.timer(status))))
        return keys

    def timers(self) -> list[tuple[Timer, str, list[Key]]]:
        rows = []
        for timer in self.card.timers:
            repair = self._key("Repair", "repair", status=timer.status)
            keys = [replace(repair, under="rolled" if timer.tried else f"{self.repair_target}+", spent=timer.tried)]
            keys.append(self._key("End it", "clear", status=timer.status))
            if not timed(timer.status):
                keys = [self._key("Pilot enters", "clear", status=timer.status)]
            meaning = f"It moves {timer.direction} only." if timer.direction else MEANINGS[Status(timer.status)]
            rows.append((timer, meaning, keys))
        return rows

    def _one_of(self, options: Named, do: str, name: str, chosen: str, label: str = "{}") -> list[Key]:
        return [
            replace(
                self._key(label.format(words), do, **{name: "" if each == chosen else each}), pressed=each == chosen
            )
            for each, words in options
        ]

    def kill_credits(self) -> list[Key]:
        return self._one_of(self.killers, "credit", "killer", self.card.killer)

    @property
    def killer(self) -> str:
        return dict(self.killers).get(self.card.killer, "")

    def salvage(self) -> list[Key]:
        return self._one_of(self.captors, "capture", "captor", self.card.captor, "Salvage for {}")
