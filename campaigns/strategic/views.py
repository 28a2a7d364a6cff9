"""The list of games, a game's page and its replay, and the design costs."""

from functools import partial
from typing import Any
from uuid import UUID

from django.db.models import Q, TextField
from django.db.models.functions import Cast
from django.http import HttpResponse, QueryDict
from django.urls import reverse

from campaigns.catalogue.models import Design
from campaigns.catalogue.selectors import LONGEST_SEARCH, designs_in, matching
from campaigns.core.commands import Visit, command
from campaigns.core.models import Force, Member
from campaigns.core.pages import Asker, CampaignRequest, campaign_view, find, page, paged, require_player
from campaigns.core.tasks import Task
from campaigns.strategic import display, making
from campaigns.strategic.costs_task import CostsTask
from campaigns.strategic.models import Encounter, StrategicGame, TypedCosts
from campaigns.strategic.pricing import quotes
from campaigns.strategic.prompts import prompts_for
from campaigns.strategic.selectors import SeenGame, games_in, past_turn, with_open_fights
from campaigns.strategic.setup_forms import WAYS, CostsForm, StartForm
from rules.strategic import accounts, moves
from rules.strategic.state import SIDES, UNDER_ORDERS, Stage
from rules.units import Kind

SECTION, TAG = "strategic", "Strategic turns"


def find_game(asker: Asker, strategic_game_id: UUID) -> SeenGame:
    return with_open_fights([find(asker, StrategicGame, strategic_game_id)], asker.member)[0]


@campaign_view
def games(request: CampaignRequest) -> HttpResponse:
    rows = paged(request, games_in(request.campaign), 10)
    listed = [
        (each, [display.score(each.game, side) for side in SIDES], prompts_for(each, as_gm=request.member.is_gm))
        for each in with_open_fights(list(rows), request.member)
    ]
    return page(request, "strategic/games.html", rows=rows, listed=listed, ways=WAYS, section=SECTION)


@command("strategic/new/", "strategic_start", "Start a strategic game", TAG, StartForm)
def start(visit: Visit) -> Task:
    require_player(visit)
    campaign = visit.campaign
    players = [each for each in Member.objects.filter(campaign=campaign) if each.plays]
    forces = Force.objects.filter(campaign=campaign, stage=Force.Stage.ACTIVE, in_battle="")
    budget = int(campaign.rules["strategic.turn.battalion"])
    return Task(
        making.start_game,
        partial(StartForm, sides=[*players, *forces], viewer=visit.member, budget=budget),
        title="Start a strategic game",
        intro="Two sides, three new objectives every turn, and secret orders. The most objective points win.",
        submit="Start",
        back=reverse("strategic", args=[campaign.pk]),
        back_label="Strategic turns",
        section=SECTION,
    )


def _turn(shown: SeenGame) -> dict[str, Any]:
    """What a page needs to draw one turn."""
    game, near = shown.game, shown.side or 0
    forces = Force._base_manager.only("color", "emblem").in_bulk(shown.row.force_ids)
    return {
        "turn": game,
        "insignia_of_sides": display.insignia_of_sides(*(forces[pk] for pk in shown.row.force_ids)),
        "markers": display.markers(game, shown.side, revealed=shown.row.over),
        "story": display.story(game),
        "armies": [
            (side, game.names[side], display.listing(game, side), len(game.army(side))) for side in (near, 1 - near)
        ],
    }


@campaign_view
def game(request: CampaignRequest, strategic_game_id: UUID) -> HttpResponse:
    seen = find_game(request, strategic_game_id)
    known, side = seen.game, seen.side
    # Between two turns there is nothing to map but the last one.
    summary = past_turn(seen, known.number - 1) if known.stage == Stage.ROLL and not known.turn.log else None
    context = _turn(summary or seen)
    context["story"].reverse()
    ordered = side is not None and known.stage in UNDER_ORDERS and bool(known.turn.posts)
    return page(
        request,
        "strategic/game.html",
        row=seen.row,
        game=known,
        side=side,
        way=WAYS[known.settings.way],
        sides=[
            (each, known.names[each], display.score(known, each), known.purses[each], known.incomes[each])
            for each in SIDES
        ],
        prompts=prompts_for(seen, as_gm=request.member.is_gm),
        sites=(moves.sites_left(known) or [""]) if known.stage == Stage.CHOOSE and side is not None else [],
        steps=display.steps(known),
        summary=summary,
        sealed_list=known.lists.get(side) if side is not None else None,
        left=accounts.left(known, side) if ordered and side is not None else None,
        chart=display.chart(known),
        may_void_turn=known.stage in UNDER_ORDERS,
        fought=Encounter.objects.filter(game=strategic_game_id).select_related("battle").order_by("-number")[:30],
        section=SECTION,
        **context,
    )


@campaign_view
def replay(request: CampaignRequest, strategic_game_id: UUID) -> HttpResponse:
    seen = find_game(request, strategic_game_id)
    wanted, last = request.GET.get("turn", "1"), seen.game.number
    number = int(wanted) if wanted in map(str, range(1, last + 1)) else 1
    return page(
        request,
        "strategic/replay.html",
        row=seen.row,
        side=seen.side,
        numbers=range(1, last + 1),
        section=SECTION,
        **_turn(past_turn(seen, number) or seen),
    )


def _search(query: QueryDict, name: str) -> str:
    return "".join(letter for letter in query.get(name, "")[:LONGEST_SEARCH] if letter.isprintable())


@campaign_view
def costs(request: CampaignRequest) -> HttpResponse:
    campaign, search = request.campaign, _search(request.GET, "search")
    designs = designs_in(campaign).filter(kind=Kind.MECH)
    if name := _search(request.GET, "design"):
        designs = designs.filter(name=name)
    elif not search:
        typed = TypedCosts.objects.filter(campaign=campaign).values("design")
        designs = designs.filter(Q(name__in=typed) | ~Q(build={}))
    rows = paged(request, list(matching(designs, search).values_list(Cast("pk", TextField()), flat=True)), 12)
    shown = Design._base_manager.in_bulk(list(rows))
    adjusted = {name: name in request.GET for name in ("case", "gauss")}
    found = quotes(campaign, campaign.rules, (shown[UUID(pk)] for pk in rows), **adjusted)
    return page(
        request, "strategic/costs.html", rows=rows, quotes=found.values(), search=search, section=SECTION, **adjusted
    )


@command("strategic/costs/type/", "strategic_type_costs", "Type in a design's costs", TAG, CostsForm)
def type_costs(visit: Visit) -> Task:
    require_player(visit)
    campaign = visit.campaign
    return CostsTask(
        campaign,
        _search(visit.query, "design"),
        title="Type in a design's costs",
        intro="They hold for this campaign. Units that are already in a game keep the costs that they had.",
        submit="Save",
        back=reverse("strategic_costs", args=[campaign.pk]),
        back_label="Design costs",
        section=SECTION,
    )
