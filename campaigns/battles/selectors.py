"""Lists of a campaign's battles, and of the units in them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from django.db.models import QuerySet

from campaigns.battles.models import Battle, Deployment
from campaigns.core.models import Campaign, Member
from campaigns.core.seals import forces_played
from campaigns.core.search import MOST_HITS, Hit, matching


def battles_in(campaign: Campaign) -> QuerySet[Battle]:
    """Newest first, without those that were called off."""
    battles = Battle.objects.filter(campaign=campaign).exclude(status=Battle.Status.CALLED_OFF)
    return battles.select_related("force", "opponent").defer("report", "workings").order_by("-created_at")


def deployments_to(battles: Iterable[Battle]) -> QuerySet[Deployment]:
    """With their units and crews, but not the units' record sheets."""
    found = Deployment.objects.filter(battle__in=[battle.pk for battle in battles])
    return found.select_related("unit", "crew").defer("unit__build", "unit__marks")


@dataclass(frozen=True)
class Underway:
    """`steps` has the label and the route of each thing that the reader can do, the main one first."""

    battle: Battle
    own: bool
    steps: list[tuple[str, str]]


def _steps(battle: Battle, member: Member, *, own: bool, filed: bool) -> Iterator[tuple[str, str]]:
    """`filed` says whether the reader's own side filed the report."""
    if battle.status == Battle.Status.DEPLOYING:
        if battle.opponent_id:
            yield ("Deploy", "seal_deployment") if own else ("View", "battle")
        elif not battle.force.in_battle:
            yield "Deploy", "deploy"
    elif battle.status == Battle.Status.FIGHTING:
        yield "Report", "report"
        if "table" in member.campaign.playing:
            yield "Tracker", "tracker"
        if not battle.opponent_id:
            yield "Opposing force", "opposition"
    elif own and not filed and not battle.agreed:
        yield "Check the report", "agree"
    elif member.is_gm:
        yield "Review", "report"
    elif filed:
        yield "Take the report back", "reopen"
    if not battle.opponent_id and battle.status in Battle.UNREPORTED:
        yield "Print", "paper_briefing"


def underway(member: Member) -> list[Underway]:
    """The reader's own come first."""
    played, found = forces_played(member), []
    for battle in battles_in(member.campaign).filter(status__in=Battle.OPEN):
        own = not played.isdisjoint(battle.sides)
        acts = (own or member.is_gm) and not member.campaign.archived_at
        steps = list(_steps(battle, member, own=own, filed=battle.filed_by_id in played)) if acts else []
        found.append(Underway(battle, own, steps))
    return sorted(found, key=lambda each: not each.own)


def find_battles(member: Member, text: str) -> Iterator[Hit]:
    for battle in battles_in(member.campaign).filter(matching(text, "name"))[:MOST_HITS]:
        forces = " against ".join(force.name for force in (battle.force, battle.opponent) if force)
        yield Hit("Battles", battle.name, f"{forces}: {battle.get_status_display().lower()}", battle.path)
