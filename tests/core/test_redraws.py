"""A force's pages are drawn again for any change but another force's own affairs."""

import re

import pytest

from campaigns.core.locking import unjournaled
from campaigns.roster.actions import edit_unit
from tests import play
from tests.core.clients import buy_sp


def rename(person, force, nickname):
    return edit_unit(person.call(), unit=play.unit(force, "Wolverine"), nickname=nickname, notes="", owner=None)


@pytest.mark.parametrize("route", ["force", "market", "force_tracks"])
def test_a_page_is_drawn_again_only_for_what_may_show_on_it(game, force, route):
    other = play.field_force(game, game.rival, "Rivals")

    def after(change):
        page = game.player.client.get(force.url(route)).text
        change()
        stamp = re.search(r'data-stamp="(.*?)"', page)[1]
        answer = game.player.client.get(force.url(route), headers={"Warchest-Stamp": stamp})
        assert answer["Warchest-Counter"] == str(play.fresh(game.campaign).counter)
        assert answer["Warchest-Notices"] == "0"
        return answer.status_code

    def draft():
        with unjournaled(game.campaign):
            pass

    assert after(lambda: buy_sp(game.rival, other, 10)) == 204
    assert after(lambda: rename(game.rival, other, "Not Ours")) == 204
    assert after(lambda: buy_sp(game.player, force, 10)) == 200
    assert after(lambda: rename(game.player, force, "Ours")) == 200
    assert after(lambda: play.fight(game, other)) == 200
    assert after(draft) == 200
