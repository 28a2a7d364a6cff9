"""Building a squad."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from uuid import UUID

from campaigns.core.action import action
from campaigns.core.campaign_actions import require_rule_set
from campaigns.core.errors import Forbidden
from campaigns.core.models import Force
from campaigns.core.operation import Operation
from campaigns.core.rights import command, seat_of
from campaigns.roster.models import Unit
from campaigns.squads.models import Soldier, Squad
from rules.ambush.kit import Kit, budget_of, load_of, require_fitting_armor, require_sound, require_within
from rules.ambush.patterns import PATTERNS
from rules.names import count, listed
from rules.refusal import Refusal
from rules.working import number

# No GM and no house rule goes past it.
MOST_SOLDIERS = 30


def runs(op: Operation, squad: Squad) -> bool:
    if op.member.is_gm or not squad.force_id:
        return op.member.is_gm or squad.owner_id == op.member.pk
    return seat_of(op, op.get(Force, squad.force_id), op.member.pk) is not None


def _own(op: Operation, squad: Squad | UUID) -> Squad:
    squad = op.get(Squad, squad) if isinstance(squad, UUID) else squad
    if not runs(op, squad):
        raise Forbidden(f"Only those who run {squad}, and a GM, can change it.")
    return squad


def _kits(op: Operation, squad: Squad) -> list[Kit]:
    return [soldier.kit for soldier in op.rows(Soldier, squad=squad)]


def _troopers_free(op: Operation, unit: Unit) -> int:
    drawn = {squad.pk for squad in op.rows(Squad, unit=unit)}
    return unit.strength - sum(soldier.squad_id in drawn for soldier in op.rows(Soldier))


def _require_troopers(op: Operation, squad: Squad) -> None:
    if squad.unit_id:
        unit = op.get(Unit, squad.unit_id)
        with op.overridable():
            if (free := _troopers_free(op, unit)) < 0:
                held = f"{unit} has {count(unit.strength, 'trooper')}"
                raise Refusal(f"{held}, and its squads would have {unit.strength - free}.")


def _belonging(op: Operation, source: Force | Unit | None) -> dict[str, Force | Unit | None]:
    if not isinstance(source, Unit):
        return {"force": source and command(op, source), "unit": None}
    if not source.troops or not source.active or source.provisional:
        raise Refusal("A squad is drawn from a platoon or a battle armor squad on the roster.", field="source")
    return {"force": command(op, source.force_id), "unit": source}


@contextmanager
def _within_budget(op: Operation, squad: Squad) -> Iterator[None]:
    """A squad that is over a limit, by a GM's word or a new house rule, may still change for the better."""
    before = budget_of(op.rules, _kits(op, squad))
    yield
    soldiers, weapons, bonus = after = budget_of(op.rules, _kits(op, squad))
    if soldiers.used.value > MOST_SOLDIERS:
        raise Refusal(f"No squad holds more than {MOST_SOLDIERS} soldiers.")
    for was, now in zip(before, after, strict=True):
        if now.used.value > was.used.value:
            with op.overridable():
                require_within(now, "a squad")
    if soldiers.used.value > before[0].used.value:
        _require_troopers(op, squad)
    op.show(weapons.used, bonus.used)
    op.outcome.headline = " · ".join(
        f"{number(each.used.value)}/{each.limit} {each.used.title.lower()}" for each in (weapons, bonus)
    )


def _check_kit(op: Operation, kit: Kit, was: Kit | None = None) -> None:
    require_sound(kit)
    if was is None or (kit.armor, kit.jetpack, kit.gear) != (was.armor, was.jetpack, was.gear):
        with op.overridable():
            require_fitting_armor(op.rules, kit)
    earlier = load_of(op.rules, was.items, was.ammunition) if was else load_of(op.rules, (), {})
    for before, load in zip(earlier, load_of(op.rules, kit.items, kit.ammunition), strict=True):
        op.show(load.used)
        if load.used.value > before.used.value:
            with op.overridable():
                require_within(load, "a soldier")


def _enlist(op: Operation, squad: Squad, recruits: Sequence[tuple[str, Kit]]) -> None:
    with _within_budget(op, squad):
        for name, kit in recruits:
            op.save(Soldier(squad=squad, name=name, loadout=kit.to_json()))


@action("squad.form")
def form_squad(op: Operation, *, name: str, source: Force | Unit | None = None, pattern: str = "") -> None:
    """A ready-made squad is cut down to the troopers that its unit has free."""
    require_rule_set(op, "ambush")
    if pattern and pattern not in PATTERNS:
        raise Refusal("There is no such ready-made squad.", field="pattern")
    squad = op.save(Squad(name=name, owner=op.member), **_belonging(op, source))
    recruits = PATTERNS[pattern][1] if pattern else ()
    recruits = recruits[: max(int(op.rules["ambush.squad.soldiers"]), 0)]
    if isinstance(source, Unit) and (free := max(_troopers_free(op, source), 0)) < len(recruits):
        op.note(f"{source} has {count(free, 'trooper')} free, so the squad takes no more.")
        recruits = recruits[:free]
    for _, kit in recruits:
        for load in load_of(op.rules, kit.items, kit.ammunition):
            with op.overridable():
                require_within(load, "a soldier")
    _enlist(op, squad, recruits)
    drawn = f", drawn from {source}" if isinstance(source, Unit) else f" for {source}" if source else ""
    op.record(f"Formed the squad {squad}{drawn}", page=squad.path, id=str(squad.pk))


@action("squad.edit")
def edit_squad(op: Operation, *, squad: Squad, name: str, source: Force | Unit | None) -> None:
    moved = (source.pk if source else None) != (_own(op, squad).unit_id or squad.force_id)
    op.save(squad, name=name)
    if moved:
        op.save(squad, owner=op.member, **_belonging(op, source))
        _require_troopers(op, squad)
    op.record(f"Changed the squad {squad}", page=squad.path)


@action("squad.disband")
def disband_squad(op: Operation, *, squad: Squad) -> None:
    for soldier in op.rows(Soldier, squad=_own(op, squad)):
        op.retire(soldier)
    op.retire(squad)
    op.record(f"Disbanded the squad {squad}", page=op.campaign.url("squads"))


@action("squad.enlist")
def add_soldiers(op: Operation, *, squad: Squad, name: str, kit: Kit, copies: int = 1) -> None:
    _own(op, squad)
    if not 1 <= copies <= MOST_SOLDIERS:
        raise Refusal(f"Add 1 to {MOST_SOLDIERS} soldiers at a time.", field="copies")
    _check_kit(op, kit)
    taken = {soldier.name for soldier in op.rows(Soldier, squad=squad)}
    numbered = (f"{name} {place}" for place in range(1 + (name in taken), 2 * MOST_SOLDIERS + 2))
    free = [name] if copies == 1 and name not in taken else [each for each in numbered if each not in taken]
    _enlist(op, squad, [(each, kit) for each in free[:copies]])
    op.record(f"{listed(free[:copies])} joined the squad {squad}", page=squad.path)


@action("squad.equip")
def equip_soldier(op: Operation, *, soldier: Soldier, name: str, kit: Kit) -> None:
    squad = _own(op, soldier.squad_id)
    if any(other.name == name and other != soldier for other in op.rows(Soldier, squad=squad)):
        raise Refusal(f"{squad} has a soldier of that name already.", field="name")
    _check_kit(op, kit, soldier.kit)
    with _within_budget(op, squad):
        op.save(soldier, name=name, loadout=kit.to_json())
    op.record(f"Equipped {soldier} of the squad {squad}", page=squad.path)


@action("squad.dismiss")
def dismiss_soldier(op: Operation, *, soldier: Soldier) -> None:
    squad = _own(op, soldier.squad_id)
    op.retire(soldier)
    op.record(f"{soldier} left the squad {squad}", page=squad.path)
