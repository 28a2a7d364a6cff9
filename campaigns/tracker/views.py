"""The tracker. One address serves its page, a plain form's tap, and the script's exchange of taps for parts."""

from collections.abc import Mapping
from typing import Annotated, Any
from urllib.parse import parse_qsl
from uuid import UUID, uuid4

import msgspec
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.views.decorators.cache import cache_control

from campaigns.battles.models import Battle
from campaigns.core.call import digest
from campaigns.core.commands import Visit, command
from campaigns.core.errors import Conflict, Forbidden
from campaigns.core.pages import CampaignRequest, campaign_view, find, page, paged, require_player
from campaigns.core.tasks import Task, refuse
from campaigns.tracker import log
from campaigns.tracker.actions import set_up_game
from campaigns.tracker.drawing import lacking
from campaigns.tracker.forms import GameForm, UnitForm
from campaigns.tracker.lateness import Sent, dated
from campaigns.tracker.log_lines import describe_log
from campaigns.tracker.models import Game
from campaigns.tracker.parts import parts_of, sides_in_order
from campaigns.tracker.pending import AlreadyDone
from campaigns.tracker.provisions import ENEMY
from campaigns.tracker.scene import Subject
from campaigns.tracker.table import TrackerState
from rules.refusal import Refusal

MOST_AT_ONCE = 50
LONGEST_TAP = 2000


def _subject(request: CampaignRequest, battle_id: UUID | None = None, game_id: UUID | None = None) -> Subject:
    if game_id:
        return find(request, Game, game_id)
    assert battle_id
    return find(request, Battle, battle_id)


def _read(tap: str) -> dict[str, str]:
    return dict(parse_qsl(tap[:LONGEST_TAP].encode(errors="replace").decode(), keep_blank_values=True))


def _answer(table: TrackerState, sent: Mapping[str, str]) -> str:
    """A helper's sum, before it is rolled."""
    try:
        words, workings = log.preview(table, sent)
    except Refusal as refusal:
        return render_to_string("tracker/_answer.html", {"refusal": refusal.message})
    return render_to_string("tracker/_answer.html", {"words": words, "workings": workings})


def _taps(text: str) -> list[Sent] | None:
    try:
        taps = msgspec.json.decode(text, type=Annotated[dict[str, str], msgspec.Meta(max_length=MOST_AT_ONCE)])
    except msgspec.DecodeError:
        return None
    return dated([(key, _read(tap)) for key, tap in taps.items()])


def _refused(refusal: Refusal) -> dict[str, Any]:
    """The script drops a `moot` tap, and offers to send any other again unless it is `final`."""
    final = not isinstance(refusal, Conflict | Forbidden)
    return {"why": refusal.message, "moot": isinstance(refusal, AlreadyDone), "final": final}


def _exchange(request: CampaignRequest, subject: Subject) -> HttpResponse:
    """`taps` maps keys to taps, in order. `have` lists the hashes of the parts that the page holds."""
    if (taps := _taps(request.POST["taps"])) is None:
        return JsonResponse({"detail": f"Send a JSON object of {MOST_AT_ONCE} taps at most."}, status=400)
    counter, refusals = request.campaign.counter, dict[str, Refusal]()
    if taps:
        recorded = log.record(request.member, subject, taps)
        table, refusals, counter = recorded.table, recorded.refusals, recorded.counter
    else:
        table = TrackerState.of(request.member, subject)
    parts = lacking(parts_of(table).items(), set(request.POST.get("have", "").split()))
    refused = {key: _refused(each) for key, each in refusals.items()}
    news = table.member.campaign.news
    return JsonResponse({"counter": counter, "news": news, "refused": refused, "parts": parts, "tabs": _tabs(table)})


def _tabs(table: TrackerState) -> list[str]:
    return ["Ours", "Theirs"] if table.side else [table.scene.names[side] for side in sides_in_order(table)]


def _page(
    request: CampaignRequest, table: TrackerState, *, status: int = 200, error: str = "", **kept: Any
) -> HttpResponse:
    parts = {holder.replace("-", "_"): listed for holder, listed in parts_of(table, **kept).items()}
    context = {"table": table, "parts": parts, "tabs": _tabs(table), "error": error, "page_id": uuid4().hex}
    return page(request, "tracker/tracker.html", status=status, section="table", **context)


def _key(request: CampaignRequest, sent: Mapping[str, str]) -> str:
    """A page without a script has one id for all its buttons. The same tap from the same page counts once."""
    return digest(repr((request.POST.get("page") or uuid4(), sorted(sent.items()))))[:32]


def _plain_tap(request: CampaignRequest, subject: Subject) -> HttpResponse:
    sent = _read(request.POST.get("tap") or request.POST.get("work", ""))
    prefix = f"{sent.get('in')}-"
    fields = {
        name.removeprefix(prefix): value for name, value in request.POST.dict().items() if name.startswith(prefix)
    }
    # A field named `with` holds several values, as a location on a diagram does.
    fields |= _read(str(fields.pop("with", "")))
    sent = {name: str(value) for name, value in (fields | sent).items()}
    if "work" in request.POST:
        table = TrackerState.of(request.member, subject)
        if request.headers.get("Warchest-Fragment"):
            return HttpResponse(_answer(table, sent))
        return _page(request, table, typed=sent, answer=_answer(table, sent))
    recorded = log.record(request.member, subject, [(_key(request, sent), sent)])
    for refusal in recorded.refusals.values():
        status = 403 if isinstance(refusal, Forbidden) else 400
        return _page(request, recorded.table, status=status, error=refusal.message, typed=sent)
    card = sent.get("card", "")
    return redirect(recorded.table.scene.path + (f"#card-{card}" if card in recorded.table.cards else ""))


# The only copy that a browser keeps is the one that signing out removes.
@cache_control(no_store=True)
@campaign_view
def tracker(request: CampaignRequest, **which: UUID) -> HttpResponse:
    subject = _subject(request, **which)
    if request.method != "POST":
        return _page(request, TrackerState.of(request.member, subject))
    return _exchange(request, subject) if "taps" in request.POST else _plain_tap(request, subject)


@campaign_view
def whole_log(request: CampaignRequest, **which: UUID) -> HttpResponse:
    table = TrackerState.of(request.member, _subject(request, **which))
    rows = paged(request, table.log, 100)
    lines = describe_log(table, rows)
    return page(request, "tracker/log.html", table=table, rows=rows, lines=lines, page_id=uuid4().hex, section="table")


@campaign_view
def add_unit(request: CampaignRequest, **which: UUID) -> HttpResponse:
    subject = _subject(request, **which)
    table, status = TrackerState.of(request.member, subject), 200
    if not table.takes_part:
        raise PermissionDenied("Only those who play at this table, and GMs, add units to it.")
    if table.scene.closed and request.method != "POST":
        return redirect(table.scene.path)
    form = UnitForm(request.POST or None, table=table, initial={"side": request.GET.get("side", ENEMY)})
    if request.method == "POST" and not form.is_valid():
        status = 400
    elif request.method == "POST":
        sent = {"do": "add", **{name: request.POST.get(name, "") for name in form.fields}}
        key = digest(repr((request.POST.get("key") or uuid4(), sent)))[:32]
        recorded = log.record(request.member, subject, [(key, sent)])
        if key not in recorded.refusals:
            if "another" not in request.POST:
                return redirect(
                    f"{table.scene.path}#{'ours' if sent['side'] == sides_in_order(table)[0] else 'theirs'}"
                )
            messages.success(request, f"{next(line for line in recorded.table.lines if line.key == key).words}.")
            return redirect(f"{table.scene.url('add')}?side={sent['side']}")
        status = refuse(form, recorded.refusals[key])
    return page(
        request,
        "tracker/add.html",
        status=status,
        form=form,
        title="Add a unit",
        intro="It gets a card at this table, and joins no roster.",
        back=table.scene.path,
        back_label=str(subject),
        quiet=True,
        section="table",
    )


@campaign_view
def tables(request: CampaignRequest) -> HttpResponse:
    battles = Battle.objects.filter(campaign=request.campaign, status=Battle.Status.FIGHTING)
    return page(
        request,
        "tracker/tables.html",
        battles=battles.select_related("force", "opponent"),
        rows=paged(request, Game.objects.filter(campaign=request.campaign).select_related("host"), 20),
        section="table",
    )


@command("table/new/", "game_new", "Set up a one-off game", "Tracker", GameForm)
def new_game(visit: Visit) -> Task:
    require_player(visit)
    return Task(
        set_up_game,
        GameForm,
        title="Set up a one-off game",
        intro="It has the whole tracker, and changes nothing in the campaign. You add its units next.",
        submit="Set it up",
        back=visit.campaign.url("table"),
        back_label="Trackers",
        quiet=True,
        section="table",
    )
