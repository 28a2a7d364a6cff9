"""The generator's pages."""

from uuid import uuid4

import pytest

from campaigns.core.errors import Conflict, Forbidden
from campaigns.core.models import Campaign, Entry
from campaigns.core.situation import Situation
from campaigns.tracks import authoring
from campaigns.tracks.buying import buy_track
from campaigns.tracks.generating import generate_next_tracks, generate_tracks
from campaigns.tracks.models import Track
from rules.refusal import Refusal
from tests import play
from tests.battles.forms import Tab
from tests.play import take_back
from tests.tracks.states import finish, position


def generator(game):
    return Tab(game.gm, f"{game.campaign.path}tracks/generate/")


def drafts(tab):
    return [track.terms() for track in tab.reply.context["drafts"]]


def house_rule(key):
    Campaign.objects.update(house_rules={f"generator.switch.{key}": "1"})


def test_a_gm_gets_the_very_arc_that_was_previewed(game, force):
    play.fight(game, force)
    first = Track.objects.get()
    tab = generator(game).fill(stages=3, enemy="clan_wolf", places="Twycross; Wotan").save(htmx=True)
    unwanted = drafts(tab)
    shown = drafts(tab.send(shuffle="1"))
    assert (shown != unwanted, Track.objects.count()) == (True, 1)
    assert tab.send().reply.status_code == 302
    added = list(Track.objects.exclude(pk=first.pk))
    assert [track.terms() for track in added] == shown
    assert {(track.place, track.opposing_faction) for track in added} == {
        ("Twycross", "clan_wolf"),
        ("Wotan", "clan_wolf"),
    }
    assert position(game, force).next_tracks == added[:2]
    assert all(track.hidden and not track.opening for track in added)
    take_back(game.gm, Entry.objects.get(kind="track.generate"))
    assert (Track.objects.get(), play.fresh(first).next_ids) == (first, [])


def test_choices_that_were_never_previewed_are_shown_first(game):
    tab = generator(game).fill(mission="convoy", harsh="harsh").send()
    (shown,) = drafts(tab)
    assert (Track.objects.count(), "trucks" in shown["setup"]) == (0, True)
    tab.send()
    assert (Track.objects.get().terms(), Track.objects.get().opening) == (shown, True)


def test_only_the_worlds_and_enemies_that_players_know_are_drawn_on(game, force):
    for place in "ABCD":
        play.track(game, place=place, realm="comstar")
    secret = play.track(game, opening=False, place="Secret", opposing_faction="clan_wolf")
    authoring.write_track(game.gm.call(), track=secret, terms=secret.terms(), hidden=True)
    packed = generate_tracks.preview(game.gm.call(), seed=1, sized_for=force, stages=7).answer["packed"]
    assert {(track.terms["place"], track.terms["realm"]) for track in packed} == {(name, "comstar") for name in "ABCD"}


def test_a_player_whose_gm_plays_too_goes_on_forever_with_no_second_roll(game, force):
    theirs = play.field_force(game, game.gm, "The GM's own")
    for played in range(2):
        assert "Generate next tracks" in game.player.client.get(force.url("force_tracks")).text
        assert generate_next_tracks.preview(game.player.call(), force=force).answer == {}
        assert game.player.client.post(force.url("generate_next_tracks"), {"key": uuid4().hex}).status_code == 302
        offered = position(game, force).next_tracks
        assert (len(offered), Track.objects.count(), position(game, theirs).next_tracks) == (3, 3 + 3 * played, [])
        with pytest.raises(Forbidden, match="rolled dice"):
            take_back(game.player, Entry.objects.filter(kind="track.generate_next").latest("number"))
        with pytest.raises(Conflict, match="has next tracks already"):
            generate_next_tracks(game.player.call(), force=force)
        buy_track(game.player.call(), force=force, track=offered[0])
        with pytest.raises(Conflict, match="Fight that first"):
            generate_next_tracks(game.player.call(), force=force)
        finish(game, force, most=1, met=[0])


def test_a_gm_who_only_runs_the_game_chooses_unless_the_house_rules_differ(game, force):
    assert "Generate next tracks" not in game.player.client.get(force.url("force_tracks")).text
    with pytest.raises(Forbidden, match="a GM who plays no force"):
        generate_next_tracks(game.player.call(), force=force)
    house_rule("players_may_generate")
    with pytest.raises(Forbidden, match="its own players"):
        generate_next_tracks(game.rival.call(), force=force)
    take_back(game.gm, generate_next_tracks(game.player.call(), force=force))
    house_rule("harsh_rewards")
    generate_next_tracks(game.gm.call(), force=force)
    assert [track.rewards < 1.5 * track.cost for track in Track.objects.all()] == [True] * 3
    Campaign.objects.update(house_rules={})


def test_a_full_campaign_refuses_before_the_dice_fall(game, force, monkeypatch):
    monkeypatch.setattr(authoring, "MOST_TRACKS", 2)
    with pytest.raises(Refusal, match="2 tracks at most"):
        generate_next_tracks.preview(game.gm.call(), force=force)


def test_only_someone_who_can_is_told_to_generate(game, force):
    def step(person):
        situation = Situation(play.fresh(game.campaign))
        return next(todo for todo in situation.steps(person.member) if "next track" in todo.title)

    play.fight(game, force)
    assert (step(game.player).detail, step(game.player).due) == ("A GM has been asked to open or generate one.", False)
    assert step(game.gm).due
    play.field_force(game, game.gm, "Referees")
    assert step(game.player).path == force.url("force_tracks")
