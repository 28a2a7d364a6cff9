"""Ready-made squads to start from. They are ours, and each fits the default limits."""

from rules.ambush.kit import Kit
from rules.ambush.weapons import Armor

_FRAG = "high_explosive_grenade"
_RIFLE = Kit(armor=Armor.FLAK, weapons=("laser_rifle",), ammunition={"clips": 3, _FRAG: 2, "smoke_grenade": 1})
_JUMPER = Kit(
    armor=Armor.FLAK,
    jetpack="standard_jetpack",
    weapons=("auto_laser",),
    blade="mono",
    ammunition={"clips": 3, _FRAG: 3},
)
_MILITIA = Kit(weapons=("assault_rifle",), ammunition={"clips": 4, _FRAG: 1})
_SUIT = Kit(1, Armor.POWER, weapons=("gyro_rifle",), blade="force", ammunition={"clips": 5})

PATTERNS: dict[str, tuple[str, tuple[tuple[str, Kit], ...]]] = {
    "rifle": (
        "Rifle squad: 8 soldiers, with a heavy laser and a launcher",
        (
            (
                "Sergeant",
                Kit(1, Armor.CARAPACE, "", ("gyro_rifle",), "mono", ("autoranger_display",), {"clips": 4, _FRAG: 1}),
            ),
            ("Gunner", Kit(1, Armor.CARAPACE, weapons=("heavy_laser",), ammunition={"clips": 5})),
            (
                "Rocketeer",
                Kit(
                    armor=Armor.CARAPACE,
                    weapons=("launcher",),
                    gear=("support_autoranger",),
                    ammunition={"armor_piercing_missile": 3, "concussion_missile": 1, "smoke_missile": 1},
                ),
            ),
            ("Medic", Kit(armor=Armor.FLAK, weapons=("auto_laser",), gear=("automedic",), ammunition={"clips": 4})),
            *((f"Trooper {place}", _RIFLE) for place in range(1, 5)),
        ),
    ),
    "jump": ("Jump squad: 6 soldiers with jetpacks", tuple((f"Jumper {place}", _JUMPER) for place in range(1, 7))),
    "armored": (
        "Armored squad: 4 soldiers in Power armor",
        (
            ("Gunner", Kit(1, Armor.POWER, weapons=("gatling",), blade="power", ammunition={"clips": 5})),
            *((f"Suit {place}", _SUIT) for place in range(1, 4)),
        ),
    ),
    "militia": (
        "Militia: 8 unarmored soldiers with assault rifles",
        tuple((f"Militia {place}", _MILITIA) for place in range(1, 9)),
    ),
}
