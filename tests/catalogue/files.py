"""Small design files, tables and zips, and ways to import them."""

import io
import zipfile

from campaigns.catalogue.importing import import_for_campaign, import_for_site
from campaigns.catalogue.plans import Options
from campaigns.formats.parcel import Parcel
from campaigns.formats.rat import TWO_DICE

LIGHTS = ["Locust LCT-1V", "Stinger STG-3R", "Wasp WSP-1A", "Commando COM-2D", "Javelin JVN-10N", "Spider SDR-5V"]
LIGHTS += ["UrbanMech UM-R60", "Valkyrie VLK-QA", "Firestarter FS9-H", "Jenner JR7-D", "Panther PNT-9R"]
UNITS_TXT = b"""Chassis|Model|MUL ID|Combined|Clan|Weight|Intro Date|Unit Type|BV|Cost|Rules|Chassis|Notes
Cat|A|1|Cat (Wolf) A|true|75.0|2945|Biped Mek|2737|24106250|2|Type W|one|two
Mole Tank||-1|Mole Tank |false|45.0|2900|Tank|0|725000|F|--|--
Jump Platoon|(MG)|3|Jump Platoon (MG)|false|3.5|2400|Infantry|80|1000|2|--|--
"""
PLACES = ["Left Arm", "Right Arm", "Left Torso", "Right Torso", "Center Torso", "Head", "Left Leg", "Right Leg"]


def mtf(chassis="Badger", model="BGR-1", header=None, **changes):
    values = {
        **{"Config": "Biped", "techbase": "Inner Sphere", "era": 2802, "rules level": 1, "mass": 55},
        **{"engine": "275 XL Engine(IS)", "structure": "IS Endo-Steel", "heat sinks": "12 IS Double"},
        **{"walk mp": 5, "jump mp": 3, "armor": "Ferro-Fibrous(Inner Sphere)"},
        **{
            f"{place} armor": 10 + step
            for step, place in enumerate(["LA", "RA", "LT", "RT", "CT", "HD", "LL", "RL", "RTL", "RTR", "RTC"])
        },
        **changes,
    }
    lines = [*(header or [f"chassis:{chassis}", f"model:{model}"]), ""]
    lines += [f"{key}:{value}" for key, value in values.items() if value is not None]
    lines += ["", "Weapons:2", "PPC, Right Arm", "2 Small Laser, Center Torso (R)"]
    for place in PLACES:
        lines += ["", f"{place}:", f"{place} Part", "Cargo:SIZE:1.0", *["-Empty-"] * 10]
    return "\n".join([*lines, "", "overview:Slow: but sturdy.", ""]).encode()


def blk(**changes):
    blocks = {
        **{"UnitType": "Tank", "Name": "Mole Tank", "Model": "(AC)", "year": 2900, "type": "IS Level 1"},
        **{"motion_type": "Tracked", "cruiseMP": 4, "engine_type": 1, "armor": "20\n18\n17\n12\n22"},
        **{"Turret Equipment": "Autocannon/5", "overview": "<p>\nIt digs.", "tonnage": "45.0"},
        **changes,
    }
    return "".join(f"<{tag}>\n{value}\n</{tag}>\n\n" for tag, value in blocks.items() if value is not None).encode()


def platoon(**changes):
    blocks = {"UnitType": "Infantry", "motion_type": "Leg", "squad_size": 7, "squadn": 4, "antimek": 8}
    return blk(**{"tonnage": None, "armor": None, "Turret Equipment": None, **blocks, **changes})


def rat(title="Mercenaries Light B 'Mech", names=LIGHTS, weights=TWO_DICE):
    return "\n".join([title, *(f"{name},{weight}" for name, weight in zip(names, weights, strict=False))]).encode()


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def parcel(*contents):
    whole = Parcel()
    for content in contents:
        whole.add("file", content)
    return whole


def for_site(*contents, **options):
    return import_for_site(parcel(*contents), Options(**options))


def for_campaign(cast, *contents, **options):
    return import_for_campaign(cast.gm.call(), name="file", parcel=parcel(*contents), options=Options(**options))


def era(chassis, year=3067):
    """`chassis` gives each name's availability, and that of each of its models."""
    parts = [f"<?xml version='1.0' encoding='UTF-8'?>\n<!-- Era {year}-->\n<ratgen><factions/><units>"]
    for name, (codes, models) in chassis.items():
        parts.append(f"<chassis name='{name}' unitType='Mek'><availability>{codes}</availability>")
        parts += [f"<model name='{model}'><availability>{own}</availability></model>" for model, own in models.items()]
        parts.append("</chassis>")
    return "\n".join([*parts, "</units></ratgen>"]).encode()
