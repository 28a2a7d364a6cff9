"""The site's routes, and what their answers hold."""

import os
import re
from html.parser import HTMLParser
from io import BytesIO
from zipfile import ZipFile

from django.urls import URLResolver, get_resolver

# Limits the site-wide tests to the routes whose names it matches.
ONLY = os.environ.get("WARCHEST_ROUTES", "")


def _routes(patterns, parameters=()):
    for pattern in patterns:
        names = (*parameters, *pattern.pattern.regex.groupindex)
        if isinstance(pattern, URLResolver):
            if not str(pattern.pattern).startswith("api/"):
                yield from _routes(pattern.url_patterns, names)
        elif names[:1] == ("campaign_id",):
            yield pattern.name, names[1:]


def campaign_routes():
    """From the URL configuration, so that a new page is covered without anyone remembering to add it."""
    return [(name, ids) for name, ids in _routes(get_resolver().url_patterns) if re.search(ONLY, name)]


def html_of(reply):
    """Nothing, if the answer is not a page."""
    return reply.text if not reply.streaming and reply.get("Content-Type", "").startswith("text/html") else ""


def text_of(reply):
    """Any answer as text to search. A workbook or other archive is unpacked."""
    body = reply.getvalue()
    if body.startswith(b"PK\3\4"):
        with ZipFile(BytesIO(body)) as archive:
            body = b"\n".join(name.encode() + b"\n" + archive.read(name) for name in archive.namelist())
    return body.decode(errors="replace")


class PageReader(HTMLParser):
    """A page's links, and what its POST form would send untouched."""

    def __init__(self, html):
        super().__init__()
        self.links, self.names, self.values = set(), [], {}
        self._posting = self._select = None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        name = attributes.get("name")
        if tag == "a":
            self.links.add(attributes.get("href") or "")
        elif tag == "form":
            self._posting = "data-form" in attributes
        elif not self._posting:
            return
        elif tag == "option" and self._select:
            if "selected" in attributes or not self.values[self._select]:
                self.values[self._select] = [attributes["value"]]
        elif tag in ("input", "select", "textarea") and name:
            self._select = name if tag == "select" else None
            if name not in self.values:
                self.names.append(name)
            sent = self.values.setdefault(name, [])
            ticked = attributes.get("type") not in ("checkbox", "radio") or "checked" in attributes
            if tag == "input" and ticked:
                sent.append(attributes.get("value", "on" if "checked" in attributes else ""))
