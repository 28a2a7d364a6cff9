from typing import Any

from django import forms

from campaigns.core.fields import ProseField
from campaigns.core.forms import ActionForm
from campaigns.formats.listed import Unreadable
from campaigns.formats.miniature_lists import FILE_BYTES, Miniatures, read_miniatures

LONGEST_LIST = 100_000


def _read(content: bytes) -> list[Miniatures]:
    try:
        return read_miniatures(content)
    except Unreadable as error:
        raise forms.ValidationError(str(error), code="invalid") from None


def as_text(counts: dict[str, int]) -> str:
    """As `read_miniatures` reads it back."""
    quoted = {name: '"' + name.replace('"', '""') + '"' for name in counts if set(name) & set(',;|"')}
    return "\n".join(
        f'"{number} × {quoted[name][1:]}' if name in quoted else f"{number} × {name}"
        for name, number in sorted(counts.items(), key=lambda each: each[0].casefold())
    )


class CollectionForm(ActionForm):
    text = ProseField(
        label="Miniatures",
        max_length=LONGEST_LIST,
        rows=14,
        help_text="A line for each chassis, such as “2 Atlas” or “Locust x3”, or cells pasted from a spreadsheet. "
        "A model stands for any variant.",
    )

    def __init__(self, data: Any, counts: dict[str, int]) -> None:
        super().__init__(data, initial={"text": as_text(counts)})
        self.fields["text"].widget.attrs["spellcheck"] = "false"

    def clean_text(self) -> list[Miniatures]:
        text = self.cleaned_data["text"]
        return _read(text.encode(errors="replace")) if text else []

    def arguments(self) -> dict[str, Any]:
        return {"miniatures": self.cleaned_data["text"]}


class ImportForm(ActionForm):
    files = forms.FileField(  # type: ignore[assignment]
        label="File", help_text="A text file, CSV or XLSX of up to 1 MB, with the columns Chassis and Count."
    )
    adding = forms.BooleanField(label="Add these to the collection, and replace nothing", required=False)

    def clean_files(self) -> list[Miniatures]:
        if not (found := _read(self.cleaned_data["files"].read(FILE_BYTES + 1))):
            raise forms.ValidationError("It lists no miniatures.", code="invalid")
        return found

    def arguments(self) -> dict[str, Any]:
        return {"miniatures": self.cleaned_data["files"], "adding": self.cleaned_data["adding"]}
