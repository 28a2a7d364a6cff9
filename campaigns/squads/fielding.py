"""Starting a firefight, and bringing squads to it."""

from collections.abc import Sequence

from campaigns.battles.models import Battle, Deployment
from campaigns.core.action import action
from campaigns.core.campaign_actions import require_rule_set
from campaigns.core.errors import Forbidden
from campaigns.core.operation import Operation
from campaigns.roster.models import Unit
from campaigns.squads.actions import runs
from campaigns.squads.models import Fielded, Firefight, Soldier, Squad
from campaigns.squads.scene import scene_of
from rules.names import count, listed
from rules.refusal import Refusal

MOST_SQUADS = 8


def _battle_of(op: Operation, squad: Squad) -> Battle | None:
    """The battle that the squad's unit is fighting now."""
    deployments = op.rows(Deployment, unit=squad.unit_id, open=True) if squad.unit_id else []
    battles = (op.get(Battle, each.battle_id) for each in deployments)
    own = (battle for battle in battles if squad.force_id in battle.sides)
    return next((battle for battle in own if battle.status == Battle.Status.FIGHTING), None)


def _require_fit_to_count(op: Operation, squad: Squad, unit: Unit, battle: Battle, soldiers: int) -> None:
    if not runs(op, squad):
        whose = f"The casualties of {squad} would count in {battle}, so only its players or a GM can bring it."
        raise Forbidden(f"{whose} They can join once the firefight has started.", field="squads")
    # One firefight for each squad in a battle, so that nobody can fall twice.
    earlier = op.rows(Fielded, battle=battle)
    if same := next((side for side in earlier if side.squad_id == squad.pk), None):
        where = op.get(Firefight, same.firefight_id)
        raise Refusal(f"{squad} has a firefight in {battle} already: “{where}”. Carry on there.", field="squads")
    fielded = soldiers + sum(len(side.soldiers) for side in earlier if side.unit_id == unit.pk)
    with op.overridable():
        if fielded > unit.strength:
            held = f"{unit} has {count(unit.strength, 'trooper')}"
            raise Refusal(f"{held}, and this would field {fielded}. Take some out of {squad}.", field="squads")


def _field(op: Operation, firefight: Firefight, squads: Sequence[Squad]) -> None:
    if not any(runs(op, squad) for squad in squads):
        raise Refusal("Choose at least one squad that you run.", field="squads")
    for squad in squads:
        sides = op.rows(Fielded, firefight=firefight)
        if any(side.squad_id == squad.pk for side in sides):
            raise Refusal(f"{squad} is in this firefight already.", field="squads")
        if len(sides) >= MOST_SQUADS:
            raise Refusal(f"A firefight holds {MOST_SQUADS} squads at most.", field="squads")
        soldiers = [
            {"id": str(each.pk), "name": each.name, "kit": each.loadout} for each in op.rows(Soldier, squad=squad)
        ]
        if not soldiers:
            raise Refusal(f"{squad} has no soldiers yet.", field="squads")
        side = Fielded(firefight=firefight, squad=squad, name=squad.name, soldiers=soldiers)
        if squad.unit_id and not firefight.practice and (battle := _battle_of(op, squad)):
            side.battle, side.unit = battle, op.get(Unit, squad.unit_id)
            _require_fit_to_count(op, squad, side.unit, battle, len(soldiers))
            op.note(f"The casualties of {squad} go into the report of {battle}, against {side.unit}.")
            op.outcome.quotes.append(f"{squad.pk} in {battle.pk}")
        elif squad.unit_id and not firefight.practice:
            op.note(f"The unit of {squad} is not fighting a battle now, so its casualties go into no report.")
        op.save(side)


@action("firefight.start")
def start_firefight(op: Operation, *, squads: Sequence[Squad], name: str = "", practice: bool = False) -> None:
    require_rule_set(op, "ambush")
    firefight = op.save(Firefight(name=name or " vs. ".join(squad.name for squad in squads), practice=practice))
    _field(op, firefight, squads)
    op.record(f"Started the firefight “{firefight}”", page=firefight.path, id=str(firefight.pk))


@action("firefight.join")
def join_firefight(op: Operation, *, firefight: Firefight, squads: Sequence[Squad]) -> None:
    if scene_of(firefight).over:
        raise Refusal("The firefight is over. Reopen it first.")
    if foreign := next((squad for squad in squads if not runs(op, squad)), None):
        raise Forbidden(f"Only those who run {foreign}, and a GM, can bring it in.", field="squads")
    _field(op, firefight, squads)
    op.record(f"{listed(squad.name for squad in squads)} joined the firefight “{firefight}”", page=firefight.path)
