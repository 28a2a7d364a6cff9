"""Battles, contracts and strategic games. Whatever may be sealed comes through its feature's selector."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.http import QueryDict
from rest_framework.serializers import BooleanField, CharField, DateTimeField, DictField, IntegerField, UUIDField

from campaigns.battles.engagement import terms_of
from campaigns.battles.models import Battle
from campaigns.contracts.api import ContractOut
from campaigns.contracts.models import Contract
from campaigns.contracts.selectors import dossiers
from campaigns.core.access import row_in
from campaigns.core.models import Member
from campaigns.hub.api.reading import Reads
from campaigns.hub.api.shapes import Figure, Working, call_at, call_field, ids, shape, texts
from campaigns.opposition.selectors import scene_of
from campaigns.strategic.models import StrategicGame
from campaigns.strategic.prompts import prompts_for
from campaigns.strategic.selectors import games_in, with_open_fights
from rules.strategic import codec
from rules.strategic.state import SIDES

urlpatterns = reads = Reads()

BattleOut = shape(
    "Battle",
    id=UUIDField(),
    name=CharField(),
    engagement=CharField(help_text="What it is fought for."),
    status=CharField(help_text="`deploying`, `fighting`, `filed`, `disputed`, `settled` or `called_off`."),
    force=UUIDField(source="force_id"),
    opponent=UUIDField(source="opponent_id", allow_null=True),
    filed_by=UUIDField(source="filed_by_id", allow_null=True),
    fp=Figure(),
)


@reads.paged("battles/", "Battles", BattleOut, open="With this, only those under way.")
def battles(member: Member, query: QueryDict) -> QuerySet[Battle]:
    """Battles, newest first."""
    found = Battle.objects.filter(campaign=member.campaign).defer("report", "workings").order_by("-created_at")
    return found.filter(status__in=Battle.OPEN) if "open" in query else found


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


ListedOut = shape("ListedUnit", name=CharField(), who=CharField(), tons=Figure())
ClauseOut = shape(
    "Clause",
    key=CharField(),
    points=IntegerField(),
    detail=CharField(),
    canceled=BooleanField(),
    hexes=CharField(source="secret.hexes", default="", help_text="With any hidden units. Empty while sealed from you."),
)
SideOut = shape(
    "ContractSide",
    force=UUIDField(source="party.force_id"),
    **{name: CharField(source=f"party.{name}") for name in ("side", "borrowing")},
    **{name: BooleanField(source=f"party.{name}") for name in ("list_locked", "clauses_locked")},
    waited_for=BooleanField(),
    units=ListedOut(source="lines", many=True, help_text="Without those that are sealed from you."),
    clauses=ClauseOut(many=True, help_text="Likewise."),
)
PapersOut = shape(
    "ContractPapers",
    contract=ContractOut(),
    turns=IntegerField(),
    battle=UUIDField(allow_null=True),
    sides=SideOut(many=True),
)


@reads.one("contracts/<uuid:contract_id>/", "Contracts", PapersOut)
def contract(member: Member, contract_id: UUID) -> dict[str, Any]:
    """A contract, with its force lists and clauses."""
    (dossier,) = dossiers(member, [row_in(member, Contract, contract_id)])
    return {"contract": dossier, "turns": dossier.turns, "battle": dossier.contract.battle_id, "sides": dossier.sides}


GameOut = shape(
    "StrategicGame",
    id=UUIDField(),
    number=IntegerField(),
    forces=ids(source="force_ids", help_text="Of side 0 and side 1."),
    over=BooleanField(),
    void=BooleanField(),
    deadline=DateTimeField(allow_null=True),
)


@reads.paged("strategic/", "Strategic turns", GameOut)
def strategic(member: Member) -> QuerySet[StrategicGame]:
    """Strategic games, newest first."""
    return games_in(member.campaign).defer("state", "pieces")


OneGameOut = shape(
    "OneStrategicGame",
    GameOut,
    side=IntegerField(allow_null=True, help_text="Yours."),
    turn=IntegerField(),
    stage=CharField(),
    sides=shape("StrategicSide", name=CharField(), score=IntegerField(), points=IntegerField(), awaited=BooleanField())(
        many=True
    ),
    prompts=shape("Prompt", text=CharField(), page=CharField(source="path"), call=call_field())(many=True),
    fights=shape("Encounter", id=UUIDField(), battle=UUIDField(source="battle_id"))(many=True),
    state=DictField(help_text="The whole game as your side knows it. A mapping is a list of pairs."),
)


@reads.one("strategic/<uuid:strategic_game_id>/", "Strategic turns", OneGameOut)
def strategic_game(member: Member, strategic_game_id: UUID) -> dict[str, Any]:
    """A strategic game, as far as you may know it."""
    (dossier,) = with_open_fights([row_in(member, StrategicGame, strategic_game_id)], member)
    row, game = dossier.row, dossier.game
    return {name: getattr(row, name) for name in ("id", "number", "force_ids", "over", "void", "deadline")} | {
        "side": dossier.side,
        "turn": game.number,
        "stage": game.stage,
        "sides": [
            {"name": game.names[n], "score": game.scores[n], "points": game.purses[n], "awaited": n in game.waiting}
            for n in SIDES
        ],
        "prompts": [vars(p) | {"call": call_at(p.path) if p.path else None} for p in prompts_for(dossier, member)],
        "fights": dossier.encounters,
        "state": codec.dump(game),
    }
