"""The tracker, firefights and strategic turns through the API, and what stays hidden in each."""

from campaigns.squads.models import Soldier
from campaigns.tracks.authoring import write_track
from campaigns.tracks.models import Track
from tests import play
from tests.api.bots import Caller
from tests.opposition.sides import generate, npcs
from tests.scenes import rolled_back
from tests.squads.fights import form, start
from tests.strategic.war import War


def test_a_tap_counts_once_and_a_veiled_units_marks_stay_hidden(game):
    blue, red = Caller(game.player), Caller(game.rival)
    blue.send("table/new/", {"name": "Pickup"})
    table = f"table/{blue.rows('table/')[0]['id']}/"
    red.send(table, {"do": "join", "side": "enemy"})
    blue.send(table, {"do": "add", "side": "us", "design": "Atlas AS7-D"})
    card = blue.read(table)["cards"][0]["key"]
    blue.send(table, {"do": "status", "card": card, "status": "unknown_status", "timer": 3})
    before = red.read(table), red.rows(f"{table}log/")
    die = {"do": "damage_die", "card": card}
    assert blue.send(f"{table}?preview", die)["awaits_dice"]
    first = blue.send(table, die, key="die")
    assert blue.send(table, die, key="die") == first
    blue.send(table, {"do": "reset"}, key="die", status=409)
    assert sum(tally["count"] for tally in blue.read(table)["cards"][0]["tallies"]) == 1
    assert (red.read(table), red.rows(f"{table}log/")) == before
    blue.send(table, {"do": "end_turn", "turn": 1})
    red.send(table, {"do": "end_turn", "turn": 1}, status=409)


def test_a_wrong_tap_names_its_field_and_what_would_do(game):
    bot = Caller(game.player)
    table = f"table/{bot.send('table/new/', {'name': 'Pickup'})['id']}/"
    bot.send(table, {"do": "add", "side": "us", "design": "Foot Platoon (Rifle)"})
    card = bot.read(table)["cards"][0]["key"]
    for tap, field, advice in (
        ({"do": "count", "card": card}, "by", "Send a whole number from -99 to 99."),
        ({"do": "count", "card": card, "what": "body", "by": 1}, "what", "Send `casualties` or `kills`."),
        ({"do": "method", "method": "abacus"}, "method", "Send `markers`, `sheets` or `phone`."),
        ({"do": "objective", "place": 0, "on": True}, "place", "There is nothing to choose here."),
        ({"do": "thumper", "side": "us", "clause": "artillery"}, "clause", "Blue does not have that clause."),
    ):
        assert bot.send(table, tap, status=400)["fields"] == {field: [advice]}
    assert bot.send(table, {"do": "status", "card": card, "status": "abandoned"})["summary"].endswith(": Abandoned")


def test_a_firefight_from_the_odds_to_the_taking_back(game):
    ours, theirs = form(game.player, "Ours", "armored"), form(game.gm, "Theirs", "jump")
    fight, bot = f"firefights/{start(game.gm, ours, theirs).pk}/", Caller(game.player)
    gunner, target = (Soldier.objects.filter(squad=squad).first() for squad in (ours, theirs))
    attack, order = f"{fight}soldiers/{gunner.pk}/attack/", {"target": str(target.pk), "hexes": 3}
    odds = bot.send(f"{attack}?preview", order)
    assert bot.rows(f"{fight}lines/") == []
    bot.send(f"{attack}?price=stale", order, status=409)
    shot = bot.send(f"{attack}?price={odds['price']}", order, key="shot")
    assert shot["throws"]
    assert bot.send(attack, order, key="shot") == shot
    bot.send(f"{fight}note/?preview", {"text": "Smoke"}, status=400)
    prone = bot.send(f"{fight}soldiers/{gunner.pk}/", {"do": "stance", "stance": "prone"})
    assert bot.read(fight)["sides"][0]["soldiers"][0]["state"]["stance"] == "prone"
    bot.send(f"{fight}lines/{prone['id']}/take-back/")
    assert [line["void"] for line in bot.rows(f"{fight}lines/")] == [False, True, False]


def test_orders_given_through_the_api_tell_others_nothing(game):
    lance = ("Wasp WSP-1A",) * 2
    war = War(game, (game.player, game.partner)).begin(lance, lance)
    own, *others = (Caller(who) for who in (game.player, game.partner, game.gm, game.spectator))
    address, seen, own_seen = f"strategic/{war.row.pk}/", [], []
    (step,) = (step for step in own.rows("waiting/") if step["due"] and "/strategic/" in step["page"])
    assert step["call"] == f"/api/v1/{own.root}{address}move/"
    unit = next(field for field in own.read(f"{address}move/")["fields"] if field["name"].startswith("unit-"))
    for choice in [choice for choice in unit["choices"] if choice["value"] != unit["default"]][:2]:
        with rolled_back():
            own.send(f"{address}move/", {unit["name"]: choice["value"]})
            seen.append([other.read(address) for other in others] + [others[0].read(f"{address}move/")])
            own_seen.append(own.read(address))
    assert seen[0] == seen[1]
    assert own_seen[0] != own_seen[1]


def test_a_hidden_track_and_a_hidden_force_are_the_gms_alone(game, force):
    battle, player, gm = play.engage(game, force), Caller(game.player), Caller(game.gm)
    written = write_track(game.gm.call(), terms={"name": "The ambush", "cost": 0}, hidden=True)
    hidden = Track.objects.get(pk=written.answer["id"])
    play.track(game, "The approach", leads_to=[hidden])
    generate(game.gm, battle, reveal=False)
    enemy = str(npcs(game, battle)[0].pk)
    for secret, address in ((hidden.pk, "tracks/"), *((enemy, f"battles/{battle.pk}/{end}") for end in ("", "table/"))):
        assert str(secret) in str(gm.read(address))
        assert str(secret) not in str(player.read(address))
    assert enemy not in str(player.read(f"battles/{battle.pk}/report/"))
