import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.battles.report import UnitReport
from campaigns.core import snapshots
from campaigns.core.approvals import approve
from campaigns.core.campaign_actions import change_settings
from campaigns.core.errors import Conflict, Forbidden
from campaigns.core.force_actions import edit_force, found_force
from campaigns.core.house_rules import set_house_rules
from campaigns.core.member_actions import change_role, invite
from campaigns.core.models import Entry, Force, Line, Roll
from campaigns.core.undo import HasDependents, dependents_of, undo
from campaigns.market.models import Search
from campaigns.market.searches import ask_for_equipment
from campaigns.roster.models import Unit
from campaigns.tracks.authoring import open_track
from rules.labels import full_label
from rules.refusal import Refusal
from tests import play
from tests.core.clients import buy_sp, hidden, latest, said
from tests.play import take_back


def rename(person, force, name):
    return edit_force(person.call(), force=force, name=name, formation="lance", notes="")


def live_rows():
    models = [model for model in snapshots.journaled_models() if hasattr(model, "retired")]
    return {model: list(model.objects.filter(campaign__isnull=False).order_by("pk").values()) for model in models}


def test_ledger_lines_are_reversed_and_never_removed(game, force):
    entry = buy_sp(game.player, force)
    undone = undo(game.gm.call(), entry_id=entry.pk, reason="A slip")
    lines = Line.objects.filter(category="conversion", member=game.player.member)
    assert list(lines.values_list("entry", "currency", "amount", "balance")) == [
        (entry.pk, "wp", -100, 900),
        (entry.pk, "sp", 50, 50),
        (undone.pk, "sp", -50, 0),
        (undone.pk, "wp", 100, 1000),
    ]
    assert (play.fresh(entry).undone_by, undone.reason, play.fresh(force).best_rate) == (undone, "A slip", 0)


def test_neither_an_undone_entry_nor_an_undo_can_be_undone(game, force):
    entry = buy_sp(game.player, force)
    undone = undo(game.player.call(), entry_id=entry.pk)
    with pytest.raises(Conflict, match="already undone"):
        undo(game.gm.call(), entry_id=entry.pk)
    with pytest.raises(Refusal, match="cannot be undone"):
        undo(game.gm.call(), entry_id=undone.pk)
    assert (latest(game), play.purse(force)) == (undone, (1000, 0, 0))


def test_dependents_are_named_and_go_together(game, force):
    first, second, third = (buy_sp(game.player, force, wp) for wp in (100, 200, 300))
    for named in ([], [third.pk]):
        with pytest.raises(HasDependents, match=f"{second.number} \\(Wolfmen converted 200 WP") as refusal:
            undo(game.player.call(), entry_id=first.pk, together_with=named)
        assert refusal.value.dependents == [third, second]
    undone = undo(game.player.call(), entry_id=first.pk, together_with=[second.pk, third.pk])
    assert (set(undone.undid.all()), play.purse(force)) == ({first, second, third}, (1000, 0, 0))


def test_entries_can_be_undone_one_by_one_from_the_latest(game, force):
    entries = [buy_sp(game.player, force, wp) for wp in (100, 200, 300)]
    for entry, left in zip(reversed(entries), (700, 900, 1000), strict=True):
        undo(game.player.call(), entry_id=entry.pk)
        assert play.fresh(force).wp == left


def test_another_forces_entry_is_no_dependent_even_if_it_is_named(game, force):
    other = play.field_force(game, game.rival, "Rivals", play.LANCE[:1])
    mine, theirs = buy_sp(game.player, force), buy_sp(game.rival, other)
    undo(game.player.call(), entry_id=mine.pk, together_with=[theirs.pk])
    assert (play.purse(force), play.purse(other)) == ((1000, 0, 0), (900, 50, 0))


def test_a_chain_runs_from_a_track_through_the_force_that_it_was_opened_to(game, force):
    track = play.track(game, opening=False)
    written, earlier = latest(game), buy_sp(game.player, force)
    opened, later = open_track(game.gm.call(), force=force, track=track), buy_sp(game.player, force)
    assert dependents_of(written) == [later, opened]
    take_back(game.gm, written)
    assert (play.fresh(track).retired, play.fresh(earlier).undone_by) == (True, None)


def test_undoing_a_whole_history_restores_every_row(game, shared_force):
    before, first = live_rows(), buy_sp(game.player, shared_force)
    hit = {play.unit(shared_force, "Griffin"): UnitReport(damage="crippled")}
    play.track(game)
    written = latest(game)
    play.fight(game, shared_force, hit, met=[0], cost=300)
    take_back(game.gm, first)
    for entry in Entry.objects.filter(number__gte=written.number, final=False, undone_by=None):
        undo(game.gm.call(), entry_id=entry.pk)
    assert live_rows() == before


def test_undoing_a_founding_frees_the_name_and_ejects_nobody(game, force):
    newcomer = game.admit("newcomer", "player", force)
    take_back(game.gm, Entry.objects.get(kind="force.found"))
    assert (Force.objects.count(), Unit.objects.count(), newcomer.member.present) == (0, 0, True)
    assert game.player.client.get(force.path).status_code == 404
    with pytest.raises(Conflict, match="is gone"):
        buy_sp(game.player, force)
    found_force(game.player.call(), name=force.name, faction="mercenary", formation="lance")


def test_undo_never_gives_two_forces_one_name(game, force):
    renamed = rename(game.player, force, "Dragoons")
    found_force(game.rival.call(), name="wolfmen", faction="mercenary", formation="lance")
    with pytest.raises(Refusal, match="already has a force called Wolfmen"):
        undo(game.player.call(), entry_id=renamed.pk)
    assert play.fresh(force).name == "Dragoons"


def test_settings_are_undone_without_the_play_that_followed(game, force):
    changed = change_settings(game.gm.call(), year=3100, bonus_needs_objective=True)
    buy_sp(game.player, force)
    undo(game.gm.call(), entry_id=changed.pk)
    campaign = play.fresh(game.campaign)
    assert (campaign.year, campaign.house_rules, play.purse(force)) == (3067, {}, (900, 50, 0))


def test_a_player_undoes_only_their_own_actions(game, shared_force):
    mine, partners = buy_sp(game.player, shared_force), buy_sp(game.partner, shared_force)
    for entry in (partners, mine):
        with pytest.raises(Forbidden, match=f"Entry {partners.number} is by partner"):
            take_back(game.player, entry)
    take_back(game.gm, mine)
    assert play.purse(shared_force) == (1000, 0, 0)


def test_a_former_gm_cannot_undo_what_they_did_as_one(game, force):
    second = game.admit("second", "gm")
    entry = buy_sp(second, force)
    change_role(game.gm.call(), member=second.member, role="player")
    with pytest.raises(Forbidden, match="made as a GM"):
        undo(second.call(), entry_id=entry.pk)


def test_a_players_own_dice_need_a_gm_and_stay_marked_void(game, force):
    change_settings(game.gm.call(), auto_approve=True)
    rolled = ask_for_equipment(game.player.call(1, 2), force=force, sought="item", name="Laser AMS")
    with pytest.raises(Forbidden, match="rolled dice"):
        undo(game.player.call(), entry_id=rolled.pk)
    assert "void" not in game.player.client.get(rolled.path).text
    undo(game.gm.call(), entry_id=rolled.pk)
    assert (Roll.objects.get().faces, Search.objects.count()) == ([1, 2], 0)
    assert "void" in game.player.client.get(rolled.path).text


def test_a_player_cannot_reach_a_roll_by_undoing_the_request(game, asked):
    request = latest(game)
    approve(game.gm.call(1, 1), approval=asked)
    with pytest.raises(Forbidden):
        take_back(game.player, request)


def test_an_entry_too_old_says_so_and_offers_a_correction(game, force, monkeypatch):
    entry = buy_sp(game.player, force)
    monkeypatch.setattr("campaigns.core.undo.SNAPSHOT_SCHEMA", entry.schema + 1)
    with pytest.raises(Refusal, match=r"too old to undo\. A GM can correct"):
        undo(game.gm.call(), entry_id=entry.pk)
    assert "too old to undo" in game.gm.client.get(entry.path).text


def test_membership_is_not_undone(game):
    with pytest.raises(Refusal, match="take the opposite action"):
        undo(game.gm.call(), entry_id=invite(game.gm.call(), role="player").pk)


def test_a_dependent_made_after_the_page_was_drawn_is_shown_first(game, force):
    first, client = buy_sp(game.player, force), game.player.client
    buy_sp(game.player, force, 200)
    path = f"{first.path}undo/"
    form = hidden(client.get(path))
    buy_sp(game.player, force, 300)
    refused = client.post(path, form)
    assert (refused.status_code, play.purse(force)) == (400, (400, 300, 0))
    assert "converted 300 WP" in said(refused)
    assert [client.post(path, hidden(refused)).status_code for _ in range(2)] == [302, 302]
    assert (play.purse(force), Entry.objects.filter(kind="undo").count()) == ((1000, 0, 0), 1)


def test_the_undo_page_takes_no_more_queries_for_a_longer_history(game, force):
    path, client = f"{Entry.objects.get(kind='force.found').path}undo/", game.gm.client

    def queries():
        with CaptureQueriesContext(connection) as made:
            assert hidden(client.get(path))["shown"]
        return len(made)

    few = queries()
    for _ in range(3):
        play.give(game, force, "Locust LCT-1V")
    assert queries() == few


def test_the_preview_names_a_house_rule_as_the_rules_page_does(game):
    entry = set_house_rules(game.gm.call(), figures={"start.wp": "1500"})
    (effect,) = undo.preview(game.gm.call(), entry_id=entry.pk).effects
    assert effect.endswith(f"house rules: {full_label(game.campaign.rules, 'start.wp')} 1,500 → 1,000.")
