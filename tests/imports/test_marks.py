"""A record sheet's marks go out to MegaMek, and come back location by location."""

import pytest

from campaigns.formats.force_lists import Machine
from campaigns.formats.mul import read_mul
from campaigns.formats.mul_marks import marks_in
from campaigns.formats.mul_writer import left_out, write_mul
from campaigns.roster.marks import marks_of
from campaigns.sheets.marking import mark_unit
from rules.sheets import pencil
from rules.sheets.printed import layout_of
from rules.sheets.state import Marks
from rules.units import Damage
from tests import play
from tests.builds import ATLAS, AXMAN, QUAD, TANK, VTOL
from tests.imports.files import CT, LA, LT, RT, ammo, at, entity, hit, mul, record
from tests.imports.pages import fill, send, take

DENTED = Marks(armor={"ct": 6}, spent={"lt:1": 2})


@pytest.mark.parametrize(
    ("build", "marks"),
    [
        (ATLAS, Marks(armor={"ct": 47, "lt_rear": 3}, structure={"ct": 2, "rt": 21}, slots={"ct:4": 1, "lt:3": 1})),
        (AXMAN, Marks(slots={"ct:11": 1, "lt:4": 1}, spent={"lt:5": 1})),
        (QUAD, Marks(structure={"la": 17}, slots={"rl:1": 1})),
        (
            TANK,
            Marks(
                armor={"turret": 4},
                slots={"turret:2": 1},
                spent={"body:2": 3},
                faults={"mp_lost": 2, "motive_heavy": 1, "motive_minor": 1, "sensors": 2, "stabilizer:front": 1},
            ),
        ),
        (VTOL, Marks(armor={"rotor": 1}, faults={"mp_lost": 1, "flight_stabilizer": 1})),
    ],
)
def test_what_is_written_reads_back(build, marks):
    layout = layout_of(build)
    unit = Machine("Some Unit", 0, damage=Damage.HEAVY, layout=layout, marks=pencil.kept(layout, marks))
    assert marks_in(read_mul(write_mul([("Some", unit)])).units[0].state, layout) == unit.marks
    assert left_out(unit) == []


def test_figures_beyond_the_design_and_other_munitions():
    inside = at(CT, hit(40), armor=99), at(LT, ammo(11, "IS Ammo SRM-6 Tandem-Charge", 7), armor=30), at(12, armor=0)
    state = read_mul(mul(entity("Atlas AS7-D", *inside))).units[0].state
    assert marks_in(state, layout_of(ATLAS)) == Marks(armor={"lt": 2})


def test_a_damaged_unit_goes_to_megamek_and_comes_back_worse(game, force):
    unit = play.unit(force, "Hunchback")
    mark_unit(game.player.call(), unit=unit, marks=DENTED)
    battle = play.engage(game, force)
    sent = game.player.client.get(battle.url("battle_mul"), {"list": str(force.pk)}).content.decode()
    assert '<armor points="20" />' in sent
    assert '<slot index="1" type="IS Ammo AC/20" shots="3" />' in sent
    hurt = at(CT, hit(4), armor=20), at(LT, ammo(1, "IS Ammo AC/20", 1))
    content = record(
        survivors=[entity(unit.name, *hurt, id=unit.pk, pilot=unit.crew.name)],
        salvage=[entity("Wasp WSP-1A", at(CT, gone=True), at(LA, armor=1))],
        kills=[("Wasp WSP-1A", unit.pk)],
    )
    fill(game.player, battle, content, holder="us")
    assert send(game.gm, battle.url("report")).status_code == 302
    unit, prize = play.fresh(unit), play.unit(force, "Wasp")
    assert marks_of(unit) == Marks(armor={"ct": 6}, slots={"ct:4": 1}, spent={"lt:1": 4})
    assert (unit.damage, unit.spent_ammo) == ("heavy", {"introductory": "0.8"})
    assert (marks_of(prize).structure, marks_of(prize).armor["la"]) == ({"ct": 6}, 3)


def test_a_game_that_started_intact_repairs_nothing(game, force):
    unit = play.unit(force, "Hunchback")
    mark_unit(game.player.call(), unit=unit, marks=DENTED)
    battle = play.engage(game, force)
    fill(game.player, battle, record(survivors=[entity(unit.name, at(RT, armor=10), id=unit.pk)]), holder="us")
    send(game.gm, battle.url("report"))
    assert marks_of(play.fresh(unit)) == Marks(armor={"ct": 6, "rt": 10}, spent={"lt:1": 2})


def test_a_force_list_brings_its_marks_and_the_same_list_again_changes_nothing(game, force):
    content = mul(entity("Atlas AS7-D", at(RT, ammo(11, "IS Ammo AC/20", 2), armor=0, structure=20)))
    assert take(game.gm, force, content, reason="A patron").status_code == 302
    atlas = play.unit(force, "Atlas")
    assert marks_of(atlas) == Marks(armor={"rt": 32}, structure={"rt": 1}, spent={"rt:11": 3})
    assert (atlas.damage, atlas.spent_ammo) == ("heavy", {"introductory": "0.6"})
    assert (
        take(
            game.gm, force, game.gm.client.get(force.url("force_mul"), {"list": "force"}).content, reason="Again"
        ).status_code
        != 302
    )
