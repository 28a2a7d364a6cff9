"""A keyboard cannot point at an abbreviation, so the glossary must hold every hint."""

import re

from tests.warchest.processes import CHECKOUT


def test_the_rules_lead_to_a_glossary_of_every_hint_in_the_templates(client, db):
    assert 'href="/rules/glossary/"' in client.get("/rules/").text
    explained = dict(re.findall(r"<dt[^>]*><b>(.+?)</b></dt><dd>(.+?)</dd>", client.get("/rules/glossary/").text))
    markup = "".join(path.read_text(encoding="utf-8") for path in (CHECKOUT / "templates").rglob("*.html"))
    assert {"WP", "ours", *re.findall(r'{% term "(.+?)"', markup)} <= explained.keys()
    assert set(re.findall(r'<abbr[^>]* title="([^{"]+)"', markup)) <= set(explained.values())
