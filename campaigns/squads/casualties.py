"""A squad's casualties in its battle's report draft. Only the change since last time is ever added, so each counts
once, and whatever else was entered for the unit stays."""

from collections import Counter
from uuid import UUID

from campaigns.battles.drafts import count_in, form_values, save_draft
from campaigns.battles.models import Battle
from campaigns.core.models import Campaign
from campaigns.squads.models import Fielded, ReportedLosses
from campaigns.squads.scene import Scene


def reported(side: Fielded) -> int:
    return side.reported.count if hasattr(side, "reported") else 0


def report_open(side: Fielded) -> bool:
    return bool(side.battle and not side.battle.retired and side.battle.status == Battle.Status.FIGHTING)


def report_losses(campaign: Campaign, side: Fielded, casualties: int) -> None:
    """Call it under the campaign's lock. A report that is filed is left alone."""
    battle, unit, before = side.battle, side.unit, reported(side)
    if not battle or not unit or casualties == before or not report_open(side):
        return
    values, name = form_values(battle), f"{unit.pk}-casualties"
    if (entered := count_in(values, name)) is None:
        # Someone is in the middle of typing there. The firefight's page shows what is still to add.
        return
    total = max(min(entered + casualties - before, max(unit.strength, entered)), 0)
    save_draft(campaign, battle, {name: str(total or "")}, start=values, gm=False)
    added = casualties if casualties < before else before + total - entered
    ReportedLosses.objects.update_or_create(side=side, defaults={"count": added})


def report_all(campaign: Campaign, scene: Scene) -> None:
    rules = campaign.rules
    for side in scene.sides:
        report_losses(campaign, side.fielded, side.casualties(rules))


def reported_losses(battle: Battle) -> Counter[UUID]:
    """The troopers that squads have put in the battle's draft, by unit: for whatever fills that field anew."""
    losses: Counter[UUID] = Counter()
    for unit_id, count in ReportedLosses.objects.filter(side__battle=battle).values_list("side__unit", "count"):
        losses[unit_id] += count
    return losses
