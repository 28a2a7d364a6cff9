from campaigns.core.export import Copy, Exported
from campaigns.pictures.encoding import is_webp
from campaigns.pictures.models import Picture, PictureFile


def _taken_down(copy: Copy, file: PictureFile) -> bool:
    return copy.table(Picture)[file.picture_id].retired


TABLES = [
    Exported(Picture),
    Exported(PictureFile, via="picture__campaign", checks={"full": is_webp, "small": is_webp}, undone=_taken_down),
]
