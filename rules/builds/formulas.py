"""The BV and price of an item, where they depend on the unit that carries it."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from math import ceil

from rules.builds.build import Build
from rules.builds.construction import engine_rating, half_tons
from rules.builds.locations import ARMS
from rules.builds.mounts import Mount
from rules.working import Number, nearest

# By the unit's tons.
MELEE_BV: dict[str, Callable[[Fraction], Number]] = {
    "Hatchet": lambda tons: Fraction("1.5") * ceil(tons / 5),
    "Sword": lambda tons: Fraction("1.725") * ceil(tons / 10 + 1),
    "Retractable Blade": lambda tons: Fraction("1.725") * ceil(tons / 10),
    "Mace": lambda tons: ceil(tons / 4),
    "IS Lance": lambda tons: ceil(tons / 5),
    "ISClaw": lambda tons: Fraction("1.275") * ceil(tons / 7),
    "Talons": lambda tons: nearest(tons / 10),
}
_ARRAY_SHARE = Fraction("0.67")
_PRICE_BY_TONS: dict[str, Callable[[Fraction], Number]] = {
    "Hatchet": lambda tons: 5_000 * ceil(tons / 15),
    "Sword": lambda tons: 10_000 * half_tons(tons / 20),
    "Retractable Blade": lambda tons: 10_000 * (ceil(tons / 20) + 1),
    "IS Lance": lambda tons: 150 * tons,
    "ISClaw": lambda tons: 200 * tons,
    "Talons": lambda tons: 300 * ceil(tons / 15),
    "Spikes": lambda tons: 50 * tons,
    "ISPartialWing": lambda tons: 50_000 * half_tons(tons * Fraction("0.07")),
    "CLPartialWing": lambda tons: 50_000 * half_tons(tons / 20),
    "ISArmoredMotiveSystem": lambda tons: 100_000 * half_tons(tons * Fraction("0.15")),
    "CLArmoredMotiveSystem": lambda tons: 100_000 * half_tons(tons / 10),
    "ISLimitedAmphibiousChassis": lambda tons: 10_000 * half_tons(tons / 25),
    "ISFullyAmphibiousChassis": lambda tons: 10_000 * half_tons(tons / 10),
    "ISDroneOperatingSystem": lambda tons: 10_000 * (tons / 10 + Fraction(1, 2)) + 5_000,
}
# By the engine's rating and the unit's tons.
_PRICE_BY_ENGINE: dict[str, Callable[[int, Fraction], Number]] = {
    "ISMASC": lambda rating, tons: 1_000 * rating * nearest(tons / 20),
    "CLMASC": lambda rating, tons: 1_000 * rating * nearest(tons / 25),
    "Tracks": lambda rating, tons: ceil(500 * rating * tons / 75),
    **dict.fromkeys(["Supercharger", "Supercharger (Clan)", "ISVTOLJetBooster"], lambda rating, _: 10_000 * rating),
}
_PRICE_BY_SIZE: dict[str, Callable[[Fraction], Number]] = {
    "Communications Equipment": lambda size: 10_000 * size,
    "MASH Equipment": lambda size: 10_000 * (Fraction(5, 2) + size),
    "ISDroneCarrierControlSystem": lambda size: 10_000 * (2 + size / 2),
}


def tons_of(mounts: Iterable[Mount]) -> Fraction:
    """Of weapons and what attaches to them, whose weights are all fixed."""
    return Fraction(sum(mount.item.tons or 0 for mount in mounts))


def _computer(tons_a_ton: int) -> Callable[[Build, Mount], Number]:
    def price(build: Build, _: Mount) -> Number:
        aimed = [each for each in build.flagged("direct-fire") if not each.item.family.startswith("taser")]
        return 10_000 * ceil(tons_of([*aimed, *build.flagged("pulse-module")]) / tons_a_ton)

    return price


def _turret(build: Build, turret: Mount) -> Number:
    where = "HD" if turret.item.id == "ISHeadTurret" else turret.location
    return 10_000 * half_tons(tons_of(each for each in build.weapons if each.turret and each.location == where) / 10)


def _sponson(build: Build, sponson: Mount) -> Number:
    """They share the weight of all that they hold."""
    many = sum(each.item is sponson.item for each in build.mounts)
    return 4_000 * half_tons(tons_of(each for each in build.mounts if each.sponson) / 10) / many


_PRICE_BY_BUILD: dict[str, Callable[[Build, Mount], Number]] = {
    "ISTargeting Computer": _computer(4),
    "CLTargeting Computer": _computer(5),
    **dict.fromkeys(["ISHeadTurret", "ISQuadTurret", "ISShoulderTurret"], _turret),
    "SponsonTurret": _sponson,
    "ISAES": lambda build, aes: (500 if aes.location in ARMS and not build.quad else 700) * build.tonnage,
    # On a vehicle it multiplies the whole price instead.
    "Environmental Sealing": lambda build, _: 225 * build.tonnage if build.is_mech else 0,
    "Advanced Fire Control": lambda build, _: Fraction(sum(each.item.cost or 0 for each in build.weapons)) / 10,
}


def bv_of(build: Build, mount: Mount) -> Fraction:
    if mount.item.bv is not None:
        return mount.item.bv
    if "mg-array" in mount.item.flags:
        return _ARRAY_SHARE * sum(gun.item.bv or 0 for gun in build.attached(mount))
    return Fraction(MELEE_BV[mount.item.id](build.tonnage)) * (2 if build.flagged("tsm") else 1)


def price_of(build: Build, mount: Mount) -> Fraction:
    key = mount.item.id
    if mount.item.cost is not None:
        return mount.item.cost
    if key in _PRICE_BY_TONS:
        return Fraction(_PRICE_BY_TONS[key](build.tonnage))
    if key in _PRICE_BY_ENGINE:
        return Fraction(_PRICE_BY_ENGINE[key](engine_rating(build) or 0, build.tonnage))
    if key in _PRICE_BY_SIZE:
        return Fraction(_PRICE_BY_SIZE[key](mount.size or Fraction(1)))
    return Fraction(_PRICE_BY_BUILD[key](build, mount))
