"""The units that a report adds to a force: its captures, and whatever the engagement lets it keep."""

from campaigns.battles.aftermath import KEPT_STATE, captor_of, capture_origin
from campaigns.battles.correction.carrying import Carrier, overtaken
from campaigns.battles.correction.replay import Replay
from campaigns.battles.models import Battle
from campaigns.battles.report import Report
from campaigns.core.models import Force, Member
from campaigns.core.operation import Operation
from campaigns.core.rights import new_owner
from campaigns.core.rows import detached
from campaigns.roster.models import Unit
from campaigns.roster.steps import acquire


def _kept(replay: Replay) -> list[Unit]:
    units = [detached(replay.op.get(Unit, pk)) for pk in replay.ids(Unit, added=True)]
    for unit in units:
        unit.owner_id = None
    return units


def prizes_as_confirmed(battle: Battle, replay: Replay) -> list[Unit]:
    """Unsaved units, with no more than is needed to find the real ones."""
    common = {"force_id": battle.force_id, "origin": capture_origin(battle)}
    captured = [
        Unit(
            name=each["design"],
            damage=each["damage"],
            marks=each.get("sheet", {}),
            spent_ammo=each.get("ammo", {}),
            owner_id=each.get("owner"),
            **common,
        )
        for each in battle.report["captures"]
    ]
    return captured + _kept(replay)


def prizes_as_corrected(op: Operation, battle: Battle, report: Report, replay: Replay) -> list[Unit]:
    force = op.get(Force, battle.force_id)
    common = {"force_id": force.pk, "origin": capture_origin(battle)}
    captured = [
        Unit(
            **each.design.figures(),
            **each.state,
            owner=captor_of(op, force, each) if each.owner else None,
            **common,
        )
        for each in report.captures
    ]
    return captured + _kept(replay)


def _kind(unit: Unit) -> tuple[object, ...]:
    return unit.force_id, unit.name, unit.origin


def _state(unit: Unit) -> dict[str, object]:
    return {name: getattr(unit, name) for name in KEPT_STATE}


def _take(units: list[Unit], like: Unit, *, exactly: bool = False) -> Unit | None:
    """Remove from the list the unit of that design and origin which is most like this one."""

    def unlike(unit: Unit) -> tuple[bool, bool]:
        return _state(unit) != _state(like), str(unit.owner_id) != str(like.owner_id)

    found = min((unit for unit in units if _kind(unit) == _kind(like)), key=unlike, default=None)
    if found is None or (exactly and any(unlike(found))):
        return None
    units.remove(found)
    return found


def _change(carrier: Carrier, row: Unit, before: Unit, after: Unit | None) -> None:
    if not after and not row.active:
        raise overtaken(f"{row} has been {row.get_status_display().lower()} since")
    if not after and carrier.history.sorties.get(row.pk):
        raise overtaken(f"{row} has fought since")
    op, old, new = carrier.op, detached(row), detached(row)
    for copy, prize in ((old, before), (new, after or before)):
        vars(copy).update(_state(prize), status=Unit.Status.ACTIVE, downtime=0)
    new.status = Unit.Status.ACTIVE if after else Unit.Status.REMOVED
    carrier.unit(old, new)
    if after and after.owner_id and str(after.owner_id) != str(before.owner_id) and row.active:
        op.save(row, owner_id=after.owner_id)
        op.note(f"{row} now belongs to {op.get(Member, after.owner_id)}.")


def carry_prizes(carrier: Carrier, gained: list[Unit], old: list[Unit], new: list[Unit]) -> None:
    """`gained` are the real units that the confirmed report added."""
    op, changed = carrier.op, []
    for prize in old:
        if _take(new, prize, exactly=True):
            _take(gained, prize)
        else:
            changed.append(prize)
    for prize in changed:
        after = _take(new, prize)
        if row := _take(gained, prize):
            _change(carrier, row, prize, after)
        else:
            raise overtaken(f"The {prize.name} that was taken has been refitted or removed since")
    for prize in new:
        force = op.get(Force, prize.force_id)
        owner = op.get(Member, prize.owner_id) if prize.owner_id else new_owner(op, force)
        acquire(op, force, prize.figures(), origin=prize.origin, owner=owner, **_state(prize))
        op.note(f"{force} gains {prize.name}, {'undamaged' if prize.damage == 'none' else prize.damage}.")
