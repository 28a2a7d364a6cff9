"""From a camera's file to a picture of our own: upright, of a sensible size, and with nothing in it but pixels."""

from dataclasses import dataclass, field
from io import BytesIO
from threading import Lock
from typing import IO

from PIL import Image, ImageOps, UnidentifiedImageError

from rules.refusal import Refusal

FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
MOST_BYTES = 25 * 2**20
# A plain JPEG is shrunk as it is read. Any other picture stands in memory at its full size, and a WebP thrice.
MOST_JPEG_PIXELS = 70_000_000
MOST_WEBP_PIXELS = 4_500_000
MOST_OTHER_PIXELS = 8_500_000
LONGEST_SIDE = 20_000
QUALITY = 72
NOT_A_PICTURE = "That is not a JPEG, PNG, WebP or GIF picture. If a phone saved it as HEIC or RAW, share it as a JPEG."
BROKEN = "That picture is cut short or damaged. Send it again, from the original."
# Pixels take much memory, so a worker unpacks one picture at a time.
_unpacking = Lock()


@dataclass(frozen=True)
class Sizes:
    """The longest side of each of the two copies."""

    full: int
    small: int


@dataclass(frozen=True)
class Encoded:
    width: int
    height: int
    full: bytes = field(repr=False)
    small: bytes = field(repr=False)

    def __len__(self) -> int:
        return len(self.full) + len(self.small)


def _too_many_pixels(size: str) -> Refusal:
    return Refusal(
        f"That picture is too large{size}. A camera's JPEG may have {MOST_JPEG_PIXELS / 10**6:g} megapixels, "
        f"a WebP {MOST_WEBP_PIXELS / 10**6:g}, and any other picture (a progressive JPEG too) "
        f"{MOST_OTHER_PIXELS / 10**6:g}, with no side over {LONGEST_SIDE:,}."
    )


def _require_size(image: Image.Image) -> None:
    shrinks = image.format in ("JPEG", "MPO") and not image.info.get("progressive")
    most = MOST_JPEG_PIXELS if shrinks else MOST_WEBP_PIXELS if image.format == "WEBP" else MOST_OTHER_PIXELS
    if image.width * image.height > most or max(image.size) > LONGEST_SIDE:
        raise _too_many_pixels(f", at {image.width:,} × {image.height:,} pixels")


def _shrunk(image: Image.Image, side: int) -> Image.Image:
    scale = min(1, side / max(image.size))
    image.draft(None, (max(1, int(image.width * scale)), max(1, int(image.height * scale))))
    if image.mode == "I;16":
        image = image.point(lambda level: level / 256)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    image = image if image.mode == mode else image.convert(mode)
    image.thumbnail((side, side))
    ImageOps.exif_transpose(image, in_place=True)
    return image


def _webp(image: Image.Image) -> bytes:
    image.save(saved := BytesIO(), "WEBP", quality=QUALITY, method=2, exif=b"", xmp=b"", icc_profile=None)
    return saved.getvalue()


def encode(file: IO[bytes], sizes: Sizes) -> Encoded:
    """Raises a `Refusal` that names the cause. A picture's size is checked before any of it is unpacked."""
    if (length := file.seek(0, 2)) > MOST_BYTES:
        raise Refusal(f"That file has {length / 2**20:,.1f} MB. A picture may have {MOST_BYTES // 2**20}.")
    file.seek(0)
    try:
        with _unpacking, Image.open(file, formats=FORMATS) as opened:
            _require_size(opened)
            image = _shrunk(opened, sizes.full)
            (width, height), full = image.size, _webp(image)
            image.thumbnail((sizes.small, sizes.small))
            return Encoded(width, height, full, _webp(image))
    except Image.DecompressionBombError:
        raise _too_many_pixels("") from None
    except UnidentifiedImageError:
        raise Refusal(NOT_A_PICTURE) from None
    except (OSError, SyntaxError, ValueError, EOFError):
        raise Refusal(BROKEN) from None


def is_webp(content: bytes) -> bool:
    """For the pictures in a campaign's file, which are stored as they come."""
    return content[:4] == b"RIFF" and content[8:12] == b"WEBP"
