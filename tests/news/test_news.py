"""What a stand-in for Discord hears."""

from datetime import timedelta
from io import BytesIO

import pytest
from PIL import Image

from campaigns.battles.correction.actions import correct_report
from campaigns.battles.report import Report, UnitReport
from campaigns.contracts.bidding import place_bid
from campaigns.contracts.making import make_contract
from campaigns.contracts.models import Contract
from campaigns.core import news
from campaigns.core.models import Letter, Webhook
from campaigns.core.models.notices import Topic
from campaigns.core.notice_actions import choose_topics, connect_discord
from campaigns.news.actions import announce, post_standings, take_down
from campaigns.news.models import Announcement
from campaigns.nights.actions import cancel_night
from campaigns.opposition.actions import generate_forces
from campaigns.opposition.models import NpcUnit
from campaigns.pictures.actions import add_photos, take_down_photo
from campaigns.pictures.models import Picture
from campaigns.roster.actions import edit_crew
from campaigns.story.actions import write_up
from tests import play
from tests.nights.planning import plan
from tests.notifying import ADDRESS
from tests.pictures.images import encoded
from tests.transfer.moving import arrive, exported


@pytest.fixture
def listening(game, connected):
    choose_topics(game.gm.call(), topics=set(Topic) - {Topic.CHORES})


def test_a_result_then_its_photo_and_then_the_standings(game, force, listening, channel, heard, later):
    hawks = play.field_force(game, game.rival, "Hawks", play.LANCE[:1])
    battle = play.engage(game, hawks, name="The Ford", cost=0)
    generate_forces(game.gm.call(), battle=battle)
    assert heard() == []
    play.settle(game, battle, met=[0], holder="us")
    (result,) = heard()
    assert result.splitlines() == [
        rf"**Result\: Hawks, The Ford** <https://club.example{battle.url('story_battle')}>",
        r"Hawks holds the field. Objectives met\: Objective 1.",
    ]
    assert not [unit for unit in NpcUnit.objects.all() if unit.chassis in result]
    write_up(game.rival.call(), battle=battle, text="We held, @here.")
    for _ in range(2):
        add_photos(game.rival.call(), battle=battle, pictures=[encoded(), encoded()], caption="Turn 3")
    later(seconds=5)
    (post,) = channel.posted
    assert (Image.open(BytesIO(post["file"])).format, post["allowed_mentions"]) == ("WEBP", {"parse": []})
    assert heard()[0].splitlines()[1:] == [result.splitlines()[1], "> We held, @\u200bhere.", "Turn 3"]
    correct_report(game.gm.call(), battle=battle, report=Report("us", (0, 1), {}), reason="Both")
    (corrected,) = heard(minutes=15)
    assert corrected.startswith("**Corrected result")
    assert "Objective 2" in corrected
    assert heard(minutes=15) == []
    (table,) = heard(minutes=6)
    assert table.splitlines()[1:] == [
        r"1. Hawks\: held the field in 1 of 1 battle; 1,500 WP",
        r"2. Wolfmen\: held the field in 0 of 0 battles; 1,000 WP",
    ]
    post_standings(game.gm.call())
    assert heard() == [table]


def test_a_death_and_a_promotion(game, force, listening, heard):
    doomed, lucky = play.unit(force, "Marauder"), play.unit(force, "Griffin").crew
    play.fight(game, force, {doomed: UnitReport(damage="destroyed", wounds=6)})
    promotion = edit_crew(game.player.call(), crew=lucky, name=lucky.name, notes="", rank="Captain")
    _, death, rank = heard()
    assert (doomed.crew.name.split()[0] in death, death.startswith("**Killed")) == (True, True)
    assert "of Wolfmen now holds the rank of Captain" in rank
    play.take_back(game.player, promotion)
    assert [text.partition(":")[0] for text in heard()] == ["**Undone, and no longer stands"]


def test_bids_go_out_only_once_they_are_open(game, force, listening, heard):
    hawks = play.field_force(game, game.rival, "Hawks", play.LANCE[:1])
    contract = Contract.objects.get(pk=make_contract(game.gm.call(), size="small", forces=[force, hawks]).answer["id"])
    said = []
    for amounts in ((123_457, 123_457), (111_111, 122_222)):
        for person, own, amount in zip((game.player, game.rival), (force, hawks), amounts, strict=True):
            place_bid(person.call(), contract=contract, force=own, amount=amount)
            said.append(" ".join(heard()))
    assert (said[0], "tied" in said[1], "123" in said[1].partition("<")[0], said[2]) == ("", True, False, "")
    assert said[3].count("wins") == 1
    assert "Hawks bid 122,222" in said[3]


def test_what_is_undone_is_never_posted_or_else_is_taken_back(game, force, listening, channel, heard, later):
    play.take_back(game.gm, play.fight(game, force))
    assert heard() == []
    channel.replies.append((500, {}, ""))
    entry = announce(game.gm.call(), text="No game this week")
    assert len(heard()) == 1
    play.take_back(game.gm, entry)
    assert (heard(minutes=2), Letter.objects.exclude(status="sent").count()) == ([], 0)
    entry = announce(game.gm.call(), text="A game after all")
    heard()
    play.take_back(game.gm, entry)
    assert heard() == ["**Undone, and no longer stands:** gm made an announcement."]
    assert heard() == []


def test_what_is_taken_down_while_discord_is_away_stays_here(game, force, listening, channel, heard):
    play.settle(game, battle := play.engage(game, force))
    heard()
    channel.replies += [(500, {}, "")] * 2
    add_photos(game.player.call(), battle=battle, pictures=[encoded()])
    announce(game.gm.call(), text="Oops")
    assert len(heard()) == 2
    take_down_photo(game.player.call(), picture=Picture.objects.get())
    take_down(game.gm.call(), announcement=Announcement.objects.get())
    assert heard(minutes=2) == []


def test_a_series_is_told_one_night_at_a_time(game, listening, heard):
    first = plan(game, "@everyone", ahead=timedelta(hours=3), place="[here](x)", repeat="weekly", times=20)
    (told,) = heard()
    assert told.splitlines() == [
        f"**Next game night\\: @\u200beveryone** <https://club.example{first.path}>",
        rf"<t:{first.starts_at.timestamp():.0f}:f>, at \[here\]\(x\)",
    ]
    assert heard(hours=5) == []
    (second,) = heard(hours=3)
    assert f"<t:{first.starts_at.timestamp() + 7 * 86400:.0f}:f>" in second
    cancel_night(game.gm.call(), night=type(first).objects.all()[1], later=True, reason="Summer")
    (canceled,) = heard()
    assert "and 18 later nights" in canceled
    assert canceled.endswith("Summer")


def test_an_announcement_is_text_on_home_and_in_the_channel(game, listening, heard):
    announce(game.gm.call(), text="<b>Dues</b> <@&12345>\n\n# Now\n" + "*" * 1400, days=1)
    posts = heard()
    assert posts[0].splitlines()[1:3] == ["> \\<b\\>Dues\\</b\\> \\<@\u200b&12345\\>", r"> \# Now"]
    assert "".join(posts).count(r"\*") == 1400
    assert "&lt;b&gt;Dues" in game.spectator.client.get(game.campaign.path).text
    heard(days=1)
    assert "Dues" not in game.spectator.client.get(game.campaign.path).text


def test_the_gm_chooses_and_what_was_off_is_not_posted_later(game, force, connected, heard):
    assert game.gm.client.post(game.campaign.url("discord_topics"), {"topics": ["announcements"]}).status_code == 302
    play.fight(game, force, {play.unit(force, "Marauder"): UnitReport(damage="destroyed", wounds=6)})
    plan(game, ahead=timedelta(hours=25))
    announce(game.gm.call(), text="Hello")
    assert [text.splitlines()[1] for text in heard() + heard(hours=2)] == ["> Hello"]
    choose_topics(game.gm.call(), topics=[Topic.RESULTS, Topic.PEOPLE, Topic.STANDINGS])
    assert heard(hours=1) == []


def test_no_history_import_or_burst_floods_the_channel(game, force, channel, heard, monkeypatch):
    for _ in range(3):
        play.fight(game, force)
    importer = arrive(game.gm.user, exported(game.gm))
    for person in (game.gm, importer):
        connect_discord(person.call(), address=ADDRESS, origin="https://club.example")
        choose_topics(person.call(), topics=set(Topic) - {Topic.CHORES})
    assert ["will post here" in text for text in heard() + heard(hours=1)] == [True, True]
    # As a channel is that was connected before there was news.
    Webhook.objects.update(told_entry=None)
    monkeypatch.setattr(news, "MOST_POSTS", 2)
    for number in range(4):
        announce(game.gm.call(), text=f"Number {number}")
    burst, *latest = heard()
    assert ("The journal has all of it" in burst, [text[-1] for text in latest]) == (True, ["2", "3"])
