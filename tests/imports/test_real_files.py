"""MegaMek's own files, which are kept outside the repository."""

import pytest

from campaigns.formats.mtf import mtf_in
from campaigns.formats.mul import read_mul
from campaigns.formats.mul_damage import Blueprint, harm_of
from campaigns.formats.text import lines_of
from campaigns.imports.forces.reading import as_json
from rules.chaos.crippling import Verdict, judge
from rules.ruleset import default_ruleset
from tests.real_files import DATA

pytestmark = pytest.mark.skipif(not DATA.is_dir(), reason="Set WARCHEST_SHARED to the folder that holds data/mul.")

# Each unit's name, pilot, skills, wounds, damage, and in a record its kills and section. Model-labelled from the XML.
FACTS = {
    "battles/lance-before.mul": """
        Warhammer WHM-6R|Ilse Varga|3|4|0|none
        Shadow Hawk SHD-2H|Tomas Reyes|4|5|0|none
        Hunchback HBK-4G|Mei Okafor|3|5|0|none
        Locust LCT-1V|Dag Brandt|4|4|0|none""",
    "battles/lance-after.mul": """
        Warhammer WHM-6R|Ilse Varga|3|4|1|heavy|0|survivors
        Shadow Hawk SHD-2H|Tomas Reyes|4|5|0|minor|0|survivors
        Hunchback HBK-4G|Mei Okafor|3|5|1|minor|1|survivors
        Locust LCT-1V|Dag Brandt|4|4|0|none|3|survivors
        Thunderbolt TDR-5S|Rook|4|5|0|destroyed|0|salvage
        Jenner JR7-D|Marl|4|5|4|destroyed|0|salvage
        Wasp WSP-1A|Finch|5|6|0|destroyed|0|salvage
        Centurion CN9-A|Sable|4|5|6|destroyed|0|devastated
        Wasp WSP-1A|Wren|5|6|2|destroyed|0|devastated""",
    "battles/combined-before.mul": """
        Atlas AS7-D|Ilse Varga|3|4|0|none
        Hatchetman HCT-6D|Tomas Reyes|3|4|0|none
        Vedette Medium Tank (RAC)|Pia Lund|4|5|0|none
        Warrior Attack Helicopter H-7|Omar Diaz|4|5|0|none
        Foot Platoon (Laser)|Sergeant Kell|4|5|0|none""",
    "battles/combined-after.mul": """
        Warrior Attack Helicopter H-7|Omar Diaz|4|5|0|none|0|survivors
        Foot Platoon (Laser)|Sergeant Kell|4|5|0|heavy|0|survivors
        Vedette Medium Tank (RAC)|Pia Lund|4|5|0|crippled|0|survivors
        Manticore Heavy Tank (Standard)|Hale|4|5|0|crippled|1|allies
        Uller (Kit Fox) Prime|Bree|3|4|0|heavy|0|salvage
        Elemental Battle Armor [Laser]|Dara|3|4|0|heavy|0|salvage
        Atlas AS7-D|Ilse Varga|3|4|6|destroyed|0|salvage
        Griffin GRF-1N|Noor|4|5|0|destroyed|0|salvage
        Cougar Prime|Cato|3|4|0|crippled|0|salvage
        Hatchetman HCT-6D|Tomas Reyes|3|4|0|crippled|0|salvage
        Mad Cat (Timber Wolf) Prime|Aldric|3|4|0|crippled|0|retreated""",
    "battles/garrison-defeat-after.mul": """
        Starslayer STY-3D|Ana Holt|3|4|0|minor|0|salvage
        Bushwacker BSW-X1|Ben Iqbal|4|4|0|minor|0|salvage
        Cavalier Battle Armor [Flamer]|Cy Marsh|4|5|0|minor|0|salvage
        Raven RVN-3L|Di Novak|4|5|0|heavy|0|salvage
        Foot Platoon (Laser)|Ivo|4|5|6|destroyed|0|salvage
        UrbanMech UM-R60|Gus|4|5|2|destroyed|0|salvage
        Vedette Medium Tank (Standard)|Eck|4|5|0|destroyed|0|devastated
        Rifleman RFL-3N|Hob|4|5|3|destroyed|0|devastated
        Vedette Medium Tank (Standard)|Fay|4|5|0|destroyed|0|devastated""",
    "upstream/AlliedCRDAce.mul": "Crusader CRD-3L|Munemi Sato|2|3|0|none",
    "upstream/bbo.mul": "Dart DRT-4S|Unnamed|4|5|1|minor",
    "upstream/MercHeat.mul": """
        Phoenix Hawk PXH-1D|David Withecombe|3|3|0|none
        Vulcan VL-5T|Daniel Surapanani|3|4|0|none
        Javelin JVN-10F 'Fire Javelin'|Feonilla Brabenec|3|4|0|none
        Firestarter FS9-M 'Mirage'|Meric Arslan|2|3|0|none""",
    "upstream/The Blackcoats - Medium Lance 3066.mul": """
        Crusader CRD-4D-MF|Captain Mary "Swarm" Farmand|2|3|0|none
        Nightsky NGS-4S|Sergeant Ylva Morishita|4|3|0|none
        Enforcer III ENF-6G|Sergeant Ju-ao Niu|4|4|0|none
        Venom SDR-9KB|Sergeant Luca Sekine|4|4|0|none""",
}
OTHERS = {"upstream/Example.mul", "upstream/Clan Boxset RS all.mul"}


def units_in(name):
    read = as_json(default_ruleset(), read_mul((DATA / "mul" / name).read_bytes()), {})
    assert read["warnings"] == []
    return read["units"]


def test_no_file_goes_untested():
    assert {f"{path.parent.name}/{path.name}" for path in DATA.glob("mul/*/*.mul")} == FACTS.keys() | OTHERS


@pytest.mark.parametrize("name", FACTS)
def test_each_unit_of_a_file(name):
    keys = ("name", "pilot", "gunnery", "piloting", "wounds", "damage", "kills", "section")
    read = ["|".join(str(unit[key]) for key in keys if key in unit) for unit in units_in(name)]
    assert read == [line.strip() for line in FACTS[name].strip().splitlines()]


def test_an_old_list_of_damaged_units_of_three_kinds():
    units = units_in("upstream/Example.mul")
    damage = {
        kind: " ".join(u["damage"] for u in units if u["kind"] == kind) for kind in ("mech", "vehicle", "fighter")
    }
    assert damage == {
        "mech": "heavy heavy heavy destroyed none heavy crippled crippled crippled",
        "vehicle": "heavy crippled destroyed none crippled crippled crippled",
        "fighter": "heavy crippled destroyed",
    }
    assert (units[13]["name"], units[9]["piloting"], units[7]["wounds"]) == ("Rhino", 0, 3)


def test_a_list_whose_plain_gunnery_beats_the_split_one():
    units = units_in("upstream/Clan Boxset RS all.mul")
    assert (len(units), {unit["damage"] for unit in units}) == (24, {"none"})
    assert [units[2][key] for key in ("name", "pilot", "gunnery")] == ["Grendel (Mongrel) Prime", "Larraya Muñóz", 3]


def test_its_own_design_file_shows_that_a_lost_torso_took_the_engine():
    (design,) = mtf_in(lines_of((DATA / "mtf/2026/Hatchetman HCT-6D.mtf").read_bytes())).units
    wreck = read_mul((DATA / "mul/battles/combined-after.mul").read_bytes()).units[9]
    harm = harm_of(wreck, Blueprint(design.kind, build=design.build))
    assert judge(default_ruleset(), harm) == Verdict("crippled", "3 engine hits; right torso destroyed", immobile=True)


def test_abilities_edge_and_troops():
    (ace,) = units_in("upstream/AlliedCRDAce.mul")
    assert (ace["abilities"], ace["edge"]) == (["jumping_jack", "cluster_master", "weapon_specialist"], 2)
    troops = [(u["kind"], u["casualties"]) for u in units_in("battles/combined-after.mul") if "casualties" in u]
    assert troops == [("infantry", 1), ("battle_armor", 1)]
