"""The steps by which a picture is kept and replaced, within the campaign's room."""

from django.db.models import QuerySet
from django.db.models.functions import Length

from campaigns.core.errors import Conflict
from campaigns.core.models import Campaign, Journaled
from campaigns.core.operation import Operation
from campaigns.core.watchers import Watcher
from campaigns.pictures.encoding import Encoded, Sizes
from campaigns.pictures.models import Picture, PictureFile
from rules.refusal import Refusal

CAMPAIGN_BYTES = 40 * 2**20
SIZES = {
    Picture.Kind.PORTRAIT: Sizes(480, 120),
    Picture.Kind.MINIATURE: Sizes(800, 120),
    Picture.Kind.EMBLEM: Sizes(256, 96),
    Picture.Kind.PHOTO: Sizes(1280, 400),
    Picture.Kind.MAP: Sizes(1600, 400),
}


def _files(campaign: Campaign) -> QuerySet[PictureFile]:
    return PictureFile.objects.filter(picture__campaign=campaign).order_by("picture__created_at")


def _make_room(op: Operation, wanted: int) -> None:
    """By erasing the files of pictures that were taken down, the oldest first."""
    kept = list(_files(op.campaign).values_list("pk", "picture__retired", Length("full") + Length("small")))
    standing = sum(length for _, retired, length in kept if not retired)
    if standing + wanted > CAMPAIGN_BYTES:
        raise Refusal(
            f"A campaign holds {CAMPAIGN_BYTES // 2**20} MB of pictures, and this one has {standing / 2**20:.1f} MB. "
            "Take some down to make room."
        )
    over, erased = sum(length for *_, length in kept) + wanted - CAMPAIGN_BYTES, []
    for pk, retired, length in kept:
        if retired and over > 0:
            erased.append(pk)
            over -= length
    if not op.previewing:
        PictureFile.objects.filter(pk__in=erased).delete()


def keep(op: Operation, kind: Picture.Kind, about: Journaled, encoded: Encoded, caption: str = "") -> Picture:
    _make_room(op, len(encoded))
    picture = Picture(kind=kind, about=about.pk, author=op.member, caption=caption)
    op.save(picture, width=encoded.width, height=encoded.height)
    if not op.previewing:
        PictureFile.objects.create(picture=picture, full=encoded.full, small=encoded.small)
    return picture


def replace(op: Operation, kind: Picture.Kind, about: Journaled, encoded: Encoded | None) -> Picture | None:
    """For the kinds of which a thing has one. With no new picture, the old one just comes down."""
    old = op.rows(Picture, about=about.pk, kind=kind)
    if not (old or encoded):
        raise Refusal("Choose a picture.", field="file")
    for picture in old:
        op.retire(picture)
    return keep(op, kind, about, encoded) if encoded else None


class ErasedPictures(Watcher):
    def undone(self, op: Operation) -> None:
        touched = {change["id"] for change in op.changes if change["model"] == Picture._meta.model_name}
        back = [pk for pk in touched if not op.cache.any(Picture, pk).retired]
        if back and PictureFile.objects.filter(pk__in=back).count() < len(back):
            raise Conflict("That picture was erased to make room for others, so it cannot come back. Add it anew.")
