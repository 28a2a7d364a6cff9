import io
import json
import zipfile
from contextlib import suppress
from typing import IO, Any
from uuid import UUID

from django import forms
from django.core.files.uploadedfile import UploadedFile

from campaigns.catalogue.forms import PlaceForm, year_field
from campaigns.catalogue.plans import Options
from campaigns.core.fields import FilesInput, LineField
from campaigns.core.forms import ActionForm
from campaigns.formats import cpnx_tree, limits
from campaigns.formats.cells import printable
from campaigns.formats.text import size
from rules import factions
from rules.names import count

# Django's own limit on the files in one request.
MOST_FILES = 100
LONGEST_PASTE = 200_000
CAMPAIGN, SITE = "campaign", "site"


class _FilesField(forms.Field):
    widget = FilesInput


class DropForm(ActionForm):
    files = _FilesField(  # type: ignore[assignment]
        label="Files",
        required=False,
        help_text=f"Up to {MOST_FILES} files and {size(limits.FILE_BYTES)} at once. Zip a larger folder first. "
        f"A MekHQ campaign may be {size(cpnx_tree.MOST_BYTES)}.",
    )
    text = forms.CharField(
        label="Or paste text",
        required=False,
        strip=False,
        max_length=LONGEST_PASTE,
        widget=forms.Textarea(attrs={"rows": 5, "spellcheck": "false"}),
        help_text="Cells from a spreadsheet, or a 2d6 table from a book.",
    )
    # A browser sends no folders with a file's name, so the page's script lists them here.
    paths = forms.CharField(required=False, widget=forms.HiddenInput)

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        files, text = data.get("files") or [], data.get("text", "").strip()
        if sum(file.size for file in files) > limits.FILE_BYTES and not self.mekhq_campaign():
            self.add_error("files", f"That is more than the limit of {size(limits.FILE_BYTES)}. Send it in parts.")
        elif files and text:
            self.add_error("text", "Send either files or text. Clear this to send the files.")
        elif not files and not text and not self.errors:
            self.add_error("files", "Choose a file, or paste some text.")
        return data

    def mekhq_campaign(self) -> tuple[str, IO[bytes]] | None:
        """Its name and its file, if that is what was sent. It is never held in memory whole."""
        files = self.cleaned_data.get("files") or []
        if len(files) != 1:
            return None
        start = files[0].read(cpnx_tree.START)
        files[0].seek(0)
        return (printable(files[0].name or "file"), files[0].file) if cpnx_tree.is_cpnx(start) else None

    def dropped(self) -> tuple[str, bytes]:
        """A name, and the content. Several files, or one in a folder, are packed as a zip."""
        files: list[UploadedFile] = self.cleaned_data["files"]
        if not files:
            return "pasted text", self.cleaned_data["text"].encode(errors="replace")
        paths = [printable(file.name or "file") for file in files]
        with suppress(ValueError, TypeError, RecursionError):
            given = zip(files, json.loads(self.cleaned_data.get("paths", "")), strict=True)
            paths = [printable(str(path)[-500:]).strip("/") or "file" for _, path in given]
        if len(files) == 1 and "/" not in paths[0]:
            return paths[0], files[0].read()
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for place, (path, file) in enumerate(zip(paths, files, strict=True)):
                archive.writestr(f"{place}/{path}" if paths.count(path) > 1 else path, file.read())
        folders = {path.partition("/")[0] for path in paths}
        return folders.pop() if len(folders) == 1 else count(len(files), "file"), packed.getvalue()


def hints_in(query: Any) -> dict[str, str]:
    hints = {}
    for name in ("force", "battle"):
        with suppress(ValueError):
            hints[name] = str(UUID(query.get(name, "")))
    return hints


class OptionsForm(PlaceForm):
    """Has only the fields that `asks` names."""

    BLANKS = dict.fromkeys(("faction", "rating", "kind", "weight_class"), "As read")

    scope = forms.ChoiceField(
        label="Import for",
        choices=[(CAMPAIGN, "This campaign"), (SITE, "Every campaign on this site")],
        widget=forms.RadioSelect,
        help_text="An import for the whole site is in no campaign's journal, and cannot be undone.",
    )
    title = LineField(label="Title", max_length=limits.NAME, required=False, help_text="Leave it empty to keep it.")
    factions = forms.MultipleChoiceField(
        label="Make the force generator's tables for",
        choices=factions.choices(),
        widget=forms.CheckboxSelectMultiple(attrs={"layout": "grid"}),
    )
    year = year_field("In the year", required=True)

    field_order = ["scope", "title"]

    def __init__(self, data: Any = None, *, asks: list[str], **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.drop(*(name for name in list(self.fields) if name not in asks))


def options_of(values: dict[str, Any]) -> Options:
    return Options(
        PlaceForm.place_in(values), values.get("title", ""), tuple(values.get("factions", ())), values.get("year")
    )
