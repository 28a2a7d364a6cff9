import pytest

from campaigns.battles.report import UnitReport
from campaigns.roster.actions import edit_unit
from campaigns.roster.models import Unit
from campaigns.roster.repairs import do_work, rebuild_troops, repair_job
from campaigns.roster.selectors import roster_of
from tests import play
from tests.core.clients import queries
from tests.play import engage, fight, fresh, fund, give, purse, unit
from tests.roster.building import batter, season
from tests.roster.checks import Form, proven, refused

# Minor, heavy, crippled and destroyed.
REPAIRS = {
    "Atlas AS7-D": (100, 200, 400, 800),
    "Shilone": (65, 130, 260, 520),
    "Scorpion": (13, 25, 50, 100),
    "Timber Wolf Prime": (150, 300, 675, 1350),
    "Oro Heavy Tank": (90, 180, 420, 840),
    "Leopard": (3800, 7600, 15200, 30400),
    "Scout JumpShip": (180_000, 360_000, 720_000, 1_440_000),
    "Roc": (175, 175, 175, 175),
}


def order(work, row, how_many=None):
    return {f"{work}-{row.pk}": how_many}


def spent(entry):
    return -sum(line.amount for line in entry.lines.exclude(category="conversion"))


@pytest.mark.parametrize("name", REPAIRS)
def test_every_kind_is_repaired_at_its_price(game, force, name):
    fund(game, force, sp=10**7)
    patient, results = give(game, force, name), []
    for damage in ("minor", "heavy", "crippled", "destroyed"):
        batter(game, patient, damage=damage)
        entry = do_work(game.player.call(), force=force, orders=order("repair", patient))
        results.append((spent(entry), fresh(patient).downtime, fresh(patient).damage))
    assert results == [(sp, tracks, "none") for sp, tracks in zip(REPAIRS[name], (0, 0, 1, 2), strict=True)]


def test_everything_goes_on_one_bill(game, force):
    marauder, griffin = unit(force, "Marauder"), unit(force, "Griffin")
    edit_unit(game.gm.call(), unit=marauder, nickname="", notes="", quirk="easy")
    hit = UnitReport("heavy", wounds=2, damaged_items=1, ammo={"introductory": "1.5", "advanced": "1"})
    fight(game, force, {marauder: hit, griffin: UnitReport("minor")})
    jobs = roster_of(game.campaign.rules, force).jobs
    entry = proven(game, game.player, do_work, force=force, orders=dict.fromkeys(job.key for job in jobs))
    assert spent(entry) == 188 + 38 + 55 + 100
    assert (purse(force), roster_of(game.campaign.rules, force).jobs) == ((1000 - 2 * 381, 0, 0), [])


def test_downtime_starts_when_the_work_is_paid_for(game, force):
    fund(game, force, sp=1000)
    wreck = batter(game, unit(force, "Hunchback"), damage="destroyed")
    fight(game, force)
    assert roster_of(game.campaign.rules, force).fp.value == 30
    do_work(game.player.call(), force=force, orders=order("repair", wreck))
    assert roster_of(game.campaign.rules, force).fp.value == 39
    for left in ("is in the shop for 1 more track", ""):
        fight(game, force)
        assert fresh(wreck).bar_to_fielding == left


def test_wounds_are_bought_off_in_part_and_mend_with_time(game, force):
    pilot = season(game, unit(force, "Marauder").crew, wounds=5)
    tankers = season(game, give(game, force, "Vedette").crew, wounds=1)
    refused("from 1 to 5", game.player, do_work, force=force, orders=order("heal", pilot, 6))
    assert spent(proven(game, game.player, do_work, force=force, orders=order("heal", pilot, 2))) == 100
    fight(game, force)
    assert fresh(pilot).wounds == 2
    fight(game, force, units=[unit(force, "Griffin")])
    assert (fresh(pilot).wounds, fresh(tankers).wounds) == (0, 1)
    assert spent(do_work(game.player.call(), force=force, orders=order("heal", tankers))) == 100


def test_replacements_below_three_quarters_keep_the_skills(game, force):
    platoon = batter(game, give(game, force, "Foot Platoon (Rifle)", gunnery=2), casualties=20)
    entry = proven(game, game.player, do_work, force=force, orders=order("replace", platoon, 3))
    assert (spent(entry), entry.rolled, fresh(platoon).strength, fresh(platoon.crew).gunnery) == (11, False, 11, 2)
    refused("keeps its skills", game.player, rebuild_troops, unit=platoon, troopers=1)


def test_three_quarters_lost_rolls_new_skills_once(game, force):
    platoon = batter(game, give(game, force, "Foot Platoon (Rifle)"), casualties=21)
    season(game, platoon.crew, gunnery=2, piloting=3, specializations=["anti_mech", "marines"])
    proven(game, game.player, do_work, 1, 1, force=force, orders=order("replace", platoon, 1))
    crew = fresh(platoon.crew)
    assert (crew.skills, crew.specializations, fresh(platoon).downtime) == ("5/–", [], 1)
    assert not do_work(game.player.call(6, 6), force=force, orders=order("replace", platoon)).rolled


def test_a_rebuild_must_end_the_need_for_new_skills(game, force):
    platoon = batter(game, give(game, force, "Foot Platoon (Rifle)"), casualties=25)
    refused("Hire 5 at least", game.player, rebuild_troops, unit=platoon, troopers=4)
    entry = proven(game, game.player, rebuild_troops, unit=platoon, troopers=5, bonus=2, faces=(4, 4))
    assert (spent(entry), fresh(platoon.crew).gunnery) == (18 + 100, 3)


@pytest.mark.parametrize(("name", "each"), [("IS Standard", 50), ("Elemental", 100)])
def test_battle_armor_repairs_suits_and_replaces_troopers(game, force, name, each):
    squad = batter(game, give(game, force, name), casualties=1, damaged_suits=2)
    entry = proven(game, game.player, do_work, force=force, orders=order("repair", squad) | order("replace", squad))
    assert (spent(entry), fresh(squad).damage, fresh(squad).downtime) == (6 + each, "none", 0)


def test_paramedics_save_one_for_every_ten_left(game, force):
    medics = give(game, force, "Foot Platoon (Rifle)", gunnery=3)
    season(game, medics.crew, specializations=["paramedics"])
    fight(game, force, {medics: UnitReport(casualties=7)})
    assert roster_of(game.campaign.rules, force).repair_bill == 4 * 3.5


def test_work_is_refused_when_it_cannot_be_done(game, force):
    marauder = batter(game, unit(force, "Marauder"), damage="minor")
    work = {"force": force, "orders": order("repair", marauder)}
    refused("Tick the work", game.player, do_work, force=force, orders={})
    refused("no longer needed", game.player, do_work, force=force, orders=order("rearm", marauder))
    fund(game, force, wp=149)
    refused("can raise only 74", game.player, do_work, **work)
    fund(game, force, sp=500, debt=1)
    refused("may only sell", game.player, do_work, **work)
    fund(game, force, sp=500)
    engage(game, force, cost=0)
    refused("is deployed", game.player, do_work, **work)


def test_the_repairs_page(game, force):
    assert game.player.client.get(force.url("repairs")).status_code == 200
    fund(game, force, sp=1000)
    wreck = batter(game, unit(force, "Hunchback"), damage="destroyed")
    pilot = season(game, wreck.crew, wounds=3)
    platoon = batter(game, give(game, force, "Foot Platoon (Rifle)"), casualties=26)
    wounds, troopers = f"n-heal-{pilot.pk}", f"n-replace-{platoon.pk}"
    form = Form(game.player, force, "repairs").rejects(wounds, **{wounds: ""}).rejects(troopers, **{troopers: 2})
    form.send(**{wounds: 1})
    assert form.send_again().status_code == 302
    assert (purse(force), fresh(pilot).wounds, fresh(wreck).damage) == ((0, 1000 - 50 - 91, 0), 2, "destroyed")


def test_the_rebuild_page(game, force):
    squad = batter(game, give(game, force, "IS Standard"), casualties=3)
    form = Form(game.player, squad, "rebuild").rejects("troopers", troopers=4, bonus=1)
    form.send(bonus=1, dice="typed", die_1=6, die_2=5)
    assert (fresh(squad).strength, fresh(squad.crew).skills, purse(force)) == (4, "2/3", (900, 0, 0))


def test_the_repairs_page_takes_no_more_queries_for_more_work(game, force):
    fund(game, force, sp=10_000)
    batter(game, unit(force, "Marauder"), damage="minor")
    few = queries(game.player, force.url("repairs"))
    for each in Unit.objects.all():
        season(game, batter(game, each, damage="heavy").crew, wounds=2)
    assert queries(game.player, force.url("repairs")) == few


def test_a_ships_repair_is_never_assumed(game, force):
    batter(game, give(game, force, "Leopard"), damage="minor")
    griffin = batter(game, unit(force, "Griffin"), damage="minor")
    assert Form(game.player, force, "repairs").values["jobs"] == [f"repair-{griffin.pk}"]


def test_a_repair_names_its_experimental_items(game, force):
    mech, squad = unit(force, "Griffin"), give(game, force, "Elemental")
    mech.damage, mech.damaged_items, squad.damaged_suits, squad.damaged_items = "heavy", 2, 2, 1
    assert [repair_job(game.campaign.rules, each).what for each in (mech, squad)] == [
        "Repair heavy damage and 2 Experimental items",
        "Repair 2 suits and 1 Experimental item",
    ]


def test_the_one_tap_repair_lists_what_it_leaves_out(game, force):
    platoon, wreck, scratched = (
        give(game, force, "Foot Platoon (Rifle)"),
        unit(force, "Griffin"),
        unit(force, "Marauder"),
    )
    battle = play.engage(game, force)
    rows = {
        platoon: UnitReport(casualties=25),
        wreck: UnitReport(damage="destroyed"),
        scratched: UnitReport(damage="minor"),
    }
    play.settle(game, battle, rows, holder="us")
    capture = give(game, force, "Wasp", damage="crippled", crewed=False)
    left_out = [f"<li>{platoon}: replace 25", f"<li>{wreck}: rebuild, ", f"<li>{capture}: repair crippled"]
    page = game.player.client.get(battle.path).text
    assert [line in page for line in [*left_out, "Repair it all except those"]] == [True] * 4
    do_work(game.player.call(), force=force, orders={f"repair-{scratched.pk}": None})
    page = game.player.client.get(battle.path).text
    assert [line in page for line in [*left_out, "Repair it all"]] == [True] * 3 + [False]
