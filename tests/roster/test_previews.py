from dataclasses import replace

from campaigns.market.sales import sell_units
from campaigns.roster.previews import rows_of
from campaigns.roster.selectors import roster_of
from tests import play


def test_a_preview_from_a_roster_quotes_the_same_and_leaves_it_as_it_was(game, force, django_assert_max_num_queries):
    roster = roster_of(game.campaign.rules, play.fresh(force))
    sale = {"force": roster.force, "units": roster.units[:2]}
    call = game.player.call()
    with django_assert_max_num_queries(20) as plain:
        usual = sell_units.preview(call, **sale)
    with django_assert_max_num_queries(len(plain) - 2):
        quick = sell_units.preview(replace(call, read=rows_of(roster)), **sale)
    assert (quick.price, quick.summary) == (usual.price, usual.summary)
    assert all(unit.active and unit.crew_id for unit in roster.units)


def test_the_action_itself_reads_afresh(game, force):
    stale = roster_of(game.campaign.rules, play.fresh(force))
    first = stale.units[0]
    sell_units(game.player.call(), force=force, units=[first])
    rest = sell_units(replace(game.player.call(), read=rows_of(stale)), force=force, units=stale.units[1:])
    assert "nothing to field" in " ".join(rest.notes)
