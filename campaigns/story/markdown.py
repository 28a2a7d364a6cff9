"""Players' Markdown as HTML that is safe to show: no raw HTML, no images, and links only to the web and to mail."""

from functools import lru_cache

from django.utils.safestring import SafeString
from markdown_it import MarkdownIt


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return url.lower().startswith(("https://", "http://", "mailto:"))


# With references, one long address could be repeated a thousand times over.
_PARSER = _Parser("commonmark", {"html": False, "breaks": True}).enable("strikethrough").disable(["image", "reference"])


@lru_cache(maxsize=256)
def rendered(text: str) -> SafeString:
    tokens = _PARSER.parse(text)
    for token in tokens:
        if token.type.startswith("heading_"):
            # Below the battle's own heading, whatever level was typed.
            token.tag = "h3"
        for child in token.children or ():
            if child.type == "link_open":
                child.attrSet("rel", "nofollow noreferrer ugc")
    return SafeString(_PARSER.renderer.render(tokens, _PARSER.options, {}))
