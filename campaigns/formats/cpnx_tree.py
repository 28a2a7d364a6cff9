"""The few elements that matter in a MekHQ campaign's file, one at a time: the whole would not fit in memory."""

import gzip
import zlib
from collections.abc import Collection, Iterator, Mapping
from typing import IO

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError

from campaigns.formats.listed import Unreadable
from campaigns.formats.mul_tree import Node, root_tag
from campaigns.formats.text import size

MOST_BYTES = 100 * 2**20
MOST_ELEMENTS = 4_000_000
MOST_IN_A_RECORD = 10_000
ALL_NAMES_LENGTH = 200_000
DEEPEST = 60
LONGEST_TEXT = 400
LONGEST_TAG = 2**20
# Enough of a file to tell that it is a campaign.
START = 20_000
TOO_LARGE = f"It is larger than the limit of {size(MOST_BYTES)} for a MekHQ campaign, unpacked."

_GZIP = b"\x1f\x8b"
_CHUNK = 2**16

# For each path from the root whose elements are wanted, the children to keep.
Wanted = Mapping[str, Collection[str]]


def is_cpnx(content: bytes) -> bool:
    start = content[:START]
    try:
        return (
            root_tag(zlib.decompressobj(wbits=31).decompress(start, START) if start[:2] == _GZIP else start)
            == "campaign"
        )
    except zlib.error:
        return False


class _Collector:
    """Tags are in lower case, and an element's text is its `prose`."""

    def __init__(self, wanted: Wanted) -> None:
        self.wanted = wanted
        self.paths: list[str] = []
        # One for each open element: None where it is not kept.
        self.open: list[Node | None] = [None]
        self.record = ""
        self.found: list[tuple[str, Node]] = []
        self.names: set[str] = set()
        self.elements = self.in_record = self.names_length = 0
        self.active = False
        self.parser = DefusedXMLParser(target=self)

    def _check(self, tag: str, attributes: dict[str, str]) -> None:
        self.elements += 1
        if self.elements > MOST_ELEMENTS:
            raise Unreadable(f"It has more than the limit of {MOST_ELEMENTS:,} elements for a MekHQ campaign.")
        # The parser keeps every name that it has met.
        for name in {tag, *attributes} - self.names:
            self.names.add(name)
            self.names_length += len(name)
        if len(self.open) > DEEPEST or self.names_length > ALL_NAMES_LENGTH or self.in_record > MOST_IN_A_RECORD:
            raise Unreadable(f"Line {self.parser.parser.CurrentLineNumber} is laid out as no MekHQ campaign is.")

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._check(tag, attributes)
        self.active, tag, parent = True, tag.lower(), self.open[-1]
        above = self.paths[-1] if self.paths else None
        path = "" if above is None else f"{above}/{tag}" if above else tag
        node = None
        if path in self.wanted or (parent and (above != self.record or tag in self.wanted[above])):
            kept = {name.lower(): value[:LONGEST_TEXT] for name, value in attributes.items()}
            node = Node(tag, kept, self.parser.parser.CurrentLineNumber)
            self.in_record += 1 + len(kept)
            if parent:
                parent.children.append(node)
            else:
                self.record = path
        self.paths.append(path)
        self.open.append(node)

    def data(self, text: str) -> None:
        self.active = True
        if (node := self.open[-1]) and not node.children and len(node.prose) < LONGEST_TEXT:
            node.prose = (node.prose + text).lstrip()[:LONGEST_TEXT]

    def end(self, tag: str) -> None:
        path, node = self.paths.pop(), self.open.pop()
        if node and not self.open[-1]:
            self.found.append((path, node))
            self.in_record = 0

    def close(self) -> None:
        pass


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    packed, total = file.read(len(_GZIP)) == _GZIP, 0
    file.seek(0)
    source = gzip.GzipFile(fileobj=file, mode="rb") if packed else file
    try:
        while chunk := source.read(_CHUNK):
            if (total := total + len(chunk)) > MOST_BYTES:
                raise Unreadable(TOO_LARGE)
            yield chunk
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise Unreadable("It is a packed MekHQ campaign, but damaged or cut short. Save it again in MekHQ.") from None


def records_in(file: IO[bytes], wanted: Wanted) -> Iterator[tuple[str, Node]]:
    """Each wanted element with its path, in the file's order. The file may be gzipped."""
    collector, unparsed = _Collector(wanted), 0
    try:
        for chunk in _chunks(file):
            collector.active = False
            collector.parser.feed(chunk)
            unparsed = 0 if collector.active else unparsed + len(chunk)
            if unparsed > LONGEST_TAG:
                raise Unreadable(f"It has a tag longer than {size(LONGEST_TAG)}, which no MekHQ campaign has.")
            yield from collector.found
            collector.found.clear()
        collector.parser.close()
    except ParseError as error:
        raise Unreadable(
            f"It is a MekHQ campaign, but its XML is broken on line {error.position[0]}. It may be cut short, "
            "or no longer saved as UTF-8. Save it again in MekHQ."
        ) from None
    except DefusedXmlException:
        raise Unreadable("It declares XML entities of its own, which no MekHQ campaign does.") from None
    except (LookupError, ValueError):
        raise Unreadable("It is a MekHQ campaign, but not saved as UTF-8. Save it again in MekHQ.") from None
    yield from collector.found
