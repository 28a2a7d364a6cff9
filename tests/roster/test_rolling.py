import pytest

from campaigns.catalogue.models import Design
from campaigns.catalogue.tables import table_for
from campaigns.core.campaign_actions import change_settings
from campaigns.core.force_actions import edit_force
from campaigns.core.models import Entry
from campaigns.core.undo import dependents_of, undo
from campaigns.roster.construction.planning import drop_plan, plan_unit, replan_crew
from campaigns.roster.construction.rolling import enter_design, roll_design, roll_remaining
from campaigns.roster.models import Unit
from campaigns.roster.wishes import Wish
from rules.chaos.construction import Recruit
from tests.cast import Cast
from tests.play import design, fresh
from tests.roster.building import cp, found, plan
from tests.roster.checks import Form, proven, refused

SECOND_LINE = Wish("mech", rating="b", table="clan_diamond_shark")
FROM_MY_BOOK = Wish("mech", own_book=True)


@pytest.fixture
def heavy(game, new_force):
    return plan(game.player, new_force, "mech", "heavy")


def row(game, total, faction="mercenary", rating="d"):
    return table_for(game.campaign, faction=faction, rating=rating, kind="mech", weight_class="heavy").rows[total].name


def test_a_d_rated_unit_rolls_only_on_its_table(game, heavy):
    entry = proven(game, game.player, roll_design, 4, 4, unit=heavy, wish=Wish("mech"))
    assert (entry.rolls.count(), fresh(heavy).name) == (1, row(game, 8))
    assert fresh(heavy).worth == fresh(heavy).tons * 10


def test_eriks_attempt_needs_ten(game, heavy):
    proven(game, game.player, roll_design, 5, 5, 4, 4, unit=heavy, wish=SECOND_LINE)
    assert (fresh(heavy).name, fresh(heavy).tech_base) == (row(game, 8, "clan_diamond_shark", "b"), "clan")


def test_a_miss_falls_back_to_the_forces_own_table(game, heavy):
    roll_design(game.player.call(5, 4, 1, 2), unit=heavy, wish=SECOND_LINE)
    assert (fresh(heavy).name, cp(game.player, heavy.force)) == (row(game, 3), 61)


def test_the_house_rule_gives_the_printed_nine(game, heavy):
    change_settings(game.gm.call(), no_weight_modifier_at_construction=True)
    roll_design(game.player.call(5, 4), unit=heavy, wish=SECOND_LINE)
    assert fresh(heavy).tech_base == "clan"


def test_a_specific_design_takes_one_more(game, heavy):
    refused("not a heavy", game.player, roll_design, unit=heavy, wish=Wish("", design=design(game, "Atlas AS7-D")))
    wish = Wish("", design=design(game, "Marauder MAD-3R"))
    entry = roll_design(game.player.call(3, 3), unit=heavy, wish=wish)
    assert (entry.worked[0].value, entry.rolls.count(), fresh(heavy).name) == (4 + 1 + 1, 1, "Marauder MAD-3R")


def test_a_target_past_twelve_is_refused_unrolled(game, new_force):
    wish = Wish("", table="clan_wolf", design=design(game, "Dire Wolf Prime"))
    refused("would be 13", game.player, roll_design, unit=plan(game.player, new_force, "mech", "assault"), wish=wish)


def test_every_kind_gets_a_design_of_its_sort(game):
    force = found(game.player, faction="clan_wolf")
    for kind in ("mech", "vehicle", "fighter", "battle_armor", "infantry", "protomech"):
        plan(game.player, force, kind, "light", protomechs=2)
    planned = [(unit.sort, unit.cp_halves, "") for unit in Unit.objects.all()]
    proven(game, game.player, roll_remaining, force=force)
    assert [(unit.sort, unit.cp_halves, unit.awaits) for unit in Unit.objects.all()] == planned
    point = Unit.objects.get(kind="protomech")
    assert (point.troopers, point.tons) == (2, Design.objects.get(name=point.name).tons * 2 / 5)


@pytest.mark.parametrize(("die", "grade", "left"), [(4, "advanced", 72), (3, "standard", 72.5)])
def test_advanced_infantry_costs_a_whole_cp_only_if_it_is_found(game, new_force, die, grade, left):
    platoon = plan(game.player, new_force, "infantry")
    roll_design(game.player.call(die, 3), unit=platoon, wish=Wish("infantry", rating="a"))
    assert (fresh(platoon).spec.grade, cp(game.player, new_force)) == (grade, left)


def test_advanced_infantry_that_could_not_be_paid_for_is_refused_unrolled(game, new_force):
    plan(game.player, new_force, recruit=Recruit(edge=63))
    platoon, _ = plan(game.player, new_force, "infantry"), plan(game.player, new_force, "infantry")
    refused(r"takes 0\.5 CP", game.player, roll_design, unit=platoon, wish=Wish("infantry", rating="a"))


def test_real_dice_are_marked_and_can_be_forbidden(game, heavy):
    other = plan(game.player, heavy.force)
    entry = roll_design(game.player.call(1, 1), unit=heavy, wish=SECOND_LINE, faces=(6, 5))
    assert [(roll.total, roll.typed) for roll in entry.rolls.order_by("pk")] == [(11, True), (2, False)]
    change_settings(game.gm.call(), typed_dice=False, own_tables=False)
    refused("server rolls", game.player, roll_design, unit=other, wish=SECOND_LINE, faces=(6, 6))
    refused("Warchest's tables", game.player, roll_design, unit=other, wish=FROM_MY_BOOK)


def test_a_result_from_the_players_book(game, heavy):
    orion = design(game, "Orion")
    refused("not waiting", game.player, enter_design, unit=heavy, design=orion)
    proven(game, game.player, roll_design, unit=heavy, wish=FROM_MY_BOOK)
    refused("not a heavy", game.player, enter_design, unit=heavy, design=design(game, "Wasp"))
    Design.objects.filter(name="Archer ARC-4M").update(rules_level="experimental")
    refused("is Experimental", game.player, enter_design, unit=heavy, design=design(game, "Archer ARC-4M"))
    proven(game, game.player, enter_design, unit=heavy, design=orion)
    assert (fresh(heavy).name, fresh(heavy).awaits, fresh(heavy).worth) == ("Orion ON1-K", "", 750)


def test_a_book_gives_no_advanced_platoon_without_the_attempt(game, new_force):
    platoon = plan(game.player, new_force, "infantry")
    roll_design(game.player.call(), unit=platoon, wish=Wish("infantry", own_book=True))
    refused("did not win", game.player, enter_design, unit=platoon, design=design(game, "Foot Platoon (Laser XCT)"))


@pytest.mark.parametrize("own_book", [False, True])
def test_no_route_leads_to_a_second_roll(game, heavy, own_book):
    planned = Entry.objects.first()
    wish = Wish("mech", rating="a", own_book=own_book)
    rolled = roll_design(game.player.call(1, 1), unit=heavy, wish=wish)
    replan_crew(game.player.call(), unit=heavy, recruit=Recruit(4, 5))
    refused("has had its roll", game.player, roll_design, unit=heavy, wish=wish)
    refused("None of your units", game.player, roll_remaining, force=heavy.force)
    refused("Only a GM", game.player, drop_plan, unit=heavy, reason="Bad luck")
    for entry in (rolled, planned):
        later = [each.pk for each in dependents_of(entry)]
        refused("rolled dice", game.player, undo, entry_id=entry.pk, together_with=later)


def test_the_rolling_pages(game, heavy):
    force = heavy.force
    form = Form(game.player, heavy, "plan_roll").rejects("die_2", dice="typed", die_1=6, die_2="")
    form.rejects("design", how="specific", design="Wasp")
    form.send(rating="a", own_book="on", dice="typed", die_1=6, die_2=2)
    Form(game.player, heavy, "plan_book").rejects("design", design="Atlas AS7-D").send(design="Marauder MAD-5D")
    assert fresh(heavy).name == "Marauder MAD-5D"
    other = plan(game.player, force)
    Form(game.player, force, "roll_all").send()
    assert fresh(other).awaits == ""
    Form(game.gm, other, "plan_drop").rejects("reason", reason="").send(reason="A slip")
    assert cp(game.player, force) == 61


def test_a_kind_that_the_year_lacks_is_warned_of_and_holds_up_no_other_roll(game):
    player = Cast(year=3025, prefix="early-").player
    force = found(player, faction="clan_wolf")
    warning = "no table to roll a ProtoMech"
    assert warning in " ".join(plan_unit.preview(player.call(), force=force, kind="protomech").notes)
    point, mech = plan(player, force, "protomech"), plan(player, force)
    assert "leaving a ProtoMech" in roll_remaining(player.call(), force=force).summary
    assert (fresh(point).awaits, fresh(mech).awaits) == ("roll", "")
    refused(warning, player, roll_remaining, force=force)


def test_a_gm_may_overrule_a_target_above_twelve(game, new_force):
    wish = Wish("", table="clan_wolf", design=design(game, "Dire Wolf Prime"))
    unit = plan(game.player, new_force, "mech", "assault")
    entry = roll_design(game.gm.call(6, 6, overruling="An heirloom"), unit=unit, wish=wish)
    assert ("against 12+" in entry.summary, fresh(unit).name) == (True, wish.design.name)


def test_a_force_of_stars_is_told_why_the_example_is_a_lance(game, new_force):
    edit_force(game.player.call(), force=new_force, name=new_force.name, formation="star", notes="")
    for route in ("build", "plan_lance"):
        assert "printed example for 73 CP" in game.player.client.get(new_force.url(route)).text
