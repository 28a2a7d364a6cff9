"""Two campaigns that differ only in a hidden force must look the same to everyone who may not see it."""

import re

import pytest
from django.db import transaction
from django.urls import reverse

from campaigns.core.models import Entry
from campaigns.core.situation import Situation
from campaigns.opposition import actions
from campaigns.opposition.commanders import name_commander
from campaigns.opposition.fight import Recipe
from campaigns.opposition.models import NpcUnit
from campaigns.transfer.writing import export
from tests import play
from tests.api.bots import Caller
from tests.api.routes import api_routes
from tests.miniatures.shelves import keep
from tests.opposition.sides import generate, jackals, rolling, within
from tests.site.reading import campaign_routes, text_of

NOISE = re.compile(
    r'[0-9a-f]{8}-?[0-9a-f-]{23,27}|name="csrfmiddlewaretoken" value="\w+"|<time .*?</time>|\d\d:\d\d[\d:.]*'
    # A page's stamp holds parts of entries' random ids, and a tracker's hash is of markup that names a row by its id.
    r'|(?<=[".])[0-9a-f]{12}(?=\.)|data-hash="\w+"'
)
# Each asks for a copy that only a GM or the enemy's commander gets.
QUERIES = ("?copy=gm", "?part=opposing", "?list=opposing")


def units_of(muster):
    return list(NpcUnit.objects.filter(muster=muster, benched=False).order_by("number"))


def one_way(game, maker, battle, muster):
    recipe, bounds = Recipe("clan_wolf", "a", "elite", "mechs", "heavy"), within(game.partner, most_units=1)
    actions.reroll_muster(rolling(maker), muster=muster, recipe=recipe, bounds=bounds)
    atlas = play.design(game, "Atlas AS7-D")
    actions.add_npc(maker.call(), battle=battle, side="opposing", design=atlas, gunnery=0, piloting=1, extra=True)
    actions.pin_unit(maker.call(), unit=units_of(muster)[0], pinned=True)


def another(game, maker, battle, muster):
    actions.remove_unit(maker.call(), unit=units_of(muster)[0])
    actions.fit_muster(rolling(maker), muster=muster)
    actions.reroll_unit(rolling(maker), unit=units_of(muster)[0])


def everything_seen(game, person, bot, battle, muster):
    """Every page and call about the battle, the muster, its first unit, its enemy and the latest entries; the
    campaign's own pages; and the person's notices."""
    rows = {"battle": [battle], "muster": [muster], "npc": units_of(muster)[:1], "enemy": [muster.enemy]}
    rows |= {
        "entry": list(Entry.objects.all()[:4]),
        "force": [battle.force],
        "design": [play.design(game, "Atlas AS7-D")],
    }
    campaign, addresses = game.campaign, []
    for name, ids in campaign_routes():
        if not ids:
            addresses.append(reverse(name, args=[campaign.pk]))
        elif len(ids) == 1:
            found = [reverse(name, args=[campaign.pk, row.pk]) for row in rows.get(ids[0][:-3], ())]
            papers = ids == ("battle_id",) and re.search("paper|mul|megamek", name)
            addresses += [address + query for address in found for query in ("", *(QUERIES if papers else ()))]
    calls = [f"campaigns/{campaign.pk}/{each}/" for each in ("journal", "battles", "enemies")]
    for route in api_routes():
        if len(route.parameters) == 1 and route.parameters[0] in ("battle_id", "muster_id", "npc_id", "enemy_id"):
            calls += [route.address(campaign, [row.pk]) for row in rows[route.parameters[0][:-3]]]
    replies = [*map(person.client.get, addresses), *map(bot.get, calls)]
    seen = [(reply.request["PATH_INFO"], reply.status_code, text_of(reply)) for reply in replies]
    waits = Situation(play.fresh(campaign)).waits(person.member)
    return [*seen, ("export", 200, export(person.member).decode()), ("notices", 200, repr(waits))]


@pytest.mark.parametrize("commanded", [False, True], ids=["from a player", "from a GM"])
def test_nothing_that_they_can_read_depends_on_a_hidden_force(game, commanded):
    reader, maker = (game.gm, game.rival) if commanded else (game.player, game.gm)
    battle, enemy, seen = play.engage(game, play.field_force(game, reader)), jackals(game), []
    keep(game.partner, "3 Atlas\n3 Locust\n3 Warhammer\n3 Centurion\n3 Mad Cat")
    if commanded:
        name_commander(game.gm.call(), battle=battle, member=maker.member)
    # Signed in before the changes that are rolled back.
    game.sign_in()
    bot = Caller(reader)
    for seed, changes in enumerate((one_way, another)):
        with transaction.atomic():
            muster = generate(maker, battle, seed, enemy=enemy, bounds=within(game.partner))
            changes(game, maker, battle, muster)
            hidden = everything_seen(game, reader, bot, battle, muster)
            seen.append([(NOISE.sub("", path), status, NOISE.sub("", text)) for path, status, text in hidden])
            assert not Entry.objects.filter(kind__startswith="opposition", rolls__isnull=False).exists()
            name = units_of(muster)[0].name
            assert name in maker.client.get(battle.path).text
            assert "enemy's losses" not in game.gm.client.get(battle.url("report")).text

            entry = actions.reveal_muster(maker.call(), muster=muster)
            for address in (battle.path, battle.url("report"), entry.path):
                assert name in reader.client.get(address).text
            transaction.set_rollback(True)
    assert sum(status == 200 for _, status, _ in seen[0]) > 25
    for one, other in zip(*seen, strict=True):
        assert one[:2] == other[:2]
        assert one[2].splitlines() == other[2].splitlines(), one[0]


def test_a_sealed_force_that_is_undone_leaves_nothing_in_a_gms_export(game, force):
    battle = play.engage(game, force)
    entry = actions.generate_forces(rolling(game.gm), battle=battle, sealed=True)
    ids = [str(pk) for pk in NpcUnit.objects.values_list("pk", flat=True)]
    assert ids
    for _ in range(2):
        file = export(game.gm.member).decode()
        assert ('"npcunit":[]' in file, any(pk in file for pk in ids)) == (True, False)
        if not play.fresh(entry).undone_by_id:
            play.take_back(game.gm, entry)
