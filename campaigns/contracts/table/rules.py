from typing import Any

from rest_framework.serializers import BooleanField, CharField, DictField, Field, IntegerField, Serializer

from campaigns.battles.models import Battle
from campaigns.contracts.breach import ENDING, LEFT_EARLY
from campaigns.contracts.clauses import ENGAGEMENT
from campaigns.contracts.table import events, panels, verbs
from campaigns.contracts.table.provisions import provisions, provisions_at
from campaigns.core.models import Member
from campaigns.tracker.buttons import Button
from campaigns.tracker.cards import Card
from campaigns.tracker.drawing import Part, drawn
from campaigns.tracker.engagements import TableRules
from campaigns.tracker.events import EndPhaseRoll
from campaigns.tracker.pending import PendingTap
from campaigns.tracker.provisions import SIDES, Provisions
from campaigns.tracker.table import TrackerState
from rules.fortune.leaving import REMINDER, under_forced_withdrawal


class ClauseInPlaySerializer(Serializer[Any]):
    side = CharField()
    key = CharField()
    canceled = BooleanField()
    uses = IntegerField()
    hexes = DictField(child=CharField(), help_text="Those that you know of, each with its fate.")


class ContractTableRules(TableRules):
    engagement = ENGAGEMENT
    verbs = verbs.VERBS
    events = (events.ClauseUsed, events.HexRevealed)
    field_help = {
        "clause": "The `key` of one of that side's `clauses`.",
        "modifiers": "The target's movement and terrain modifiers, added up.",
        "fate": "`revealed`, or for mines also `spent` or `cleared`.",
    }

    def provisions(self, battle: Battle, member: Member) -> Provisions:
        return provisions(battle, member)

    def end_phase(self, tap: PendingTap) -> list[tuple[EndPhaseRoll, str]]:
        hunts = ((side, *verbs.hunt(tap, side)) for side in SIDES if verbs.hunting(tap.table, side))
        return [(EndPhaseRoll(side, verbs.TASK_FORCE, found), words) for side, found, words in hunts]

    def initiative_buttons(self, table: TrackerState) -> list[Button]:
        own = (clause for clause in provisions_at(table).clauses if clause.side == table.side)
        return [each for clause in own if (each := panels.reroll_button(table, clause))]

    def parts(self, table: TrackerState) -> list[Part]:
        return [drawn("clauses", "contracts/_table_clauses.html", panels=panels.panels_of(table))]

    def warning(self, table: TrackerState, card: Card) -> str:
        """A unit whose card already says that it must withdraw needs none."""
        brought, fighting = provisions_at(table), card.machine and not card.order
        if not (brought.breakable and fighting and under_forced_withdrawal(card.verdict.damage)):
            return ""
        if not card.piece.battle:
            return "Forced Withdrawal. It must leave the field."
        return f"Forced Withdrawal. {'It may leave the field.' if card.key in brought.commanders else REMINDER}"

    def report_values(self, table: TrackerState) -> dict[str, str]:
        brought = provisions_at(table)
        if not (brought.breakable and brought.turn_limit and table.turn_limit):
            return {}
        return {ENDING: str(LEFT_EARLY if table.state.turn < table.turn_limit else 0)}

    def api_fields(self) -> dict[str, Field[Any, Any, Any, Any]]:
        return {"clauses": ClauseInPlaySerializer(many=True)}

    def api_values(self, table: TrackerState) -> dict[str, Any]:
        clauses = [
            vars(each) | {"uses": len(verbs.turns_used(table, each)), "hexes": verbs.known_hexes(table, each)}
            for each in provisions_at(table).clauses
        ]
        return {"clauses": clauses}
