"""Small unit lists in both layouts, and the real ones where they are at hand."""

import pytest

from tests.real_files import DATA

MEGAMEK_HEADER = (
    "Type,SubType,Name,Model,BV,Cost (Loaded), Cost (Unloaded),Year,TechLevel,Tonnage,Tech,Canon,Walk,Run,Jump"
)
MEKBAY_HEADER = "chassis,model,year,BV,cost,tonnage,level,techBase,type,subtype,omni,moveType,walk,jump,components"
REAL_MEGAMEK = "megamek-0.49.3-export.csv"
REAL_MEKBAY = "mek_catalog.csv"


def megamek_row(name="Badger", model="BGR-1", **changes):
    cells = {
        "type": "'Mech",
        "subtype": "BattleMech",
        "name": name,
        "model": model,
        "bv": 1234,
        "cost": 5_600_000,
        "unloaded": 5_500_000,
        "year": 2801,
        "level": "IS Introductory Box Set",
        "tons": "55.0",
        "tech": "IS",
        "canon": "Canon",
        "walk": 5,
        "run": 8,
        "jump": 0,
    }
    return ",".join(map(str, {**cells, **changes}.values()))


def mekbay_row(chassis="Badger", model="BGR-1", **changes):
    cells = {
        "chassis": chassis,
        "model": model,
        "year": 2801,
        "bv": 1234,
        "cost": 5_600_000,
        "tons": 55,
        "level": "Introductory",
        "tech": "Inner Sphere",
        "type": "Mek",
        "subtype": "BattleMek",
        "omni": 0,
        "movement": "Biped",
        "walk": 5,
        "jump": 0,
        "components": '"1xPPC:RA, 2xMedium Laser:CT"',
    }
    return ",".join(map(str, {**cells, **changes}.values()))


def megamek(*rows):
    return "\n".join(["A banner", "Another banner", MEGAMEK_HEADER, *rows, ""]).encode()


def mekbay(*rows):
    return "\n".join([MEKBAY_HEADER, *rows, ""]).encode("utf-8-sig")


def real_list(name):
    return real_data(f"catalogue/{name}")


def real_data(name=""):
    """The real files may not be redistributed, so they live outside the repository."""
    path = DATA / name
    if not path.exists():
        pytest.skip(f"No real files: set WARCHEST_SHARED to a folder that holds data/{name}.")
    return path
