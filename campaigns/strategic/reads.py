"""The API's reads of strategic games."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from rest_framework.serializers import BooleanField, CharField, DateTimeField, DictField, IntegerField, UUIDField

from campaigns.core.access import row_in
from campaigns.core.api.reading import Reads
from campaigns.core.api.shapes import call_at, call_field, ids, shape
from campaigns.core.models import Member
from campaigns.strategic.models import StrategicGame
from campaigns.strategic.prompts import prompts_for
from campaigns.strategic.selectors import games_in, with_open_fights
from rules.strategic import storage
from rules.strategic.state import SIDES

urlpatterns = reads = Reads()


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
    (seen,) = with_open_fights([row_in(member, StrategicGame, strategic_game_id)], member)
    row, game = seen.row, seen.game
    return {name: getattr(row, name) for name in ("id", "number", "force_ids", "over", "void", "deadline")} | {
        "side": seen.side,
        "turn": game.number,
        "stage": game.stage,
        "sides": [
            {"name": game.names[n], "score": game.scores[n], "points": game.purses[n], "awaited": n in game.waiting}
            for n in SIDES
        ],
        "prompts": [
            vars(p) | {"call": call_at(p.path) if p.path else None} for p in prompts_for(seen, as_gm=member.is_gm)
        ],
        "fights": seen.encounters,
        "state": storage.dump(game),
    }
