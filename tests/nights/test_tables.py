from datetime import timedelta

import pytest
from django.utils.html import escape

from campaigns.battles.actions import file_report
from campaigns.battles.deployment import deploy
from campaigns.battles.report import Report
from campaigns.contracts.gm_actions import void_contract
from campaigns.contracts.making import pair_league_night
from campaigns.contracts.models import Contract
from campaigns.core.approvals import approve
from campaigns.core.errors import Conflict
from campaigns.core.undo import undo
from campaigns.formats.miniature_lists import Miniatures
from campaigns.miniatures.actions import keep_collection
from campaigns.nights.models import Night, NightTable
from campaigns.nights.seating import pair_night, seat_everyone, set_table
from campaigns.opposition.actions import generate_forces, reveal_muster
from campaigns.opposition.commanders import name_commander
from campaigns.opposition.models import Muster, NpcUnit
from campaigns.roster.purse import convert
from campaigns.tracks.versus.actions import challenge
from campaigns.tracks.versus.sealing import seal_deployment
from rules.refusal import Refusal
from tests import play
from tests.nights.planning import plan, plan_of, readiness, say, seating
from tests.scenes import stage


@pytest.fixture
def forces(game, force):
    def others():
        people = {"Hawks": game.rival, "Bears": game.partner, "Owls": game.gm}
        return [play.field_force(game, person, name, play.LANCE[:1]) for name, person in people.items()]

    return [force, *stage("three more forces", others)]


def lacking(night, person):
    return [sorted({str(lack.need) for lack in table.lacks}) for table in readiness(night, person)]


def test_a_table_says_what_it_lacks_until_it_is_played(game, force):
    night = plan(game, ahead=timedelta(hours=1))
    say(night, "yes", game.player)
    seat_everyone(game.gm.call(), night=night)
    assert lacking(night, game.player) == [["track"]]
    battle = play.take(game, force)
    assert lacking(night, game.player) == [["deployment", "enemy"]]
    deploy(game.player.call(), battle=battle, units=list(force.units.all()))
    assert lacking(night, game.player) == [["enemy"]]
    generate_forces(game.gm.call(), battle=battle)
    set_table(
        game.gm.call(), night=night, table=NightTable.objects.get(), forces=[force], in_hand=["miniatures", "sheets"]
    )
    assert lacking(night, game.player) == [[]]
    hidden = set(NpcUnit.objects.values_list("name", flat=True)) - set(play.LANCE)
    for person in (game.player, game.gm):
        papers = person.client.get(night.url("night_papers")).text
        assert (play.LANCE[0] in papers, [name for name in hidden if name in papers]) == (True, [])
    reveal_muster(game.gm.call(), muster=Muster.objects.get())
    papers = game.player.client.get(night.url("night_papers")).text
    assert [name for name in hidden if papers.count(escape(name)) < 3] == [], "briefing, report form and sheet"
    file_report(game.player.call(), battle=battle, report=Report("us", (), {}))
    later = plan(game)
    set_table(game.gm.call(), night=later, forces=[force])
    assert (plan_of(night, game.player).tables[0].played, lacking(later, game.player)) == (True, [["track"]])
    play.settle(game, battle)
    play.take(game, force)
    (table,) = plan_of(night, game.player).tables
    assert (table.played, table.battles, bool(hidden)) == (True, [battle], True)


def test_a_unit_with_no_record_sheet_is_named(game, force):
    ship = play.give(game, force, "Leopard (2537)")
    night = plan(game)
    play.engage(game, force, [ship, play.unit(force, "Griffin")])
    set_table(game.gm.call(), night=night, forces=[force])
    assert "no record sheet for Leopard" in game.rival.client.get(night.path).text


def test_missing_miniatures_are_a_lack_and_the_papers_say_what_to_pack(game, force):
    night, battle = plan(game), play.engage(game, force)
    set_table(game.gm.call(), night=night, forces=[force])
    generate_forces(game.gm.call(), battle=battle, reveal=True)
    assert ("Miniatures", "unknown") in readiness(night, game.player)[0].needs
    first = NpcUnit.objects.filter(benched=False).exclude(chassis__in=force.units.values("chassis")).first()
    keep_collection(game.rival.call(), member=game.rival.member, miniatures=[Miniatures(first.chassis, 1)])
    assert "miniatures" in lacking(night, game.player)[0]
    assert f"1 × {first.chassis}" in game.player.client.get(night.url("night_papers")).text


def test_two_forces_on_one_track_share_a_table_and_their_deployments_stay_sealed(game, forces):
    wolves, hawks, *_ = forces
    night, battle = plan(game), play.take(game, wolves)
    challenge(game.rival.call(), force=hawks, battle=battle)
    approve(game.player.call(), approval=play.waiting(hawks))
    seal_deployment(game.player.call(), battle=battle, force=wolves, units=[play.unit(wolves, "Hunchback")])
    say(night, "yes", game.rival)
    seat_everyone(game.gm.call(), night=night)
    assert (seating(night, game.gm), lacking(night, game.gm)) == ([(1, ["Wolfmen"], ["Hawks"])], [["deployment"]])
    for person in (game.gm, game.rival):
        for page in ("night", "night_papers"):
            assert "Hunchback" not in person.client.get(night.url(page)).text


def test_a_table_says_that_its_enemys_commander_plays_at_another(game, forces):
    wolves, hawks, *_ = forces
    night, battle = plan(game), play.take(game, wolves)
    name_commander(game.gm.call(), battle=battle, member=game.rival.member)
    set_table(game.gm.call(), night=night, forces=[wolves])
    assert "also has a force" not in game.gm.client.get(night.path).text
    set_table(game.gm.call(), night=night, forces=[hawks])
    assert f"{game.rival.member} also has a force at table 2." in game.gm.client.get(night.path).text


def test_a_force_plays_at_one_table_and_that_blocks_no_undo(game, forces):
    wolves, hawks, bears, _ = forces
    night = plan(game)
    say(night, "yes", game.player, game.rival, game.partner)
    say(night, "maybe", game.gm)
    earlier = convert(game.player.call(), force=wolves, amount=10, source="wp", target="sp")
    seat_everyone(game.gm.call(), night=night)
    with pytest.raises(Conflict, match="has a table"):
        seat_everyone(game.gm.call(), night=night)
    with pytest.raises(Refusal, match="both sides"):
        set_table(game.gm.call(), night=night, forces=[hawks], opponents=[hawks])
    entry = set_table(game.gm.call(), night=night, forces=[wolves], opponents=[bears])
    assert seating(night, game.rival) == [(1, ["Wolfmen"], ["Bears"]), (2, ["Hawks"], [])]
    undo(game.player.call(), entry_id=earlier.pk)
    play.take_back(game.gm, entry)
    assert seating(night, game.rival) == [(1, ["Wolfmen"], []), (2, ["Hawks"], []), (3, ["Bears"], [])]


def test_a_league_night_pairs_those_who_said_yes(game, forces):
    night = plan(game, kind="league")
    say(night, "yes", game.player, game.rival, game.partner)
    say(night, "maybe", game.gm)
    for path in (night.url("night_pair"), game.campaign.url("league_night")):
        assert game.gm.client.get(path).context["form"]["forces"].value() == [str(each.pk) for each in forces[:3]]
    entry = pair_night(game.gm.call(), night=night, forces=forces[:3], size="small")
    found = plan_of(night, game.spectator)
    (table,) = found.tables
    assert ({*table.seated, *found.byes}, found.unseated) == (set(forces[:3]), [])
    assert (table.contract, lacking(night, game.player)) == (Contract.objects.get(), [["deployment"]])
    void_contract(game.gm.call(), contract=table.contract, reason="Rain")
    assert (lacking(night, game.player), plan_of(night, game.player).byes) == ([["track"]], [])
    play.take_back(game.gm, entry)
    assert seating(night, game.player) == []


def test_pairing_from_the_board_uses_the_planned_league_night_or_starts_one(game, forces):
    entry = pair_league_night(game.gm.call(), forces=forces, size="small")
    started = Night.objects.get()
    assert (started.league, len(seating(started, game.player))) == (True, 2)
    play.take_back(game.gm, entry)
    planned = plan(game, kind="league")
    pair_league_night(game.gm.call(), forces=forces[:2], size="small")
    assert (Night.objects.get(), seating(planned, game.player)) == (planned, [(1, ["Wolfmen"], ["Hawks"])])
