"""What soldiers fight with and wear. The numbers are in `tables/ambush.toml`."""

from dataclasses import dataclass
from enum import StrEnum


class Family(StrEnum):
    SLUGS = "slugs"
    LASERS = "lasers"
    BOLTS = "bolts"
    GRENADES = "grenades"
    MISSILES = "missiles"
    ASSAULT = "assault"


class Armor(StrEnum):
    """The lightest first."""

    NONE = "none"
    FLAK = "flak"
    CARAPACE = "carapace"
    POWER = "power"
    DREADNOUGHT = "dreadnought"

    @property
    def label(self) -> str:
        return {Armor.NONE: "No armor", Armor.FLAK: "Flak/Mesh"}.get(self) or f"{self.title()} armor"


@dataclass(frozen=True)
class Weapon:
    key: str
    name: str
    family: Family
    automatic: bool = False
    # What it leaves on the map.
    leaves: str = ""
    # Gas and smoke get into a suit without breaking anything.
    seeps: bool = False

    def __str__(self) -> str:
        return self.name

    @property
    def gun(self) -> bool:
        return self.family in (Family.SLUGS, Family.LASERS, Family.BOLTS)

    @property
    def lobbed(self) -> bool:
        """A grenade or a missile: aimed at a hex, and always spent."""
        return self.family in (Family.GRENADES, Family.MISSILES)


WEAPONS = {
    weapon.key: weapon
    for weapon in (
        Weapon("pistol", "Pistol", Family.SLUGS),
        Weapon("machine_pistol", "Machine Pistol", Family.SLUGS, automatic=True),
        Weapon("assault_rifle", "Assault Rifle", Family.SLUGS),
        Weapon("auto_laser", "Auto Laser", Family.LASERS, automatic=True),
        Weapon("laser_rifle", "Laser Rifle", Family.LASERS),
        Weapon("heavy_laser", "Heavy Laser", Family.LASERS, automatic=True),
        Weapon("gyro_rifle", "Gyro Rifle", Family.BOLTS),
        Weapon("heavy_gyro", "Heavy Gyro", Family.BOLTS),
        Weapon("gatling", "Gatling", Family.BOLTS, automatic=True),
        Weapon("distortion_field_grenade", "Distortion Field Grenade", Family.GRENADES, leaves="Distortion field"),
        Weapon("flare_grenade", "Flare Grenade", Family.GRENADES, leaves="Flare"),
        Weapon("high_explosive_grenade", "High Explosive Grenade", Family.GRENADES),
        Weapon("knock_out_gas_grenade", "Knock-Out Gas Grenade", Family.GRENADES, leaves="Knock-out gas", seeps=True),
        Weapon("smoke_grenade", "Smoke Grenade", Family.GRENADES, leaves="Smoke", seeps=True),
        Weapon("armor_piercing_missile", "Armor-Piercing Missile", Family.MISSILES),
        Weapon("concussion_missile", "Concussion Missile", Family.MISSILES),
        Weapon("flare_missile", "Flare Missile", Family.MISSILES, leaves="Flare"),
        Weapon("mininuke_missile", "Mininuke Missile", Family.MISSILES),
        Weapon("poison_gas_missile", "Poison Gas Missile", Family.MISSILES, leaves="Poison gas", seeps=True),
        Weapon("smoke_missile", "Smoke Missile", Family.MISSILES, leaves="Smoke", seeps=True),
        Weapon("vortex_missile", "Vortex Missile", Family.MISSILES),
        Weapon("steel", "Steel Weapon", Family.ASSAULT),
        Weapon("mono", "Mono Weapon", Family.ASSAULT),
        Weapon("force", "Force Weapon", Family.ASSAULT),
        Weapon("power", "Power Weapon", Family.ASSAULT),
    )
}


def of_family(family: Family) -> tuple[str, ...]:
    return tuple(key for key, weapon in WEAPONS.items() if weapon.family == family)


LAUNCHER, CLIPS, AUTOMEDIC = "launcher", "clips", "automedic"
GUNS = tuple(key for key, weapon in WEAPONS.items() if weapon.gun)
ARMS = (*GUNS, LAUNCHER)
GRENADES, MISSILES, BLADES = of_family(Family.GRENADES), of_family(Family.MISSILES), of_family(Family.ASSAULT)
AMMUNITION = (CLIPS, *GRENADES, *MISSILES)
JETPACKS = {"standard_jetpack": "Standard Jetpack", "heavy_jetpack": "Heavy Jetpack"}
GEAR = {
    "autoranger_display": "Autoranger Display",
    "support_autoranger": "Support Autoranger",
    AUTOMEDIC: "Automedic",
    "full_automedic": "Full Automedic System",
    "nose_filters": "Nose Filters",
    "throat_mike": "Throat Mike and Ear Plugs",
    "image_intensifier": "Image Intensifier",
    "anti_flash_lenses": "Anti-Flash Lenses",
}
NAMES = {
    **{key: weapon.name for key, weapon in WEAPONS.items()},
    LAUNCHER: "Launcher",
    CLIPS: "Clip or Battery",
    **JETPACKS,
    **GEAR,
}


def pack_of(ammunition: str) -> str:
    """What it is bought as: clips, grenades or missiles."""
    return CLIPS if ammunition == CLIPS else WEAPONS[ammunition].family.value
