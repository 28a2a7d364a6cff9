import struct
import zlib
from io import BytesIO

import pytest
from PIL import ExifTags, Image, ImageFile

from campaigns.pictures import encoding
from campaigns.pictures.encoding import Sizes, encode
from rules.refusal import Refusal
from tests.pictures.images import plain, saved


def read(content, sizes=(100, 20)):
    return encode(BytesIO(content), Sizes(*sizes))


def near(pixel, color):
    return all(abs(one - other) < 40 for one, other in zip(pixel, color, strict=True))


def test_a_phones_photo_comes_out_upright_small_and_without_its_place():
    image, exif = Image.new("RGB", (1600, 800), "blue"), Image.Exif()
    image.paste("red", (0, 0, 800, 800))
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Make] = 6, "Telltale"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSMapDatum] = "Telltale"
    sent = saved(image, exif=exif, xmp=b"<x>Telltale</x>", comment="Telltale", icc_profile=b"Telltale")
    assert sent.count(b"Telltale") == 5
    picture = read(sent)
    full, small = (Image.open(BytesIO(content)) for content in (picture.full, picture.small))
    assert (full.format, full.size, small.size, (picture.width, picture.height)) == (
        "WEBP",
        (50, 100),
        (10, 20),
        (50, 100),
    )
    assert near(full.getpixel((25, 10)), (255, 0, 0))
    assert near(full.getpixel((25, 90)), (0, 0, 255))
    assert b"Telltale" not in picture.full + picture.small
    assert not full.getexif()


@pytest.mark.parametrize(
    ("kind", "mode", "color", "options"),
    [
        ("JPEG", "CMYK", (0, 0, 0, 128), {}),
        ("JPEG", "L", 128, {"progressive": True}),
        ("MPO", "RGB", "gray", {"save_all": True, "append_images": [Image.new("RGB", (8, 8))]}),
        ("PNG", "I;16", 32768, {}),
        ("GIF", "L", 128, {}),
        ("WEBP", "RGB", "gray", {}),
    ],
)
def test_a_gray_picture_stays_gray_however_it_was_saved(kind, mode, color, options):
    picture = read(saved(Image.new(mode, (30, 20), color), kind, **options))
    assert (picture.width, picture.height) == (30, 20)
    assert near(Image.open(BytesIO(picture.full)).getpixel((5, 5)), (128, 128, 128))


def test_an_emblem_keeps_its_clear_ground():
    picture = read(saved(Image.new("RGBA", (30, 20)), "PNG"))
    assert Image.open(BytesIO(picture.full)).getpixel((5, 5))[3] == 0


def png_that_claims(width, height):
    content = bytearray(saved(Image.new("1", (8, 8)), "PNG"))
    content[16:24] = struct.pack(">II", width, height)
    content[29:33] = struct.pack(">I", zlib.crc32(content[12:29]))
    return bytes(content)


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize("size", [(3000, 3000), (30_000, 2), (10_000, 10_000), (60_000, 60_000)])
def test_too_many_pixels_are_refused_before_any_is_unpacked(size, monkeypatch):
    content = png_that_claims(*size)
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda image: pytest.fail("It was unpacked."))
    with pytest.raises(Refusal, match=r"too large.*70 megapixels"):
        read(content)


def test_a_file_past_the_limit_is_refused_by_its_size(monkeypatch):
    monkeypatch.setattr(encoding, "MOST_BYTES", 2**20)
    with pytest.raises(Refusal, match=r"has 1\.5 MB\. A picture may have 1\."):
        read(plain().ljust(3 * 2**19))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "GIF"])
def test_a_picture_that_is_cut_short_anywhere_is_refused(kind):
    whole = saved(Image.effect_noise((200, 200), 60), kind)
    for length in (0, 3, 20, 200, len(whole) // 2, len(whole) - 200):
        with pytest.raises(Refusal, match=r"cut short|not a JPEG"):
            read(whole[:length])


@pytest.mark.parametrize(
    "content",
    [
        b"<svg xmlns='http://www.w3.org/2000/svg'><script>alert(1)</script></svg>",
        b"%PDF-1.7",
        b"\0\0\0\x18ftypheic\0\0\0\0mif1heic",
        saved(Image.new("RGB", (8, 8)), "TIFF"),
    ],
)
def test_another_kind_of_file_is_refused_whatever_its_name(content):
    with pytest.raises(Refusal, match="not a JPEG, PNG, WebP or GIF"):
        read(content)


def test_nothing_that_rides_behind_a_picture_is_kept():
    assert b"<script>" not in read(plain() + b"<script>alert(1)</script>").full
