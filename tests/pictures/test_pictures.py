import json
from base64 import b64decode

import pytest
from django.test import Client

from accounts.tokens import issue_token
from campaigns.battles.models import Battle
from campaigns.core.models import Entry
from campaigns.pictures import actions, storing
from campaigns.pictures.models import Picture, PictureFile
from campaigns.pictures.selectors import content_of
from campaigns.story.actions import publish
from campaigns.story.models import PublicLink
from campaigns.transfer import writing
from campaigns.transfer.importing import import_campaign
from campaigns.transfer.writing import export
from rules.refusal import Refusal
from tests import play
from tests.pictures.images import encoded, plain, upload


@pytest.fixture
def crew(force):
    return play.unit(force, "Marauder").crew


@pytest.fixture
def battle(game, force):
    play.fight(game, force)
    return Battle.objects.get(force=force)


def test_a_portrait_is_sent_shown_replaced_and_brought_back(game, force, crew):
    client = game.player.client
    assert client.post(crew.url("portrait"), {"file": upload()}).url == crew.path
    first = Picture.objects.get()
    assert f'src="{first.path}"' in client.get(crew.path).text
    assert f'src="{first.path}?small"' in client.get(force.path).text
    reply = game.spectator.client.get(first.path)
    assert (reply["Content-Type"], reply["Cache-Control"]) == ("image/webp", "private, max-age=86400")
    client.post(crew.url("portrait"), {"file": upload(plain("blue"))})
    assert client.get(first.path).status_code == 404
    play.take_back(game.player, Entry.objects.first())
    assert Picture.objects.get() == first
    assert client.get(first.path).content == reply.content


def test_a_bad_file_is_named_and_none_of_its_batch_is_kept(game, battle):
    sent = {"files": [upload(), upload(b"<html>", "<b>trick.jpg")], "caption": "Dawn"}
    reply = game.player.client.post(battle.url("photos"), sent)
    assert reply.status_code == 400
    assert "&lt;b&gt;trick.jpg: That is not a JPEG" in reply.text
    assert 'value="Dawn"' in reply.text
    assert not Picture.objects.exists()


def test_a_photo_sent_twice_over_the_api_counts_once(game, battle):
    headers = {"Authorization": f"Bearer {issue_token(game.player.user, 'Bot')}", "Idempotency-Key": "once"}
    sent = [
        Client()
        .post(f"/api/v1{battle.url('photos')}", {"files": [upload()], "caption": "Dawn"}, headers=headers)
        .json()
        for _ in range(2)
    ]
    photo = Picture.objects.get()
    assert [each["pictures"] for each in sent] == [[str(photo.pk)]] * 2
    assert photo.caption == "Dawn"
    assert Client().get(f"/api/v1{photo.url('picture_file')}", headers=headers).content == content_of(photo.pk)


def test_an_own_emblem_stands_in_for_the_drawn_one_until_it_is_taken_down(game, force):
    actions.set_emblem(game.player.call(), force=force, picture=encoded())
    tag = f'<img class="emblem" src="{Picture.objects.get().path}?small"'
    assert tag in game.rival.client.get(force.path).text
    game.player.client.post(force.url("own_emblem"), {"remove": "on"})
    assert play.fresh(force).own_emblem is None
    assert tag not in game.rival.client.get(force.path).text


def test_the_public_sees_only_the_pictures_that_the_story_shows(game, force, crew, battle):
    actions.add_photos(game.player.call(), battle=battle, pictures=[encoded()])
    actions.set_portrait(game.player.call(), crew=crew, picture=encoded())
    actions.set_miniature(game.player.call(), unit=play.unit(force, "Marauder"), picture=encoded())
    publish(game.gm.call())
    root, pictures = PublicLink.objects.get().path, {each.kind: each for each in Picture.objects.all()}

    def shown():
        return {
            kind for kind, each in pictures.items() if Client().get(f"{root}pictures/{each.pk}/").status_code == 200
        }

    assert shown() == {"photo", "portrait"}
    assert f"{root}pictures/{pictures['photo'].pk}/?small" in Client().get(root).text
    assert f"{root}pictures/{pictures['portrait'].pk}/?small" in Client().get(f"{root}pilots/").text
    play.take_back(game.gm, Entry.objects.get(kind="battle.confirm"))
    assert "photo" not in shown()
    assert play.fresh(pictures["photo"]).retired is False


def test_a_full_campaign_erases_what_was_taken_down_and_then_refuses(game, battle, monkeypatch):
    monkeypatch.setattr(storing, "CAMPAIGN_BYTES", 2 * len(encoded()))
    actions.add_photos(game.player.call(), battle=battle, pictures=[encoded()] * 2)
    with pytest.raises(Refusal, match="Take some down to make room"):
        actions.add_photos(game.player.call(), battle=battle, pictures=[encoded()])
    taken = actions.take_down_photo(game.player.call(), picture=Picture.objects.first())
    actions.add_photos(game.player.call(), battle=battle, pictures=[encoded()])
    assert PictureFile.objects.count() == 2
    with pytest.raises(Refusal, match="erased to make room"):
        play.take_back(game.player, taken)


def test_a_battle_holds_twelve_photos(game, battle):
    actions.add_photos(game.player.call(), battle=battle, pictures=[encoded()] * 11)
    with pytest.raises(Refusal, match="holds 12 photos, and this one has 11"):
        actions.add_photos(game.player.call(), battle=battle, pictures=[encoded()] * 2)


def test_standing_pictures_travel_in_an_export_and_a_forged_one_is_refused(game, force):
    for color in ("red", "blue"):
        actions.set_emblem(game.player.call(), force=force, picture=encoded(color))
    content = export(game.gm.member)
    moved = import_campaign(game.stranger.user, content).campaign
    (emblem,) = Picture._base_manager.filter(campaign=moved)
    assert content_of(emblem.pk) == encoded("blue").full
    assert type(force).objects.get(campaign=moved).own_emblem == emblem.pk
    forged = json.loads(content)
    forged["tables"]["picturefile"][0]["full"] = "PGh0bWw+"
    with pytest.raises(Refusal, match="“full” in picturefile 1 holds something"):
        import_campaign(game.stranger.user, json.dumps(forged).encode())


def test_an_export_starts_again_if_a_picture_is_erased_while_it_is_written(game, force, monkeypatch):
    actions.set_emblem(game.player.call(), force=force, picture=encoded("red"))
    monkeypatch.setattr(storing, "CAMPAIGN_BYTES", max(len(encoded("red")), len(encoded("blue"))))
    whole_copy = writing.whole_copy

    def copy_and_then_replace(member):
        copy = whole_copy(member)
        monkeypatch.setattr(writing, "whole_copy", whole_copy)
        actions.set_emblem(game.player.call(), force=force, picture=encoded("blue"))
        return copy

    monkeypatch.setattr(writing, "whole_copy", copy_and_then_replace)
    (file,) = json.loads(export(game.gm.member))["tables"]["picturefile"]
    assert (b64decode(file["full"]), PictureFile.objects.count()) == (encoded("blue").full, 1)
