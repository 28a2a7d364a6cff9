import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from accounts.models import User
from campaigns.catalogue.imported_tables import tables_of
from campaigns.catalogue.models import Import
from campaigns.catalogue.selectors import known_to
from campaigns.formats import limits
from campaigns.formats.filing import Place
from campaigns.formats.rulesets import write_ruleset
from campaigns.imports.models import Upload
from campaigns.imports.uploads import progress, views
from tests import play
from tests.catalogue.files import LIGHTS, blk, era, for_site, mtf, rat
from tests.formats.lists import megamek, megamek_row
from tests.site.reading import PageReader

BOOK = "\n".join(f"{place} {name}" for place, name in enumerate(LIGHTS, 2))


def drop(person, *contents, **fields):
    files = [SimpleUploadedFile(f"file{place}", content) for place, content in enumerate(contents)]
    return person.client.post(f"{person.campaign.path}files/", {"files": files, **fields}, follow=True)


def confirm(person, page, **changes):
    return person.client.post(page.request["PATH_INFO"], {**PageReader(page.text).values, **changes}, follow=True)


def has_badger(campaign):
    return known_to(campaign).filter(chassis="Badger").exists()


def test_nothing_changes_until_confirmed_and_twice_adds_nothing(game):
    page = drop(game.gm, mtf(), blk(), b"Bring dice.")
    assert ("2 designs added" in page.text, has_badger(game.campaign)) == (True, False)
    assert "file2" in game.gm.client.get(page.request["PATH_INFO"], {"show": "skipped"}).text
    for _ in range(2):
        assert "Imported 3 files: 2 designs added" in confirm(game.gm, page).text
    assert "nothing new to import" in drop(game.gm, mtf()).text
    assert (Import.objects.count(), has_badger(game.campaign), has_badger(None)) == (1, True, False)


def test_a_preview_that_has_gone_stale_is_shown_again(game):
    page = drop(game.gm, megamek(megamek_row(), megamek_row("Mole")))
    for_site(megamek(megamek_row("Mole")))
    again = confirm(game.gm, page)
    assert ("Nothing has happened yet" in again.text, has_badger(game.campaign)) == (True, False)
    assert "1 design added" in confirm(game.gm, again).text
    assert has_badger(game.campaign)


def test_a_pasted_table_is_filed_on_the_preview(game):
    page = confirm(game.gm, drop(game.gm, text=BOOK), title="Ours", faction="pirates", rating="d", preview="1")
    assert "Pirates, D rating" in page.text
    confirm(game.gm, page)
    assert [(table.title, table.place) for table in tables_of(game.campaign)] == [("Ours", Place("pirates", "d"))]


def test_folders_that_the_script_names_file_a_table(game):
    confirm(game.gm, drop(game.gm, rat("Odds"), paths='["Davion/Mech/Light/odds.txt"]'))
    assert tables_of(game.campaign).get().place == Place("federated_suns", "", "mech", "light")


def test_the_generator_asks_for_faction_and_year(game):
    page = drop(game.gm, era({"Wasp": ("General:4", {"WSP-1A": "General:8"})}))
    confirm(game.gm, confirm(game.gm, page, factions=["comstar"], year="3060", preview="1"))
    assert set(tables_of(game.campaign).values_list("faction", "year")) == {("comstar", 3060)}


def test_only_the_owner_imports_for_the_site(game):
    confirm(game.gm, drop(game.gm, blk()), scope="site")
    assert not known_to(None).filter(chassis="Mole Tank")
    assert "only a GM can import" in drop(game.player, mtf()).text
    User.objects.filter(pk=game.player.user.pk).update(is_owner=True)
    assert "for the whole site" in confirm(game.player, drop(game.player, mtf()), scope="campaign").text
    assert (has_badger(None), Import.objects.count()) == (True, 1)


def test_house_rules_and_tracks_go_to_their_own_pages(game):
    play.track(game)
    pack = game.gm.client.get(reverse("track_export", args=[game.campaign.pk])).content
    page = drop(game.gm, pack)
    assert (page.status_code, page.resolver_match.url_name) == (200, "upload_tracks")
    content = write_ruleset({"market.sp": "80"}).encode()
    assert "Replace the house rules" in drop(game.gm, content).text
    assert "only a GM can set" in drop(game.player, content).text


@pytest.mark.parametrize(
    ("contents", "fields", "message"),
    [
        ([], {}, "Choose a file, or paste"),
        ([b""], {}, "It is empty"),
        ([mtf() * 3], {}, "more than the limit"),
        ([mtf()], {"text": "and this"}, "either files or text"),
        ([], {"text": "<b>Bring & dice"}, "&lt;b&gt;Bring &amp; dice</textarea>"),
    ],
    ids=range(5),
)
def test_a_refusal_keeps_the_text_and_stores_nothing(game, monkeypatch, contents, fields, message):
    monkeypatch.setattr(limits, "FILE_BYTES", 3000)
    page = drop(game.gm, *contents, **fields)
    assert (page.status_code, message in page.text, Upload.objects.count()) == (400, True, 0)


def test_progress_shows_to_the_sender_while_the_request_runs(game, monkeypatch):
    address, seen, receive = f"{game.campaign.path}files/progress/?key=k", [], views._receive

    def watched(*arguments):
        page = receive(*arguments)
        seen.extend(person.client.get(address).json() for person in (game.gm, game.player))
        return page

    monkeypatch.setattr(progress, "EVERY_SECONDS", 0)
    monkeypatch.setattr(views, "_receive", watched)
    drop(game.gm, mtf(), blk(), key="k")
    assert seen == [{"stage": "Comparing", "done": 2, "total": 2}, {}]
    assert game.gm.client.get(address).json() == {}
