"""Reads the manual's Markdown files."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from urllib.parse import urlsplit

from django.conf import settings
from markdown_it import MarkdownIt
from markdown_it.token import Token

FIRST = "index"
MARKDOWN = MarkdownIt("commonmark").enable("table")
# On the line under a heading, it names the routes that the section explains.
_ROUTES = re.compile(r"<!--\s*pages:(.*?)-->", re.DOTALL)


@dataclass
class Section:
    chapter: str
    level: int
    title: str
    anchor: str
    routes: list[str] = field(default_factory=list)
    # A line for each paragraph or cell.
    text: str = ""

    @property
    def query(self) -> str:
        """Follows the manual's address."""
        return query_for(self.chapter, self.anchor if self.level > 1 else "")


@dataclass(frozen=True)
class Chapter:
    """One file. Its first section is its title and introduction."""

    name: str
    source: str
    sections: Sequence[Section]
    links: Sequence[str]

    @property
    def title(self) -> str:
        return self.sections[0].title

    @property
    def query(self) -> str:
        return query_for(self.name)


def query_for(chapter: str, anchor: str = "") -> str:
    return f"?page={chapter}" + (f"#{anchor}" if anchor else "")


def words_of(token: Token) -> str:
    parts = (each for each in token.children or () if each.type in ("text", "code_inline", "softbreak"))
    return "".join(" " if each.type == "softbreak" else each.content for each in parts)


def _anchor(title: str, taken: Sequence[str]) -> str:
    """As GitHub makes it, so that one link works in both places."""
    plain = re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-")
    return next(each for n in range(len(taken) + 1) if (each := f"{plain}-{n}" if n else plain) not in taken)


def _links(tokens: Sequence[Token]) -> Iterator[str]:
    for token in tokens:
        for each in token.children or ():
            if target := each.attrs.get("href") or each.attrs.get("src"):
                yield str(target)


def read_chapter(name: str, source: str) -> Chapter:
    tokens = MARKDOWN.parse(source)
    sections: list[Section] = []
    for before, token in pairwise(tokens):
        if before.type == "heading_open":
            anchor = _anchor(title := words_of(token), [each.anchor for each in sections])
            sections.append(Section(name, int(before.tag[1]), title, anchor))
        elif sections and token.type == "inline":
            sections[-1].text += f"{words_of(token)}\n"
        elif sections and token.type == "html_block":
            sections[-1].routes += " ".join(_ROUTES.findall(token.content)).split()
    return Chapter(name, source, sections, list(_links(tokens)))


def chapter_linked(link: str) -> str | None:
    """The name of the file that a link to another page of the manual leads to."""
    found = re.fullmatch(r"([\w-]+)\.md", urlsplit(link).path)
    return found[1] if found else None


@cache
def chapters() -> dict[str, Chapter]:
    """In the order in which the first page links to them."""
    files = sorted(settings.MANUAL_DIR.glob("*.md"))
    every = {path.stem: read_chapter(path.stem, path.read_text("utf-8")) for path in files}
    order = [FIRST, *map(chapter_linked, every[FIRST].links), *every]
    return {name: every[name] for name in order if name in every}


@cache
def sections_by_route() -> dict[str, Section]:
    return {route: each for chapter in chapters().values() for each in chapter.sections for route in each.routes}
