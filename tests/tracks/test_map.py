import random
from itertools import combinations

from campaigns.tracks.buying import buy_track, take_refit_track
from campaigns.tracks.maps import TALL, WIDE, WIDTH, Node, maps
from tests import play
from tests.core.clients import queries
from tests.tracks.states import break_even, finish


def drawn(person, **query):
    """Each track's state, and the tracks that the force went on to from it."""
    stops = person.client.get(f"{person.campaign.path}tracks/", query).context["stops"]
    names = {str(stop.track.pk): stop.track.name for stop in stops}
    return {stop.track.name: " ".join([stop.state, *sorted(names[pk] for pk in stop.walked)]) for stop in stops}


def test_the_map_follows_a_force_through_the_story(game, force):
    a, _ = play.track(game, "A"), play.track(game, "B")
    c, d = (play.track(game, name, opening=False, follows=[a]) for name in "CD")
    play.track(game, "E", opening=False, follows=[d])
    assert drawn(game.player) == {"A": "open", "B": "open", "C": "ahead", "D": "ahead", "E": "ahead"}
    buy_track(game.player.call(), force=force, track=a)
    assert drawn(game.player) == {"A": "now", "B": "skipped", "C": "ahead", "D": "ahead", "E": "ahead"}
    finish(game, force)
    before = queries(game.spectator, f"{game.campaign.path}tracks/")
    buy_track(game.player.call(), force=force, track=c)
    finish(game, force)
    others = play.field_force(game, game.rival, "Others")
    assert drawn(game.player) == {"A": "played C", "B": "skipped", "C": "played", "D": "skipped", "E": "skipped"}
    assert drawn(game.player, force=others.pk)["A"] == "open"
    assert drawn(game.spectator) == {"A": "open C", "B": "open", "C": "played", "D": "ahead", "E": "ahead"}
    assert queries(game.spectator, f"{game.campaign.path}tracks/") == before


def test_a_refit_passes_through_the_track_that_it_skips(game, force):
    free = play.track(game, "Free", opening=False)
    skipped = play.track(game, "Skipped", opening=False, leads_to=[free])
    break_even(game, force, name="First", leads_to=[skipped])
    take_refit_track(game.player.call(), force=force, skipped=skipped, track=free)
    assert drawn(game.player) == {"First": "played Skipped", "Skipped": "skipped Free", "Free": "now"}


def nodes(links):
    return [Node(key, key, following, "ahead", "clock") for key, following in links.items()]


def test_stories_are_drawn_apart_and_a_loop_is_cut_at_its_oldest_track():
    found = maps(nodes({"a": "bc", "x": "", "b": "d", "c": "d", "d": "", "p": "q", "q": "pq", "y": "?"}))
    rows = [{box.node.key: box.row for box in track_map.boxes} for track_map in found]
    assert rows == [{"a": 0, "b": 1, "c": 1, "d": 2}, {"p": 0, "q": 1}, {"x": 0, "y": 0}]
    assert [link.back for link in found[1].links] == [False, True, True]


def test_any_graph_fits_a_phone_with_nothing_overlapping():
    for seed in range(40):
        chance = random.Random(seed)
        keys, loops = [str(key) for key in range(chance.randint(1, 30))], seed % 2
        links = {k: [to for to in keys if chance.random() < 0.1 and (loops or int(to) > int(k))] for k in keys}
        found = maps(nodes(links))
        assert sorted(box.node.key for track_map in found for box in track_map.boxes) == sorted(keys)
        assert sum(len(track_map.links) for track_map in found) == sum(map(len, links.values()))
        assert loops or not any(link.back for track_map in found for link in track_map.links)
        for track_map in found:
            assert all(0 < box.x < WIDTH - WIDE and box.y + TALL < track_map.height for box in track_map.boxes)
            assert all(abs(a.x - b.x) > WIDE or abs(a.y - b.y) > TALL for a, b in combinations(track_map.boxes, 2))
