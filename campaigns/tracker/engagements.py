"""What a kind of engagement adds to the tracker."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from rest_framework.fields import Field

from campaigns.battles.models import Battle
from campaigns.core.features import provided
from campaigns.core.models import Member
from campaigns.tracker.events import EndPhaseRoll, TableEvent
from campaigns.tracker.provisions import Provisions

if TYPE_CHECKING:
    from campaigns.tracker.buttons import Button
    from campaigns.tracker.cards import Card
    from campaigns.tracker.drawing import Part
    from campaigns.tracker.pending import PendingTap, Verb
    from campaigns.tracker.table import TrackerState


class TableRules:
    """The base class adds nothing. Its subclasses' `verbs`, `events` and API fields are known at every table."""

    # The `Battle.engagement` that it is for.
    engagement: ClassVar[str] = ""
    verbs: ClassVar[Sequence["Verb"]] = ()
    events: ClassVar[Sequence[type[TableEvent]]] = ()
    # What the fields of its verbs mean, for the API's reference.
    field_help: ClassVar[Mapping[str, str]] = {}

    def provisions(self, battle: Battle, member: Member) -> Provisions:
        """No more than that member may see."""
        return Provisions()

    def end_phase(self, tap: "PendingTap") -> list[tuple[EndPhaseRoll, str]]:
        """Makes the rolls that are due as a turn ends, and gives each with its words."""
        return []

    def initiative_buttons(self, table: "TrackerState") -> list["Button"]:
        """Shown once the initiative is settled."""
        return []

    def parts(self, table: "TrackerState") -> list["Part"]:
        """Shown under the objectives."""
        return []

    def warning(self, table: "TrackerState", card: "Card") -> str:
        """A sentence for a unit's card."""
        return ""

    def report_values(self, table: "TrackerState") -> dict[str, str]:
        """More fields of the report, once the battle has ended."""
        return {}

    def api_fields(self) -> dict[str, Field[Any, Any, Any, Any]]:
        return {}

    def api_values(self, table: "TrackerState") -> dict[str, Any]:
        """For `api_fields`. The table may be of any engagement."""
        return {}


def table_rules() -> Mapping[str, TableRules]:
    """A feature `provides` its own."""
    return {rules.engagement: rules for rules in provided(TableRules)}
