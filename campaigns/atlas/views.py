"""The map's page and forms."""

from functools import partial
from typing import Any
from uuid import UUID

from django.http import HttpResponse

from campaigns.atlas import actions
from campaigns.atlas.forms import BattleForm, MoveForm, WorldForm
from campaigns.atlas.models import World
from campaigns.atlas.selectors import atlas_of
from campaigns.core.commands import Visit, command
from campaigns.core.models import Force
from campaigns.core.pages import CampaignRequest, campaign_view, commanded_force, find, page, require_gm
from campaigns.core.rows import Read
from campaigns.core.seals import forces_played
from campaigns.core.tasks import Task
from campaigns.pictures.forms import PictureForm
from campaigns.pictures.models import Picture
from campaigns.pictures.selectors import picture_of
from campaigns.pictures.views import one_picture, upload

TAG = "Map"


def _on_the_map(visit: Visit) -> dict[str, Any]:
    return {"back": visit.campaign.url("map"), "back_label": "Map", "section": "map"}


def _task(visit: Visit) -> partial[Task]:
    return partial(Task, priced=False, quiet=True, **_on_the_map(visit))


@campaign_view
def atlas(request: CampaignRequest) -> HttpResponse:
    campaign = request.campaign
    shown = {"atlas": atlas_of(campaign), "picture": picture_of(campaign, Picture.Kind.MAP)}
    return page(request, "atlas/map.html", status=200, section="map", played=forces_played(request.member), **shown)


@upload("map/picture/", "map_picture", "Put up a map", TAG, PictureForm)
def picture(visit: Visit) -> Task:
    require_gm(visit)
    intro = "A star chart, or a map of one world. The pins keep their places if you put up another."
    words = {"title": "The map's picture", "intro": intro, **_on_the_map(visit)}
    return one_picture(visit, actions.set_map, Picture.Kind.MAP, visit.campaign, {}, **words)


def _pinning(visit: Visit, world: World | None) -> Task:
    require_gm(visit)
    campaign = visit.campaign
    worlds, forces = list(World.objects.filter(campaign=campaign)), Force.objects.filter(campaign=campaign)
    return _task(visit)(
        actions.pin_world,
        partial(WorldForm, forces=forces, world=world, name=visit.query.get("name", "")[:40]),
        {"world": world},
        template="atlas/pin.html",
        edits=bool(world),
        read=[Read(World, {}, worlds)],
        world=world,
        picture=picture_of(campaign, Picture.Kind.MAP),
        others=[other for other in worlds if other != world],
        title=f"Change {world}" if world else "Pin a world",
        submit="Save" if world else "Pin it",
    )


@command("map/worlds/new/", "world_new", "Pin a world on the map", TAG, WorldForm)
def pin(visit: Visit) -> Task:
    return _pinning(visit, None)


@command("map/worlds/<uuid:world_id>/", "world_edit", "Move a world, or change who holds it", TAG, WorldForm)
def edit(visit: Visit, world_id: UUID) -> Task:
    return _pinning(visit, find(visit, World, world_id))


@command("map/worlds/<uuid:world_id>/remove/", "world_remove", "Take a world off the map", TAG)
def remove(visit: Visit, world_id: UUID) -> Task:
    world = find(visit, World, world_id)
    require_gm(visit)
    words = {"title": f"Take {world} off the map?", "intro": "Its battles stay in the story.", "submit": "Take it off"}
    return _task(visit)(actions.remove_world, fixed={"world": world}, danger=True, **words)


@command("map/worlds/<uuid:world_id>/battles/", "world_battle", "Place a battle on a world", TAG, BattleForm)
def place(visit: Visit, world_id: UUID) -> Task:
    world = find(visit, World, world_id)
    require_gm(visit)
    return _task(visit)(
        actions.place_battle,
        partial(BattleForm, campaign=visit.campaign),
        {"world": world},
        title=f"Place a battle on {world}",
        intro="For a contract, or a track that names no place or the wrong one.",
        submit="Place it",
    )


@command("forces/<uuid:force_id>/move/", "force_move", "Move a force on the map", TAG, MoveForm)
def move(visit: Visit, force_id: UUID) -> Task:
    force = commanded_force(visit, force_id)
    return _task(visit)(
        actions.move_force,
        partial(MoveForm, campaign=visit.campaign),
        {"force": force},
        title=f"Move {force}",
        intro="It stands there until it next fights somewhere. This changes nothing in play.",
        submit="Move",
    )
