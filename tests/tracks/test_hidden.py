"""A hidden track shows nowhere until a force reaches it."""

import pytest

from campaigns.core.models import Entry
from campaigns.tracks.authoring import open_track, remove_track, write_track
from campaigns.tracks.buying import buy_track
from campaigns.tracks.generating import generate_tracks
from campaigns.tracks.models import Track
from campaigns.tracks.revising import change_tracks
from campaigns.tracks.search import search
from tests import play
from tests.battles.forms import Tab
from tests.play import take_back
from tests.tracks.states import break_even, current, finish, position


def hidden(game, name, **links):
    terms = {"name": name, "cost": 300, "briefing": name, "objectives": [{"name": name, "reward": 1, "text": ""}]}
    return Track.objects.get(pk=write_track(game.gm.call(), terms=terms, hidden=True, **links).answer["id"])


def everything_read_by(person, force, track):
    """Every page that could name a track."""
    root, own = person.campaign.path, force.url("force_tracks")
    paths = [root, force.path, own, force.url("risks"), f"{own}{track.pk}/", track.path, f"{root}journal/"]
    paths += [f"{root}tracks/{rest}" for rest in ("", "?force=all", "export/")]
    paths += [entry.path for entry in Entry.objects.filter(kind__startswith="track.")]
    return "".join(person.client.get(path).text for path in paths)


def test_it_shows_once_the_track_before_it_is_settled(game, force):
    first = play.track(game)
    second = hidden(game, "Secret two", follows=[first])
    third = hidden(game, "Secret three", follows=[second])
    change_tracks(game.gm.call(), tracks=[second, third], change="resize", sized_for=force)
    remove_track(game.gm.call(), track=hidden(game, "Secret scrap"))
    lone = Track.objects.get(
        pk=generate_tracks(game.gm.call(), seed=1, sized_for=force, hidden=True, begins=third).answer["ids"][0]
    )
    assert lone.name not in Entry.objects.get(kind="track.generate").summary
    assert "What follows is hidden" in game.player.client.get(f"{force.url('force_tracks')}{first.pk}/").text
    buy_track(game.player.call(), force=force, track=first)
    read = everything_read_by(game.player, force, first)
    assert ("Secret" in read, str(second.pk) in read, position(game, force).next_tracks) == (False, False, [])
    own = force.url("force_tracks")
    for path in (second.path, f"{own}{second.pk}/", f"{own}{first.pk}/refit/{second.pk}/"):
        assert (game.player.client.get(path).status_code, game.player.client.post(path).status_code) == (404, 404)
    library = f"{game.campaign.path}tracks/"
    assert "Secret three" in game.gm.client.get(library).text
    assert "Secret" not in game.gm.client.get(library, {"view": "players"}).text

    settled = finish(game, force)
    read = everything_read_by(game.player, force, second)
    assert ("Secret two" in read, "Secret three" in read) == (True, False)
    assert game.spectator.client.get(second.path).status_code == 200
    take_back(game.gm, settled)
    assert game.spectator.client.get(second.path).status_code == 404


def test_a_search_finds_it_only_for_a_gm(game):
    play.track(game, "Ford in the open")
    hidden(game, "Secret ford")
    assert [hit.title for hit in search(game.player.member, "ford")] == ["Ford in the open"]
    assert len(list(search(game.gm.member, "ford"))) == 2


def test_opening_it_to_a_force_shows_it(game, force):
    secret = hidden(game, "Secret")
    entry = open_track(game.gm.call(), force=force, track=secret)
    assert game.rival.client.get(secret.path).status_code == 200
    take_back(game.gm, entry)
    assert game.rival.client.get(secret.path).status_code == 404
    take_back(game.gm, write_track(game.gm.call(), track=secret, terms=secret.terms(), hidden=False))
    assert "Secret" not in everything_read_by(game.player, force, secret)


def test_hiding_a_track_that_players_still_see_says_so(game, force):
    opening, ahead = play.track(game, "First"), play.track(game, "Ahead", opening=False)
    opened = play.track(game, "Opened", opening=False)
    open_track(game.gm.call(), force=force, track=opened)
    arguments = {"tracks": [opening, ahead, play.fresh(opened)], "change": "hide"}
    assert change_tracks.preview(game.gm.call(), **arguments).notes == [
        "First stays visible to players, because a new force may start there.",
        "Opened stays visible to players, because a force has reached it.",
    ]
    assert change_tracks(game.gm.call(), **arguments).summary.endswith(
        "3 tracks as hidden, of which players still see 2"
    )
    assert [game.player.client.get(track.path).status_code for track in (opening, ahead, opened)] == [200, 404, 200]


def test_only_a_force_that_must_refit_reads_its_choices(game, force):
    taken, spared = hidden(game, "Secret taken"), hidden(game, "Secret spared")
    beyond = hidden(game, "Secret beyond", follows=[taken])
    skipped = play.track(game, opening=False, leads_to=[taken, spared])
    break_even(game, force, leads_to=[skipped])
    own = force.url("force_tracks")
    assert "Secret" not in everything_read_by(game.rival, force, skipped)
    assert "Secret spared" in game.player.client.get(own).text
    assert game.player.client.get(f"{own}{taken.pk}/refit/{beyond.pk}/").status_code == 404
    tab = Tab(game.player, f"{own}{skipped.pk}/refit/{taken.pk}/")
    assert "Secret beyond" not in tab.text
    tab.commit()
    assert current(force).track == taken
    assert [game.rival.client.get(track.path).status_code for track in (taken, spared, beyond)] == [200, 404, 404]


@pytest.mark.parametrize(
    ("change", "after"), [("hide", [True, True, False]), ("show", [False] * 3), ("remove", [False])]
)
def test_several_change_at_once(game, change, after):
    chosen = [hidden(game, "One"), play.track(game)]
    play.track(game)
    tab = Tab(game.gm, f"{game.campaign.path}tracks/several/")
    assert "one track at least" in tab.refused("__all__")
    tab.fill(change=change, tracks=[track.pk for track in chosen]).commit()
    assert [track.hidden for track in Track.objects.all()] == after
