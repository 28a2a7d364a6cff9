"""XML, within limits and however it was saved."""

import io
import re
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from campaigns.formats import limits
from campaigns.formats.listed import Unreadable
from campaigns.formats.text import decoded

_DECLARATION = re.compile(r"<\?xml[^>]{0,200}\?>", re.IGNORECASE)


def parse_xml(content: bytes) -> Element:
    # An editor that saves in another encoding leaves the declaration as it was, so that is not believed.
    text = _DECLARATION.sub("", decoded(content).rstrip("\x1a"), count=1)
    depth = total = 0
    root = None
    try:
        for event, element in iterparse(io.StringIO(text), events=("start", "end")):
            root = element if root is None else root
            depth += 1 if event == "start" else -1
            total += event == "start"
            if depth > limits.XML_DEPTH:
                raise Unreadable(f"Its XML is nested deeper than the limit of {limits.XML_DEPTH} levels.")
            if total > limits.XML_ELEMENTS:
                raise Unreadable(f"Its XML has more than the limit of {limits.XML_ELEMENTS:,} elements.")
    except ParseError as error:
        raise Unreadable(
            f"Its XML is broken on line {error.position[0]}. It may be cut short, or a name there may hold a "
            "bare & or <, which must be written &amp; or &lt;."
        ) from None
    except DefusedXmlException:
        raise Unreadable("Its XML declares entities of its own, which no MegaMek file does.") from None
    assert root is not None
    found: Element = root
    return found
