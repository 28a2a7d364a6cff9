from campaigns.battles.models import Battle
from campaigns.pictures.actions import MOST_PHOTOS
from campaigns.pictures.models import Picture
from tests import play
from tests.pictures.images import plain


def test_chosen_photos_are_shown_and_too_many_are_refused_before_they_are_sent(game, force, sit):
    play.fight(game, force)
    player = sit(game.player, Battle.objects.get(force=force).url("photos"))
    chooser = player.main.locator("input[type=file]")
    photos = [{"name": f"{n}.jpg", "mimeType": "image/jpeg", "buffer": plain()} for n in range(MOST_PHOTOS + 1)]

    chooser.set_input_files(photos)
    player.sees("Those are 13 photos, and this battle has room for 12.")
    assert chooser.input_value() == ""

    chooser.set_input_files(photos[:2])
    player.main.locator("canvas[aria-label='1.jpg'][width='400']").wait_for()
    assert not player.main.locator("[data-refused]").is_visible()
    player.press("Add")
    assert Picture.objects.count() == 2
