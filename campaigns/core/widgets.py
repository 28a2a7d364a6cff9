"""Writes the stock inputs and lists directly. Django runs three templates for each, and two for each option."""

from collections.abc import Callable, Mapping
from html import escape
from typing import Any

from django.forms.renderers import DjangoTemplates
from django.template.base import render_value_in_context
from django.template.context import Context
from django.utils.html import conditional_escape
from django.utils.safestring import SafeData

Widget = Mapping[str, Any]
_STOCK = "django/forms/widgets/{}.html"
_OPTION = _STOCK.format("select_option")
_PLAIN = Context()


def escaped(value: Any) -> str:
    """Django's `conditional_escape`, for markup that is written by the hundred."""
    return escape(value) if type(value) is str else conditional_escape(value)


def _raw(value: object) -> str:
    return str(value) if isinstance(value, SafeData) else escape(str(value))


def _shown(value: object) -> str:
    return escape(value) if type(value) is str else render_value_in_context(value, _PLAIN)


def _attrs(widget: Widget) -> str:
    return "".join(
        f" {escape(name)}" if value is True else f' {escape(name)}="{_raw(value)}"'
        for name, value in widget["attrs"].items()
        if value is not False
    )


def _input(widget: Widget) -> str:
    value = "" if widget["value"] is None else f' value="{_raw(widget["value"])}"'
    return f'<input type="{_shown(widget["type"])}" name="{_shown(widget["name"])}"{value}{_attrs(widget)}>'


def _select(widget: Widget) -> str | None:
    parts = [f'<select name="{_shown(widget["name"])}"{_attrs(widget)}>']
    for group, options, _ in widget["optgroups"]:
        if any(option["template_name"] != _OPTION for option in options):
            return None
        lines = [f'<option value="{_raw(o["value"])}"{_attrs(o)}>{_shown(o["label"])}</option>' for o in options]
        parts += [f'<optgroup label="{_shown(group)}">', *lines, "</optgroup>"] if group else lines
    return "\n".join([*parts, "</select>"])


_WRITERS: dict[str, Callable[[Widget], str | None]] = {
    _STOCK.format("select"): _select,
    **{_STOCK.format(name): _input for name in ("text", "number", "hidden", "checkbox")},
}


class Renderer(DjangoTemplates):
    def render(self, template_name: str, context: dict[str, Any], request: Any = None) -> str:
        if template_name == "django/forms/errors/list/default.html" and not context["errors"]:
            return ""
        write = _WRITERS.get(template_name)
        return (write and write(context["widget"])) or super().render(template_name, context, request)
