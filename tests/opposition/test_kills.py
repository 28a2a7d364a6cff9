from dataclasses import replace

import pytest

from campaigns.battles.deployment import deploy
from campaigns.battles.foes import killer_field, taken_field
from campaigns.battles.models import Battle
from campaigns.battles.report import Capture, UnitReport, Victim, victims_of
from campaigns.core.approvals import approve
from campaigns.opposition.actions import add_npc, fit_muster, reveal_muster
from campaigns.roster.models import Unit
from campaigns.tracks.joint.actions import join_track
from rules.refusal import Refusal
from tests import play
from tests.battles.forms import Tab
from tests.opposition.sides import generate, muster_of, npcs, rolling, spent


def victim(foe, unit):
    return Victim(str(foe.pk), foe.name, str(unit.pk))


def test_kills_and_captures_are_picked_from_the_enemy_beside_plain_counts(game, force):
    battle = play.engage(game, force)
    generate(game.player, battle)
    first, second, third, *_ = npcs(game, battle)
    marauder, griffin, hunchback = (play.unit(force, name) for name in ("Marauder", "Griffin", "Hunchback"))
    picks = {killer_field(first.pk): marauder.pk, killer_field(second.pk): marauder.pk}
    picks |= {killer_field(third.pk): griffin.pk, taken_field(first.pk): "crippled"}
    counts = {f"{griffin.pk}-kills": 3, f"{hunchback.pk}-kills": 1}
    Tab(game.player, battle.url("report")).fill(picks | counts, holder="us").commit()

    review = Tab(game.gm, battle.url("report"))
    assert (review[killer_field(second.pk)], review[taken_field(first.pk)]) == (str(marauder.pk), "crippled")
    review.fill({killer_field(second.pk): ""}).commit()

    assert [play.fresh(unit.crew).kills for unit in (marauder, griffin, hunchback)] == [1, 3, 1]
    report = play.fresh(battle).report
    assert [victims_of(report, unit.pk) for unit in (marauder, griffin, hunchback)] == [[first.name], [third.name], []]
    prize = Unit.objects.get(origin__startswith="Captured")
    assert (prize.name, prize.damage) == (first.name, "crippled")
    assert f"1 kill ({first.name})" in battle.deployments.get(unit=marauder).result


def test_a_report_names_only_revealed_enemies_and_each_once(game, force):
    battle, unit = play.engage(game, force), play.unit(force, "Marauder")
    for name in ("Atlas AS7-D", "Foot Platoon (Rifle)"):
        design = play.design(game, name)
        add_npc(game.gm.call(), battle=battle, side="opposing", design=design, gunnery=4, piloting=5, extra=False)
    atlas, platoon = npcs(game, battle)

    def refused(why, *foes, kills=2, **more):
        victims = tuple(victim(foe, unit) for foe in foes)
        with pytest.raises(Refusal, match=why):
            play.settle(game, battle, {unit: UnitReport(kills=kills)}, victims=victims, holder="us", **more)

    refused("not in this battle", atlas)
    reveal_muster(game.gm.call(), muster=muster_of(battle))
    refused("kill of #1 Atlas AS7-D twice", atlas, atlas)
    refused("count as kills", platoon)
    refused("more enemies than it has kills", atlas, kills=0)
    prize = Capture(atlas.design, "heavy", str(atlas.pk))
    refused("capture of #1 Atlas AS7-D twice", captures=(prize, replace(prize, damage="minor")))


def test_forces_side_by_side_share_one_enemy_and_claim_each_kill_once(game, force):
    ours = play.engage(game, force)
    muster = generate(game.player, ours)
    allies = play.field_force(game, game.rival, "Allies", units=play.LANCE[:2])
    join_track(game.rival.call(), force=allies, battle=ours, cost_share=50, reward_share=50)
    approve(game.player.call(), approval=play.waiting(allies))
    theirs = Battle.objects.get(force=allies)
    deploy(game.rival.call(), battle=theirs, units=list(allies.units.all()))
    theirs = play.fresh(theirs)

    fit_muster(rolling(game.rival), muster=muster)
    assert spent(game, theirs) == spent(game, ours) == 39 + 21
    foe, (mine, yours) = npcs(game, ours)[0], (play.unit(each, "Marauder") for each in (force, allies))
    play.settle(game, ours, {mine: UnitReport(kills=1)}, victims=(victim(foe, mine),))
    with pytest.raises(Refusal, match="Wolfmen has already been credited"):
        play.settle(game, theirs, {yours: UnitReport(kills=1)}, victims=(victim(foe, yours),))
    tab = Tab(game.rival, theirs.url("report"))
    assert "Killed by Wolfmen" in tab.text
    assert (killer_field(foe.pk) in tab.names, taken_field(foe.pk) in tab.names) == (False, True)
