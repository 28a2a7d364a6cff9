"""Players' Markdown as HTML that is safe to show: no raw HTML, no images, and links only to the web and to mail."""

from collections.abc import Iterator
from functools import lru_cache

from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.token import Token


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return url.lower().startswith(("https://", "http://", "mailto:"))


# With references, one long address could be repeated a thousand times over.
_PARSER = _Parser("commonmark", {"html": False, "breaks": True}).enable("strikethrough").disable("reference")


def _without_pictures(tokens: list[Token]) -> Iterator[Token]:
    """Each picture becomes a link to it, so that a page fetches nothing from elsewhere. Inside a link, it is text."""
    linked = 0
    for token in tokens:
        linked += {"link_open": 1, "link_close": -1}.get(token.type, 0)
        if token.type != "image":
            yield token
            continue
        words = Token("text", "", 0, content=f"Picture: {token.content}" if token.content else "Picture")
        link = Token("link_open", "a", 1, attrs={"href": token.attrs["src"]})
        yield from [words] if linked else [link, words, Token("link_close", "a", -1)]


@lru_cache(maxsize=256)
def rendered(text: str) -> SafeString:
    tokens = _PARSER.parse(text)
    for token in tokens:
        if token.type.startswith("heading_"):
            # Below the battle's own heading, whatever level was typed.
            token.tag = "h3"
        if token.children:
            token.children = list(_without_pictures(token.children))
        for child in token.children or ():
            if child.type == "link_open":
                child.attrSet("rel", "nofollow noreferrer ugc")
    return SafeString(_PARSER.renderer.render(tokens, _PARSER.options, {}))
