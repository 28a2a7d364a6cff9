"""What a worker keeps between requests is never out of date."""

import re

from django.db import connection, transaction

from campaigns.battles.report import UnitReport
from campaigns.core import versions
from campaigns.core.models import Entry, Force
from campaigns.core.snapshots import journaled_models
from campaigns.home import courier
from campaigns.roster.actions import edit_unit
from campaigns.roster.selectors import roster_of
from campaigns.roster.summaries import summary_of
from tests import play
from tests.core.clients import buy_sp, queries
from tests.home.caching import nothing_kept


def pages(person, force):
    campaign = person.campaign
    paths = [campaign.path, force.path, *map(force.url, ("force_tracks", "convert", "story_force"))]
    paths += map(campaign.url, ("forces", "journal", "ledger", "standings", "story", "story_charts"))
    return {path: re.sub(r'value="\w{32,}"', "", person.client.get(path).text) for path in paths}


def true_pages(force, *people):
    kept = [pages(person, force) for person in people]
    with nothing_kept():
        assert kept == [pages(person, force) for person in people]
    return kept


def test_pages_follow_a_change_and_its_undo_for_each_reader(game, shared_force):
    force, readers = shared_force, (game.player, game.partner, game.rival)
    seen = [true_pages(force, *readers)]
    hurt = {play.unit(force, "Wolverine"): UnitReport(damage="heavy", kills=3)}
    battle = play.fight(game, force, hurt)
    seen.append(true_pages(force, *readers))
    play.fund(game, force, debt=50)
    seen.append(true_pages(force, *readers))
    play.take_back(game.gm, battle)
    seen.append(true_pages(force, *readers))
    assert len({each[0][force.path] for each in seen}) == len(seen)


def test_a_history_that_is_wound_back_and_played_otherwise_is_read_anew(game, force):
    """As after a restored backup: the entry has the same number as the one that is gone."""

    def name(nickname):
        entry = edit_unit(
            game.player.call(), unit=play.unit(force, "Wolverine"), nickname=nickname, notes="", owner=None
        )
        assert nickname in true_pages(force, game.player)[0][force.path]
        return entry.number

    name("First Light")
    with transaction.atomic():
        lost = name("Lost Cause")
        transaction.set_rollback(True)
    assert name("Second Wind") == lost


def test_a_summary_has_the_figures_of_the_roster(game, force):
    play.fight(game, force, {play.unit(force, "Wolverine"): UnitReport(damage="crippled")})
    campaign, force = play.fresh(game.campaign), play.fresh(force)
    summary, roster = summary_of(campaign, force), roster_of(campaign.rules, force)
    assert (summary.totals.fp, summary.totals.ready, summary.totals.accepted) == (39, 3, 4)
    assert (summary.funds, summary.totals.repair_bill) == (roster.funds, roster.repair_bill)


def test_after_an_action_home_reads_again_only_what_it_changed(game, force):
    cold = queries(game.player, game.campaign.path)
    assert queries(game.player, game.campaign.path) == 3
    buy_sp(game.player, force, 10)
    queries(game.player, game.campaign.path)
    buy_sp(game.player, force, 10)
    assert queries(game.player, game.campaign.path) == 6 < cold


def test_whatever_is_kept_names_every_table_that_it_reads(world, monkeypatch):
    labels = {model._meta.db_table: model for model in journaled_models()}
    statements, began, unnamed = [], {}, {}
    recall, keep = versions._recall, versions._keep

    def recalling(campaign, name, sources):
        began[name] = len(statements)
        return recall(campaign, name, sources)

    def keeping(campaign, name, sources, value):
        read = {model for table, model in labels.items() for sql in statements[began[name] :] if f'"{table}"' in sql}
        if any(isinstance(source, Force) for source in sources):
            read = {model for model in read if not hasattr(model, "force_id")}
        unnamed[name] = set() if Entry in sources else read - set(sources)
        keep(campaign, name, sources, value)

    def noting(execute, sql, *rest):
        statements.append(sql)
        return execute(sql, *rest)

    monkeypatch.setattr(versions, "_recall", recalling)
    monkeypatch.setattr(versions, "_keep", keeping)
    with connection.execute_wrapper(noting):
        courier.update_notices(campaign := play.fresh(world.cast.campaign))
        for force in Force.objects.filter(campaign=campaign):
            pages(world.cast.gm, force)
    assert len(unnamed) > 20
    assert {name: models for name, models in unnamed.items() if models} == {}


def test_the_courier_passes_over_a_campaign_that_another_worker_has_seen_to(game, force, monkeypatch):
    other = game.stranger.client.post("/campaigns/new/", {"name": "Other", "year": "3025", "key": "k"})
    assert other.status_code == 302
    campaigns, seen, update = type(game.campaign).objects, [], courier.update_notices

    def update_while_another_does_the_rest(campaign):
        seen.append(campaign)
        for each in campaigns.all():
            update(each)

    monkeypatch.setattr(courier, "update_notices", update_while_another_does_the_rest)
    assert campaigns.filter(noticed_entry=0).count() == 2
    courier.make_round()
    assert len(seen) == 1
