import pytest

from campaigns.atlas import actions
from campaigns.atlas.models import World
from campaigns.atlas.selectors import atlas_of
from campaigns.battles.models import Battle
from rules.refusal import Refusal
from tests import play


def pin(game, name, **more):
    return World.objects.get(pk=actions.pin_world(game.gm.call(), name=name, across=1, down=1, **more).answer["id"])


def shown(game):
    return {
        pin.world.name: (len(pin.battles), [*map(str, pin.forces)]) for pin in atlas_of(play.fresh(game.campaign)).pins
    }


def test_battles_and_forces_find_their_worlds_by_the_tracks_place(game, force):
    play.fight(game, force, place="THARKAD")
    assert (atlas_of(play.fresh(game.campaign)).unpinned, atlas_of(game.campaign).elsewhere) == (["THARKAD"], [force])
    pin(game, "Tharkad")
    sian = pin(game, "Sian")
    assert shown(game) == {"Sian": (0, []), "Tharkad": (1, ["Wolfmen"])}
    actions.move_force(game.player.call(), force=force, world=sian)
    play.fight(game, force)
    assert shown(game) == {"Sian": (0, ["Wolfmen"]), "Tharkad": (1, [])}
    play.fight(game, force, place="Tharkad")
    assert shown(game) == {"Sian": (0, []), "Tharkad": (2, ["Wolfmen"])}
    actions.place_battle(game.gm.call(), battle=Battle.objects.last(), world=sian)
    assert shown(game) == {"Sian": (1, ["Wolfmen"]), "Tharkad": (1, [])}


def test_the_map_gives_away_no_track_that_is_still_to_be_fought(game, force):
    play.engage(game, force, place="Secretia")
    assert atlas_of(play.fresh(game.campaign)).unpinned == []


def test_two_gms_changes_to_one_world_both_stand(game, force):
    world = pin(game, "Sian")
    with pytest.raises(Refusal, match="a name that no other"):
        pin(game, "sian")
    client, path = game.gm.client, world.url("world_edit")
    sent = {"name": "Sian", "across": "0.1", "down": "0.1", "drawn": client.get(path).context["drawn"]}
    client.post(path, sent | {"held_by": force.pk})
    client.post(path, sent | {"across": "62,5"})
    assert (play.fresh(world).holder, play.fresh(world).across) == (force, 625)


@pytest.mark.django_db(transaction=True)
def test_a_tap_on_the_map_pins_a_world_there(game, sit):
    seat = sit(game.gm, game.campaign.url("map"))
    seat.follow("Pin a world")
    box = seat.page.locator(".chart").bounding_box()
    seat.page.mouse.click(box["x"] + box["width"] * 0.25, box["y"] + box["height"] * 0.75)
    seat.main.get_by_label("World").fill("<Sian>")
    seat.press("Pin it")
    seat.sees("<Sian>")
    assert World.objects.get().position == pytest.approx((25, 75), abs=1)
    seat.look("map")
    assert seat.errors == []
