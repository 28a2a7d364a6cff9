"""A calculator as a small form, drawn from the fields that its API takes."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import groupby
from typing import Any

from django.http import QueryDict
from rest_framework import serializers
from rest_framework.fields import empty

from campaigns.core.api_base import sentences
from campaigns.core.fields import read_whole
from campaigns.reference.calculator import Calculator
from campaigns.reference.fields import Choice, Exact, Flag, Many
from rules.names import name_of, upper_first
from rules.refusal import Refusal
from rules.ruleset import Ruleset
from rules.working import Mark, Step, Worked, number

MOST_ROWS = 24
SPARE_ROWS = 2
SHORT = {"bv": "BV", "fp": "FP", "xp": "XP", "sp": "SP", "wp": "WP", "cp": "CP", "mp": "MP", "c3": "C3", "ecm": "ECM"}
SHORT |= {"eccm": "ECCM", "percent": "%", "cbills": "C-bills"}


def _label(name: str) -> str:
    text = " ".join(SHORT.get(word, word) for word in name.split("_"))
    return upper_first(text)


@dataclass
class Box:
    """One control, or with `boxes` a group of them. `sent` is what it gives the calculator, None for nothing."""

    kind: str
    name: str
    label: str
    help: str = ""
    typed: list[str] = field(default_factory=list)
    options: list[tuple[str, str]] = field(default_factory=list)
    placeholder: str = ""
    boxes: list["Box"] = field(default_factory=list)
    sent: Any = None


def _number(text: str) -> Decimal | str:
    """What is no number goes on as text, for the field to refuse in its own words."""
    if re.fullmatch(r"-?\d{0,15}\.\d{1,15}|-?\d{1,15},\d{1,2}", text, re.ASCII):
        return Decimal(text.replace(",", "."))
    try:
        return Decimal(read_whole(text))
    except ValueError:
        return text


def _group(box: Box, question: serializers.Serializer, query: QueryDict) -> Box:
    prefix = f"{box.name}." if box.name else ""
    inner = {name: _box(prefix + name, _label(name), each, query) for name, each in question.fields.items()}
    box.kind, box.boxes = "group", list(inner.values())
    box.sent = {name: each.sent for name, each in inner.items() if each.sent is not None} or None
    return box


def _many(box: Box, many: Many, query: QueryDict) -> Box:
    child = many.child
    if isinstance(child, Choice):
        box.kind, box.options = "ticks", [(key, name_of(key)) for key in child.keys]
        box.sent = box.typed or None
    elif isinstance(child, serializers.Serializer):
        for place in range(min(many.most, MOST_ROWS)):
            if len(box.boxes) >= SPARE_ROWS and not any(row.sent for row in box.boxes[-SPARE_ROWS:]):
                break
            box.boxes.append(_box(f"{box.name}.{place}", f"{box.label}, no. {place + 1}", child, query))
        box.kind, box.sent = "rows", [row.sent for row in box.boxes if row.sent] or None
    else:
        box.help = f"{box.help} Part them with spaces.".strip()
        box.sent = [_number(word) for word in " ".join(box.typed).replace(", ", " ").split()] or None
    return box


def _box(name: str, label: str, declared: serializers.Field, query: QueryDict) -> Box:
    typed = [text.strip()[:200] for text in query.getlist(name) if text.strip()]
    later_row = re.search(r"\.[1-9]\d*\.", name)
    box = Box("text", name, label, "" if later_row else str(declared.help_text or "").partition(" Required")[0], typed)
    default = "" if declared.default in (empty, None) else declared.default
    if isinstance(declared, serializers.Serializer):
        return _group(box, declared, query)
    if isinstance(declared, Many):
        return _many(box, declared, query)
    if isinstance(declared, Flag):
        box.kind, box.sent = "tick", True if typed else None
    elif isinstance(declared, Choice):
        blank = name_of(str(default)) if default else "–"
        box.kind, box.options = (
            "select",
            [("", blank), *((key, name_of(key)) for key in declared.keys if key != default)],
        )
        box.sent = typed[0] if typed else None
    else:
        box.placeholder = str(default)
        box.sent = (_number(typed[0]) if isinstance(declared, Exact) else typed[0]) if typed else None
    return box


def _format_value(value: Any) -> str:
    if isinstance(value, bool) or value is None:
        return "Yes" if value else "No" if value is False else "None"
    if isinstance(value, list):
        return ", ".join(map(_format_value, value)) or "None"
    if isinstance(value, Mapping):
        return ", ".join(f"{_label(name)} {_format_value(each)}" for name, each in value.items())
    return name_of(value) if isinstance(value, str) else number(value)


def _workings(steps: list[dict[str, Any]]) -> Iterator[Worked]:
    for (title, unit), own in groupby(steps, lambda step: (step["sum"], step["unit"])):
        yield Worked(title, unit, tuple(Step(s["label"], s["amount"], s["mark"] and Mark(s["mark"])) for s in own))


class SmallForm:
    def __init__(self, calculator: Calculator, rules: Ruleset, query: QueryDict) -> None:
        self.calculator, self.title = calculator, title_of(calculator)
        self.root = _group(Box("group", "", ""), calculator.question(), query)
        self.errors: list[str] = []
        self.figures: list[tuple[str, str]] = []
        self.workings: list[Worked] = []
        if "work" in query:
            self._work(rules)

    def _work(self, rules: Ruleset) -> None:
        question = self.calculator.question(data=self.root.sent or {})
        if not question.is_valid():
            self.errors = [self._plain(line) for line in sentences(question.errors)[:10]]
            return
        try:
            answer = dict(self.calculator.work(rules, question.validated_data))
        except Refusal as refusal:
            self.errors = [refusal.message]
            return
        self.workings = list(_workings(answer.pop("working")))
        self.figures = [(_label(name), _format_value(value)) for name, value in answer.items()]

    @staticmethod
    def _plain(line: str) -> str:
        """The API's message, in the form's words."""
        path, colon, message = line.partition(": ")
        if not colon or " " in path:
            return line
        parts = (f"no. {int(part) + 1}" if part.isdigit() else _label(part) for part in re.findall(r"\w+", path))
        return f"{', '.join(parts)}: {message.replace('Send ', 'Enter ').replace('This field is required', 'Missing')}"


def title_of(calculator: Calculator) -> str:
    return _label(calculator.name.replace("-", "_"))
