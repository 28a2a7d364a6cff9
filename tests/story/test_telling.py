import re

import pytest
from django.utils.html import escape

from campaigns.battles.models import Battle
from campaigns.battles.report import UnitReport
from campaigns.core.errors import Conflict, Forbidden
from campaigns.core.undo import undo
from campaigns.roster.models import Crew
from campaigns.story import actions
from campaigns.story.careers import Career, Sortie, careers
from campaigns.story.chapters import Moment, moments
from campaigns.story.models import Award, WriteUp
from rules.refusal import Refusal
from tests import play
from tests.strategic.war import War

pytestmark = pytest.mark.django_db


def read(person, address=""):
    reply = person.client.get(f"{person.campaign.path}story/{address}")
    assert reply.status_code == 200
    return reply.text


def test_a_battles_day_names_its_zone_until_a_script_moves_it(game, force):
    play.settle(game, battle := play.engage(game, force))
    told = game.player.client.get(battle.url("story_battle")).text
    assert re.search(r'<time datetime="[^"]+\+00:00" data-day>\w{3} \d+, \d{4} UTC</time>', told)


def test_a_write_up_is_previewed_saved_revised_and_undone(game, force):
    play.settle(game, battle := play.engage(game, force), story="From *the* report")
    address = battle.url("story_write")
    assert "We <em>won</em>" in game.player.client.post(address, {"text": "We *won*", "preview": 1}).text
    assert not WriteUp.objects.exists()
    assert game.player.client.post(address, {"text": "We *won*"}).url == battle.url("story_battle")
    assert "We *won*</textarea>" in game.player.client.get(address).text
    revision = actions.write_up(game.player.call(), battle=battle, text="We lost")
    assert "We lost" in read(game.spectator)
    undo(game.player.call(), entry_id=revision.pk)
    page = read(game.spectator)
    assert "We <em>won</em>" in page
    assert "From <em>the</em> report" in page
    assert "Write it up" not in page

    long = game.player.client.post(address, {"text": "x" * 10_001})
    assert (long.status_code, "x" * 10_001 in long.text, WriteUp.objects.get().text) == (400, True, "We *won*")


def test_only_those_who_fought_write_and_only_the_author_or_a_gm_takes_down(game, force):
    battle = play.engage(game, force)
    with pytest.raises(Conflict):
        actions.write_up(game.player.call(), battle=battle, text="Early")
    play.settle(game, battle)
    for outsider in (game.rival, game.spectator):
        with pytest.raises(Forbidden):
            actions.write_up(outsider.call(), battle=battle, text="Gossip")
    actions.write_up(game.player.call(), battle=battle, text="Libel")
    written = WriteUp.objects.get()
    with pytest.raises(Forbidden):
        actions.take_down(game.rival.call(), written=written, reason="Rude")
    with pytest.raises(Refusal, match="Say why"):
        actions.take_down(game.gm.call(), written=written)
    assert actions.take_down(game.gm.call(), written=written, reason="Rude").reason == "Rude"
    assert "Libel" not in read(game.player)


def test_a_write_up_outlives_the_correction_of_its_report(game, force):
    confirmed = play.settle(game, battle := play.engage(game, force))
    actions.write_up(game.player.call(), battle=battle, text="Hard-won words")
    undo(game.gm.call(), entry_id=confirmed.pk)
    assert "No battle has been fought" in read(game.player)
    play.settle(game, battle, met=[0])
    assert "Hard-won words" in read(game.player)


def test_battles_are_numbered_as_they_end(game, force):
    other = play.field_force(game, game.rival, "Others", play.LANCE[:1])
    begun_first, begun_last = play.engage(game, force), play.engage(game, other)
    play.settle(game, begun_last)
    play.settle(game, begun_first)
    assert [(each.number, each.battle_id) for each in moments(game.campaign)] == [
        (1, begun_last.pk),
        (2, begun_first.pk),
    ]


def test_a_career_ends_in_the_memorial_unless_that_is_undone(game, force):
    griffin = play.unit(force, "Griffin")
    play.fight(game, force, {griffin: UnitReport(kills=3, wounds=1)})
    last = play.fight(game, force, {griffin: UnitReport(kills=2, wounds=6, fate="lost")})
    (career,) = careers([play.fresh(griffin.crew)], moments(game.campaign))
    earned = {honor.title: honor.sortie.moment.number for honor in career.earned}
    assert earned == {"First Blood": 1, "Hat Trick": 1, "Wound Stripe": 1, "Ace": 2}
    memorial = read(game.spectator, "memorial/")
    for words in (f'href="{griffin.crew.path}"', "Fell at", Battle.objects.last().name, "Left on the field"):
        assert words in memorial
    undo(game.gm.call(), entry_id=last.pk)
    memorial = read(game.spectator, "memorial/")
    assert "Everyone has come home" in memorial
    assert "Left on the field" not in memorial


def test_kills_from_before_the_campaign_count_toward_awards_and_corrections_take_them_away():
    sortie = Sortie(
        Moment(None, 1, 1, None, None, ()), "Dam", "Wasp", "2 kills", fatal=False, kills=2, victims=["Locust"]
    )
    veteran = Career(Crew(kills=6, battles=1), [sortie], [])
    assert [(honor.title, honor.sortie) for honor in veteran.earned] == [("First Blood", None), ("Ace", sortie)]
    assert (veteran.other_kills, sortie.unnamed) == (4, 1)
    assert Career(Crew(kills=0, battles=1), [sortie], []).earned == []


def test_a_gm_bestows_and_withdraws_an_award(game, force):
    crew, sent = play.unit(force, "Griffin").crew, {"title": "Star <b>", "citation": "For nerve"}
    assert game.player.client.post(crew.url("story_bestow"), sent).status_code == 403
    assert game.gm.client.post(crew.url("story_bestow"), sent).url == crew.path
    assert "Star &lt;b&gt;" in read(game.player, "pilots/")
    assert "For nerve" in game.player.client.get(crew.path).text
    address = Award.objects.get().url("story_withdraw")
    assert game.gm.client.post(address).status_code == 400
    game.gm.client.post(address, {"reason": "The wrong pilot"})
    assert "Star &lt;b&gt;" not in read(game.player, "pilots/")


def test_a_strategic_fight_has_a_paper_form_and_then_a_place_in_the_timeline(game):
    lance = ("Wasp WSP-1A",) * 2
    war = War(game, (game.player, game.partner)).begin(lance, lance)
    for side in (0, 1):
        war.orders(side, "alpha main", "alpha main")
    war.open("alpha")
    battle = war.encounter().battle
    assert "Fell back off its own edge" in game.player.client.get(battle.url("paper_report")).text
    assert "No battle has been fought" in read(game.spectator)
    war.fight("enemy")
    actions.write_up(game.partner.call(), battle=battle, text="Ours at last")
    page = read(game.spectator)
    for words in ("Strategic fight", f"{escape(battle.opponent)} held the field", "Ours at last"):
        assert words in page
