"""How two builds of one chassis differ, and the class of refit that this takes."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rules.builds.build import Build
from rules.builds.equipment import Equipment
from rules.builds.locations import ARMS, TURRETS, in_order
from rules.builds.mounts import Mount
from rules.builds.slots import System
from rules.chaos.repairs import Refit
from rules.names import listed
from rules.sheets import pencil
from rules.sheets.layout import Layout
from rules.sheets.state import Marks
from rules.working import number

CLASSES = (Refit.AB, Refit.CD, Refit.EF)
_OF_THE_FRAME = {
    "config": "Chassis",
    "structure_type": "Structure",
    "gyro": "Gyro",
    "cockpit": "Cockpit",
    "myomer": "Myomer",
}
_IN_CAPITALS = {"xl": "XL", "xxl": "XXL", "ice": "ICE", "tsm": "TSM", "vtol": "VTOL"}


@dataclass(frozen=True)
class Difference:
    what: str
    refit: Refit


def _word(key: str, *, clan: bool = False) -> str:
    return "Clan " * clan + " ".join(_IN_CAPITALS.get(word, word) for word in key.split("_"))


def _changed(what: str, old: object, new: object, refit: Refit) -> Iterator[Difference]:
    if old != new:
        yield Difference(f"{what}: {new} (was {old})", refit)


def _frame(old: Build, new: Build) -> Iterator[Difference]:
    for name, what in _OF_THE_FRAME.items():
        yield from _changed(what, _word(getattr(old, name)), _word(getattr(new, name)), Refit.EF)
    yield from _changed("Tons", number(old.tonnage), number(new.tonnage), Refit.EF)
    engines = (_word(each.engine, clan=each.clan_engine and each.engine in ("xl", "xxl")) for each in (old, new))
    yield from _changed("Engine type", next(engines), next(engines), Refit.EF)
    yield from _changed("Engine, in walking or cruising MP", old.walk, new.walk, Refit.CD)
    turrets = [len(each.armor.keys() & set(TURRETS)) for each in (old, new)]
    yield from _changed("Turrets", turrets[0], turrets[1], Refit.CD)
    for system in (System.LOWER_ARM, System.HAND) if old.is_mech else ():
        for arm in ARMS:
            was, now = old.system_slots(system, arm), new.system_slots(system, arm)
            if was != now:
                verb, refit = ("Adds", Refit.CD) if now else ("Removes", Refit.AB)
                yield Difference(f"{verb} the {system.lower()} of the {new.location_name(arm)}", refit)


def _armor(old: Build, new: Build) -> Iterator[Difference]:
    was, now = (_word(each.armor_type, clan=each.clan_armor and "ferro" in each.armor_type) for each in (old, new))
    yield from _changed("Armor", was, now, Refit.CD)
    if old.patchwork != new.patchwork and was == now:
        yield Difference("Changes its patchwork of armor", Refit.CD)
    before, after = sum(old.armor.values()), sum(new.armor.values())
    yield from _changed("Armor points", before, after, Refit.CD)
    if before == after and old.armor != new.armor:
        yield Difference("Moves armor between locations", Refit.CD)


def _heat_sinks(old: Build, new: Build) -> Iterator[Difference]:
    yield from _changed("Heat sink type", old.sink_type, new.sink_type, Refit.CD)
    more = new.heat_sinks > old.heat_sinks
    yield from _changed("Heat sinks", old.heat_sinks, new.heat_sinks, Refit.CD if more else Refit.AB)
    before, after = (Counter(mount.location for mount in each.flagged("heat-sink")) for each in (old, new))
    if not more and old.sink_type == new.sink_type and after - before and before - after:
        yield Difference("Moves heat sinks", Refit.CD)


def _named(items: Counter[Equipment]) -> str:
    return listed(f"{many} × {item.name}" if many > 1 else item.name for item, many in items.items())


def _swap(old: Iterable[Mount], new: Iterable[Mount]) -> tuple[Counter[Equipment], ...]:
    """What goes, what comes, and what stays but changes its place or its facing."""
    placed = [Counter((each.item, each.location, each.rear) for each in mounts) for mounts in (old, new)]
    before, after = (Counter(item for item, _, _ in each.elements()) for each in placed)
    elsewhere = Counter(item for item, _, _ in (placed[1] - placed[0]).elements())
    return before - after, after - before, elsewhere - (after - before)


def _exchange(gone: Counter[Equipment], come: Counter[Equipment], refit: Refit) -> Iterator[Difference]:
    if gone and come:
        yield Difference(f"Replaces {_named(gone)} with {_named(come)}", refit)
    elif gone or come:
        yield Difference(f"Adds {_named(come)}" if come else f"Removes {_named(gone)}", refit)


def _weapons(old: Build, new: Build) -> Iterator[Difference]:
    """One weapon may give way to several, or several to one, so their slots are compared in all."""
    gone, come, moved = _swap(old.weapons, new.weapons)
    freed, needed = (sum(item.slots or 1 for item in each.elements()) for each in (gone, come))
    yield from _exchange(gone, come, Refit.CD if needed > freed else Refit.AB)
    if moved:
        yield Difference(f"Moves or turns {_named(moved)}", Refit.AB)


def _ammunition(old: Build, new: Build) -> Iterator[Difference]:
    """A new weapon's ammunition may take the old one's bins, and that adds none."""
    gone, come, moved = _swap(old.bins, new.bins)
    before, after = (sum(mount.item.tons or 0 for mount in each.bins) for each in (old, new))
    yield from _exchange(gone, come, Refit.CD if after > before else Refit.AB)
    places = [Counter(mount.location for mount in each.bins) for each in (old, new)]
    if (moved or after <= before) and (elsewhere := sorted(places[1] - places[0], key=in_order)):
        yield Difference(f"Moves ammunition to the {listed(map(new.location_name, elsewhere))}", Refit.CD)


def _is_case(mount: Mount) -> bool:
    return not mount.item.flags.isdisjoint(("case", "case-ii"))


def _equipment(old: Build, new: Build) -> Iterator[Difference]:
    def carried(build: Build, *, case: bool) -> list[Mount]:
        plain = (each for each in build.mounts if not (each.item.is_weapon or each.item.is_ammunition))
        return [each for each in plain if _is_case(each) == case and "heat-sink" not in each.item.flags]

    for case, removing, fitting in ((False, Refit.AB, Refit.CD), (True, Refit.EF, Refit.EF)):
        gone, come, moved = _swap(carried(old, case=case), carried(new, case=case))
        for verb, items, refit in (("Removes", gone, removing), ("Adds", come, fitting), ("Moves", moved, fitting)):
            if items:
                yield Difference(f"{verb} {_named(items)}", refit)


def differences(old: Build | None, new: Build | None) -> list[Difference] | None:
    """The dearest first. None where that cannot be told: a build is missing, or has equipment that we do not know."""
    if old is None or new is None or old.unknown or new.unknown or not (old.contents and new.contents):
        return None
    parts = (_frame, _armor, _heat_sinks, _weapons, _ammunition, _equipment)
    return sorted((each for part in parts for each in part(old, new)), key=lambda each: -CLASSES.index(each.refit))


def refit_class(found: Iterable[Difference]) -> Refit:
    return max((each.refit for each in found), key=CLASSES.index, default=Refit.AB)


def marks_after(old: Layout, new: Layout, marks: Marks) -> Marks:
    """A refit repairs nothing. But what is newly fitted is sound, and a new bin is full."""
    stays = {key for key, slot in old.slots.items() if key in new.slots and new.slots[key].name == slot.name}
    slots, spent = ({key: n for key, n in counts.items() if key in stays} for counts in (marks.slots, marks.spent))
    return pencil.within(new, Marks(1, marks.armor, marks.structure, slots, spent, marks.faults))
