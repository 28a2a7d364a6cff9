"""A record sheet's marks, through the report and onto the unit."""

import json

import pytest

from campaigns.battles.correction.actions import correct_report
from campaigns.battles.drafts import save_draft
from campaigns.battles.foes import loss_field, taken_field
from campaigns.battles.report import Report, UnitReport, sheet_field
from campaigns.opposition.actions import add_npc, reveal_muster
from campaigns.roster.marks import layout_for
from campaigns.roster.models import Unit
from campaigns.roster.repairs import do_work
from campaigns.roster.selectors import roster_of
from tests import play
from tests.battles.forms import Tab
from tests.opposition.sides import muster_of, npcs

SCRATCHED = {"version": 1, "armor": {"ct": 5}}
HOLED = {"version": 1, "armor": {"la": 9}, "structure": {"la": 2}}


@pytest.fixture
def hunchback(force):
    return play.unit(force, "Hunchback")


def fired(figures, sheet, shots):
    return sheet | {"spent": {layout_for(figures).bins[0].key: shots}}


def condition(unit):
    unit = play.fresh(unit)
    return unit.damage, unit.marks, unit.spent_ammo


def test_the_sheet_gives_the_level_and_the_ammunition_and_stays_on_the_unit(game, force, hunchback):
    battle, sheet = play.engage(game, force), fired(hunchback, HOLED, 2)
    save_draft(game.campaign, battle, {sheet_field(hunchback.pk): json.dumps(sheet)}, start={}, gm=False)
    Tab(game.player, battle.url("report")).fill(holder="us").commit()
    assert condition(hunchback) == ("none", {}, {})
    Tab(game.gm, battle.url("report")).commit()
    assert condition(hunchback) == ("heavy", sheet, {"introductory": "0.4"})

    # The next battle adds to it, and takes nothing away.
    play.fight(game, force, {hunchback: UnitReport(sheet=fired(hunchback, SCRATCHED, 3))})
    both = fired(hunchback, HOLED | {"armor": {"ct": 5, "la": 9}}, 3)
    assert condition(hunchback) == ("heavy", both, {"introductory": "0.6"})


def test_where_the_level_and_the_marks_disagree_the_worse_stands_unless_the_marks_are_left_out(game, force, hunchback):
    battle, marauder, griffin = play.engage(game, force), play.unit(force, "Marauder"), play.unit(force, "Griffin")
    marked = {sheet_field(unit.pk): json.dumps(HOLED) for unit in (hunchback, marauder, griffin)}
    save_draft(game.campaign, battle, marked, start={}, gm=False)
    typed = {f"{hunchback.pk}-damage": "minor", f"{marauder.pk}-damage": "crippled", f"{griffin.pk}-damage": "minor"}
    page = Tab(game.gm, battle.url("report")).fill(typed | {f"{griffin.pk}-sheet_out": "out"}, holder="us")
    assert "its sheet shows heavy, which stands over minor" in page.save(htmx=True).text
    page.commit()
    assert [condition(unit)[:2] for unit in (hunchback, marauder, griffin)] == [
        ("heavy", HOLED),
        ("crippled", HOLED),
        ("minor", {}),
    ]


def test_marks_that_cannot_be_read_are_refused_beside_their_unit(game, force, hunchback):
    page, name = Tab(game.player, play.engage(game, force).url("report")), sheet_field(hunchback.pk)
    for junk in ("{", '{"armor": {"ct": -1}}', "[" * 5000):
        assert "not a record sheet's marks" in page.fill({name: junk}, holder="us").refused(name)


def test_a_capture_keeps_its_own_marks_and_a_correction_finds_it_again(game, force):
    battle, design = play.engage(game, force), play.design(game, "Hunchback HBK-4G")
    add_npc(game.gm.call(), battle=battle, side="opposing", design=design, gunnery=4, piloting=5, extra=False)
    reveal_muster(game.gm.call(), muster=muster_of(battle))
    (foe,), sheet = npcs(game, battle), fired(design, HOLED, 5)
    picks = {loss_field(foe.pk, "sheet"): json.dumps(sheet), taken_field(foe.pk): "none"}
    Tab(game.gm, battle.url("report")).fill(picks, holder="us").commit()
    prize = Unit.objects.get(origin__startswith="Captured")
    assert condition(prize) == ("heavy", sheet, {"introductory": "1"})
    Tab(game.gm, battle.url("report_correct")).fill({"met-0": "on"}, reason="Missed").commit()
    assert condition(Unit.objects.get(origin__startswith="Captured")) == ("heavy", sheet, {"introductory": "1"})


def test_a_correction_puts_the_right_marks_on_and_undo_the_old_ones_but_a_repair_stands(game, force, hunchback):
    battle = play.engage(game, force, cost=0)
    play.settle(game, battle, {hunchback: UnitReport(sheet=HOLED)})

    def correct(sheet):
        report = Report("neither", rows={str(hunchback.pk): UnitReport(sheet=sheet)})
        return correct_report(game.gm.call(), battle=battle, report=report, reason="The wrong sheet")

    entry = correct(SCRATCHED)
    assert condition(hunchback) == ("minor", SCRATCHED, {})
    play.take_back(game.gm, entry)
    assert condition(hunchback) == ("heavy", HOLED, {})
    jobs = roster_of(game.campaign.rules, play.fresh(force)).jobs
    do_work(game.player.call(), force=force, orders={job.key: None for job in jobs})
    correct(SCRATCHED)
    assert condition(hunchback) == ("none", {}, {})
    correct(HOLED)
    assert condition(hunchback) == ("heavy", HOLED, {})


def test_a_sheet_on_paper_is_copied_in_and_fills_in_its_row(game, shared_force, hunchback):
    battle, wolverine = play.engage(game, shared_force), play.unit(shared_force, "Wolverine")
    link, layout = f"{battle.url('report')}sheets/{hunchback.pk}/", layout_for(hunchback)
    assert link in Tab(game.player, battle.url("report")).text
    assert game.player.client.get(link.replace(str(hunchback.pk), str(wolverine.pk))).status_code == 403
    first, second, shots = Tab(game.player, link), Tab(game.gm, link), layout.bins[0].key.replace(":", "_")
    assert "99" not in first.fill(armor_la=99).refused("armor_la")
    first.fill({f"shots_{shots}": 0}, armor_la=0, structure_la=layout.locations["la"].structure - 2).commit()
    second.fill(armor_ct=layout.locations["ct"].armor - 5).commit()
    report = Tab(game.gm, battle.url("report"))
    assert (report[f"{hunchback.pk}-damage"], report[f"{hunchback.pk}-ammo_introductory"]) == ("heavy", "1")
    report.fill(holder="us").commit()
    marked = HOLED | {"armor": {"ct": 5, "la": layout.locations["la"].armor}}
    assert condition(hunchback) == ("heavy", fired(hunchback, marked, 5), {"introductory": "1"})
