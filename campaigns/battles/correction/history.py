"""What the journal knows of a settled battle, and of what came after it."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from uuid import UUID

from django.db.models import QuerySet

from campaigns.battles.actions import confirm_report
from campaigns.battles.aftermath import reported_damage
from campaigns.battles.models import Battle, Deployment
from campaigns.battles.report import Report, UnitReport
from campaigns.core.errors import Conflict
from campaigns.core.models import Entry, Touch
from rules.units import Damage

CORRECTION = "battle.correct"


def _entries_on(battle: Battle, kind: str) -> QuerySet[Entry]:
    """A joining force's entries refer to the battle that it joined, but not to that battle's force."""
    standing = Entry.objects.filter(campaign=battle.campaign_id, kind=kind, undone_by=None).defer("changes")
    return standing.filter(touches__subject=battle.pk).filter(touches__subject=battle.force_id)


def confirmation_of(battle: Battle) -> Entry | None:
    """One strategic fight's confirmation can set up the next, so a battle's own is its last."""
    return _entries_on(battle, confirm_report.kind).first() if battle.status == Battle.Status.SETTLED else None


def corrections_of(battle: Battle) -> list[Entry]:
    """Oldest first."""
    return list(_entries_on(battle, CORRECTION).order_by("number").prefetch_related("lines"))


@dataclass(frozen=True)
class Sortie:
    """A unit's or a crew's part in a later battle."""

    at: datetime
    damage: Damage


@dataclass
class History:
    battle: Battle
    confirmation: Entry

    @classmethod
    def of(cls, battle: Battle) -> "History":
        if (confirmation := confirmation_of(battle)) is None:
            raise Conflict(f"{battle} has no confirmed report to correct.")
        return cls(battle, confirmation)

    @cached_property
    def sorties(self) -> dict[UUID, list[Sortie]]:
        """By unit and by crew, oldest first."""
        later = Deployment.objects.filter(
            unit__force__in=self.battle.sides,
            battle__status=Battle.Status.SETTLED,
            created_at__gte=self.confirmation.created_at,
        )
        sorties = defaultdict(list)
        for unit, crew, at, filed in later.values_list("unit", "crew", "created_at", "battle__report"):
            sortie = Sortie(at, reported_damage(Report.from_json(filed).rows.get(str(unit), UnitReport())))
            sorties[unit].append(sortie)
            sorties[crew].append(sortie)
        return sorties

    @cached_property
    def touched(self) -> set[UUID]:
        """What the confirmation and its corrections changed or referred to, such as the units that they added."""
        entries = [self.confirmation, *corrections_of(self.battle)]
        return set(Touch.objects.filter(entry__in=entries).values_list("subject", flat=True))
