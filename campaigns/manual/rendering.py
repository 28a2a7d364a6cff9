"""A chapter as HTML, with its links leading into the site."""

from django.templatetags.static import static
from django.utils.safestring import SafeString, mark_safe
from markdown_it.token import Token

from campaigns.manual.chapters import MARKDOWN, Chapter, chapter_linked, query_for

PUBLIC_RULES = "/rules/"


def _retarget(token: Token, rules: str) -> None:
    if token.type == "image":
        token.attrs |= {"src": static(f"manual/{token.attrs['src']}")}
    elif token.type == "link_open":
        link = str(token.attrs["href"])
        if name := chapter_linked(link):
            token.attrs["href"] = query_for(name, link.partition("#")[2])
        elif link.startswith(PUBLIC_RULES):
            token.attrs["href"] = rules + link.removeprefix(PUBLIC_RULES)


def html_of(chapter: Chapter, rules: str = PUBLIC_RULES) -> SafeString:
    """All but its title. `rules` is the address of the rules reference, which a campaign has for itself."""
    tokens = [token for token in MARKDOWN.parse(chapter.source) if token.type != "html_block"]
    headings = (token for token in tokens if token.type == "heading_open")
    for heading, section in zip(headings, chapter.sections, strict=True):
        heading.attrs["id"] = section.anchor
    for token in tokens:
        # A column's alignment would be an inline style, which the content security policy forbids.
        if token.attrs.pop("style", "") == "text-align:right":
            token.attrs["class"] = "right"
        if token.type == "table_open":
            # A wide one scrolls, and a keyboard must be able to reach it.
            token.attrs["tabindex"] = 0
        for child in token.children or ():
            _retarget(child, rules)
    html: str = MARKDOWN.renderer.render(tokens[3:], MARKDOWN.options, {})
    # The text is the project's own.
    return mark_safe(html)
