import re

import pytest
from django.template import RequestContext, Template

from campaigns.manual.chapters import chapters, read_chapter
from campaigns.manual.rendering import html_of

SAMPLE = """# Repairs

See [debt](tracks.md#debt), [below](#the-gms-word) and [the prices](/rules/?book=chaos).

## The GM's word
<!-- pages: repairs
     refit -->

![The bill](pictures/bill.webp)

| Job | SP |
|---|--:|
| Armor | 5 |

## The GM's word
"""


def test_a_chapter_has_githubs_anchors_and_knows_its_routes():
    assert [(each.anchor, each.routes) for each in read_chapter("repairs", SAMPLE).sections] == [
        ("repairs", []),
        ("the-gms-word", ["repairs", "refit"]),
        ("the-gms-word-1", []),
    ]


def test_links_and_pictures_lead_into_the_site():
    html = html_of(read_chapter("repairs", SAMPLE), "/own/rules/")
    assert re.findall(r'(?:href|src)="(.*?)"', html) == [
        "?page=tracks#debt",
        "#the-gms-word",
        "/own/rules/?book=chaos",
        "/static/manual/pictures/bill.webp",
    ]
    assert '<h2 id="the-gms-word">' in html
    assert [text for text in ("<h1", "<!--", "style=") if text in html] == []


def test_anyone_may_read_every_chapter_and_its_pictures(client):
    for name, chapter in chapters().items():
        page = client.get("/help/", {"page": name})
        assert page.context["chapter"] == chapter
        for picture in re.findall(r'<img src="(.*?)"', page.text):
            assert client.get(picture)["Content-Type"].startswith("image/"), picture


@pytest.mark.parametrize("name", ["nothing", "../host/hosting", "\0", ""])
def test_nothing_else_is_served(client, db, name):
    assert client.get("/help/", {"page": name}).status_code == 404


def test_a_search_finds_headings_first_and_then_text(client):
    found = client.get("/help/", {"search": "HOUSE rules"}).context["found"]
    assert found[0].section.query == "?page=running-a-campaign#house-rules"
    assert any("rules" not in each.section.title.lower() for each in found)
    assert "No section has" in client.get("/help/", {"search": "<b>zzz\0"}).text


def test_a_page_links_to_its_section_inside_the_campaign(game):
    request = game.player.client.get(game.campaign.url("notifications")).wsgi_request
    link = Template("{% load manual %}{% help_link %}").render(RequestContext(request))
    address = f"{game.campaign.path}help/?page=running-a-campaign#notifications"
    assert f'href="{address}"' in link
    page = game.player.client.get(address.partition("#")[0]).text
    assert '<h2 id="notifications">' in page
    assert f'href="{game.campaign.url("rules")}"' in page.partition("<article")[2]


def test_the_campaigns_search_box_finds_a_heading(game):
    page = game.spectator.client.get(game.campaign.url("search"), {"q": "public link"}).text
    assert f'href="{game.campaign.path}help/?page=story#the-public-link"' in page
