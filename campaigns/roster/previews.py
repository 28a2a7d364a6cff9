"""Lets the preview of an action start from the roster that its page has read."""

from campaigns.core.rows import Read
from campaigns.roster.models import Crew, Unit
from campaigns.roster.selectors import Roster


def rows_of(roster: Roster) -> tuple[Read, Read]:
    """What `units_of` and `crews_of` would read."""
    return (
        Read(Unit, {"force_id": roster.force.pk, "status": Unit.Status.ACTIVE}, roster.everything),
        Read(Crew, {"force_id": roster.force.pk, "status": Crew.Status.ACTIVE}, roster.people),
    )
