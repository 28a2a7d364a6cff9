"""The lances of a list, from MegaMek's chains of command and from a spreadsheet's headings."""

import re
from collections import Counter
from collections.abc import Sequence

from campaigns.formats.cells import tidy
from campaigns.formats.force_lists import Machine

_LANCE = re.compile(r"#? ?((.* )?(lance|star|level ii)( \w{1,7})?)( \(.*\))?:?", re.IGNORECASE)
_BETWEEN_LEVELS = re.compile(r"\|\||\\")
_UNWRITABLE = re.compile(r"[|\\]")


def lance_in(heading: str) -> str:
    """The name in a heading such as "Fire Lance (240 t):", unless that heads something else."""
    found = _LANCE.fullmatch(heading)
    return found[1] if found else ""


def chain_in(text: str) -> tuple[str, ...]:
    """MegaMek writes each level as its name, its number and perhaps its colors: "Company|1||Lance|2||"."""
    return tuple(filter(None, (tidy(level.partition("|")[0]) for level in _BETWEEN_LEVELS.split(text))))


def chain_text(*levels: tuple[str, int]) -> str:
    """A name cannot hold what parts the levels."""
    return "".join(f"{_UNWRITABLE.sub('/', name)}|{number}||" for name, number in levels)


def name_lances(units: Sequence[Machine]) -> None:
    """A unit's lance is the last level of its `chain`, unless that is the whole force. Lances of one name are told
    apart by the level above."""
    chains = {unit.chain for unit in units if len(unit.chain) > 1 or (unit.chain and lance_in(unit.chain[0]))}
    uses = Counter(chain[-1].casefold() for chain in chains)
    for unit in units:
        if unit.chain in chains and not unit.lance:
            unit.lance = ", ".join(unit.chain[-2:] if uses[unit.chain[-1].casefold()] > 1 else unit.chain[-1:])
