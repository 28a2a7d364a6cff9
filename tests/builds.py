"""Builds for tests that need no database and no files."""

from msgspec.structs import replace

from rules.builds.storage import load, padded, unpacked

# Atlas AS7-D
ATLAS = load(
    {
        "v": 2,
        "tons": 100,
        "walk": 3,
        "engine_rating": 300,
        "armor": {
            "HD": 9,
            "CT": 47,
            "RT": 32,
            "LT": 32,
            "RA": 34,
            "LA": 34,
            "RL": 41,
            "LL": 41,
            "CTR": 14,
            "RTR": 10,
            "LTR": 10,
        },
        "heat_sinks": 20,
        "contents": {
            "LA": "@hand;Heat Sink;Medium Laser",
            "RA": "@hand;Heat Sink;Medium Laser",
            "LT": "Heat Sink;LRM 20*5;SRM 6*2;IS Ammo LRM-20*2;IS Ammo SRM-6",
            "RT": "Autocannon/20*10;IS Ammo AC/20*2",
            "CT": "@core;Medium Laser (R)*2",
            "HD": "@cockpit;Heat Sink;@sensors",
            "LL": "@leg;Heat Sink*2",
            "RL": "@leg;Heat Sink*2",
        },
    }
)
# Locust LCT-1V
LOCUST = load(
    {
        "v": 2,
        "tons": 20,
        "walk": 8,
        "engine_rating": 160,
        "armor": {
            "HD": 8,
            "CT": 10,
            "RT": 8,
            "LT": 8,
            "RA": 4,
            "LA": 4,
            "RL": 8,
            "LL": 8,
            "CTR": 2,
            "RTR": 2,
            "LTR": 2,
        },
        "heat_sinks": 10,
        "contents": {
            "LA": "@arm;Machine Gun",
            "RA": "@arm;Machine Gun",
            "LT": "",
            "RT": "",
            "CT": "@core;Medium Laser;IS Ammo MG - Full",
            "HD": "@cockpit;;@sensors",
            "LL": "@leg;Heat Sink*2",
            "RL": "@leg;Heat Sink*2",
        },
    }
)
# Hunchback HBK-4G
HUNCHBACK = load(
    {
        "v": 2,
        "tons": 50,
        "walk": 4,
        "engine_rating": 200,
        "armor": {
            "HD": 9,
            "CT": 26,
            "RT": 20,
            "LT": 20,
            "RA": 16,
            "LA": 16,
            "RL": 20,
            "LL": 20,
            "CTR": 5,
            "RTR": 4,
            "LTR": 4,
        },
        "heat_sinks": 13,
        "contents": {
            "LA": "@hand;Medium Laser",
            "RA": "@hand;Medium Laser",
            "LT": "IS Ammo AC/20*2",
            "RT": "Autocannon/20*10",
            "CT": "@core;Heat Sink",
            "HD": "@cockpit;Small Laser;@sensors",
            "LL": "@leg;Heat Sink*2",
            "RL": "@leg;Heat Sink*2",
        },
    }
)
# Axman AXM-1N
AXMAN = load(
    {
        "v": 2,
        "tons": 65,
        "walk": 4,
        "jump": 4,
        "engine": "xl",
        "engine_rating": 260,
        "armor_type": "ferro_fibrous",
        "armor": {
            "HD": 9,
            "CT": 28,
            "RT": 21,
            "LT": 21,
            "RA": 17,
            "LA": 17,
            "RL": 24,
            "LL": 24,
            "CTR": 6,
            "RTR": 6,
            "LTR": 6,
        },
        "heat_sinks": 10,
        "sink_type": "double",
        "contents": {
            "LA": "@hand;ISLargePulseLaser*2;IS Ferro-Fibrous*6",
            "RA": "@hand;Hatchet*5;Medium Laser*3",
            "LT": "Engine*3;IS Ammo AC/20*2;ISCASE;IS Ferro-Fibrous*6",
            "RT": "Engine*3;Autocannon/20*8;IS Ferro-Fibrous",
            "CT": "@core;Autocannon/20*2",
            "HD": "@cockpit;IS Ferro-Fibrous;@sensors",
            "LL": "@leg;Jump Jet*2",
            "RL": "@leg;Jump Jet*2",
        },
    }
)
# Goliath GOL-1H
QUAD = load(
    {
        "v": 2,
        "config": "quad",
        "tons": 80,
        "walk": 4,
        "engine_rating": 320,
        "armor": {
            "HD": 9,
            "CT": 30,
            "RT": 20,
            "LT": 20,
            "RA": 24,
            "LA": 24,
            "RL": 30,
            "LL": 30,
            "CTR": 19,
            "RTR": 13,
            "LTR": 13,
        },
        "heat_sinks": 17,
        "contents": {
            "LA": "@leg;Heat Sink",
            "RA": "@leg;Heat Sink",
            "LT": "LRM 10*2;Machine Gun;IS Ammo MG - Full",
            "RT": "PPC*3;LRM 10*2;Machine Gun",
            "CT": "@core;IS Ammo LRM-10*2",
            "HD": "@cockpit;Heat Sink;@sensors",
            "LL": "@leg;Heat Sink",
            "RL": "@leg;Heat Sink",
        },
    }
)
# Mad Cat (Timber Wolf) Prime
OMNI = load(
    {
        "v": 2,
        "tons": 75,
        "walk": 5,
        "clan": True,
        "omni": True,
        "engine": "xl",
        "engine_rating": 375,
        "clan_engine": True,
        "structure_type": "endo_steel",
        "armor_type": "ferro_fibrous",
        "clan_armor": True,
        "armor": {
            "HD": 9,
            "CT": 36,
            "RT": 25,
            "LT": 25,
            "RA": 24,
            "LA": 24,
            "RL": 32,
            "LL": 32,
            "CTR": 9,
            "RTR": 7,
            "LTR": 7,
        },
        "heat_sinks": 17,
        "sink_type": "double",
        "contents": {
            "LA": (
                "@forearm;CLDoubleHeatSink (OMNIPOD)*2;CLERLargeLaser (OMNIPOD);CLERMediumLaser (OMNIPOD);"
                "Clan Ferro-Fibrous"
            ),
            "RA": (
                "@forearm;CLDoubleHeatSink (OMNIPOD)*2;CLERLargeLaser (OMNIPOD);CLERMediumLaser (OMNIPOD);"
                "Clan Ferro-Fibrous"
            ),
            "LT": (
                "Engine*2;CLLRM20 (OMNIPOD)*4;CLMediumPulseLaser (OMNIPOD);Clan Ammo LRM-20 (OMNIPOD);"
                "Clan Endo Steel;Clan Ferro-Fibrous*2"
            ),
            "RT": (
                "Engine*2;CLLRM20 (OMNIPOD)*4;CLMG (OMNIPOD);Clan Ammo LRM-20 (OMNIPOD);"
                "Clan Machine Gun Ammo - Full (OMNIPOD);Clan Endo Steel;Clan Ferro-Fibrous*2"
            ),
            "CT": "@core;CLMG (OMNIPOD);Clan Endo Steel",
            "HD": "@cockpit;Clan Ferro-Fibrous;@sensors",
            "LL": "@leg;Clan Endo Steel*2",
            "RL": "@leg;Clan Endo Steel*2",
        },
    }
)
# Manticore Heavy Tank
TANK = load(
    {
        "v": 2,
        "kind": "vehicle",
        "config": "tracked",
        "tons": 60,
        "walk": 4,
        "armor": {"front": 42, "right": 33, "left": 33, "rear": 26, "turret": 42},
        "contents": {"body": "IS Ammo LRM-10;IS Ammo SRM-6", "front": "Medium Laser", "turret": "LRM 10;SRM 6;PPC"},
    }
)
# Warrior Attack Helicopter H-7
VTOL = load(
    {
        "v": 2,
        "kind": "vehicle",
        "config": "vtol",
        "tons": 21,
        "walk": 9,
        "engine": "ice",
        "armor": {"front": 6, "right": 5, "left": 5, "rear": 6, "rotor": 2},
        "contents": {"body": "IS Ammo SRM-4;IS Ammo AC/2", "front": "SRM 4;Autocannon/2"},
    }
)
# J. Edgar Light Hover Tank
HOVER = load(
    {
        "v": 2,
        "kind": "vehicle",
        "config": "hover",
        "tons": 25,
        "walk": 11,
        "armor": {"front": 30, "right": 19, "left": 19, "rear": 12, "turret": 24},
        "contents": {"body": "IS Ammo SRM-2", "turret": "Medium Laser;SRM 2*2"},
    }
)
# Elemental Battle Armor [Laser](Sqd5)
SUITS = load(
    {
        "v": 2,
        "kind": "battle_armor",
        "config": "jump",
        "tons": 5,
        "walk": 1,
        "jump": 3,
        "troopers": 5,
        "clan": True,
        "clan_armor": True,
        "armor": {"trooper": 10},
        "contents": {
            "point": (
                "CLBASmall Laser;CLBASRM2;BA-SRM2 Ammo;BAAPMount;InfantryAssaultRifle;SwarmMek;"
                "SwarmWeaponMek;StopSwarm;LegAttack;BABattleClaw"
            )
        },
        "unit_type": "battlearmor",
    }
)
# Foot Platoon (Laser)
PLATOON = load(
    {"v": 2, "kind": "infantry", "config": "leg", "tons": 2.5, "troopers": 28, "unit_type": "infantry", "contents": {}}
)


def altered(build, **changes):
    """A copy. A location's key takes its contents in short, as in `altered(ATLAS, LA="@hand;PPC*3", walk=4)`."""
    contents = dict(build.contents)
    for key in changes.keys() - set(build.__struct_fields__):
        lines = unpacked(changes.pop(key))
        contents[key] = padded(key, lines, build.config) if build.is_mech else tuple(lines)
    return replace(build, **{"contents": contents, **changes})
