"""Between JSON and a page's form."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from django import forms
from django.conf import settings
from django.core.exceptions import NON_FIELD_ERRORS
from django.http import QueryDict
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request

from campaigns.core.errors import offer
from campaigns.core.fields import read_whole
from campaigns.core.forms import ActionForm

Fields = Mapping[str, forms.Field]
MOST_NAMED = 10
# The first that fits: a class comes before those that it extends.
_KINDS: dict[type[forms.Field], str] = {
    forms.BooleanField: "flag",
    forms.MultipleChoiceField: "choices",
    forms.ChoiceField: "choice",
    forms.DecimalField: "decimal",
    forms.IntegerField: "whole",
}
_TYPES = {"flag": "boolean", "choices": "array", "decimal": "number", "whole": "integer"}
_LIMITS = {"min_value": ("min", "minimum"), "max_value": ("max", "maximum"), "max_length": ("max_length", "maxLength")}


def kind_of(field: forms.Field) -> str:
    if field.widget.needs_multipart_form:
        return "files"
    usual = next((kind for cls, kind in _KINDS.items() if isinstance(field, cls)), "text")
    return str(getattr(field, "api_kind", usual))


def _choices(listed: Iterable[Any]) -> Iterator[tuple[str, str]]:
    for value, label in listed:
        yield from _choices(label) if isinstance(label, list | tuple) else [(str(value), str(label))]


def _offered(field: forms.ChoiceField) -> Iterator[tuple[str, str]]:
    """As the page shows them. A hidden input shows none, and takes any of its field's."""
    source: Any = field.widget if hasattr(field.widget, "choices") else field
    return _choices(source.choices)


def _limits(field: forms.Field) -> dict[str, int | float]:
    given = {name: value for name in _LIMITS if (value := getattr(field, name, None)) is not None}
    return {name: value if isinstance(value, int) else float(value) for name, value in given.items()}


def default_of(bound: forms.BoundField) -> Any:
    """What a browser would send if the field were left alone."""
    field, value, kind = bound.field, bound.value(), kind_of(bound.field)
    offered = [each for each, _ in _choices(getattr(field, "choices", ()))]
    if kind == "flag":
        return bool(value)
    if kind == "choices":
        ticked = set(map(str, value or ()))
        return [each for each in offered if each in ticked]
    text = "" if value is None or kind == "files" else str(value)
    if kind == "choice" and text not in offered:
        text = offered[0] if offered and isinstance(field.widget, forms.Select) else ""
    if kind == "whole":
        with suppress(ValueError):
            return read_whole(text)
    return text or None


def described(form: ActionForm, name: str) -> dict[str, Any]:
    bound, field = form[name], form.fields[name]
    facts = {"name": name, "label": str(bound.label), "kind": kind_of(field), "required": field.required}
    facts |= {"default": default_of(bound), "help": str(field.help_text)}
    facts |= {_LIMITS[limit][0]: value for limit, value in _limits(field).items()}
    if isinstance(field, forms.ChoiceField):
        facts["choices"] = [{"value": value, "label": label} for value, label in _offered(field)]
    if name in form.shown_when:
        other, *values = form.shown_when[name]
        facts["only_when"] = {"field": other, "values": list(map(str, values))}
    return facts


def property_of(field: forms.Field) -> dict[str, Any]:
    """The field in OpenAPI's terms. Its choices are only named, since each campaign may offer others."""
    kind, values = kind_of(field), [f"`{value}`" for value, _ in _choices(getattr(field, "choices", ())) if value]
    words = [str(field.label or ""), str(field.help_text), f"Such as {', '.join(values[:12])}" * bool(values)]
    schema: dict[str, Any] = {"type": _TYPES.get(kind, "string"), "nullable": True}
    schema["description"] = " ".join(part if part.endswith((".", "?")) else f"{part}." for part in words if part)
    schema |= {_LIMITS[limit][1]: value for limit, value in _limits(field).items()}
    return schema | ({"items": {"type": "string"}} if kind == "choices" else {})


def body_of(request: Request) -> dict[str, Any]:
    if not isinstance(request.data, dict):
        raise ValidationError({"non_field_errors": ["Send a JSON object."]})
    return {name: request.data[name] for name in request.data if name not in request.FILES}


def require_known(given: Iterable[str], known: Collection[str], hint: str = "A GET lists those that it has.") -> None:
    if unknown := [name[:100] for name in given if name not in known]:
        raise ValidationError({name: [f"This call has no such field. {hint}"] for name in unknown[:MOST_NAMED]})


def text_of(name: str, value: Any) -> str:
    if isinstance(value, bool | list | dict):
        raise ValidationError({name: ["Send text or a number."]})
    text = "" if value is None else str(int(value) if isinstance(value, float) and value.is_integer() else value)
    # JSON can carry half a surrogate pair, which no browser would send and no database would take.
    if text.encode(errors="replace").decode() != text:
        raise ValidationError({name: ["That is not valid Unicode."]})
    return text


def _typed(name: str, kind: str, value: Any) -> list[str]:
    if kind == "flag":
        if not isinstance(value, bool | None):
            raise ValidationError({name: ["Send true or false."]})
        return ["on"] if value else []
    if kind == "choices":
        if not isinstance(value, list | None) or len(value or ()) > (settings.DATA_UPLOAD_MAX_NUMBER_FIELDS or 0):
            raise ValidationError({name: ["Send a list of its choices."]})
        return [text_of(name, each) for each in value or ()]
    return [text_of(name, value)]


def form_data(fields: Fields, values: Mapping[str, Any]) -> QueryDict:
    """As a browser would send these values. One that is no field's goes as text."""
    data = QueryDict(mutable=True)
    for name, value in values.items():
        if typed := _typed(name, kind_of(fields[name]) if name in fields else "text", value):
            data.setlist(name, typed)
    return data


def _advice(form: ActionForm, name: str) -> list[str]:
    """A page shows a field's choices beside its error. A caller is told them."""
    field, errors = form.fields.get(name), [str(error) for error in form.errors[name]]
    if isinstance(field, forms.ChoiceField) and form.has_error(name, "invalid_choice"):
        errors[-1] += f" {offer(value for value, _ in _offered(field))}"
    return errors


def problem_in(form: ActionForm) -> dict[str, Any]:
    errors = {name: _advice(form, name) for name in form.errors}
    whole = errors.pop(NON_FIELD_ERRORS, [])
    named = [f"{name}: {error}" for name, listed in errors.items() for error in listed]
    detail = form.refusal.message if form.refusal else " ".join([*whole, *named][:MOST_NAMED])
    return {"detail": detail, "fields": errors}
