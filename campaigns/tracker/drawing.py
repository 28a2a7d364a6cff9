"""The parts of a page. Each is drawn from plain values and kept, and a phone is sent only those that it lacks."""

from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaigns.core.call import digest

# A phone sends back the hash of each of its parts, and a table of sheets has hundreds.
HASH_LENGTH = 12


class Part(NamedTuple):
    """One with `children` is only their frame: its `html` is empty inside, and its hash is made from theirs."""

    id: str
    hash: str
    html: SafeString
    children: tuple["Part", ...] = ()


def wrapped(name: str, inner: SafeString) -> Part:
    stamp = digest(name + inner)[:HASH_LENGTH]
    return Part(name, stamp, render_to_string("tracker/_part.html", {"id": name, "hash": stamp, "inner": inner}))


@lru_cache(maxsize=2000)
def drawn(name: str, template: str, **context: Hashable) -> Part:
    return wrapped(name, render_to_string(template, context))


@lru_cache(maxsize=120)
def framed(name: str, children: tuple[Part, ...]) -> Part:
    stamp = digest("".join(child.hash for child in children))[:HASH_LENGTH]
    return Part(name, stamp, render_to_string("tracker/_frame.html", {"id": name, "hash": stamp}), children)


def lacking(holders: Iterable[tuple[str, Iterable[Part]]], have: set[str]) -> dict[str, list[tuple[str, str | None]]]:
    """By the id of each holder, its parts in order, with the HTML of those whose hash the phone does not `have`. A
    frame is a holder too, and is left out if nothing in it has changed."""
    answer: dict[str, list[tuple[str, str | None]]] = {}
    for holder, listed in holders:
        parts = list(listed)
        answer[holder] = [(part.id, None if part.hash in have else part.html) for part in parts]
        frames = ((part.id, part.children) for part in parts if part.children and part.hash not in have)
        answer |= lacking(frames, have)
    return answer
