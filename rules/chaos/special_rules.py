"""Special rules that many tracks share."""

import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from importlib import resources
from typing import NamedTuple


class SharedRule(NamedTuple):
    """`text` is Markdown."""

    name: str
    text: str


@cache
def special_cases() -> tuple[SharedRule, ...]:
    """Those of the Chaos Campaign, which every campaign has."""
    texts = tomllib.loads((resources.files("rules.chaos") / "special_cases.toml").read_text("utf-8"))
    return tuple(SharedRule(name, text) for name, text in texts.items())


def library(own: Iterable[SharedRule] = ()) -> Mapping[str, SharedRule]:
    """By the casefolded name. One's own rule takes the place of a special case of that name."""
    return {rule.name.casefold(): rule for rule in (*special_cases(), *own)}
