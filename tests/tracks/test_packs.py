"""Packs through the pages."""

from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.core.models import Entry
from campaigns.formats.track_packs import read_pack
from campaigns.tracks.authoring import add_shipped_campaign, import_pack, write_track
from campaigns.tracks.models import Track
from tests import play
from tests.battles.forms import Tab
from tests.cast import Cast
from tests.formats.test_track_packs import FROZEN
from tests.play import take_back


def upload(cast, content):
    return Tab(cast.gm, f"{cast.campaign.path}tracks/import/").send(file=SimpleUploadedFile("pack.toml", content))


def exported(person):
    return person.client.get(f"{person.campaign.path}tracks/export/").content


def test_a_campaign_moves_to_another_table_whole(game):
    add_shipped_campaign(game.gm.call())
    import_pack(game.gm.call(), pack=read_pack(FROZEN.encode()))
    other = Cast(prefix="other-")
    tab = upload(other, exported(game.gm))
    assert ("Adds 17 tracks" in tab.text, Track.objects.count()) == (True, 17)
    assert tab.send().reply.status_code == 302
    assert exported(other.gm) == exported(game.gm)
    public = read_pack(exported(game.player))
    assert [len(track.next) for track in public.tracks] == [0, 0, 1, 0]
    assert b"hidden from players are left out" in exported(game.player)


def test_a_fault_is_shown_with_its_track_and_mended_in_place(game):
    tab = upload(game, ("\n" + FROZEN.replace("cost = 300", "cost = -300")).encode("utf-16"))
    assert tab.reply.status_code == 400
    assert "Track 2 (“Widow's Pass”): <b>cost</b> must be from 0 to 1,000,000." in tab.text
    assert "Track 2" in tab.send().text
    tab.fill(text=tab["text"].replace("-300", "350")).send()
    assert not Track.objects.exists()
    tab.send()
    assert [track.cost for track in Track.objects.all()] == [1200, 350, 0]


def test_a_file_that_is_no_text_says_so(game):
    for content, message in ((b"", "It is empty"), (b"PK\x03\x04", "an archive"), (b"#" * 2**22, "2 MB")):
        tab = upload(game, content)
        assert (tab.reply.status_code, message in tab.text) == (400, True)


def test_a_namesake_is_replaced_only_on_request_and_keeps_its_other_links(game):
    own = play.track(game)
    old = play.track(game, "the landing", leads_to=[own])
    tab = upload(game, FROZEN.encode())
    assert "already has The Landing" in tab.errors["replace"]
    tab.fill(replace="on").commit()
    new = play.fresh(old)
    assert (Track.objects.count(), new.cost, len(new.next_ids), new.next_ids[-1]) == (4, 1200, 3, str(own.pk))
    take_back(game.gm, Entry.objects.get(kind="track.import"))
    assert (Track.objects.count(), play.fresh(old).terms()) == (2, old.terms())


def test_an_import_says_which_tracks_were_for_one_force(game, force):
    private = play.track(game, "Homecoming")
    write_track(game.gm.call(), track=private, terms=private.terms(), only_for=force)
    assert f"Offered to one force alone in {game.campaign.name}: Homecoming." in upload(game, exported(game.gm)).text
