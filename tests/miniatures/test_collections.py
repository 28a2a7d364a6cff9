import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.core.errors import Forbidden
from campaigns.miniatures.actions import keep_collection
from campaigns.miniatures.selectors import Fielded, Shelves
from tests import play
from tests.api.bots import Caller
from tests.miniatures.shelves import counts_of, keep
from tests.site.reading import PageReader


def test_a_model_is_known_by_any_name_of_its_chassis(game):
    typed = "atlas\nAtlas AS7-K\nAS7-D Atlas\n3 Locusts\nTimber Wolf Prime\nMad Cat\nBulldog\nAtlas III\nWarhamer"
    entry = keep(game.spectator, typed)
    known = {"Atlas": 3, "Locust": 3, "Mad Cat (Timber Wolf)": 2, "Bulldog Medium Tank": 1}
    assert counts_of(game.spectator) == known | {"Atlas III": 1, "Warhamer": 1}
    assert "no chassis “Warhamer”, so it is kept but not used yet. Did you mean Warhammer" in entry.grave_notes[1]
    assert "spectator has 3 models" in game.rival.client.get(game.campaign.url("search"), {"q": "locust"}).text
    with pytest.raises(Forbidden):
        keep_collection(game.rival.call(), member=game.spectator.member, miniatures=[])
    play.take_back(game.gm, keep(game.spectator, "Wasp"))
    assert counts_of(game.spectator)["Atlas"] == 3


def test_it_is_typed_or_imported_and_two_hands_lose_nothing(game):
    player, edit = game.player, game.player.member.url("miniatures_edit")
    opened = PageReader(game.gm.client.get(edit).text).values
    player.client.post(edit, {"text": "2 Atlas"})
    late = game.gm.client.post(edit, opened | {"text": "Wasp"})
    assert (late.status_code, "2 × Atlas" in late.text, counts_of(player)) == (409, True, {"Atlas": 2})

    def send(content, **data):
        return player.client.post(f"{edit}import/", {"files": SimpleUploadedFile("shelf.csv", content), **data})

    send(b"Chassis;Count\nAtlas;1\nWasp;4", adding="on")
    assert "Line 2 counts" in send(b"Chassis;Count\nAtlas;lots").text
    assert counts_of(player) == {"Atlas": 3, "Wasp": 4}
    listed = Caller(player).rows("miniatures/")
    assert [(each["name"], each["counts"]) for each in listed] == [("player", {"Atlas": 3, "Wasp": 4})]
    player.client.post(edit, {"text": ""})
    assert "Nobody has listed any yet" in player.client.get(game.campaign.url("miniatures")).text


def test_players_use_their_own_models_before_they_borrow(game):
    keep(game.gm, "2 Marauder\nGriffin\nAtlas")
    keep(game.player, "Marauder")
    own = game.player.member.pk
    fielded = [Fielded("Marauder", own), Fielded("Marauder", own), Fielded("Griffin", None), Fielded("Wasp", own)]
    stock = Shelves(game.campaign).stock({str(game.gm.member.pk)}, fielded)
    assert stock.free == {"marauder": 1, "atlas": 1}
    assert [unit.chassis for _, unit in stock.loans] == ["Marauder", "Griffin"]
