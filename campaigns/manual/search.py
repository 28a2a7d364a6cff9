"""Finds sections of the manual."""

from dataclasses import dataclass

from django.utils.text import Truncator

from campaigns.manual.chapters import Chapter, Section, chapters

MOST_FOUND = 20


@dataclass(frozen=True)
class Found:
    chapter: Chapter
    section: Section
    excerpt: str


def _excerpt(text: str, word: str) -> str:
    sentence = next((each for each in text.split(". ") if word in each.casefold()), text)
    return Truncator(text[text.index(sentence) :].strip()).words(24)


def search(query: str) -> list[Found]:
    """The sections that hold every word, with those whose heading holds more of them first."""
    words = query.casefold().split()
    found = [
        Found(chapter, section, _excerpt(section.text, words[0]))
        for chapter in chapters().values()
        for section in chapter.sections
        if words and all(word in f"{section.title} {section.text}".casefold() for word in words)
    ]
    found.sort(key=lambda each: -sum(word in each.section.title.casefold() for word in words))
    return found[:MOST_FOUND]
