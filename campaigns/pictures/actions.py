"""Portraits, painted miniatures, emblems and a battle's photos."""

from collections.abc import Sequence

from campaigns.battles.models import Battle
from campaigns.core.action import action
from campaigns.core.errors import Conflict, Forbidden
from campaigns.core.models import Force
from campaigns.core.operation import Operation
from campaigns.core.rights import command, require_owner, seat_of
from campaigns.pictures import storing
from campaigns.pictures.encoding import Encoded
from campaigns.pictures.models import Picture
from campaigns.roster.models import Crew, Unit
from rules.names import count
from rules.refusal import Refusal

MOST_PHOTOS = 12
NOT_THEIRS = "Only the players who fought a battle, and a GM, add its photos."


def _did(picture: Picture | None) -> str:
    return "added" if picture else "took down"


@action("picture.portrait")
def set_portrait(op: Operation, *, crew: Crew, picture: Encoded | None) -> None:
    require_owner(op, command(op, crew.force_id), crew.owner_id, crew.name)
    kept = storing.replace(op, Picture.Kind.PORTRAIT, crew, picture)
    op.record(f"{op.member} {_did(kept)} a portrait of {crew}", page=crew.path)


@action("picture.miniature")
def set_miniature(op: Operation, *, unit: Unit, picture: Encoded | None) -> None:
    require_owner(op, command(op, unit.force_id), unit.owner_id, str(unit))
    kept = storing.replace(op, Picture.Kind.MINIATURE, unit, picture)
    op.record(f"{op.member} {_did(kept)} a photo of the {unit}", page=unit.path)


@action("picture.emblem")
def set_emblem(op: Operation, *, force: Force, picture: Encoded | None) -> None:
    command(op, force)
    kept = storing.replace(op, Picture.Kind.EMBLEM, force, picture)
    op.save(force, own_emblem=kept and kept.pk)
    op.record(f"{op.member} {_did(kept)} an emblem for {force}", page=force.path)


@action("picture.photos")
def add_photos(op: Operation, *, battle: Battle, pictures: Sequence[Encoded], caption: str = "") -> None:
    if not op.member.is_gm and not any(seat_of(op, force, op.member.pk) for force in battle.sides):
        raise Forbidden(NOT_THEIRS)
    if battle.status != Battle.Status.SETTLED:
        raise Conflict("A battle's photos are added once its report is confirmed.")
    if not pictures:
        raise Refusal("Choose a photo.", field="files")
    if (there := len(op.rows(Picture, about=battle.pk))) + len(pictures) > MOST_PHOTOS:
        raise Refusal(f"A battle holds {MOST_PHOTOS} photos, and this one has {there}.", field="files")
    ids = [str(storing.keep(op, Picture.Kind.PHOTO, battle, each, caption).pk) for each in pictures]
    page = battle.url("story_battle")
    op.record(f"{op.member} added {count(len(ids), 'photo')} of {battle}", page=page, pictures=ids)


@action("picture.take_down")
def take_down_photo(op: Operation, *, picture: Picture, reason: str = "") -> None:
    if picture.kind != Picture.Kind.PHOTO:
        raise Refusal("That is no battle's photo. Take it down on the page that shows it.")
    if picture.author_id != op.member.pk:
        if not op.member.is_gm:
            raise Forbidden("Only whoever added a photo, and a GM, can take it down.")
        if not reason:
            raise Refusal("Say why it comes down. Everyone will see it in the journal.", field="reason")
    op.retire(picture)
    op.outcome.reason = reason
    op.record(f"{op.member} took down a photo of {op.cache.any(Battle, picture.about)}", page=op.campaign.url("story"))
