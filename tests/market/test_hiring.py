from decimal import Decimal

import pytest

from campaigns.catalogue.actions import type_in_design
from campaigns.formats.listed import Listed
from campaigns.market.purchases import hire_crew, hire_infantry
from campaigns.roster import steps
from campaigns.roster.actions import assign_crew
from campaigns.roster.models import Crew, Unit
from rules.units import Kind, Motive
from tests.play import design, fresh, fund, give, purse, unit
from tests.roster.checks import Form, made, proven, refused


@pytest.fixture(autouse=True)
def _funded(game, force):
    fund(game, force, sp=5000)


def test_every_crew_costs_its_row(game, force):
    for name, sp in {"Wasp": 50, "Shilone": 50, "Vedette": 40, "Roc": 2500, "Leopard": 19, "Invader": 152}.items():
        empty = give(game, force, name, crewed=False)
        entry = hire_crew(game.player.call(), force=force, unit=empty)
        assert (entry.lines.get().amount, fresh(empty).crew) == (-sp, made(Crew, entry))


def test_the_roll_gives_the_skills(game, force):
    for dice, skills in {
        (2, 3): "5/6",
        (3, 3): "4/5",
        (4, 5): "4/5",
        (5, 5): "3/4",
        (5, 6): "3/4",
        (6, 6): "2/3",
    }.items():
        assert made(Crew, hire_crew(game.player.call(*dice), force=force, kind="mech")).skills == skills


def test_a_bonus_is_paid_before_the_roll(game, force):
    crew = made(Crew, proven(game, game.player, hire_crew, 4, 4, force=force, kind="vehicle", bonus=4))
    assert (crew.skills, purse(force)) == ("2/3", (0, 5000 - 240, 0))


def test_crews_that_cannot_be_hired(game, shared_force):
    for words, options in {
        "from 0 to 4": {"kind": "mech", "bonus": 5},
        "Buy the unit first": {"kind": "dropship"},
        "Hire the whole unit": {"kind": "infantry"},
        "already has a crew": {"unit": unit(shared_force, "Marauder")},
        "belongs to partner": {"unit": unit(shared_force, "Wolverine")},
    }.items():
        refused(words, game.player, hire_crew, force=shared_force, **options)


def test_a_gm_hires_for_the_units_owner(game, shared_force):
    wolverine = unit(shared_force, "Wolverine")
    assign_crew(game.partner.call(), unit=wolverine, crew=None)
    assert made(Crew, hire_crew(game.gm.call(), force=shared_force, unit=wolverine)).owner == game.partner.member


def test_infantry_is_priced_by_the_trooper_and_rounded_once(game, force):
    for motive, sp in {"foot": 74, "jump": 147, "motorized": 294, "mechanized": 420}.items():
        entry = hire_infantry(game.player.call(), force=force, motive=motive, troopers=21)
        assert entry.lines.get().amount == -sp


def test_only_standard_infantry_is_hired_freely(game, force):
    for name in ("Foot Platoon (Laser XCT)", "IS Standard"):
        refused("availability roll", game.player, hire_infantry, force=force, design=design(game, name))
    refused("from 1 to 50", game.player, hire_infantry, force=force, troopers=0)
    entry = proven(game, game.player, hire_infantry, 6, 4, force=force, design=design(game, "Clan Foot Point"))
    assert (made(Unit, entry).crew.skills, purse(force)) == ("3/–", (0, 5000 - 88, 0))


def test_a_handful_of_troopers_is_no_platoon_unless_a_gm_says_so(game, force):
    type_in_design(
        game.player.call(), unit=Listed("Pickets", "", Kind.INFANTRY, Decimal(1), troopers=7, motive=Motive.FOOT)
    )
    for what in ({"troopers": 1}, {"troopers": 19}, {"design": design(game, "Pickets")}):
        refused("20 troopers at least", game.player, hire_infantry, force=force, **what)
    assert made(Unit, hire_infantry(game.player.call(), force=force, troopers=20)).troopers == 20
    assert made(Unit, hire_infantry(game.gm.call(overruling="Bodyguards"), force=force, troopers=4)).troopers == 4


def test_a_full_roster_refuses_before_the_dice_and_only_what_it_has_no_room_for(game, force, monkeypatch):
    monkeypatch.setattr(steps, "MOST_CREWS", 5)
    hire_infantry(game.player.call(), force=force)
    refused("5 crews at most", game.player, hire_infantry, force=force)
    give(game, force, "Wasp", crewed=False)
    monkeypatch.setattr(steps, "MOST_CREWS", 9)
    monkeypatch.setattr(steps, "MOST_UNITS", 6)
    refused("6 units at most", game.player, hire_infantry, force=force)
    assert hire_crew(game.player.call(), force=force, kind="mech").rolled


def test_the_hiring_pages(game, force):
    give(game, force, "Wasp", crewed=False)
    tank = give(game, force, "Vedette", crewed=False)
    form = Form(game.player, force, "hire_crew", f"?unit={tank.pk}")
    form.rejects("die_2", crew_name="Bob", dice="typed", die_1=6, die_2=0)
    form.send(crew_name="Bob", dice="typed", die_1=6, die_2=6)
    assert (fresh(tank).crew.name, fresh(tank).crew.skills) == ("Bob", "2/3")
    Form(game.player, force, "hire_infantry").rejects("troopers", troopers="", motive="jump").send(motive="jump")
    form = Form(game.player, force, "hire_infantry").rejects("design", how="listed", design="Laser XCT")
    form.send(how="listed", design="Foot Platoon (Rifle)", troopers="")
    assert purse(force) == (0, 5000 - 40 - 196 - 98, 0)
