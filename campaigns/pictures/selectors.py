from collections import defaultdict
from collections.abc import Iterable
from uuid import UUID

from campaigns.core.models import Campaign, Journaled
from campaigns.pictures.models import Picture, PictureFile


def picture_of(about: Journaled, kind: Picture.Kind) -> Picture | None:
    return Picture.objects.filter(about=about.pk, kind=kind).first()


def likenesses(campaign: Campaign) -> dict[UUID, UUID]:
    """The id of each crew's portrait and each unit's miniature."""
    kinds = (Picture.Kind.PORTRAIT, Picture.Kind.MINIATURE)
    return dict(Picture.objects.filter(campaign=campaign, kind__in=kinds).values_list("about", "pk"))


def photos_of(battle_ids: Iterable[UUID]) -> dict[UUID, list[Picture]]:
    """By battle, oldest first."""
    found = defaultdict(list)
    for photo in Picture.objects.filter(about__in=list(battle_ids), kind=Picture.Kind.PHOTO):
        found[photo.about].append(photo)
    return found


def content_of(picture_id: UUID, *, small: bool = False) -> bytes | None:
    """WebP. Nothing, if the picture has been taken down."""
    files = PictureFile.objects.filter(picture=picture_id, picture__retired=False)
    content = files.values_list("small" if small else "full", flat=True).first()
    return None if content is None else bytes(content)
