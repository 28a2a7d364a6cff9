"""The forms that add pictures and take them down."""

from functools import partial
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse

from campaigns.battles.models import Battle
from campaigns.core.access import speaks_for_any
from campaigns.core.action import Action
from campaigns.core.commands import NotOpen, Visit, command, download
from campaigns.core.features import provided
from campaigns.core.forms import ReasonForm, RequiredReasonForm
from campaigns.core.models import Journaled
from campaigns.core.pages import commanded_force, find, require_command, require_gm
from campaigns.core.seals import PublicPage
from campaigns.core.tasks import Task
from campaigns.pictures import actions
from campaigns.pictures.forms import PhotosForm, PictureForm
from campaigns.pictures.models import Picture
from campaigns.pictures.selectors import photos_of, picture_of
from campaigns.pictures.serving import WEBP, picture_response
from campaigns.roster.models import Crew, Unit

TAG = "Pictures"
upload = partial(command, takes_files=True, previews=False)
plain_form = partial(Task, priced=False, quiet=True, template="pictures/form.html")


def _audience(visit: Visit) -> str:
    if any(page.path(visit.campaign) for page in provided(PublicPage)):
        return "The story has a public link, so anyone who has the link sees what you add."
    return "Everyone in the campaign sees what you add, and so does the public if a GM shares the story."


def one_picture(
    visit: Visit, action: Action, kind: Picture.Kind, about: Journaled, fixed: dict[str, Any], **context: Any
) -> Task:
    """The form for a thing that has one picture."""
    present = picture_of(about, kind)
    form = partial(PictureForm, files=visit.files, kind=kind, present=bool(present))
    return plain_form(action, form, fixed, present=present, submit="Save", **{"back": about, **context})


@upload("crews/<uuid:crew_id>/portrait/", "portrait", "Set a crew's portrait", TAG, PictureForm)
def portrait(visit: Visit, crew_id: UUID) -> Task:
    crew = find(visit, Crew.objects.select_related("force"), crew_id)
    require_command(visit, crew.force)
    words = {"title": f"Portrait of {crew}", "intro": _audience(visit), "section": "force", "force": crew.force}
    return one_picture(visit, actions.set_portrait, Picture.Kind.PORTRAIT, crew, {"crew": crew}, **words)


@upload("units/<uuid:unit_id>/miniature/", "miniature_photo", "Set the photo of a unit's miniature", TAG, PictureForm)
def miniature(visit: Visit, unit_id: UUID) -> Task:
    unit = find(visit, Unit.objects.select_related("force"), unit_id)
    require_command(visit, unit.force)
    intro = "Its painted miniature. Everyone in the campaign can see it."
    words = {"title": f"Photo of the {unit}", "intro": intro, "section": "force", "force": unit.force}
    return one_picture(visit, actions.set_miniature, Picture.Kind.MINIATURE, unit, {"unit": unit}, **words)


@upload("forces/<uuid:force_id>/emblem/", "own_emblem", "Give a force an emblem of its own", TAG, PictureForm)
def emblem(visit: Visit, force_id: UUID) -> Task:
    force = commanded_force(visit, force_id)
    intro = "It stands beside the force's name, in place of the drawn one. A square picture works best."
    words = {"title": f"Emblem of {force}", "intro": intro, "section": "force", "force": force}
    return one_picture(visit, actions.set_emblem, Picture.Kind.EMBLEM, force, {"force": force}, **words)


@upload("battles/<uuid:battle_id>/photos/", "photos", "Add photos of a battle", TAG, PhotosForm)
def photos(visit: Visit, battle_id: UUID) -> Task:
    battle, member = find(visit, Battle, battle_id), visit.member
    if not speaks_for_any(member, battle.sides):
        raise PermissionDenied(actions.NOT_THEIRS)
    if battle.status != Battle.Status.SETTLED and not visit.posted:
        raise NotOpen(battle.path)
    chapter, room_for = battle.url("story_battle"), actions.MOST_PHOTOS - len(photos_of([battle.pk])[battle.pk])
    if room_for < 1 and not visit.posted:
        raise NotOpen(chapter, f"{battle} has all the {actions.MOST_PHOTOS} photos that it holds. Take one down first.")
    return plain_form(
        actions.add_photos,
        partial(PhotosForm, files=visit.files, room_for=room_for),
        {"battle": battle},
        title=f"Photos of {battle}",
        intro=_audience(visit),
        submit="Add",
        back=chapter,
        back_label=battle.name,
        section="story",
    )


@command("pictures/<uuid:picture_id>/take-down/", "photo_take_down", "Take a battle's photo down", TAG, ReasonForm)
def take_down(visit: Visit, picture_id: UUID) -> Task:
    photo = find(visit, Picture.objects.filter(kind=Picture.Kind.PHOTO), picture_id)
    own = photo.author_id == visit.member.pk
    if not own:
        require_gm(visit)
    return plain_form(
        actions.take_down_photo,
        ReasonForm if own else RequiredReasonForm,
        {"picture": photo},
        present=photo,
        title="Take this photo down?",
        intro="It leaves the story. Undoing the journal's entry brings it back.",
        submit="Take it down",
        danger=True,
        back=visit.campaign.url("story"),
        back_label="The story",
        section="story",
    )


@download("pictures/<uuid:picture_id>/file/", "picture_file", "A picture's file", TAG, WEBP)
def picture_file(visit: Visit, picture_id: UUID) -> HttpResponse:
    return picture_response(find(visit, Picture, picture_id), small=False)
