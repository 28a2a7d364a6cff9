"""Finds sections of the manual."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.text import Truncator

from campaigns.core.models import Member
from campaigns.core.search import Hit, fits
from campaigns.manual.chapters import Chapter, Section, chapters

MOST_FOUND = 20


@dataclass(frozen=True)
class Found:
    chapter: Chapter
    section: Section
    excerpt: str


def _excerpt(text: str, word: str) -> str:
    sentences = re.split(r"(?<=\.) |\n", text)
    return Truncator(next((each for each in sentences if word in each.casefold()), sentences[0])).words(30)


def search(query: str) -> list[Found]:
    """The sections that hold every word, with those whose heading holds more of them first."""
    words = query.casefold().split()
    found = [
        Found(chapter, section, _excerpt(section.text, words[0]))
        for chapter in chapters().values()
        for section in chapter.sections
        if words and fits(query, section.title, section.text)
    ]
    found.sort(key=lambda each: -sum(word in each.section.title.casefold() for word in words))
    return found[:MOST_FOUND]


def find_headings(member: Member, text: str) -> Iterator[Hit]:
    """For the campaign's search box."""
    for chapter in chapters().values():
        for section in chapter.sections:
            if fits(text, section.title):
                detail = chapter.title if section.level > 1 else ""
                yield Hit("Manual", section.title, detail, member.campaign.url("help") + section.query, general=True)
