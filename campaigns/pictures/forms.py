"""Forms that take pictures. They encode them, so that the campaign is not locked meanwhile."""

from typing import Any

from django import forms
from django.utils.datastructures import MultiValueDict

from campaigns.core.fields import FilesInput, LineField
from campaigns.core.forms import ActionForm
from campaigns.pictures.actions import MOST_PHOTOS
from campaigns.pictures.encoding import MOST_BYTES, Encoded, encode
from campaigns.pictures.models import Picture
from campaigns.pictures.storing import SIZES
from rules.refusal import Refusal

# A proxy that is set up as the manual says takes little more in one request.
MOST_AT_ONCE = 100 * 2**20
# Given these types, an iPhone sends its HEIC photos as JPEG. The page's script reads the limits.
CHOOSER = {
    "accept": "image/jpeg,image/png,image/webp,image/gif",
    "data-most-bytes": MOST_BYTES,
    "data-most-at-once": MOST_AT_ONCE,
}
ABOUT_FILES = f"JPEG, PNG, WebP or GIF, up to {MOST_BYTES // 2**20} MB. Location and camera data are removed."


def _encoded(file: Any, kind: Picture.Kind, *, named: bool = False) -> Encoded:
    try:
        return encode(file, SIZES[kind])
    except Refusal as refusal:
        raise forms.ValidationError(f"{file.name}: " * named + refusal.message) from None


class PictureForm(ActionForm):
    file = forms.FileField(label="Picture", required=False, help_text=ABOUT_FILES, widget=forms.FileInput(CHOOSER))
    remove = forms.BooleanField(label="Take the present one down, with none in its place", required=False)

    def __init__(self, data: Any, *, files: MultiValueDict, kind: Picture.Kind, present: bool) -> None:
        super().__init__(data, files=None if data is None else files)
        self.kind = kind
        if not present:
            self.drop("remove")

    def clean_file(self) -> Encoded | None:
        file = self.cleaned_data["file"]
        return _encoded(file, self.kind) if file else None

    def clean(self) -> dict[str, Any]:
        cleaned = super().clean()
        if not (self.errors or cleaned["file"] or cleaned.get("remove")):
            self.add_error("file", "Choose a picture.")
        return cleaned

    def arguments(self) -> dict[str, Any]:
        return {"picture": self.cleaned_data["file"]}


class PhotosForm(ActionForm):
    files = forms.Field(label="Photos", required=False, help_text=ABOUT_FILES, widget=FilesInput(CHOOSER))  # type: ignore[assignment]
    caption = LineField(label="Caption", max_length=200, required=False, help_text="Say what they show.")

    def __init__(self, data: Any, *, files: MultiValueDict, room_for: int) -> None:
        super().__init__(data, files=None if data is None else files)
        self.fields["files"].label = f"Photos, up to {room_for}" if room_for > 1 else "Photo"
        self.fields["files"].widget.attrs["data-room-for"] = room_for

    def clean_files(self) -> list[Encoded]:
        sent = self.cleaned_data["files"] or []
        if len(sent) > MOST_PHOTOS:
            raise forms.ValidationError(f"A battle holds {MOST_PHOTOS} photos, and those are {len(sent)}.")
        return [_encoded(file, Picture.Kind.PHOTO, named=True) for file in sent]

    def arguments(self) -> dict[str, Any]:
        return {"pictures": self.cleaned_data["files"], "caption": self.cleaned_data["caption"]}
