"""Two campaigns that differ only in a hidden force must look the same to everyone but a GM."""

import re

from django.db import transaction
from django.urls import reverse

from campaigns.core.models import Entry
from campaigns.opposition import actions
from campaigns.opposition.fight import Recipe
from tests import play
from tests.opposition.sides import generate, npcs, rolling
from tests.site.reading import campaign_routes, text_of

NOISE = re.compile(
    r'[0-9a-f]{8}-?[0-9a-f-]{23,27}|name="csrfmiddlewaretoken" value="\w+"|<time .*?</time>|\d\d:\d\d[\d:.]*'
)


def one_way(game, battle, muster):
    actions.reroll_muster(rolling(game.gm), muster=muster, recipe=Recipe("clan_wolf", "a", "elite", "mechs", "heavy"))
    atlas = play.design(game, "Atlas AS7-D")
    actions.add_npc(game.gm.call(), battle=battle, side="opposing", design=atlas, gunnery=0, piloting=1, extra=True)
    actions.pin_unit(game.gm.call(), unit=npcs(game, battle)[0], pinned=True)


def another(game, battle, muster):
    actions.remove_unit(game.gm.call(), unit=npcs(game, battle)[0])
    actions.fit_muster(rolling(game.gm), muster=muster)
    actions.reroll_unit(rolling(game.gm), unit=npcs(game, battle)[0])


def everything_seen(game, person, battle, muster):
    """Every route of the campaign, the force, the battle, the muster, its first unit and the latest entries."""
    entries = list(Entry.objects.all()[:6])
    rows = {"battle": [battle], "force": [battle.force], "muster": [muster], "npc": npcs(game, battle)[:1]}
    rows |= {"entry": entries, "design": [play.design(game, "Atlas AS7-D")]}
    addresses = []
    for name, ids in campaign_routes():
        if not ids:
            addresses.append(reverse(name, args=[game.campaign.pk]))
        elif len(ids) == 1:
            addresses += [reverse(name, args=[game.campaign.pk, row.pk]) for row in rows.get(ids[0][:-3], ())]
    addresses.append(f"/api/v1/campaigns/{game.campaign.pk}/journal/")
    replies = [person.client.get(address) for address in addresses]
    return [(reply.request["PATH_INFO"], reply.status_code, text_of(reply)) for reply in replies]


def test_nothing_that_a_player_can_read_depends_on_a_hidden_force(game, force):
    battle, player, seen = play.engage(game, force), game.player, []
    # Signed in before the changes that are rolled back.
    for person in (player, game.gm):
        person.client.get("/")
    for seed, changes in enumerate((one_way, another)):
        with transaction.atomic():
            muster = generate(game.gm, battle, seed)
            changes(game, battle, muster)
            hidden = everything_seen(game, player, battle, muster)
            seen.append([(NOISE.sub("", path), status, NOISE.sub("", text)) for path, status, text in hidden])
            assert not Entry.objects.filter(kind__startswith="opposition", rolls__isnull=False).exists()
            name = npcs(game, battle)[0].name
            assert name in game.gm.client.get(battle.path).text
            assert "enemy's losses" not in game.gm.client.get(battle.url("report")).text

            entry = actions.reveal_muster(game.gm.call(), muster=muster)
            for address in (battle.path, battle.url("report"), entry.path):
                assert name in player.client.get(address).text
            transaction.set_rollback(True)
    assert sum(status == 200 for _, status, _ in seen[0]) > 25
    for one, other in zip(*seen, strict=True):
        assert one == other
