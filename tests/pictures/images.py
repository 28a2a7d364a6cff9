"""Pictures as cameras and programs save them."""

from functools import cache
from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaigns.pictures.encoding import Sizes, encode


def saved(image, kind="JPEG", **options):
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


@cache
def plain(color="red", size=(64, 48)):
    return saved(Image.new("RGB", size, color))


@cache
def encoded(color="red"):
    return encode(BytesIO(plain(color)), Sizes(64, 16))


def upload(content=None, name="photo.jpg"):
    return SimpleUploadedFile(name, plain() if content is None else content, "image/jpeg")
