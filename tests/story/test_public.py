import pytest
from django.test import Client

from campaigns.battles.report import UnitReport
from campaigns.core.models import Entry
from campaigns.core.undo import undo
from campaigns.opposition.actions import generate_forces
from campaigns.opposition.models import NpcUnit
from campaigns.story import actions
from campaigns.story.models import PublicLink
from campaigns.tracks.authoring import write_track
from rules.refusal import Refusal
from tests import play
from tests.cast import Cast
from tests.scenes import stage_designs
from tests.site.reading import PageReader

pytestmark = pytest.mark.django_db


def crawl(root):
    replies, waiting = {}, [root]
    while waiting:
        address = waiting.pop()
        replies[address] = reply = Client().get(address)
        waiting = sorted({*waiting, *(x for x in PageReader(reply.text).links if x.startswith(root))} - set(replies))
    return replies


def test_the_public_reads_every_page_and_no_secret_or_account(db):
    stage_designs()
    cast = Cast(prefix="account-")
    force = play.field_force(cast, cast.player, units=play.LANCE[:2])
    marauder, battle = play.unit(force, "Marauder"), play.engage(cast, force, name="The Dam")
    play.settle(cast, battle, {marauder: UnitReport(kills=1, wounds=6)})
    actions.write_up(cast.player.call(), battle=battle, text="We held")
    actions.write_up(cast.gm.call(), battle=battle, text="Barely")
    actions.bestow(cast.gm.call(), crew=marauder.crew, title="Last Ditch")
    write_track(cast.gm.call(), terms=play.track(cast).terms() | {"name": "Secret Vault"}, hidden=True)
    coming = play.engage(cast, force, name="Coming Storm", opposing_percent=300, opposing_faction="draconis_combine")
    generate_forces(cast.gm.call(), battle=coming, reveal=False)
    hidden = set(NpcUnit.objects.values_list("name", flat=True)) - set(play.LANCE[:2])
    actions.publish(cast.gm.call())
    root = PublicLink.objects.get().path

    replies = crawl(root)
    assert len(replies) == 8
    for address, reply in replies.items():
        assert (reply.status_code, reply["X-Robots-Tag"]) == (200, "noindex, nofollow"), address
        assert "no-store" in reply["Cache-Control"]
        assert Client().post(address).status_code == 405
    text = "".join(reply.text for reply in replies.values())
    for words in ("The Dam", "We held", "Told by Wolfmen", "Told by the GM", "Last Ditch", "Fell at"):
        assert words in text
    assert hidden
    for secret in ("account-", str(cast.campaign.pk), "Secret Vault", "Coming Storm", *hidden):
        assert secret not in text
    assert Client().get(f"{root}battles/{coming.pk}/").status_code == 404


def test_the_link_is_opt_in_keeps_to_its_campaign_and_is_revoked_for_good(game, force):
    share, visitor = f"{game.campaign.path}story/share/", Client()
    assert visitor.get(f"/story/{game.campaign.pk}/").status_code == 404
    assert game.player.client.post(f"{share}new/").status_code == 403
    assert "They cannot read" in game.gm.client.get(f"{share}new/").text
    game.gm.client.post(f"{share}new/")
    link = PublicLink.objects.get()
    assert len(link.token) == 32
    assert link.path in game.player.client.get(share).text
    assert link.token not in game.gm.client.get(Entry.objects.first().path).text
    assert visitor.get(link.path).status_code == 200

    other = Cast(prefix="other-")
    actions.publish(other.gm.call())
    elsewhere = PublicLink.objects.get(campaign=other.campaign).path
    for address in (f"forces/{force.pk}/", f"pilots/{force.crews.first().pk}/"):
        assert [visitor.get(root + address).status_code for root in (link.path, elsewhere)] == [200, 404]

    revoked = actions.unpublish(game.gm.call())
    with pytest.raises(Refusal, match="cannot be undone"):
        undo(game.gm.call(), entry_id=revoked.pk)
    actions.publish(game.gm.call())
    assert visitor.get(link.path).status_code == 404


def test_the_gm_is_told_which_forces_give_an_account_away(game, force):
    play.field_force(game, game.rival, "rival's Battalion", play.LANCE[:1])
    page = game.gm.client.get(f"{game.campaign.path}story/share/new/").text
    assert "hold an account's name: rival&#x27;s Battalion.</b>" in page


def test_the_link_to_share_has_the_public_address(game, settings):
    settings.SITE_URL = "https://warchest.example.org"
    actions.publish(game.gm.call())
    page = game.gm.client.get(game.campaign.url("story_share")).text
    assert f"https://warchest.example.org{PublicLink.objects.get().path}" in page
