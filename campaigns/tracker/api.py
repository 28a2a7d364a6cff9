"""The tracker: a table as one member sees it, and taps."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.urls import URLPattern, path
from django.utils.crypto import salted_hmac
from drf_spectacular.utils import PolymorphicProxySerializer, extend_schema
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BooleanField, CharField, DictField, IntegerField, ListField, UUIDField
from rest_framework.views import APIView

from campaigns.battles.models import Battle
from campaigns.core.access import row_in
from campaigns.core.api.calling import fingerprint_of, key_of
from campaigns.core.api.commands import PREVIEW
from campaigns.core.api.reading import IN_A_CAMPAIGN, Reads
from campaigns.core.api.shapes import Bill, Working, shape, texts
from campaigns.core.api.translation import body_of, form_data, property_of, require_known, text_of
from campaigns.core.api_base import IDEMPOTENCY_KEY, Problem, member_for
from campaigns.core.errors import KeyReused, offer
from campaigns.core.models import Member
from campaigns.core.tasks import Quote
from campaigns.tracker import log
from campaigns.tracker.engagements import table_rules
from campaigns.tracker.log_lines import LogLine, describe_log
from campaigns.tracker.models import Game
from campaigns.tracker.objectives import objectives_of
from campaigns.tracker.pending import InvalidTap
from campaigns.tracker.sheets.api import SheetOut
from campaigns.tracker.sheets.verbs import HAPPENINGS, PENCILED
from campaigns.tracker.state import METHODS
from campaigns.tracker.table import TrackerState
from campaigns.tracker.verbs import verbs
from campaigns.tracker.verbs.statuses import ROLLED
from rules.markers.statuses import Status

reads = Reads()
TAG, OF_A_BATTLE, OF_A_GAME = "Tracker", "battles/<uuid:battle_id>/table/", "table/<uuid:game_id>/"
LONGEST_VALUE = 200
FOR_ANY_VERB = ("dice", "made_in")
FLAGS = ("on", "critical", "motive")
FIELDS = {
    "card": "A card's `key`.",
    "what": "A tally's `what`, or a key of the card's `conditions`. "
    f"For `happen`: {', '.join(HAPPENINGS)}. For `pencil`: {', '.join(PENCILED)}.",
    "by": "How many to mark, or with a minus to remove.",
    "on": "True to mark it, false to clear it.",
    "level": "`none`, `minor`, `heavy`, `crippled` or `destroyed`.",
    "killer": "The key of the card that killed it, or empty.",
    "captor": "The id of the battle whose force salvages it, or empty.",
    "status": f"{offer([*Status, ROLLED])} Only `status` takes the last.",
    "timer": "`d4` or the like to roll it, or a number of turns. Abandoned needs none.",
    "turn": "The turn that you mean, so that two who end it count once.",
    "turns": "The limit, or 0 for none.",
    "winner": "`us` or `enemy`, after real dice. Otherwise the server rolls.",
    "method": offer(METHODS),
    "way": "A key of `exits`.",
    "hex": "Such as `0507`.",
    "place": "Which of `goals`, from 0.",
    "of": "The `key` of a line of the log.",
    "side": "`us` or `enemy`, as in `names`.",
    "holder": "`us`, `enemy` or `neither`.",
    "made_in": "The turn in which the tap was made, if it may arrive after that turn has ended.",
    "at": "A key in the card's `sheet`. For `hit`, a face such as `lt` or `lt_rear`, or none to have it rolled.",
    "damage": "In points.",
    "from": "`front`, `left`, `right` or `rear`.",
    "table": "For a rolled location: `shot`, `punch` or `kick`.",
    "critical": "True if the location roll earned a critical roll.",
    "motive": "True if the location roll earned a motive roll.",
    "due": "The `key` of one of the sheet's `due` rolls, or none for all of them.",
    "total": "What real dice showed. Otherwise the server rolls.",
    "pick": "One of a due roll's `choices`, as real dice picked it.",
    "mode": "`still`, `walk`, `run` or `jump`.",
    "hexes": "How far it moved.",
    "weapon": "The key of one of the sheet's `weapons`. For `attack`, the card's key, a space, and that.",
    "target": "The key of the card that is attacked.",
    "shots": "How many it fires this turn; 0 unticks it.",
    "bin": "The key of the bin that feeds it. Otherwise the first that can.",
    "value": "The figure that `pencil` writes.",
    "dice": "Real dice, such as `3 5`. Otherwise the server rolls.",
}

TallyOut = shape("Tally", what=CharField(), label=CharField(), count=IntegerField(), most=IntegerField())
CardOut = shape(
    "Card",
    key=CharField(),
    **{name: CharField(source=f"piece.{name}") for name in ("name", "side", "kind", "crew", "skills")},
    veiled=BooleanField(help_text="It is under Unknown Status, and its marks are hidden from you."),
    tallies=TallyOut(many=True),
    conditions=DictField(child=CharField(), help_text="What can be ticked."),
    ticks=texts(),
    timers=shape("Timer", status=CharField(), turns=IntegerField(allow_null=True), direction=CharField())(many=True),
    damage=CharField(source="verdict.damage"),
    order=CharField(help_text="What it has to do, if it no longer just fights."),
    killer=CharField(),
    captor=CharField(),
    sheet=SheetOut(allow_null=True, help_text="With the method `phone`, for a unit that has a build."),
)


def _table_out() -> Any:
    return shape(
        "Table",
        names=DictField(child=CharField(), help_text="Of the two sides."),
        side=CharField(help_text="Yours, if any."),
        closed=CharField(help_text="Why it takes no taps, if it does not."),
        turn=IntegerField(),
        turn_limit=IntegerField(),
        method=CharField(),
        initiative=CharField(),
        holder=CharField(help_text="Of the field, once the battle has ended."),
        goals=shape("TableGoal", name=CharField(), met=BooleanField(), times=IntegerField())(many=True),
        notes=shape("TableNote", heading=CharField(), title=CharField(), text=CharField())(many=True),
        arrivals=shape("TableArrival", turn=IntegerField(), side=CharField(), text=CharField())(many=True),
        cards=CardOut(many=True),
        exits=DictField(child=CharField(), help_text="The edges by which a unit can `leave`, if the report asks."),
        **{name: field for rules in table_rules().values() for name, field in rules.api_fields().items()},
    )


RollOut = shape("TapRoll", label=CharField(), sides=IntegerField(), faces=ListField(child=IntegerField()))
TapOut = shape(
    "Tap", key=CharField(), summary=CharField(source="words"), rolls=RollOut(many=True), workings=Working(many=True)
)
LineOut = shape("LoggedTap", TapOut, actor=CharField(), turn=IntegerField(), taken_back_by=CharField())


def _table(member: Member, battle_id: UUID | None = None, game_id: UUID | None = None) -> TrackerState:
    if game_id:
        return TrackerState.of(member, row_in(member, Game, game_id))
    assert battle_id
    return TrackerState.of(member, row_in(member, Battle, battle_id))


@reads.paged("table/", TAG, shape("Game", id=UUIDField(), name=CharField(), host=UUIDField(source="host_id")))
def table(member: Member) -> QuerySet[Game]:
    """One-off games, newest first."""
    return Game.objects.filter(campaign=member.campaign)


@reads.paged(f"{OF_A_BATTLE}log/", TAG, LineOut)
def tracker_log(member: Member, battle_id: UUID) -> list[LogLine]:
    """A battle's log, newest first."""
    seen = _table(member, battle_id)
    return describe_log(seen, seen.log)


@reads.paged(f"{OF_A_GAME}log/", TAG, LineOut)
def game_log(member: Member, game_id: UUID) -> list[LogLine]:
    """A one-off game's log, newest first."""
    seen = _table(member, game_id=game_id)
    return describe_log(seen, seen.log)


def _shown(seen: TrackerState) -> dict[str, Any]:
    scene, state, exits = seen.scene, seen.state, seen.scene.provisions.exits
    return {
        "names": scene.names,
        "side": seen.side,
        "closed": scene.closed,
        "cards": seen.cards.values(),
        "turn": state.turn,
        "turn_limit": seen.turn_limit,
        "method": seen.method,
        "initiative": state.winner,
        "holder": state.holder,
        "goals": [{"name": each.goal.name, "met": each.met, "times": each.times} for each in objectives_of(seen)],
        "notes": scene.provisions.notes,
        "arrivals": scene.provisions.arrivals,
        "exits": dict(exits.edges if exits else ()),
        **{name: value for rules in table_rules().values() for name, value in rules.api_values(seen).items()},
    }


def _sent(body: dict[str, Any]) -> dict[str, str]:
    if not (verb := verbs().get(text_of("do", body.get("do")))):
        raise ValidationError({"do": [offer(verbs())]})
    require_known(
        body, ("do", *FOR_ANY_VERB, *verb.reads), f"`{verb.name}` takes: {' '.join(verb.reads) or 'nothing'}."
    )
    fields = verb.form.base_fields if verb.form else {}
    values = {name: field.initial for name, field in fields.items()} | body
    values |= {name: int(values[name]) for name in FLAGS if isinstance(values.get(name), bool)}
    sent = {name: str(value) for name, value in form_data(fields, values).items()}
    if long := [name for name, value in sent.items() if len(value) > LONGEST_VALUE]:
        raise ValidationError({long[0]: [f"Send {LONGEST_VALUE} characters at most."]})
    return sent


def _tap(request: Request, seen: TrackerState, sent: dict[str, str]) -> Response:
    if "preview" in request.query_params:
        words, workings = log.preview(seen, sent)
        return Response(Bill(Quote("", words, workings, awaits_dice=not words)).data)
    # The log keeps one key for a tap, and shows it to others: its first half stands for the caller's key, and its
    # second for the request.
    parts = (f"{request.user.pk} {key_of(request)}", fingerprint_of(request, body_of(request)))
    first, second = (salted_hmac("tap", part).hexdigest()[:32] for part in parts)
    key = first + second
    if any(line.key.startswith(first) and line.key != key for line in seen.lines):
        raise KeyReused("This key was sent once already, with other values.")
    recorded = log.record(seen.member, seen.scene.subject, [(key, sent)])
    if key in recorded.refusals:
        raise recorded.refusals[key]
    (line,) = describe_log(recorded.table, (line for line in recorded.table.lines if line.key == key))
    return Response(TapOut(line).data)


def _properties() -> dict[str, Any]:
    every = verbs().values()
    listed = "; ".join(f"`{verb.name}`" + f": {', '.join(verb.reads)}" * bool(verb.reads) for verb in every)
    known = {name: property_of(field) for verb in every if verb.form for name, field in verb.form.base_fields.items()}
    for described in (FIELDS, *(rules.field_help for rules in table_rules().values())):
        known |= {name: {"description": words} for name, words in described.items()}
    return {"do": {"type": "string", "enum": list(verbs()), "description": f"{listed}."}, **known}


def _view(name: str, whose: str, out: Any) -> Any:
    answer = PolymorphicProxySerializer("TapOrBill", [TapOut, Bill], None, many=False)

    class View(APIView):
        @extend_schema(operation_id=name, summary=f"{whose} table, as you see it", tags=[TAG], responses=out)
        def get(self, request: Request, campaign_id: UUID, **which: UUID) -> Response:
            return Response(out(_shown(_table(member_for(request, campaign_id), **which))).data)

        @extend_schema(
            operation_id=f"{name}_tap",
            summary=f"Tap on {whose.lower()} table",
            tags=[TAG],
            request={"application/json": {"type": "object", "properties": _properties(), "required": ["do"]}},
            responses={200: answer, 403: Problem, 409: Problem},
            parameters=[IDEMPOTENCY_KEY, PREVIEW],
        )
        def post(self, request: Request, campaign_id: UUID, **which: UUID) -> Response:
            seen = _table(member_for(request, campaign_id), **which)
            sent = _sent(body_of(request))
            try:
                return _tap(request, seen, sent)
            except InvalidTap as invalid:
                raise ValidationError({str(invalid.field): [invalid.advice]}) from None

    return View.as_view()


def calls() -> list[URLPattern]:
    out = _table_out()
    return [
        *reads,
        path(IN_A_CAMPAIGN + OF_A_BATTLE, _view("tracker", "A battle's", out), name="api_tracker"),
        path(IN_A_CAMPAIGN + OF_A_GAME, _view("game", "A one-off game's", out), name="api_game"),
    ]
