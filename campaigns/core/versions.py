"""Keeps what was read from a campaign's rows until an entry changes those rows.

Each entry stamps `Campaign.versions` for the models and the forces whose rows it changed. A stamp is part of the
entry's random id, so neither an undo nor a restored backup brings an old stamp back over other rows.

Nothing here may be used inside an action, whose changes have no stamp yet.
"""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar
from uuid import UUID

from django.core.cache import caches

from campaigns.core.models import Campaign, Entry, Force, Journaled, Line, Seat
from campaigns.core.selectors import SPENDING

T = TypeVar("T")
# A model stands for its rows, and a force for its own row, every row that belongs to it and what it has spent.
# Neither covers a force's purse: its balances, and the `best_rate` at which they convert back. `Entry` stands for any
# entry at all, and so covers that too.
Source = type[Journaled] | type[Entry] | Force
# Stands for every row that is not one force's own affair.
_SHARED = "shared"


def _name(source: Source) -> str:
    return str(source.pk if isinstance(source, Force) else source._meta.model_name)


def _purse(force_id: UUID) -> str:
    return f"purse.{force_id}"


def outdated_by(row: Journaled, before: dict[str, Any] | None) -> set[str]:
    """A row that changes hands outdates both forces."""
    if isinstance(row, Force) and before and before.keys() == {"best_rate"}:
        return {_purse(row.pk)}
    forces = (row.pk if isinstance(row, Force) else getattr(row, "force_id", None), (before or {}).get("force_id"))
    names = {_name(type(row)), *(str(force) for force in forces if force)}
    return names if row.own_affair else {*names, _SHARED}


def outdated_by_payment(line: Line) -> set[str]:
    names = {_purse(line.force_id)}
    if line.category in SPENDING:
        names.add(str(line.force_id))
    if line.seat_id:
        names.add(_name(Seat))
    return names


def advanced(campaign: Campaign, outdated: Iterable[str], entry_id: UUID) -> dict[str, str]:
    return {**campaign.versions, **dict.fromkeys([_name(Entry), *outdated], entry_id.hex[:12])}


def version(campaign: Campaign, *sources: Source) -> str:
    """It changes with these sources, and with the campaign's settings and house rules."""
    return ".".join(campaign.versions.get(_name(source), "") for source in (Campaign, *sources))


def seen_from_force(campaign: Campaign, force_id: UUID) -> str:
    """It changes with everything, drafts and marks included, but other forces' purses and own affairs."""
    stamps = (campaign.versions.get(name, "") for name in (_SHARED, str(force_id), _purse(force_id)))
    return ".".join([*stamps, str(campaign.counter - campaign.last_entry)])


def _recall(campaign: Campaign, name: str, sources: Iterable[Source]) -> Any:
    """A copy of what was kept under this name, or None if its sources have changed since."""
    stamp, value = caches["versioned"].get(f"{campaign.pk}.{name}", (None, None))
    return value if stamp == version(campaign, *sources) else None


def _keep(campaign: Campaign, name: str, sources: Iterable[Source], value: object) -> None:
    """It takes the place of the last value of this name. `campaign` must have been read before the value was."""
    caches["versioned"].set(f"{campaign.pk}.{name}", (version(campaign, *sources), value))


def kept(campaign: Campaign, name: str, sources: Iterable[Source], read: Callable[[], T]) -> T:
    """What `read` gives, which must be the same for every reader, and must not be None."""
    sources = tuple(sources)
    value: T | None = _recall(campaign, name, sources)
    if value is None:
        _keep(campaign, name, sources, value := read())
    return value


def kept_by_force(
    campaign: Campaign, name: str, forces: Iterable[Force], read: Callable[[list[Force]], Iterable[tuple[Force, T]]]
) -> dict[Force, T]:
    """A value for each force, which follows from its own rows. `read` is asked only for those that have changed."""
    found = {force: _recall(campaign, f"{name}.{force.pk}", [force]) for force in forces}
    if changed := [force for force, value in found.items() if value is None]:
        for force, value in read(changed):
            _keep(campaign, f"{name}.{force.pk}", [force], value)
            found[force] = value
    return found
