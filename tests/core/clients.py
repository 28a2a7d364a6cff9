"""Sending what a browser or a bot would send."""

from html import unescape
from html.parser import HTMLParser
from uuid import uuid4

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.tokens import issue_token
from campaigns.core.models import Entry
from campaigns.roster.purse import convert


class _HiddenFields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values = {}

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "input" and attrs.get("type") == "hidden":
            self.values[attrs["name"]] = attrs.get("value") or ""


def hidden(reply):
    parser = _HiddenFields()
    parser.feed(reply.text)
    return parser.values


def said(reply):
    return unescape(reply.text)


def filled(person, path, **values):
    """The form as it would be sent, once it is filled in and its bill is on screen."""
    form = {**hidden(person.client.get(path)), **values}
    return {**form, "shown": hidden(person.client.post(path, {**form, "preview": "1"})).get("shown", "")}


def submit(person, path, **values):
    return person.client.post(path, filled(person, path, **values))


class Bot:
    def __init__(self, person):
        self.client = Client(headers={"authorization": f"Bearer {issue_token(person.user, 'Bot')}"})

    def get(self, path, **options):
        return self.client.get(f"/api/v1/{path}", **options)

    def post(self, path, body="", *, key=None, content_type="application/json"):
        headers = {"idempotency-key": uuid4().hex if key is None else key}
        return self.client.post(f"/api/v1/{path}", body, content_type=content_type, headers=headers)

    def convert(self, force, amount=100, **options):
        return self.post(f"forces/{force.pk}/convert/", {"amount": amount, "source": "wp", "target": "sp"}, **options)

    def undo(self, entry_id, body="", **options):
        return self.post(f"entries/{entry_id}/undo/", body, **options)


def buy_sp(person, force, wp=100, **options):
    return convert(person.call(**options), force=force, amount=wp, source="wp", target="sp")


def latest(cast):
    return Entry.objects.filter(campaign=cast.campaign).first()


def queries(person, path):
    client = person.client
    with CaptureQueriesContext(connection) as captured:
        assert client.get(path).status_code == 200
    return len(captured)


class FormFields(HTMLParser):
    """What a browser would send for the page's action form, or for a fragment of it."""

    def __init__(self, html, *, fragment=False):
        super().__init__()
        self.values, self.names, self.inside = {}, set(), fragment
        self.locked, self.select, self.area = False, None, None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name = attrs.get("name")
        if tag == "form":
            self.inside = "data-form" in attrs
        elif tag == "fieldset":
            self.locked = "disabled" in attrs
        elif not self.inside or self.locked or "disabled" in attrs:
            return
        elif tag == "input" and name:
            self.names.add(name)
            ticks = attrs.get("type") in ("checkbox", "radio")
            if not ticks or "checked" in attrs:
                self.values.setdefault(name, []).append(attrs.get("value", "on" if ticks else "") or "")
        elif tag == "select":
            self.names.add(name)
            self.select = name
        elif tag == "option" and self.select and (self.select not in self.values or "selected" in attrs):
            self.values[self.select] = [attrs["value"] or ""]
        elif tag == "textarea":
            self.names.add(name)
            self.area, self.values[name] = name, [""]

    def handle_data(self, data):
        if self.area:
            self.values[self.area] = [data.removeprefix("\n").replace("\n", "\r\n")]

    def handle_endtag(self, tag):
        self.select = None if tag == "select" else self.select
        self.area = None if tag == "textarea" else self.area
        self.locked = self.locked and tag != "fieldset"
        self.inside = self.inside and tag != "form"
