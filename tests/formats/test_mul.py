import codecs
import re
from decimal import Decimal

import pytest

from campaigns.formats.force_lists import Machine
from campaigns.formats.listed import Unreadable
from campaigns.formats.mul import is_mul, read_mul
from campaigns.formats.mul_writer import left_out, write_mul
from rules.units import Damage, Kind
from tests.imports.files import CT, at, entity, mul, record

LANCE = mul(entity("Atlas AS7-D", at(CT, armor=4), pilot="Zoë Müller", hits=2), entity("Wasp WSP-1A")).decode()


@pytest.mark.parametrize(
    "content",
    [
        codecs.BOM_UTF8 + LANCE.encode(),
        LANCE.encode("utf-16"),
        LANCE.encode("cp1252"),
        LANCE.replace("\n", "\r\n").encode(),
        LANCE.replace("\n", "\r").encode(),
        LANCE.replace("entity", "Entity").replace("unit>", "UNIT>").encode(),
    ],
)
def test_however_it_was_saved_it_reads_the_same(content):
    assert is_mul(content)
    assert read_mul(content) == read_mul(LANCE.encode())


def test_the_least_that_megamek_loads_has_a_regular_pilot():
    (unit,) = read_mul(b'<entity chassis="Atlas AS7-D"/>').units
    assert unit.to_json() == {"name": "Atlas AS7-D", "gunnery": 4, "piloting": 5, "wounds": 0}


def test_split_gunnery_and_cockpits_with_several_seats():
    seats = '<crewMember slot="1" name="Aft" gunnery="5" piloting="6"/>'
    seats += '<crewMember slot="0" name="Fore" gunneryL="2" gunneryM="3" gunneryB="3" piloting="4" hits="1"/>'
    (unit,) = read_mul(mul(f'<entity chassis="Ares"><crew>{seats}</crew></entity>')).units
    assert (unit.pilot, unit.gunnery, unit.piloting, unit.wounds) == ("Fore", 2, 4, 1)


def test_a_bad_unit_or_skill_is_reported_with_its_line_and_the_rest_load():
    found = read_mul(mul("<entity model='X'/>\n", entity("Wasp WSP-1A", gunnery=9), entity("Atlas AS7-D")))
    assert [(unit.name, unit.gunnery) for unit in found.units] == [("Wasp WSP-1A", None), ("Atlas AS7-D", 4)]
    assert found.warnings == [
        "Line 3 was skipped: its unit has no chassis.",
        "Line 5: Gunnery and Piloting must each be from 0 to 8.",
    ]


def test_a_name_that_megamek_left_unescaped_is_read_and_reported():
    found = read_mul(mul(entity("Wasp WSP-1A", pilot="<b>Ō'Brien & Söhne &quot;Jr&quot;</b>")))
    assert found.units[0].pilot == '<b>Ō\'Brien & Söhne "Jr"</b>'
    assert found.warnings == ["Line 4: a name holds & or <, which is not valid XML. It was read as plain text."]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (LANCE.encode()[:-30], "broken on line 8: the file stops short"),
        (b"<unit>\n<entity></unit>", "broken on line 2: mismatched tag"),
        (b"<unit>" + b"<a>" * 50_000, "nested more than 20"),
        (b'<!DOCTYPE unit [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]><unit>&b;</unit>', "declares XML entities"),
        (mul(*[entity("Wasp WSP-1A")] * 1001), "limit of 1,000 units"),
        (b"<unit>" + b" " * 2**22 + b"</unit>", "limit of 3 MB"),
        (b"<ratgen/>", "no .mul file"),
    ],
    ids=range(7),
)
def test_a_broken_or_outsized_file_gets_a_plain_refusal(content, words):
    with pytest.raises(Unreadable, match=words):
        read_mul(content)


def test_an_ejected_pilot_is_no_unit_and_no_kill_but_can_die_on_foot():
    found = read_mul(
        record(
            survivors=[entity("Atlas AS7-D", id="a")],
            salvage=[entity("Wasp WSP-1A", pilot="Rook", externalId="p", hits=1), entity("Foot (Laser)", moves="Leg")],
            devastated=[entity("MechWarrior Rook", moves="Leg", pilot="Rook", externalId="p", hits="Dead")],
            kills=[("Wasp WSP-1A #2", "a"), ("MechWarrior Rook", "a"), ("Foot (Laser)", "a")],
        )
    )
    assert [(unit.kills, unit.wounds, unit.killer) for unit in found.units] == [(1, 0, ""), (0, 6, "a"), (0, 0, "a")]


def test_what_is_written_reads_back_and_what_megamek_cannot_take_is_named():
    unit = Machine("Mad Cat (Timber Wolf) Prime", 0, "u", "=1+1", pilot='<b>Ō\'Brien & "Söhne"</b>', pilot_id="p")
    unit.gunnery, unit.piloting, unit.wounds, unit.edge, unit.damage = 0, 2, 3, 2, Damage.HEAVY
    unit.abilities = ("dodge", "sniper", "marksman")
    written = write_mul([("Mad Cat (Timber Wolf)", unit)])
    assert b'chassis="Mad Cat (Timber Wolf)" model="Prime" externalId="u"' in written
    assert b'advantages="dodge_maneuver::sniper" edge="edge 2::' in written
    found = read_mul(written)
    assert (found.units[0].to_json(), found.warnings) == (unit.to_json(), [])
    assert left_out(unit) == ["its heavy damage", "Marksman"]


def test_troops_go_out_with_their_losses():
    platoon = Machine("Foot Platoon (Laser)", 0, kind=Kind.INFANTRY, troopers=28, casualties=5, gunnery=4, piloting=8)
    squad = Machine("Elemental [Laser]", 0, kind=Kind.BATTLE_ARMOR, troopers=5, casualties=2, gunnery=3, piloting=4)
    men, suits = (unit.state.locations for unit in read_mul(write_mul([("", platoon), ("", squad)])).units)
    assert men[0].structure == 23
    assert [index for index, suit in suits.items() if suit.gone] == [4, 5]


@pytest.mark.parametrize(
    ("kind", "use"), [("mech", b"edge 2::edge_when_headhit::"), ("fighter", b"::edge_when_aero_ko::")]
)
def test_edge_is_switched_on_for_what_can_befall_the_unit(kind, use):
    written = write_mul([("", Machine("Seydlitz", 0, kind=kind, gunnery=4, piloting=5, edge=2))])
    assert (use in written, read_mul(written).units[0].edge) == (True, 2)


def test_triggers_alone_do_not_say_how_much_edge_is_left():
    (unit,) = read_mul(mul(entity("Wasp WSP-1A", edge="edge_when_ko::edge_when_tac"))).units
    assert (unit.edge, unit.edge_unsure) == (None, True)


@pytest.mark.parametrize("guns", ['<location index="0" isDestroyed="true"/> GUNS', ""])
def test_a_gun_emplacement_is_no_kill(guns):
    bunker = entity("Bunker (Dual)", '<motive damage="0" penalty="0"/>', guns, moves="None")
    content = record(survivors=[entity("Atlas AS7-D", id="a")], salvage=[bunker], kills=[("Bunker (Dual)", "a")])
    assert read_mul(content).units[0].kills == 0


def test_a_callsign_and_a_commander_go_out_and_come_back():
    written = write_mul([("", Machine("Wasp", 0, pilot="Ilse", callsign="Hammer", commander=True))])
    assert (b'nick="Hammer"' in written, b'commander="true"' in written) == (True, True)
    assert [(unit.callsign, unit.commander) for unit in read_mul(written).units] == [("Hammer", True)]


@pytest.mark.parametrize(
    ("model", "current", "old"),
    [("", "(Sqd5)", "(Standard)"), ("(Sqd5)", "(Sqd5)", "(Standard)"), ("[Laser]", "[Laser](Sqd5)", "[Laser]")],
)
def test_a_squad_goes_out_under_the_name_that_each_megamek_knows(model, current, old):
    squad = [("Gnome", Machine(f"Gnome {model}".strip(), 0, kind=Kind.BATTLE_ARMOR, troopers=5))]
    assert f'chassis="Gnome" model="{current}"'.encode() in write_mul(squad)
    assert f'chassis="Gnome" model="{old}"'.encode() in write_mul(squad, old_names=True)


def test_a_crews_size_is_written_where_it_is_known_and_otherwise_named():
    tank, ship = Machine("Tank", 0, kind=Kind.VEHICLE, tons=Decimal(50)), Machine("Ship", 0, kind=Kind.DROPSHIP)
    assert re.findall(rb'size="(.*?)"', write_mul([("", tank), ("", ship)])) == [b"4"]
    assert left_out(ship) == ["the size of its crew"]
