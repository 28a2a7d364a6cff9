"""How a page's form behaves as a call."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.battles.drafts import draft_of
from campaigns.core.models import Entry, Member
from campaigns.roster.models import Unit
from campaigns.tracks.models import Track
from tests import play
from tests.api.bots import Caller
from tests.catalogue.files import mtf


def test_a_preview_changes_nothing_and_its_price_holds_the_write(game, force):
    bot, address = Caller(game.player), f"forces/{force.pk}/market/rolls/"
    play.fund(game, force, sp=900)
    bill = bot.send(f"{address}?preview")
    assert (play.purse(force), bill) == ((0, 900, 0), bot.read(address)["preview"])
    (shift,) = bill["shifts"]
    assert bill["workings"][0]["value"] == shift["before"] - shift["after"] > 0
    assert bot.send(f"{address}?price=stale", status=409)["preview"] == bill
    assert play.purse(force) == (0, 900, 0)
    done = bot.send(f"{address}?price={bill['price']}")
    assert play.purse(force) == (0, shift["after"], 0)
    assert bot.read(f"journal/{done['entry']}/")["workings"] == bill["workings"]


def test_omitted_fields_keep_their_defaults(game, force):
    bot, crew = Caller(game.player), play.unit(force, "Wolverine").crew
    bot.send(f"crews/{crew.pk}/edit/", {"notes": "Steady"})
    bot.send(f"crews/{crew.pk}/edit/", {"name": "Ōta"})
    assert (play.fresh(crew).name, play.fresh(crew).notes) == ("Ōta", "Steady")
    Caller(game.gm).send("settings/", {"own_tables": False})
    assert [bot.read("")[name] for name in ("own_tables", "typed_dice")] == [False, True]


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"nmae": "A"}, "nmae"),
        ({"key": "A"}, "key"),
        ({"name": ["A"]}, "name"),
        ({"name": "x" * 81}, "name"),
        ({"name": "\ud800"}, "name"),
        ({"name": None}, "name"),
        ({"year": 3067.5}, "year"),
        ({"own_tables": "false"}, "own_tables"),
        ({"word": "because"}, "word"),
        ([], "non_field_errors"),
    ],
)
def test_a_wrong_body_names_its_field(cast, body, field):
    entries = Entry.objects.count()
    assert list(Caller(cast.gm).send("settings/", body, status=400)["fields"]) == [field]
    assert Entry.objects.count() == entries


def test_a_wrong_choice_is_told_the_right_ones(game, force):
    bot, wrong = Caller(game.player), {"amount": 1, "source": "WP", "target": "sp"}
    assert bot.post(f"forces/{force.pk}/convert/", wrong).json()["detail"] == "source: Send `wp`, `sp` or `cbills`."
    (error,) = bot.send(f"forces/{force.pk}/convert/", {"way": "up", "amount": 1}, status=400)["fields"]["way"]
    assert error.endswith("Send `wp-sp`, `sp-wp`, `sp-cbills` or `cbills-sp`.")
    founding = bot.post("campaigns/new/", {"name": "New", "rule_sets": ["contracts"]}).json()
    assert founding["detail"].endswith("Send `fortune`, `strategic`, `table` or `ambush`.")


def test_a_repeat_gets_the_first_answer_although_the_form_is_gone(game, force):
    bot, unit = Caller(game.player), play.unit(force, "Wolverine")
    address, body = f"forces/{force.pk}/market/sell/", {"units": [str(unit.pk)]}
    first = bot.send(address, body, key="once")
    purse = play.purse(force)
    assert (bot.send(address, body, key="once"), play.purse(force)) == (first, purse)
    assert "other values" in bot.send(address, {"units": []}, key="once", status=409)["detail"]
    assert list(bot.send(address, body, status=400)["fields"]) == ["units"]


def test_only_a_gm_has_the_word(game, force):
    gm, address = Caller(game.gm), f"forces/{force.pk}/market/rolls/"
    play.fund(game, force, sp=900)
    word = {"price": 7, "reason": "A festival", "standing_in": "She asked"}
    assert set(gm.read(address)["word"]) == set(word)
    Caller(game.player).send(address, {"word": word}, status=403)
    gm.send(address, {"word": {"price": 7}}, status=400)
    assert Entry.objects.get(pk=gm.send(address, {"word": word})["entry"]).reason == "A festival"
    assert play.purse(force) == (0, 893, 0)


def test_a_gm_overrules_a_refusal(game, force):
    gm, battle = Caller(game.gm), play.take(game, force, share_percent=30)
    address, body = f"battles/{battle.pk}/deploy/", {"units": [str(unit.pk) for unit in force.units.all()]}
    assert gm.send(address, body, status=400)["overridable"]
    assert not Caller(game.player).send(address, body, status=400)["overridable"]
    gm.send(address, body | {"word": {"reason": "A last stand"}})
    assert battle.deployments.count() == len(body["units"])


def test_a_report_builds_on_the_draft_which_only_a_success_changes(game, shared_force):
    player, partner, battle = Caller(game.player), Caller(game.partner), play.engage(game, shared_force)
    address, theirs = f"battles/{battle.pk}/report/", play.unit(shared_force, "Wolverine")
    hurt = {f"{theirs.pk}-damage": "heavy"}
    player.send(f"{address}draft/", hurt, status=400)
    partner.send(f"{address}?preview", hurt)
    partner.send(address, hurt, status=400)
    assert not draft_of(battle)
    partner.send(f"{address}draft/", hurt)
    player.send(address, {"holder": "us", "met-0": True})
    assert play.fresh(battle).status == "filed"
    Caller(game.gm).send(address)
    assert (play.fresh(battle).report["met"], play.fresh(theirs).damage) == ([0], "heavy")
    player.send(address, status=409)


def test_a_table_of_house_rules_is_chosen_in_the_body(cast):
    gm = Caller(cast.gm)
    gm.send("rules/change/", {"table": "market", "market.sp": 80})
    gm.send("rules/change/", {"table": "nothing"}, status=400)
    assert gm.get(f"{gm.root}rules/change/?table=nothing").status_code == 400
    assert [(row["table"], row["key"], row["value"]) for row in gm.rows("rules/?changed")] == [
        ("market", "market.sp", 80)
    ]


def test_files_come_in_and_go_out(game, force):
    gm = Caller(game.gm)
    files = {"files": SimpleUploadedFile("badger.mtf", mtf())}
    design = gm.client.post(f"/api/v1{game.campaign.path}files/", files).json()
    assert design["call"].endswith(f"/files/{design['upload']}/")
    plan = gm.send(f"files/{design['upload']}/?preview")
    gm.send(f"files/{design['upload']}/?price=stale", status=409)
    assert plan["summary"] in gm.send(f"files/{design['upload']}/")["summary"]
    assert gm.rows("designs/?search=Badger")[0]["name"] == "Badger BGR-1"

    roster = gm.send("files/", {"text": "Unit,Pilot,Skills\nWasp WSP-1A,Rook,3/4\n"})["upload"]
    gm.send(f"forces/{force.pk}/import/{roster}/", {"reason": "A gift"})
    assert Unit.objects.get(force=force, crew__name="Rook").crew.gunnery == 3
    assert "Rook" in gm.get(f"{gm.root}forces/{force.pk}/megamek/").text

    play.track(game, "Dawn raid")
    pack = gm.get(f"{gm.root}tracks/export/", headers={"accept": "application/toml"}).text
    gm.send(f"files/{gm.send('files/', {'text': pack.replace('Dawn', 'Dusk')})['upload']}/tracks/")
    assert Track.objects.filter(name="Dusk raid").count() == 1


def test_the_rows_of_a_list_can_be_read_and_settled(game, force):
    gm, units = Caller(game.gm), Unit.objects.count()
    upload = gm.send("files/", {"text": "Unit,Pilot\nWasp WSP-1A,Rook\nAtlass AS7-D,Ōta\n"})["upload"]
    address = f"forces/{force.pk}/import/{upload}/"
    wasp, atlas = gm.read(address)["about"]["rows"]
    assert (wasp["design"], wasp["chosen"], list(wasp["options"])) == ("Wasp WSP-1A", "add", ["add", "skip"])
    assert (atlas["line"], atlas["design"], atlas["guesses"][0]) == (3, None, "Atlas AS7-D")
    order = {"reason": "A gift", "as-1": "Atlas AS7-D"}
    assert list(gm.send(address, order | {"do-0": "skp"}, status=400)["fields"]) == ["do-0"]
    gm.send(address, order | {"do-0": "skip"})
    assert (Unit.objects.count(), Unit.objects.get(crew__name="Ōta").name) == (units + 1, "Atlas AS7-D")


def test_a_newcomer_starts_a_campaign_and_another_joins_it(cast):
    founder, body = Caller(cast.stranger), {"name": "Periphery", "year": 3025}
    assert founder.post("campaigns/new/?preview", body).status_code == 400
    made = founder.post("campaigns/new/", body, key="new").json()
    assert founder.post("campaigns/new/", body, key="new").json() == made
    founder.root = f"campaigns/{made['campaign']}/"
    founder.send("invitations/new/", {"role": "player"})
    assert founder.rows("tracks/")
    guest, link = Caller(cast.rival), founder.rows("invitations/")[0]["page"][1:]
    first = guest.post(link, key="join").json()
    assert (guest.post(link, key="join").json(), guest.post(link).status_code) == (first, 409)
    assert Member.objects.get(campaign=made["campaign"], user=cast.rival.user).role == "player"


def test_a_campaign_moves_and_is_claimed_and_deleted(cast):
    gm, player = Caller(cast.gm), Caller(cast.stranger)
    file = SimpleUploadedFile("campaign.json", gm.get(f"{gm.root}export/").content)
    gm.root = player.root = (
        f"campaigns/{gm.client.post('/api/v1/campaigns/import/', {'file': file}).json()['campaign']}/"
    )
    link = next(place["page"][1:] for place in gm.rows("places/") if place["name"] == "player")
    first = player.post(link, key="mine").json()
    assert (player.post(link, key="mine").json(), player.post(link).status_code) == (first, 404)
    assert player.read("")["you"]["role"] == "player"
    gm.send("delete/", {"name": "Another"}, status=400)
    gm.send("delete/?preview", {"name": cast.campaign.name}, status=400)
    gm.send("delete/", {"name": cast.campaign.name})
    assert player.get(player.root).status_code == 404


def test_a_page_with_nothing_to_do_is_409(game, force):
    bot, address = Caller(game.player), f"forces/{force.pk}/repairs/"
    assert bot.get(bot.root + address).status_code == 409
    assert bot.send(address, status=409)["detail"] == "Nothing needs repairing, rearming or healing."
