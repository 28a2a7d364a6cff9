"""A sheet between games: marked by hand, repaired, corrected and refitted."""

import pytest

from campaigns.core.approvals import approve
from campaigns.roster.corrections import correct_unit
from campaigns.roster.marks import marks_of
from campaigns.roster.refits import refit_unit
from campaigns.roster.repairs import do_work
from campaigns.sheets.marking import mark_unit
from rules.sheets.state import Marks
from tests import play
from tests.roster.checks import Form, proven, refused

# The Hunchback's autocannon is in its right torso, and its two bins in the left.
BATTERED = Marks(armor={"rt": 20, "ct_rear": 2}, structure={"rt": 3}, slots={"rt:1": 1}, spent={"lt:1": 2})


@pytest.fixture
def hunchback(game, force):
    play.fund(game, force, sp=1000)
    return play.unit(force, "Hunchback")


def mark(game, unit, marks):
    mark_unit(game.player.call(), unit=unit, marks=marks)
    return play.fresh(unit)


def work(game, unit, job):
    do_work(game.player.call(), force=unit.force, orders={f"{job}-{unit.pk}": None})
    return play.fresh(unit)


def test_marks_raise_the_level_and_the_ammunition_to_buy_and_never_lower_them(game, hunchback):
    proven(game, game.player, mark_unit, unit=hunchback, marks=BATTERED)
    unit = play.fresh(hunchback)
    assert (marks_of(unit), unit.damage, unit.spent_ammo) == (BATTERED, "heavy", {"introductory": "0.4"})
    unit = mark(game, unit, Marks())
    assert (unit.marks, unit.damage, unit.spent_ammo) == ({}, "heavy", {"introductory": "0.4"})


def test_a_repair_mends_all_and_rearming_fills_the_bins(game, hunchback):
    assert marks_of(work(game, mark(game, hunchback, BATTERED), "repair")) == Marks(spent={"lt:1": 2})
    assert work(game, hunchback, "rearm").marks == {}


def test_a_lost_bin_is_paid_for_once(game, hunchback):
    unit = mark(game, hunchback, Marks(slots={"lt:1": 1}))
    assert unit.spent_ammo == {"introductory": "1"}
    unit = mark(game, work(game, unit, "rearm"), Marks(armor={"ct": 1}, slots={"lt:1": 1}))
    assert (unit.spent_ammo, work(game, unit, "repair").marks) == ({}, {})


def test_a_gms_level_keeps_the_marks_unless_they_show_worse(game, hunchback):
    def correct(**figures):
        correct_unit(game.gm.call(), unit=hunchback, downtime=0, kills=0, reason="Misread", **figures)
        return marks_of(play.fresh(hunchback))

    mark(game, hunchback, BATTERED)
    assert correct(damage="crippled") == BATTERED
    assert correct(damage="minor") == BATTERED.repaired()
    assert correct(damage="minor", rearmed=True) == Marks()


def test_who_may_mark_and_when(game, shared_force, hunchback):
    refused("belongs to player", game.partner, mark_unit, unit=play.unit(shared_force, "Marauder"), marks=BATTERED)
    refused("Change a figure", game.player, mark_unit, unit=hunchback, marks=Marks(armor={"turret": 4}))
    play.engage(game, shared_force)
    refused("is deployed", game.player, mark_unit, unit=hunchback, marks=BATTERED)


def test_two_people_mark_one_sheet_on_the_page(game, hunchback):
    mine, theirs = (Form(person, hunchback, "unit_marks") for person in (game.player, game.gm))
    entry = mine.rejects("armor_rt", armor_rt=21).send(armor_rt=0, structure_rt=9, hit_rt=["rt:1"], shots_lt_1=3)
    assert "Right torso: armor 0 (was 20), structure 9 (was 12), AC/20 hit." in entry.notes
    theirs.send(armor_ct_rear=3)
    assert marks_of(play.fresh(hunchback)) == BATTERED


def test_a_vehicle_has_its_own_boxes(game, force):
    tank = play.give(game, force, "Manticore Heavy Tank")
    Form(game.gm, tank, "unit_marks").send(mp_lost=1, faults=["motive_moderate", "stabilizer:turret"])
    assert marks_of(play.fresh(tank)).faults == {"mp_lost": 1, "motive_moderate": 1, "stabilizer:turret": 1}


def test_a_refit_names_its_class_and_keeps_the_damage(game, force, hunchback):
    mark(game, hunchback, BATTERED)
    Form(game.player, hunchback, "refit").send(design="Hunchback HBK-4P")
    request = play.waiting(force)
    assert (request.payload["refit"], request.notes[0]) == ("cd", "The differences call for class C/D.")
    assert "Class A/B. Replaces AC/20 with 6 × Medium Laser." in request.notes
    approve(game.gm.call(), approval=request)
    unit = play.fresh(hunchback)
    assert (marks_of(unit), unit.damage) == (Marks(armor=BATTERED.armor, structure=BATTERED.structure), "heavy")


def test_the_gm_is_told_of_a_class_that_is_too_low(game, force, hunchback):
    refit_unit(game.player.call(), unit=hunchback, refit="ab", design=play.design(game, "Hunchback HBK-4P"))
    assert "billed as class A/B, but the differences call for class C/D" in play.waiting(force).notes[0]
