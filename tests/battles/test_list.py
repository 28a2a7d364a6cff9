import re

from campaigns.battles.selectors import find_battles
from tests import play


def buttons(person):
    page = person.client.get(person.campaign.url("battles")).text
    return re.findall(r'href="[^"]+/battles/[^"]+">([\w ]+)<span class="sr">', page)


def test_each_reader_gets_their_own_battles_first_with_only_the_steps_that_they_can_take(game, force, deal, wolves):
    play.fight(game, force, name="Old Ford")
    play.take(game, force)
    deal.reach("battle")
    deal.file(wolves)
    assert buttons(game.player) == ["Take the report back", "Deploy", "Print"]
    assert buttons(game.rival) == ["Check the report"]
    assert buttons(game.gm) == ["Review", "Deploy", "Print", "Correct"]
    assert buttons(game.spectator) == []
    assert "Old Ford" in game.spectator.client.get(game.campaign.url("battles")).text


def test_the_search_finds_a_battle_by_name(game, force):
    battle = play.engage(game, force, name="Old Ford")
    hits = list(find_battles(game.spectator.member, "ford"))
    assert [(hit.title, hit.detail, hit.path) for hit in hits] == [("Old Ford", "Wolfmen: fighting", battle.path)]
