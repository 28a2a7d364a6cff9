import re
from html import unescape


def test_the_list_links_to_each_designs_working_and_keeps_the_options(game):
    address = game.campaign.url("strategic_costs")
    listed = game.player.client.get(address, {"search": "Wolverine", "case": "on"}).text
    assert "data-working>" not in listed
    link = unescape(re.search(r'<a href="([^"]+)">Show the working', listed)[1])
    alone = game.player.client.get(address + link)
    assert (alone.text.count("data-working>"), alone.context["case"]) == (1, True)
    assert "Production" in alone.text
