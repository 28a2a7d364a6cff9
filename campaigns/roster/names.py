"""Names for crews whose player gave none."""

from collections.abc import Collection
from itertools import count
from uuid import UUID

from rules.units import TROOPS, Kind

GIVEN = "Ilse Tomas Mei Dario Anouk Kenji Sable Oren Priya Lucan Yara Bram Noor Cassius Freya Idris Wren".split()  # noqa: SIM905
FAMILY = (  # noqa: SIM905
    "Varga Okafor Lindqvist Reyes Tanaka Moreau Halloran Dragan Castellan Mbeki Sorensen Achterberg Quill "
    "Navarro Ishii Kowal Thorne Adeyemi Brandt"
).split()


def _nth(names: list[str], force_id: UUID, n: int) -> str:
    """Each force has its own start and stride, so that two lances do not read alike."""
    rest, start = divmod(force_id.int, len(names))
    return names[(start + n * (1 + rest % (len(names) - 1))) % len(names)]


def unused_name(kind: str, force_id: UUID, taken: Collection[str]) -> str:
    """The same for the same force and names, so that a preview and its action agree."""
    if kind in TROOPS:
        names = (f"{'Platoon' if kind == Kind.INFANTRY else 'Squad'} {number}" for number in count(1))
    else:
        # The lists' lengths are different primes, so with any stride every pairing comes up before any repeats.
        pairs = len(GIVEN) * len(FAMILY)
        names = (
            f"{_nth(GIVEN, force_id, n)} {_nth(FAMILY, force_id, n)}" + (f" {n // pairs + 1}" if n >= pairs else "")
            for n in count()
        )
    return next(name for name in names if name not in taken)
