import pytest
from django.utils.html import strip_tags

from campaigns.battles.actions import file_report, reopen_report
from campaigns.battles.drafts import draft_of, save_draft
from campaigns.battles.report import Report, UnitReport
from campaigns.core.errors import Conflict, Forbidden, KeyReused
from campaigns.core.models import Campaign, Entry
from campaigns.core.undo import undo
from campaigns.squads import moves
from campaigns.squads.attacking import Order, attack
from campaigns.squads.casualties import reported_losses
from campaigns.squads.fielding import join_firefight
from campaigns.squads.fight_views import SOLDIER_TAPS
from campaigns.squads.models import Deed
from campaigns.squads.scene import scene_of
from campaigns.squads.search import search
from rules.ambush.chances import Aim
from rules.refusal import Refusal
from tests import play
from tests.site.reading import PageReader
from tests.squads.fights import ENEMY, KILL, MAIM, WOUND, form, shoot, soldier, start, state
from tests.tracker.phones import Phone


def hit(t, name, faces, squad=None, fight=None, **call):
    return shoot(t.player, fight or t.fight, ENEMY, "heavy_gyro", soldier(squad or t.ours, name), faces, **call)


def words(reply):
    return " ".join(strip_tags(reply.text.replace("><", "> <")).split())


def drafted(t):
    return (draft_of(t.battle) or {}).get(f"{t.platoon.pk}-casualties")


def address(t, route, name, squad=None):
    who = soldier(squad or t.ours, name)
    return f"{t.fight.path}soldiers/{who.pk}/{route}"


def test_a_shot_is_logged_once_outside_the_journal_and_other_phones_are_told(t):
    before = play.fresh(t.campaign)
    first, second = (hit(t, "Medic", WOUND, key="tap") for _ in range(2))
    after = play.fresh(t.campaign)
    assert (first, state(t.fight, soldier(t.ours, "Medic")).health) == (second, "wounded")
    assert (after.counter, after.last_entry) == (before.counter + 1, before.last_entry)
    with pytest.raises(KeyReused):
        hit(t, "Medic", KILL, key="tap")


def test_the_log_says_whose_dice_they_were_and_a_campaign_can_bar_real_ones(t):
    order = Order(
        str(soldier(t.ours, "Trooper 1").pk), "laser_rifle", Aim(2), (str(soldier(t.theirs, "Militia 1").pk),)
    )
    deed = attack(t.player.call(5, 10, 10, 9, 9, 9), t.fight, order=order)
    assert [throw["faces"] for throw in play.fresh(deed).details["throws"]] == [[5, 0], [0], [9], [9, 9]]
    assert (deed.details["typed"], deed.details["outcome"]) == (False, "A hit. Militia 1 is killed.")
    assert hit(t, "Medic", WOUND).details["typed"]
    assert "a second wound incapacitates" in hit(t, "Medic", WOUND).details["throws"][3]["meaning"]
    Campaign.objects.update(typed_dice=False)
    with pytest.raises(Refusal, match="server rolls all dice"):
        hit(t, "Medic", WOUND)


def test_each_acts_only_for_their_own(t):
    sergeant, guard = soldier(t.ours, "Sergeant"), soldier(t.theirs, "Militia 1")
    with pytest.raises(Forbidden):
        shoot(t.rival, t.fight, sergeant, "gyro_rifle", guard, "01")
    with pytest.raises(Forbidden):
        moves.take(t.rival.call(), t.fight, soldier=str(guard.pk), other=str(sergeant.pk), item="clips")
    for person in (t.partner, t.spectator, t.stranger):
        with pytest.raises(Forbidden):
            shoot(person, t.fight, ENEMY, "heavy_gyro", sergeant, "01")
    with pytest.raises(Forbidden, match="would count"):
        start(t.rival, t.theirs, form(t.player, "Second", "jump", t.platoon))
    assert not Deed.objects.exists()


def test_only_a_gm_takes_back_dice_and_only_from_the_top(t):
    wound, kill, other = hit(t, "Medic", WOUND), hit(t, "Medic", KILL), hit(t, "Trooper 1", WOUND)
    with pytest.raises(Forbidden, match="rolled dice"):
        moves.take_back(t.player.call(), t.fight, deed=other.pk)
    with pytest.raises(Conflict, match="Line 2 builds on line 1"):
        moves.take_back(t.gm.call(), t.fight, deed=wound.pk)
    moves.take_back(t.gm.call(), t.fight, deed=kill.pk)
    with pytest.raises(Conflict, match="already"):
        moves.take_back(t.gm.call(), t.fight, deed=kill.pk)
    medic = soldier(t.ours, "Medic")
    assert (state(t.fight, medic).health, play.fresh(kill).details["throws"] != []) == ("wounded", True)
    cure = moves.treat(t.player.call(), t.fight, soldier=str(medic.pk), other=str(medic.pk))
    moves.take_back(t.player.call(), t.fight, deed=cure.pk)
    assert "automedic" in state(t.fight, medic).carried


def test_rounds_areas_and_the_end(t):
    smoke = shoot(t.player, t.fight, soldier(t.ours, "Trooper 1"), "smoke_grenade", None, "50 0")
    moves.next_round(t.player.call(), t.fight, current="1")
    with pytest.raises(Conflict, match="round 2 already"):
        moves.next_round(t.rival.call(), t.fight, current="1")
    assert [each.area for each in scene_of(t.fight).areas] == ["Smoke, round 1"]
    moves.clear_area(t.rival.call(), t.fight, area=str(smoke.pk))
    assert scene_of(t.fight).areas == []
    moves.end(t.player.call(), t.fight)
    with pytest.raises(Conflict, match="is over"):
        hit(t, "Medic", KILL)
    moves.reopen(t.rival.call(), t.fight)
    assert hit(t, "Medic", KILL).number == 6


def test_casualties_join_what_else_is_in_the_draft_and_count_once(t):
    save_draft(t.campaign, t.battle, {f"{t.platoon.pk}-casualties": "3", "story": "Rain."}, start={}, gm=False)
    hit(t, "Medic", WOUND)
    assert drafted(t) == "3"
    hit(t, "Medic", MAIM)
    hit(t, "Medic", KILL)
    hit(t, "Militia 1", "50 0 9 99", t.theirs)
    last = hit(t, "Trooper 1", KILL)
    assert drafted(t) == "5"
    moves.take_back(t.gm.call(), t.fight, deed=last.pk)
    for step in (moves.end, moves.report, moves.reopen, moves.end):
        step(t.player.call(), t.fight)
    assert draft_of(t.battle) == {f"{t.platoon.pk}-casualties": "4", "story": "Rain."}

    report = t.battle.url("report")
    values = PageReader(t.gm.client.get(report).text).values | {"holder": "neither"}
    shown = PageReader(t.gm.client.post(report, values | {"preview": "1"}).text).values["shown"]
    assert t.gm.client.post(report, values | {"shown": shown}).status_code == 302
    assert play.fresh(t.platoon).casualties == 4


def test_a_squad_fights_once_in_a_battle_but_may_practice_and_two_squads_add_up(t):
    with pytest.raises(Refusal, match="has a firefight in"):
        start(t.player, t.ours)
    hit(t, "Medic", KILL, fight=start(t.player, t.ours, practice=True))
    assert drafted(t) is None
    second = form(t.player, "Second", "rifle", t.platoon)
    join_firefight(t.player.call(), firefight=t.fight, squads=[second])
    hit(t, "Medic", KILL)
    assert hit(t, "Medic", KILL, second).details["outcome"] == "A hit. Medic (Second) is killed."
    assert (drafted(t), reported_losses(t.battle)) == ("2", {t.platoon.pk: 2})


def test_the_trackers_losses_and_a_squads_add_up_in_either_order(t):
    phone = Phone(t.player, t.battle)
    hit(t, "Medic", KILL)
    phone.hit(str(t.platoon.pk), "casualties", 5)
    phone.tap("end", holder="neither")
    ending = phone.last
    assert drafted(t) == "6"
    hit(t, "Trooper 1", KILL)
    assert drafted(t) == "7"
    phone.back(ending)
    assert drafted(t) == "2"


def test_a_filed_report_is_left_alone_and_the_page_says_what_it_lacks(t):
    hit(t, "Medic", KILL)
    rows = {str(t.platoon.pk): UnitReport(casualties=1)}
    file_report(t.player.call(), battle=t.battle, report=Report("us", rows=rows))
    hit(t, "Trooper 1", KILL)
    assert drafted(t) == "1"
    assert "2 casualties, but 1 in the report" in words(t.player.client.get(t.fight.path))
    reopen_report(t.player.call(), battle=t.battle)
    t.player.client.post(t.fight.path, {"do": "report"})
    assert drafted(t) == "2"


def test_undoing_a_firefight_takes_a_gm_once_dice_have_fallen_and_takes_its_casualties_out(t):
    hit(t, "Medic", KILL)
    entry = Entry.objects.get(kind="firefight.start")
    with pytest.raises(Forbidden, match="Dice have fallen"):
        undo(t.player.call(), entry_id=entry.pk)
    undo.preview(t.gm.call(), entry_id=entry.pk)
    assert drafted(t) == "1"
    undo(t.gm.call(), entry_id=entry.pk)
    assert drafted(t) is None
    with pytest.raises(Conflict, match="gone"):
        hit(t, "Trooper 1", KILL)


def test_without_scripts_the_odds_come_first_and_again_if_they_change(t):
    client, page = t.player.client, address(t, "attack/", "Trooper 1")
    values = PageReader(client.get(page).text).values | {"target": soldier(t.theirs, "Militia 1").pk}
    assert "The range is missing" in client.post(page, values).text
    odds = client.post(page, values | {"hexes": "7"})
    assert "Hits on 0–5" in odds.text
    hit(t, "Trooper 1", WOUND)
    again = client.post(page, PageReader(odds.text).values)
    assert ["not the ones that you were shown" in again.text, "Hits on 0–4" in again.text] == [True, True]
    assert Deed.objects.count() == 1
    assert [client.post(page, PageReader(again.text).values).status_code for _ in range(2)] == [302, 302]
    assert Deed.objects.count() == 2
    assert PageReader(client.get(page).text).values["hexes"] == ["7"]


def test_one_targets_stance_does_not_carry_over_to_the_next_attack(t):
    client, page = t.player.client, address(t, "attack/", "Trooper 1")
    asked = {"target": soldier(t.theirs, "Militia 1").pk, "hexes": "7", "stance": "prone"}
    odds = client.post(page, PageReader(client.get(page).text).values | asked)
    assert client.post(page, PageReader(odds.text).values).status_code == 302
    again = PageReader(client.get(page).text).values
    assert (again["hexes"], again["stance"]) == (["7"], [""])


@pytest.mark.parametrize(
    ("asked", "faces", "told"),
    [
        (
            {"weapon": "gatling", "target": "unlisted", "their_number": "2", "hexes": "40", "skill": "1"},
            "50 6 9 2 2 99",
            "The enemy fires the Gatling at Target 1. A hit. Target 1 is killed. Target 2 is incapacitated.",
        ),
        (
            {"weapon": "power", "target": "unlisted", "their_armor": "power", "their_skill": "1", "charge": "on"},
            "2",
            "The enemy charges Target with the Power Weapon. A miss.",
        ),
        (
            {"weapon": "flare_grenade", "target": "unlisted", "landed": "on"},
            "8",
            "The Flare Grenade reaches Target. Target is blind.",
        ),
        (
            {"weapon": "pistol", "target": "wall", "hexes": "20", "snap": "on", "other": "1", "terrain": "woods"},
            "50 6 99",
            "The enemy snap fires the Pistol at a wall. A hit.",
        ),
    ],
)
def test_those_on_no_sheet_attack_and_are_attacked(t, asked, faces, told):
    client, page = t.player.client, t.fight.url("firefight_outsider")
    values = PageReader(client.get(page).text).values | asked | {"dice": "typed", "faces": faces}
    assert client.post(page, PageReader(client.post(page, values).text).values).status_code == 302
    deed = Deed.objects.get()
    assert (f"{deed}. {deed.details['outcome']}", deed.after) == (told, {})


def test_setting_a_soldier_by_hand_is_told_in_full_and_never_wipes_a_hit(t):
    client, page = t.player.client, address(t, "set/", "Medic")
    values = PageReader(client.get(page).text).values | {"conditions": ["captured"], "clips": "1"}
    wound = hit(t, "Medic", WOUND)
    assert "Something has happened to Medic" in client.post(page, values).text
    moves.take_back(t.gm.call(), t.fight, deed=wound.pk)
    client.post(page, values)
    assert Deed.objects.last().summary == "Medic, set by hand: captured and Clip or Battery 4 → 1"
    assert drafted(t) == "1"


def test_one_tap_actions_from_a_soldiers_page(t):
    client, page, down = t.player.client, address(t, "", "Medic"), soldier(t.ours, "Trooper 1")
    hit(t, "Trooper 1", MAIM)
    taps = [
        {"do": "stance", "stance": "prone"},
        {"do": "take", "item": f"{down.pk} smoke_grenade"},
        {"do": "drop", "item": "clips"},
        {"do": "drag", "other": down.pk, "faces": "0"},
    ]
    junk = [{}, *({"do": do, "item": "x\0", "other": "y", "stance": "wall", "faces": "²"} for do in SOLDIER_TAPS)]
    assert "Drag, load or lead away" in client.get(page).text
    for place, tap in enumerate([*taps, *taps, *junk]):
        assert client.post(page, {"key": place % 4 if place < 8 else "", **tap}).status_code == 302
    medic = state(t.fight, soldier(t.ours, "Medic"))
    assert (medic.stance, medic.carried["clips"], medic.carried["smoke_grenade"]) == ("prone", 3, 1)
    assert (state(t.fight, down).health, Deed.objects.count()) == ("killed", 5)


def test_the_calculators_and_the_charts_follow_house_rules(t):
    Campaign.objects.update(house_rules={"ambush.move.soldier.woods": "3", "ambush.damage.pistol.kill": "7"})
    client, path = t.spectator.client, f"{t.campaign.path}squads/"
    asked = {"mover": "soldier", "woods": "2", "wall": "1", "allowance": "5"}
    assert "7 movement points 2 more than the 5 allowed" in words(client.get(f"{path}movement/", asked))
    assert "bars that to a hoverer" in client.get(f"{path}movement/", asked | {"mover": "hoverer"}).text
    assert "5 crew points 1 of 6 left" in words(client.get(f"{path}actions/?available=6&move_fast=1&aimed_fire=1"))
    assert "Pistol 0–2 3–6 – 7–9 house rule" in words(client.get(f"{path}charts/"))


def test_the_search_finds_squads_and_firefights_by_name(t):
    assert [hit.path for hit in search(t.spectator.member, t.ours.name.upper())] == [t.ours.path, t.fight.path]
    assert list(search(t.spectator.member, "nobody")) == []
