"""Dropping a file, and sending the preview's form as a browser would."""

from html import unescape

from django.urls import reverse

from campaigns.core.force_actions import found_force
from campaigns.core.models import Force
from campaigns.imports.uploads.keeping import keep
from tests.site.reading import PageReader


def start(cast, name="Wolfmen", faction="mercenary", **options):
    entry = found_force(cast.player.call(), name=name, faction=faction, formation="lance", **options)
    return Force.objects.get(pk=entry.answer["id"])


def address(person, route, row, content):
    content = content.encode() if isinstance(content, str) else content
    upload = keep(person.campaign, person.user, "ours.txt", content)
    return reverse(route, args=[person.campaign.pk, row.pk, upload.pk])


def text_of(reply):
    return " ".join(unescape(reply.text).split())


def send(person, path, **changes):
    """Where a change moves the bill, it confirms the new one."""
    values = PageReader(person.client.get(path).text).values | changes
    reply = person.client.post(path.partition("?")[0], values)
    if reply.status_code == 200 and (shown := PageReader(reply.text).values.get("shown")):
        reply = person.client.post(path.partition("?")[0], values | {"shown": shown})
    return reply


def take(person, force, content, **changes):
    return send(person, address(person, "force_import", force, content), **changes)


def fill(person, battle, content, **changes):
    return send(person, address(person, "battle_record", battle, content), **changes)
