"""The API's read of one battle, which shows the other sides."""

from typing import Any
from uuid import UUID

from rest_framework.serializers import BooleanField, CharField, DictField, IntegerField, UUIDField

from campaigns.battles.engagement import terms_of
from campaigns.battles.models import Battle
from campaigns.battles.reads import BattleOut
from campaigns.core.access import row_in
from campaigns.core.api.reading import Reads
from campaigns.core.api.shapes import Figure, Working, shape, texts
from campaigns.core.models import Member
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
)
MusterOut = shape(
    "GeneratedForce",
    id=UUIDField(source="muster.id"),
    **{name: CharField(source=f"muster.{name}") for name in ("side", "faction", "quality")},
    revealed=BooleanField(source="muster.revealed"),
    stale=BooleanField(help_text="The deployment has changed since it was rolled."),
    units=NpcOut(many=True),
    figures=Working(many=True),
)
OneBattleOut = shape(
    "OneBattle",
    BattleOut,
    goals=GoalOut(many=True),
    deployments=DeploymentOut(many=True),
    sides=MusterOut(many=True, help_text="The generated forces that you may see."),
    hidden_sides=texts(),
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
    }
