"""The files in docs/, and the README."""

from collections import Counter
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

from django.urls import get_resolver, is_valid_path

from campaigns.manual.chapters import FIRST, MARKDOWN, chapter_linked, chapters, read_chapter
from tests.site.rights import WHO

ROOT = Path(__file__).parents[2]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]


@cache
def read(path):
    return read_chapter(path.stem, path.read_text("utf-8"))


def leads_somewhere(page, link):
    url = urlsplit(link)
    if url.scheme:
        return True
    if url.path.startswith("/"):
        return page.parent.name == "play" and bool(is_valid_path(url.path))
    target = (page.parent / unquote(url.path)).resolve() if url.path else page
    if page.parent.name == "play" and not target.is_relative_to(page.parent):
        return False
    return target.exists() and (not url.fragment or unquote(url.fragment) in [s.anchor for s in read(target).sections])


def test_no_link_is_broken_and_none_leaves_the_players_manual():
    assert len(PAGES) > 15
    broken = [
        f"{page.relative_to(ROOT)}: {link}"
        for page in PAGES
        for link in read(page).links
        if not leads_somewhere(page, link)
    ]
    assert not broken, "\n".join(broken)


def test_each_index_links_to_every_page_beside_it():
    unlisted = [
        str(page.relative_to(ROOT))
        for page in ROOT.glob("docs/*/*.md")
        if page.stem not in (FIRST, *map(chapter_linked, read(page.with_stem(FIRST)).links))
    ]
    assert not unlisted, "\n".join(unlisted)


def test_every_page_of_a_campaign_has_one_section():
    named = Counter(route for chapter in chapters().values() for each in chapter.sections for route in each.routes)
    wrong = [f"{route} has {named[route]}" for route in WHO if named[route] != 1]
    assert not wrong, "\n".join(wrong)
    assert [route for route in named if route not in get_resolver().reverse_dict] == []


def test_a_chapter_starts_with_its_title_and_holds_no_html_but_comments():
    for name, chapter in chapters().items():
        tokens = MARKDOWN.parse(chapter.source)
        assert (tokens[0].tag, [each.level for each in chapter.sections].count(1)) == ("h1", 1), name
        parts = [each for token in tokens for each in (token, *(token.children or ()))]
        html = [each for each in parts if each.type.startswith("html_")]
        assert [
            each.content for each in html if each.type == "html_inline" or not each.content.startswith("<!--")
        ] == []
