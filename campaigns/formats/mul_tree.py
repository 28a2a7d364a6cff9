"""From a `.mul` file's text to its elements, each with its line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError

from campaigns.formats.cells import tidy
from campaigns.formats.listed import Unreadable
from campaigns.formats.text import decoded

LONGEST = 3 * 2**20
DEEPEST = 20
MOST_ELEMENTS = 100_000

_ROOT = re.compile(r"<(?![?!])(?:\w+:)?(\w+)")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_DECLARATION = re.compile(r"\A([\s\ufeff]*)<\?xml[^>]{0,200}\?>", re.IGNORECASE)
_VALUE = re.compile(r'="[^"\n]{1,2000}"')
_UNESCAPED = re.compile(r"<|&(?!(?:amp|lt|gt|quot|apos|#\d{1,7}|#x[0-9a-fA-F]{1,6});)")


@dataclass
class Node:
    """Its tag is in lower case."""

    tag: str
    attributes: dict[str, str]
    line: int
    prose: str = ""
    children: list["Node"] = field(default_factory=list)

    def __getitem__(self, name: str) -> str:
        return tidy(self.attributes.get(name.lower(), ""))

    def flag(self, name: str) -> bool:
        return self[name].lower() == "true"

    def all(self, tag: str) -> Iterator["Node"]:
        return (child for child in self.children if child.tag == tag)

    def first(self, tag: str) -> "Node | None":
        return next(self.all(tag), None)


def root_tag(content: bytes) -> str:
    """In lower case. Empty if the file does not start as XML does."""
    try:
        start = _COMMENT.sub("", decoded(content[:20_000])).lstrip("\ufeff \t\r\n")
    except Unreadable:
        return ""
    root = _ROOT.search(start) if start.startswith("<") else None
    return root[1].lower() if root else ""


def count_in(text: str) -> int | None:
    return int(text) if re.fullmatch(r"\d{1,6}", text, re.ASCII) else None


class _Builder:
    def __init__(self) -> None:
        self.open = [Node("", {}, 0)]
        self.elements = 0
        self.parser = DefusedXMLParser(target=self)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        line = self.parser.parser.CurrentLineNumber
        self.elements += 1
        if len(self.open) > DEEPEST:
            raise Unreadable(f"Line {line} is nested more than {DEEPEST} elements deep, which no .mul file is.")
        if self.elements > MOST_ELEMENTS:
            raise Unreadable(f"It has more than the limit of {MOST_ELEMENTS:,} elements. Split it into parts.")
        node = Node(tag.rpartition("}")[2].lower(), {name.lower(): value for name, value in attributes.items()}, line)
        self.open[-1].children.append(node)
        self.open.append(node)

    def data(self, text: str) -> None:
        node = self.open[-1]
        # The name of a location that has no content follows its tag.
        if node.children and node.children[-1].tag == "location" and not node.children[-1].children:
            node = node.children[-1]
        node.prose = node.prose or text.strip()[:40]

    def end(self, tag: str) -> None:
        self.open.pop()

    def close(self) -> None:
        pass


def _parsed(text: str) -> Node:
    builder = _Builder()
    try:
        builder.parser.feed(text)
        builder.parser.close()
    except DefusedXmlException:
        raise Unreadable("It declares XML entities of its own, which no .mul file does.") from None
    return builder.open[0].children[0]


def _escaped(value: re.Match[str]) -> str:
    return _UNESCAPED.sub(lambda found: "&lt;" if found[0] == "<" else "&amp;", value[0])


def tree_of(text: str, warnings: list[str]) -> Node:
    """MegaMek leaves & and < in names unescaped, so a file that is ill-formed for that reason alone is mended."""
    if len(text) > LONGEST:
        raise Unreadable(f"It is larger than the limit of {LONGEST // 2**20} MB for a .mul file. Split it into parts.")
    # The text is decoded already, whatever encoding it declares.
    text = _DECLARATION.sub(lambda found: found[1].replace("\ufeff", ""), text).rstrip("\x1a\0 \r\n")
    # Copying from a web page brings these.
    text = text.replace("\xa0", " ")
    try:
        return _parsed(text)
    except ParseError as error:
        first = error.position[0]
    try:
        root = _parsed(_VALUE.sub(_escaped, text))
    except ParseError as error:
        cause = str(error).partition(":")[0]
        cause = "the file stops short" if cause in ("no element found", "unclosed token") else cause
        raise Unreadable(f"Its XML is broken on line {error.position[0]}: {cause}. Save it again.") from None
    warnings.append(f"Line {first}: a name holds & or <, which is not valid XML. It was read as plain text.")
    return root
