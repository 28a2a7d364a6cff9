"""The end of a battle, and the report that it fills in."""

import pytest

from campaigns.battles.actions import file_report, reopen_report
from campaigns.battles.deployment import deploy
from campaigns.battles.drafts import save_draft
from campaigns.battles.models import Battle, Draft
from campaigns.battles.report import Report, UnitReport
from campaigns.core.approvals import approve
from campaigns.core.models import Approval
from campaigns.core.situation import Situation
from campaigns.opposition.actions import add_npc, reveal_muster
from campaigns.opposition.models import Muster
from campaigns.roster.training import train
from campaigns.tracks.joint.actions import join_track
from rules.refusal import Refusal
from tests import play
from tests.site.reading import PageReader
from tests.tracker.phones import Phone


def confirm(game, battle):
    """The GM opens the report and sends it as it stands."""
    client, address = game.gm.client, battle.url("report")
    reply = client.post(address, PageReader(client.get(address).text).values)
    assert reply.status_code == 302, reply.context["form"].errors
    return play.fresh(battle).report


def test_every_kind_of_mark_reaches_the_roster(game, battle, erik, marauder):
    hunchback, griffin, platoon, tank = (erik.card(name).key for name in ("Hunchback", "Griffin", "Foot", "Bulldog"))
    for card, what, by in [
        *((marauder, what, 2) for what in ("combat", "wounds", "kills", "ammo")),
        (hunchback, "movement", 3),
        (platoon, "casualties", 5),
    ]:
        erik.hit(card, what, by)
    erik.tap("status", card=griffin, status="abandoned", timer="d6")
    erik.tap("tick", card=tank, what="crew_killed", on=1)
    erik.tap("tick", card=tank, what="armor", on=1)
    erik.tap("objective", place=1, on=1)
    assert erik.draft() == {}
    erik.tap("end", holder="enemy")
    report = confirm(game, battle)
    assert (report["holder"], report["met"]) == ("enemy", [1])
    assert {each.unit.chassis: each.result for each in battle.deployments.all()} == {
        "Marauder": "Heavy damage, 2 t of ammunition spent, 2 wounds, 2 kills, 3 XP",
        "Hunchback": "Lost to the enemy, 3 XP",
        "Griffin": "Lost to the enemy, 3 XP",
        "Wolverine": "Unharmed, 2 XP",
        play.unit(battle.force, "Foot").chassis: "23 of 28 troopers left, 2 XP",
        play.unit(battle.force, "Bulldog").chassis: f"Lost to the enemy, {erik.card('Bulldog').piece.crew} is killed",
    }
    assert (erik.card("Marauder").tally("wounds").before, erik.card("Marauder").count("wounds")) == (0, 2)


def test_a_crew_that_is_killed_on_its_vehicles_sheet_is_killed_in_the_report(game, battle, erik):
    tank = erik.card("Bulldog")
    erik.tap("method", method="phone")
    erik.tap("pencil", card=tank.key, what="state", at="crew_killed", value=1)
    erik.tap("end", holder="us")
    confirm(game, battle)
    assert f"{tank.piece.crew} is killed" in battle.deployments.get(unit=tank.key).result


def test_a_pilot_who_came_wounded_withdraws_and_dies_sooner(game, force):
    unit = play.unit(force, "Marauder")
    play.fight(game, force, {unit: UnitReport(wounds=3)})
    erik = Phone(game.player, play.engage(game, force))
    assert erik.hit(unit.pk, "wounds").endswith("4 of 6. Must withdraw")
    assert erik.card("Marauder").order == "Must withdraw"
    erik.tap("end", holder="us")
    assert erik.draft(str(unit.pk)) == {"wounds": "1"}
    erik.hit(unit.pk, "wounds", 5)
    assert erik.draft(str(unit.pk)) == {"wounds": "6"}


def test_edge_is_spent_up_to_what_the_pilot_has(game, force):
    unit = play.unit(force, "Marauder")
    play.fight(game, force, {unit: UnitReport(bonus_xp=5)})
    play.fund(game, force, wp=1000, sp=100)
    train(game.player.call(), crew=unit.crew, edge=2)
    erik = Phone(game.player, battle := play.engage(game, force))
    assert erik.hit(unit.pk, "edge", 3).endswith("2 of 2")
    erik.hit(unit.pk, "edge", -1)
    erik.tap("end", holder="us")
    confirm(game, battle)
    assert play.fresh(unit.crew).edge == 1


def test_a_late_tap_reaches_the_report_and_leaves_what_was_typed(game, battle, erik, partner, marauder):
    platoon = erik.card("Foot").key
    save_draft(game.campaign, battle, {f"{platoon}-casualties": "3"}, start={}, gm=False)
    erik.hit(marauder, "body")
    erik.hit(platoon, "casualties", 2)
    erik.tap("end", holder="us")
    save_draft(game.campaign, battle, {"story": "Close.", f"{marauder}-damage": "heavy"}, start={}, gm=False)
    partner.hit(marauder, "kills")
    partner.hit(platoon, "casualties")
    assert erik.draft(marauder) == {"damage": "heavy", "kills": "1"}
    assert erik.draft(platoon) == {"casualties": "6"}
    erik.tap("resume")
    assert erik.draft() == {"story": "Close.", f"{platoon}-casualties": "3"}


@pytest.mark.parametrize("typed", ["3", "3 ", "+3", "３"])
def test_the_tables_casualties_add_to_a_count_however_it_was_typed(game, battle, erik, typed):
    platoon = erik.card("Foot").key
    save_draft(game.campaign, battle, {f"{platoon}-casualties": typed}, start={}, gm=False)
    erik.hit(platoon, "casualties", 2)
    erik.tap("end", holder="us")
    assert erik.draft(platoon) == {"casualties": "5"}


def test_a_filed_report_closes_the_table_until_it_is_reopened(game, battle, erik, marauder):
    erik.tap("end", holder="us")
    file_report(game.player.call(), battle=battle, report=Report("neither", (0,)))
    assert erik.refused("count", card=marauder, what="body", by=1).startswith("The report is filed.")
    reopen_report(game.player.call(), battle=battle)
    erik.hit(marauder, "body")
    assert erik.draft() == {"holder": "neither", "met-0": "on", f"{marauder}-damage": "minor"}


def test_kills_and_salvage_of_generated_and_added_enemies(game, battle, erik, marauder):
    atlas = {"design": play.design(game, "Atlas AS7-D"), "gunnery": 4, "piloting": 5, "extra": True}
    add_npc(game.gm.call(), battle=battle, side="opposing", **atlas)
    gm = Phone(game.gm, battle)
    foe = gm.card("Atlas").key
    gm.hit(foe, "body", 3)
    assert "Atlas" not in erik.everything()
    assert erik.refused("count", card=foe, what="kills", by=1) == "That unit is not at the table."
    reveal_muster(game.gm.call(), muster=Muster.objects.get())
    wasp = erik.add("", source="catalogue", design="Wasp WSP-1A")
    erik.hit(wasp, "movement", 3)
    erik.hit(marauder, "kills")
    erik.tap("credit", card=foe, killer=marauder)
    for card in (foe, wasp):
        erik.tap("capture", card=card, captor=battle.pk)
    erik.tap("end", holder="neither")
    assert not [name for name in erik.draft() if "capture" in name or "taken" in name]
    erik.tap("end", holder="us")
    report = confirm(game, battle)
    assert {(each["design"], each["damage"]) for each in report["captures"]} == {
        ("Atlas AS7-D", "destroyed"),
        ("Wasp WSP-1A", "crippled"),
    }
    assert (report["rows"][marauder]["kills"], report["victims"][0]["by"]) == (1, marauder)


def test_forces_on_one_track_share_a_table_and_keep_a_report_each(game, force):
    allies = play.field_force(game, game.rival, "Allies", ["Atlas AS7-D"])
    first = play.take(game, force)
    join_track(game.rival.call(), force=allies, battle=first, cost_share=50, reward_share=50)
    approve(game.player.call(), approval=Approval.objects.get(status="waiting"))
    second = Battle.objects.get(lead=first)
    for battle, name in ((first, "Marauder"), (second, "Atlas")):
        deploy(game.gm.call(), battle=battle, units=[play.unit(battle.force, name)])
    erik, bob = Phone(game.player, first), Phone(game.rival, second)
    marauder, atlas = erik.table.cards
    erik.hit(atlas, "body")
    bob.hit(marauder, "combat")
    bob.tap("end", holder="us")
    assert erik.draft() == {"holder": "us", f"{marauder}-damage": "heavy"}
    assert bob.draft() == {"holder": "us", f"{atlas}-damage": "minor"}
    file_report(game.player.call(), battle=first, report=Report("us"))
    assert "Wolfmen has filed its report" in bob.refused("count", card=marauder, what="body", by=1)
    assert "Wolfmen has filed its report" in bob.refused("reset")
    bob.hit(atlas, "kills")
    assert bob.draft(atlas) == {"damage": "minor", "kills": "1"}


def test_a_destroyed_head_asks_for_the_catastrophic_damage_roll(game, battle, erik, marauder):
    erik.tap("tick", card=marauder, what="head", on=1)
    erik.tap("end", holder="us")
    assert {"do": "catastrophe", "card": marauder, "cockpit_critical": "on"} in erik.buttons()
    client, address = game.player.client, battle.url("report")
    refused = client.post(address, PageReader(client.get(address).text).values)
    assert (refused.status_code, "Roll for catastrophic damage" in refused.text) == (400, True)
    erik.tap("catastrophe", 2, card=marauder)
    assert "1 hits" not in erik.everything()
    assert confirm(game, battle)["rows"][marauder]["wounds"] == 3


@pytest.mark.parametrize("ended", [True, False])
def test_filing_waits_for_a_unit_under_unknown_status_and_its_side_is_told(game, contract, wolves, hawks, ended):
    def waiting():
        return [
            todo.title for todo in Situation(play.fresh(game.campaign)).todos(game.rival.member) if todo.icon == "seal"
        ]

    griffin = hawks.card("Griffin").key
    hawks.tap("status", card=griffin, status="unknown_status", timer="2")
    hawks.hit(griffin, "combat")
    if ended:
        wolves.tap("end", holder="us")
    with pytest.raises(Refusal, match="under Unknown Status"):
        file_report(game.player.call(), battle=contract, report=Report("us"))
    assert waiting() == [f"End Unknown Status in {contract}"] * ended
    hawks.tap("end", holder="us")
    assert (wolves.draft(griffin), waiting()) == ({"damage": "heavy"}, [])
    file_report(game.player.call(), battle=contract, report=Report("us"))


def test_a_draft_from_before_the_upgrade_learns_of_a_hidden_unit_with_the_next_tap(game, contract, wolves, hawks):
    hawks.tap("status", card=hawks.card("Griffin").key, status="unknown_status", timer="2")
    Draft.objects.all().delete()
    wolves.tap("end", holder="us")
    with pytest.raises(Refusal, match="under Unknown Status"):
        file_report(game.player.call(), battle=contract, report=Report("us"))
