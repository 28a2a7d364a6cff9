import json
import re
from types import SimpleNamespace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.models import User
from campaigns.battles.models import Battle
from campaigns.catalogue.models import Design
from campaigns.catalogue.starter import install_starter_designs
from campaigns.core.approvals import approve, requests
from campaigns.core.audit import faults_in
from campaigns.core.models import Approval, Campaign, Entry, Force, Invitation, Webhook
from campaigns.core.undo import undo
from campaigns.opposition.models import NpcUnit
from campaigns.squads.models import Deed
from campaigns.story.actions import publish
from campaigns.story.models import PublicLink, WriteUp
from campaigns.strategic.models import TypedCosts
from campaigns.tracker.models import Tap
from campaigns.transfer import policies, reading, versions
from rules.refusal import Refusal
from tests import play
from tests.api.bots import Caller
from tests.catalogue.files import for_site, mtf, rat
from tests.core.clients import Bot, hidden
from tests.transfer.moving import FROZEN, arrive, assert_moves_whole, assert_whole, exported
from tests.transfer.readable import unreadable


def test_every_model_json_column_and_request_is_decided_on(monkeypatch):
    assert policies.undeclared() == []
    assert policies.payload_shapes().keys() == requests().keys()
    monkeypatch.delitem(policies.policies(), Webhook)
    monkeypatch.setattr(policies.policies()[Tap], "shapes", {"rolls": [], "workings": []})
    assert policies.undeclared() == ["Webhook", "Tap.data"]


def test_a_quiet_campaign_comes_over_whole_and_plays_on(played):
    left = exported(played.gm)
    assert [name for name, rows in left["tables"].items() if not rows] == []
    assert left["set_back"] == []
    gm = arrive(played.gm.user, left)
    assert_whole(left, gm)

    raid = Battle.objects.get(campaign=gm.campaign, name="Dawn raid")
    assert raid.path in WriteUp.objects.get(about=raid.pk).text
    entries = Entry.objects.filter(campaign=gm.campaign)
    with pytest.raises(Refusal, match="too old to undo"):
        undo(gm.call(), entry_id=entries.filter(kind="market.ask").first().pk)
    rolled = approve(gm.call(6, 6), approval=Approval.objects.get(campaign=gm.campaign, status="waiting"))
    undo(gm.call(), entry_id=rolled.pk, reason="Cocked")
    play.settle(SimpleNamespace(gm=gm), Battle.objects.get(campaign=gm.campaign, name="The gate"))


def test_the_file_holds_no_key_token_snapshot_or_account(played):
    publish(played.gm.call())
    Webhook.objects.create(campaign=played.campaign, secret="1234/hook-secret", origin="https://club.example")
    User.objects.update(email="someone@club.example")
    text = Bot(played.gm).get(f"campaigns/{played.campaign.pk}/export/").text
    secrets = ["hook-secret", "club.example", played.gm.user.password, '"changes"', '"before"']
    for model, *columns in ((Invitation, "token"), (PublicLink, "token"), (Entry, "key", "fingerprint")):
        secrets += [value for row in model.objects.values_list(*columns) for value in row]
    secrets += [*Tap.objects.values_list("key", flat=True), *Deed.objects.values_list("key", flat=True)]
    assert [secret for secret in secrets if secret in text] == []
    assert "webhook" in " ".join(json.loads(text)["left_out"])
    assert Bot(played.stranger).get(f"campaigns/{played.campaign.pk}/export/").status_code == 404


def test_a_download_imports_again_and_again_but_once_for_each_form(game, force):
    reply, client = game.player.client.get(f"{game.campaign.path}export/?download"), game.stranger.client
    assert re.fullmatch(r'attachment; filename="test-campaign-[\d-]+\.json"', reply["Content-Disposition"])
    content = reply.getvalue()
    first, second = (hidden(client.get("/campaigns/import/")) for _ in range(2))
    sent = [
        client.post("/campaigns/import/", {**form, "file": SimpleUploadedFile("c.json", content)})
        for form in (first, first, second)
    ]
    assert sent[0].url == sent[1].url != sent[2].url
    assert Force.objects.filter(name="Wolfmen", wp=1000).count() == Campaign.objects.count() == 3
    assert client.get(sent[0].url).text.count("/claim/") == 5


@pytest.mark.parametrize("file", sorted(FROZEN.glob("*.json")), ids=lambda file: file.stem)
def test_every_frozen_export_opens_whole_on_an_empty_site(db, file):
    left = json.loads(file.read_bytes())
    gm = arrive(User.objects.create_user("host"), left)
    assert faults_in(gm.campaign) == []
    for version in range(left["version"], versions.VERSION):
        versions.UPGRADES[version](left)
    assert_whole(left, gm)
    paths = [f"{gm.campaign.path}{page}/" for page in ("journal", "ledger", "tracks", "designs", "people", "places")]
    for policy in policies.carried():
        if hasattr(policy.model, "path") and hasattr(policy.model, "campaign"):
            paths += [row.path for row in policy.model.objects.filter(campaign=gm.campaign)[:2]]
    assert {path: code for path in paths if path and (code := gm.client.get(path).status_code) != 200} == {}


def test_an_older_file_is_upgraded_and_brings_the_designs_that_this_site_lacks(db, document, monkeypatch):
    def rename(old):
        old["campaign"]["name"] = old["campaign"].pop("title")

    document["campaign"]["title"] = document["campaign"].pop("name")
    del document["campaign"]["typed_dice"], document["tables"]["award"]
    monkeypatch.setitem(versions.UPGRADES, versions.VERSION, rename)
    monkeypatch.setattr(versions, "VERSION", versions.VERSION + 1)
    install_starter_designs()
    lacking = document["site_designs"][0]
    Design.objects.filter(key=lacking["key"]).delete()
    designs = policies.policies()[Design]
    monkeypatch.setattr(designs, "site_rows", designs.site_rows._replace(install=lambda: None))
    campaign = arrive(User.objects.create_user("host"), document).campaign
    assert (campaign.name, campaign.typed_dice) == ("Test campaign", True)
    assert NpcUnit.objects.filter(design__key=lacking["key"]).first().design.campaign == campaign


def test_a_record_sheet_typed_in_whole_numbers_comes_over(game):
    sheet = {"walk": 5, "armor_points": 152, "armor_tons": 0, "engine_tons": 15, "dissipation": 12, "max_heat": 15}
    sheet |= {"equipment_bv": 600, "items": 9, "price": 4_800_000, "word": {"reason": "Ours differs"}}
    Caller(game.gm).send("strategic/costs/type/", {"design": "Wolverine WVR-6R", "give": "sheet", **sheet})
    assert_moves_whole(game.gm, game.player)


def test_a_file_that_has_a_whole_number_for_a_fraction_imports(db, first_document):
    """The first release wrote a typed record sheet so."""
    sheet = {"walk": 5, "armor_points": 152, "armor_tons": "19/2", "engine_tons": "31/2", "dissipation": 12}
    sheet |= {"max_heat": 15, "equipment_bv": 600, "items": 9, "price": 1}
    first_document["tables"]["typedcosts"][0]["sheet"] = sheet
    assert reading.read(json.dumps(first_document).encode()).rows[TypedCosts][0].sheet["equipment_bv"] == 600


def test_the_suite_notices_a_stored_value_that_an_import_would_refuse():
    force = Force(name="Wolfmen", faction="mercenary", formation="lance")
    assert list(unreadable(force)) == []
    force.faction, force.tracks_passed = "martians", 2**31
    assert [fault.split()[0] for fault in unreadable(force)] == ["force.faction", "force.tracks_passed"]


def test_a_campaign_that_leans_on_the_sites_catalogue_says_so_on_arrival(game):
    for_site(mtf(), rat())
    gm = arrive(game.gm.user, exported(game.gm))
    assert "1 design and 1 assignment table, stays behind" in gm.client.get(gm.campaign.url("claims")).text


@pytest.mark.parametrize("limit", ["MOST_BYTES", "MOST_VALUES", "MOST_ROWS"])
def test_a_file_that_no_import_would_take_is_downloaded_only_after_a_warning(game, monkeypatch, limit):
    monkeypatch.setattr(reading, limit, 10)
    address = f"{game.campaign.url('export')}?download"
    assert "too large for “Import a campaign”" in game.gm.client.get(address).text
    with pytest.raises(reading.BadFile, match="at most"):
        reading.read(game.gm.client.get(f"{address}=anyway").getvalue())
