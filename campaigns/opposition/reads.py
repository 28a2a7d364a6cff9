"""The API's read of one battle, which shows the other sides; and of its packing list and the named enemies."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from rest_framework.serializers import BooleanField, CharField, DictField, IntegerField, UUIDField

from campaigns.battles.engagement import terms_of
from campaigns.battles.models import Battle
from campaigns.battles.reads import BattleOut
from campaigns.core.access import row_in
from campaigns.core.api.reading import Reads
from campaigns.core.api.shapes import Figure, Working, shape, texts
from campaigns.core.models import Member
from campaigns.opposition.history import history_of
from campaigns.opposition.models import NamedEnemy
from campaigns.opposition.packing import packing_list
from campaigns.opposition.selectors import scene_of

urlpatterns = reads = Reads()


GoalOut = shape("Goal", name=CharField(), text=CharField(), reward=CharField(), opponents=BooleanField())
DeploymentOut = shape(
    "Deployment",
    unit=UUIDField(source="unit_id"),
    crew=UUIDField(source="crew_id"),
    **{name: CharField() for name in ("unit_name", "crew_name", "result")},
)
NpcOut = shape(
    "GeneratedUnit",
    id=UUIDField(),
    **{name: IntegerField() for name in ("number", "gunnery")},
    **{name: IntegerField(allow_null=True) for name in ("piloting", "bv")},
    **{name: CharField() for name in ("name", "kind")},
    **{name: Figure() for name in ("tons", "fp")},
    adjusted_bv=IntegerField(source="crewed_bv", allow_null=True),
    pilot=CharField(help_text="A named enemy's commander."),
    damage=CharField(help_text="What it came with."),
    arrives=IntegerField(help_text="The turn in which it enters, or 0 at the start."),
)
MusterOut = shape(
    "GeneratedForce",
    id=UUIDField(source="muster.id"),
    **{name: CharField(source=f"muster.{name}") for name in ("side", "faction", "quality", "measure")},
    enemy=UUIDField(source="muster.enemy_id", allow_null=True),
    percents=DictField(child=IntegerField(), help_text="Of what the players have deployed, by FP and by BV."),
    shortfall=CharField(help_text="Why it cannot fill its budget, if it cannot."),
    revealed=BooleanField(source="muster.revealed"),
    stale=BooleanField(help_text="The deployment has changed since it was rolled."),
    units=NpcOut(many=True),
    figures=Working(many=True),
)
UnseenOut = shape(
    "UnseenForce",
    id=UUIDField(),
    side=CharField(),
    sealed=BooleanField(),
    enemy=UUIDField(source="enemy.id", allow_null=True),
)
OneBattleOut = shape(
    "OneBattle",
    BattleOut,
    goals=GoalOut(many=True),
    deployments=DeploymentOut(many=True),
    sides=MusterOut(many=True, help_text="The generated forces that you may see."),
    hidden_sides=texts(),
    unseen_sides=UnseenOut(many=True, help_text="The same, with the ids by which a GM reveals them."),
    commander=UUIDField(allow_null=True, help_text="The member who plays the enemy."),
    report=DictField(help_text="As filed, and then as confirmed."),
    dispute=CharField(),
)


@reads.one("battles/<uuid:battle_id>/", "Battles", OneBattleOut)
def battle(member: Member, battle_id: UUID) -> dict[str, Any]:
    """A battle, with its objectives, its deployment and the other sides."""
    found = row_in(member, Battle.objects.select_related("force", "opponent"), battle_id)
    scene = None if found.opponent_id else scene_of(found, member)
    return vars(found) | {
        "goals": terms_of(found).goals,
        "deployments": found.deployments.all(),
        "sides": scene.shown if scene else [],
        "hidden_sides": scene.hidden if scene else [],
        "unseen_sides": scene.unseen if scene else [],
        "commander": scene.commander.pk if scene and scene.commander else None,
    }


LineOut = shape("PackingLine", chassis=CharField(), units=texts())
BoxOut = shape("PackingBox", member=UUIDField(), name=CharField(), lines=LineOut(many=True))
PackingOut = shape("PackingList", boxes=BoxOut(many=True), missing=LineOut(many=True))


@reads.one("battles/<uuid:battle_id>/sides/packing/", "Battles", PackingOut)
def packing(member: Member, battle_id: UUID) -> dict[str, Any]:
    """Who brings which miniatures, for the generated forces that you may see."""
    found = packing_list(row_in(member, Battle, battle_id), member)
    boxes = [{"member": owner.pk, "name": owner.name, "lines": lines} for owner, lines in found.boxes] if found else []
    return {"boxes": boxes, "missing": found.missing if found else []}


EnemyOut = shape(
    "NamedEnemy",
    id=UUIDField(),
    **{name: CharField() for name in ("name", "commander", "faction", "quality", "notes")},
    disbanded=BooleanField(),
)
VeteranOut = shape(
    "Veteran",
    name=CharField(source="unit.name"),
    skills=CharField(source="unit.skills"),
    **{name: IntegerField() for name in ("battles", "casualties")},
    damage=CharField(),
    fate=CharField(help_text="Empty for a survivor."),
)
RecordOut = shape(
    "EnemyRecord",
    force=UUIDField(source="force.id"),
    **{name: IntegerField() for name in ("won", "lost", "drawn", "kills", "losses")},
)
OneEnemyOut = shape(
    "OneNamedEnemy",
    EnemyOut,
    commander_killed=BooleanField(),
    veterans=VeteranOut(many=True),
    records=RecordOut(many=True, help_text="The enemy's own wins, kills and losses against each force."),
)


@reads.paged("enemies/", "Battles", EnemyOut)
def enemies(member: Member) -> QuerySet[NamedEnemy]:
    """The named enemies."""
    return NamedEnemy.objects.filter(campaign=member.campaign_id)


@reads.one("enemies/<uuid:enemy_id>/", "Battles", OneEnemyOut)
def enemy(member: Member, enemy_id: UUID) -> dict[str, Any]:
    """A named enemy, with its units and its record against each force."""
    history = history_of(row_in(member, NamedEnemy, enemy_id))
    return vars(history.enemy) | {name: getattr(history, name) for name in ("commander_killed", "veterans", "records")}
