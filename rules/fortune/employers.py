"""Who offers a contract, and against whom. The original tables are lost, so these are ours."""

from dataclasses import dataclass
from enum import StrEnum


class Region(StrEnum):
    INNER_SPHERE = "inner_sphere"
    PERIPHERY = "periphery"


@dataclass(frozen=True)
class Era:
    """`employers` has each region's column for 2d6, from 2 up, and `targets` each employer's for 1d6."""

    year: int
    employers: dict[str, tuple[str, ...]]
    targets: dict[str, tuple[str, ...]]


_DAVION, _KURITA, _LIAO = "federated_suns", "draconis_combine", "capellan_confederation"
_MARIK, _STEINER = "free_worlds_league", "lyran_commonwealth"
_COMSTAR, _REPUBLIC = "comstar", "republic_of_the_sphere"
_CANOPUS, _MARIAN = "magistracy_of_canopus", "marian_hegemony"
_OUTWORLDS, _TAURUS = "outworlds_alliance", "taurian_concordat"
_INDEPENDENT, _MILITIA, _PIRATES = "periphery", "militia", "pirates"
_BEAR, _FALCON, _WOLF = "clan_ghost_bear", "clan_jade_falcon", "clan_wolf"

_PERIPHERY = (
    *(_PIRATES, _MILITIA, _MARIAN, _OUTWORLDS, _CANOPUS, _TAURUS),
    *(_CANOPUS, _INDEPENDENT, _TAURUS, _MARIAN, _PIRATES),
)
ERAS = (
    Era(
        3025,
        {
            Region.INNER_SPHERE: (
                *(_COMSTAR, _LIAO, _LIAO, _KURITA, _STEINER, _DAVION),
                *(_MARIK, _LIAO, _KURITA, _STEINER, _DAVION),
            ),
            Region.PERIPHERY: _PERIPHERY,
        },
        {
            _LIAO: (_DAVION, _DAVION, _DAVION, _MARIK, _MARIK, _TAURUS),
            _KURITA: (_DAVION, _DAVION, _STEINER, _STEINER, _OUTWORLDS, _PIRATES),
            _DAVION: (_KURITA, _KURITA, _LIAO, _LIAO, _TAURUS, _PIRATES),
            _MARIK: (_STEINER, _STEINER, _LIAO, _LIAO, _CANOPUS, _MARIAN),
            _STEINER: (_KURITA, _KURITA, _MARIK, _MARIK, _INDEPENDENT, _PIRATES),
            _COMSTAR: (_DAVION, _KURITA, _LIAO, _MARIK, _STEINER, _PIRATES),
            _CANOPUS: (_MARIK, _MARIK, _LIAO, _MARIAN, _TAURUS, _PIRATES),
            _MARIAN: (_CANOPUS, _CANOPUS, _MARIK, _MARIK, _INDEPENDENT, _INDEPENDENT),
            _OUTWORLDS: (_KURITA, _KURITA, _DAVION, _DAVION, _PIRATES, _PIRATES),
            _TAURUS: (_DAVION, _DAVION, _DAVION, _LIAO, _CANOPUS, _PIRATES),
            _INDEPENDENT: (_PIRATES, _PIRATES, _MARIAN, _MARIK, _STEINER, _TAURUS),
            _MILITIA: (_PIRATES, _PIRATES, _PIRATES, _INDEPENDENT, _INDEPENDENT, _MARIAN),
            _PIRATES: (_MILITIA, _INDEPENDENT, _OUTWORLDS, _STEINER, _KURITA, _DAVION),
        },
    ),
    Era(
        3085,
        {
            Region.INNER_SPHERE: (
                *(_COMSTAR, _REPUBLIC, _KURITA, _LIAO, _STEINER, _DAVION),
                *(_MARIK, _REPUBLIC, _KURITA, _LIAO, _STEINER),
            ),
            Region.PERIPHERY: _PERIPHERY,
        },
        {
            _LIAO: (_DAVION, _DAVION, _REPUBLIC, _REPUBLIC, _MARIK, _TAURUS),
            _KURITA: (_DAVION, _DAVION, _BEAR, _REPUBLIC, _OUTWORLDS, _PIRATES),
            _DAVION: (_KURITA, _KURITA, _LIAO, _LIAO, _TAURUS, _PIRATES),
            _MARIK: (_STEINER, _STEINER, _LIAO, _REPUBLIC, _CANOPUS, _MARIAN),
            _STEINER: (_FALCON, _FALCON, _WOLF, _MARIK, _MARIK, _PIRATES),
            _REPUBLIC: (_LIAO, _LIAO, _KURITA, _MARIK, _MILITIA, _PIRATES),
            _COMSTAR: (_LIAO, _KURITA, _MARIK, _INDEPENDENT, _PIRATES, _PIRATES),
            _CANOPUS: (_MARIK, _MARIK, _MARIAN, _MARIAN, _TAURUS, _PIRATES),
            _MARIAN: (_CANOPUS, _CANOPUS, _MARIK, _MARIK, _INDEPENDENT, _INDEPENDENT),
            _OUTWORLDS: (_KURITA, _KURITA, _DAVION, _DAVION, _PIRATES, _PIRATES),
            _TAURUS: (_DAVION, _DAVION, _DAVION, _LIAO, _INDEPENDENT, _PIRATES),
            _INDEPENDENT: (_PIRATES, _PIRATES, _MARIAN, _MARIK, _STEINER, _TAURUS),
            _MILITIA: (_PIRATES, _PIRATES, _PIRATES, _INDEPENDENT, _INDEPENDENT, _MARIAN),
            _PIRATES: (_MILITIA, _INDEPENDENT, _OUTWORLDS, _STEINER, _TAURUS, _DAVION),
        },
    ),
)


def era_of(year: int) -> Era:
    """The nearest; halfway between two, the earlier."""
    return min(ERAS, key=lambda era: abs(era.year - year))


def region_of(roll: int) -> str:
    """By 2d6."""
    return (Region.INNER_SPHERE if roll <= 9 else Region.PERIPHERY).value


def employer_of(year: int, region: str, roll: int) -> str:
    """By 2d6."""
    return dict(enumerate(era_of(year).employers[region], 2))[roll]


def target_of(year: int, employer: str, roll: int) -> str:
    """By 1d6. The target employs the defender."""
    return dict(enumerate(era_of(year).targets[employer], 1))[roll]
