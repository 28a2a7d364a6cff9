"""Two people with one form open. Changes to different fields both stand; of two to one field, the second is asked.

The page carries a digest of each value that it was drawn with, as the hidden input `drawn`.
"""

from typing import Any

import msgspec
from django import forms
from django.http import QueryDict
from django.utils.text import Truncator

from campaigns.core.call import digest
from campaigns.core.errors import Conflict
from campaigns.core.forms import ActionForm

LONGEST_QUOTE = 2000


def _texts(value: Any) -> list[str]:
    """A field's value, stored or typed, as a browser sends it."""
    if isinstance(value, bool):
        return ["on"] if value else []
    values = value if isinstance(value, list | tuple | set | frozenset) else [value]
    return [str(each) for each in values if each is not None and each != ""]


def _digest(value: Any) -> str:
    """Browsers change line ends, and forms drop the space around a text."""
    return digest(repr(sorted(text.replace("\r\n", "\n").strip() for text in _texts(value))))[:10]


def stamp(blank: ActionForm) -> str:
    return msgspec.json.encode({name: _digest(value) for name, value in blank.untouched().items()}).decode()


def _as_shown(field: forms.Field, value: Any) -> str:
    if isinstance(field, forms.BooleanField):
        return "on" if value else "off"
    labels = {str(each): str(label) for each, label in getattr(field, "choices", ())}
    text = ", ".join(labels.get(each, each) for each in _texts(value))
    return f"“{Truncator(text).chars(LONGEST_QUOTE)}”" if text else "nothing"


def merge(blank: ActionForm, sent: QueryDict) -> tuple[QueryDict, dict[str, str]]:
    """What was sent, with others' changes in the fields that its sender left alone. Then, for each field that both
    changed, what it holds now. `blank` is the form as it would be drawn now."""
    try:
        drawn = msgspec.json.decode(sent.get("drawn", ""), type=dict[str, str])
    except (msgspec.DecodeError, UnicodeError):
        return sent, {}
    merged, clashes = sent.copy(), {}
    for name, stored in blank.untouched().items():
        field, was = blank.fields[name], drawn.get(name, _digest(None))
        typed, now = _digest(field.widget.value_from_datadict(sent, QueryDict(), name)), _digest(stored)
        if now in (was, typed):
            continue
        if typed == was:
            merged.setlist(name, _texts(stored))
        else:
            clashes[name] = _as_shown(field, stored)
    return merged, clashes


def report(form: ActionForm, clashes: dict[str, str]) -> int:
    """Show each clash beside its field, and give the status to answer with."""
    form.refusal = Conflict("Someone else changed this while you had it open, so nothing is saved yet.")
    form.add_error(None, form.refusal.message)
    for name, now in clashes.items():
        form.add_error(name if name in form.fields else None, f"It is now {now}. Send yours again to replace that.")
    return 409
