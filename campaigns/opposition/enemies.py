"""A GM's named enemies. `history` reads what becomes of them."""

from campaigns.core.action import action
from campaigns.core.errors import Conflict, NothingAsked
from campaigns.core.operation import Can, Operation
from campaigns.opposition.history import history_of
from campaigns.opposition.models import Muster, NamedEnemy, NpcUnit
from rules.chaos.packs import QUALITIES
from rules.factions import FACTIONS
from rules.names import count, listed
from rules.refusal import Refusal
from rules.units import WEIGHED


def _check(op: Operation, enemy: NamedEnemy, name: str, faction: str, quality: str) -> None:
    if not name:
        raise Refusal("Give it a name.", field="name")
    if any(other != enemy and other.name.casefold() == name.casefold() for other in op.rows(NamedEnemy)):
        raise Refusal(f"There is an enemy called {name} already.", field="name")
    for field, value, known in (("faction", faction, FACTIONS), ("quality", quality, QUALITIES)):
        if value not in known:
            raise Refusal(f"That is not a {field} that a force can have.", field=field)


@action("opposition.enemy", needs=Can.GM)
def name_enemy(op: Operation, *, name: str, commander: str = "", faction: str, quality: str, notes: str = "") -> None:
    """It has no units until its first battle."""
    enemy = NamedEnemy(name=name, commander=commander, faction=faction, quality=quality, notes=notes)
    _check(op, enemy, name, faction, quality)
    op.save(enemy)
    op.record(f"{op.member} named a new enemy, {enemy}", page=enemy.path, id=str(enemy.pk))


@action("opposition.enemy", needs=Can.GM)
def adopt_muster(op: Operation, *, muster: Muster, name: str, commander: str = "", notes: str = "") -> None:
    """A revealed opposing force becomes a named enemy, even after its battle. The commander rode its best unit."""
    if muster.allied or not muster.revealed:
        raise Conflict("Only an opposing force that is revealed can be given a name.")
    if muster.enemy_id:
        raise Conflict(f"That force is {op.get(NamedEnemy, muster.enemy_id)} already.")
    enemy = NamedEnemy(name=name, commander=commander, faction=muster.faction, quality=muster.quality, notes=notes)
    _check(op, enemy, name, muster.faction, muster.quality)
    op.save(muster, enemy=op.save(enemy))
    machines = [unit for unit in op.rows(NpcUnit, muster=muster, benched=False, extra=False) if unit.kind in WEIGHED]
    if commander and machines:
        best = op.save(max(machines, key=lambda unit: unit.crewed_bv or 0), pilot=commander)
        op.note(f"{commander} leads from {best}.")
    op.record(f"{op.member} named a new enemy, {enemy}", page=enemy.path, id=str(enemy.pk))


@action("opposition.enemy", needs=Can.GM)
def edit_enemy(
    op: Operation,
    *,
    enemy: NamedEnemy,
    name: str,
    commander: str,
    faction: str,
    quality: str,
    notes: str = "",
    disbanded: bool = False,
) -> None:
    _check(op, enemy, name, faction, quality)
    op.save(enemy, name=name, commander=commander, faction=faction, quality=quality, notes=notes, disbanded=disbanded)
    if not op.changes:
        raise NothingAsked("Nothing has changed.")
    op.record(f"{op.member} changed the enemy {enemy}", page=enemy.path)


@action("opposition.enemy", needs=Can.GM)
def repair_enemy(op: Operation, *, enemy: NamedEnemy) -> None:
    """All its survivors. It costs nothing, since an enemy keeps no books."""
    history = history_of(enemy)
    if history.underway:
        raise Conflict(f"{enemy} is at {history.underway[0]}. It can repair once that is over.")
    if not (damaged := history.needs_repair):
        raise Conflict(f"{enemy} has nothing to repair.")
    op.cache.load(NpcUnit, (each.unit.pk for each in damaged))
    for veteran in damaged:
        op.save(op.get(NpcUnit, veteran.unit.pk), repaired=True)
    op.used.update([enemy.pk, *(battle.pk for battle in history.fought)])
    op.note(f"Repaired: {listed([each.unit.name for each in damaged])}.")
    op.record(f"{op.member} let {enemy} repair {count(len(damaged), 'unit')}", page=enemy.path)


def require_free(op: Operation, enemy: NamedEnemy) -> None:
    """For a new battle. Its survivors cannot be in two at once."""
    if enemy.disbanded:
        raise Refusal(f"{enemy} has disbanded.", field="enemy")
    history = history_of(enemy)
    if history.underway:
        raise Refusal(f"{enemy} is at {history.underway[0]}, and can come once that is over.", field="enemy")
    # So that undoing one of its battles, or a repair, undoes this too.
    op.used.update(battle.pk for battle in history.fought)
    op.used.update(muster.battle_id for muster in op.rows(Muster, enemy=enemy))
    # Or undoing the challenge that sent it home from another, which would bring it back there.
    op.used.update(
        Muster._base_manager.filter(enemy=enemy).exclude(battle__opponent=None).values_list("battle", flat=True)
    )
