"""To a GM who plays the other side, a world with another sealed deployment looks exactly the same."""

import pytest
from django.urls import reverse
from django.utils import timezone

from campaigns.core.force_actions import seat_player
from campaigns.roster.models import Unit
from campaigns.tracks.versus.sealing import seal_deployment
from rules.refusal import Refusal
from tests import play
from tests.api.routes import api_routes
from tests.contracts.sealed import plain
from tests.core.clients import Bot
from tests.scenes import rolled_back
from tests.site.reading import campaign_routes
from tests.tracks.versus import duel
from tests.transfer.moving import assert_moves_whole

# Of the routes that name nothing, those that could tell of a force or a battle.
WHOLE_CAMPAIGN = ("campaign", "journal", "battles", "export")


def read(person, rows):
    """Every page and call about the battle, the entry, or a unit that goes in only one of the worlds."""
    known, campaign, bot = {str(pk) for pk in Unit.objects.values_list("pk", flat=True)}, person.campaign, Bot(person)

    def ids(name, parameters):
        kinds = [each.removesuffix("_id") for each in parameters if each != "campaign_id"]
        wanted = kinds or name in WHOLE_CAMPAIGN
        return [rows[kind].pk for kind in kinds] if wanted and set(kinds) <= set(rows) else None

    seen = {}
    for name, parameters in campaign_routes():
        if (filled := ids(name, parameters)) is not None and (not filled or parameters != ("force_id",)):
            seen[name] = plain(person.client.get(reverse(name, args=[campaign.pk, *filled])), known)
    for route in api_routes():
        reads = route.pattern.startswith("campaigns/<uuid:campaign_id>/") and not (route.command or route.writes)
        if reads and (filled := ids("campaign", route.parameters)) is not None:
            seen[route.pattern] = plain(bot.get(route.address(campaign, filled)), known)
    seen["force"] = plain(person.client.get(rows["force"].path), known)
    return seen


def test_nothing_differs_for_the_other_side_and_only_its_own_players_see_it(game, force, hawks, facing, monkeypatch):
    seat_player(game.gm.call(), force=hawks, member=game.gm.member)
    moment, marauder, worlds = timezone.now(), play.unit(force, "Marauder"), []
    monkeypatch.setattr(timezone, "now", lambda: moment)
    game.sign_in()
    for names in (("Marauder", "Hunchback", "Wolverine"), ("Griffin",)):
        with rolled_back():
            entry = duel.seal(game.player, facing, force, *names)
            seen = read(game.gm, {"battle": facing, "entry": entry, "force": force, "unit": marauder})
            seen["own page"] = game.player.client.get(facing.path).text
            seen["onlooker"] = game.spectator.client.get(facing.path).text
            seen["preview"] = repr(
                seal_deployment.preview(game.gm.call(), battle=facing, force=hawks, units=[*hawks.units.all()]).notes
            )
            worlds.append(seen)
    own, onlooker = ([seen.pop(key) for seen in worlds] for key in ("own page", "onlooker"))
    assert ["Marauder" in text for text in own + onlooker] == [True, False, False, False]
    assert {"battle", "entry", "unit", "journal", "campaigns/<uuid:campaign_id>/export/"} <= worlds[0].keys()
    for key, text in worlds[0].items():
        assert not text.startswith("5"), key
        assert text.splitlines() == worlds[1][key].splitlines(), key


def test_nobody_takes_a_seat_to_look_and_an_export_has_the_side_deploy_again(game, force, facing):
    duel.seal(game.player, facing, force, "Marauder")
    with pytest.raises(Refusal, match="Nobody can join it until that is revealed"):
        seat_player(game.gm.call(), force=force, member=game.gm.member)
    assert_moves_whole(game.gm, game.player)


def test_a_gms_overruling_of_the_share_tells_the_journal_no_figure(game, force, hawks):
    battle = duel.face(game, duel.buy(game, force, share_percent=30), hawks)
    seat_player(game.gm.call(), force=force, member=game.gm.member)
    entry = duel.seal(game.gm, battle, force, "Marauder", "Griffin", overruling="We agreed on two each")
    assert (entry.notes, entry.workings) == (["The GM overrules this: “That is more than this track's share.”"], [])
