"""Units and pilots by name, and what the member can do with their own."""

from collections.abc import Iterator
from itertools import islice

from campaigns.core.models import Force, Member
from campaigns.core.search import MOST_HITS, Hit, fits, matching
from campaigns.roster.models import Crew, Lance, Unit
from campaigns.roster.next_actions import NextActions
from campaigns.roster.selectors import roster_of


def _whose(row: Unit | Crew) -> str:
    return str(row.force) if row.active else f"{row.force}, {row.get_status_display().lower()}"


def _actions(member: Member, force: Force) -> Iterator[Hit]:
    can = NextActions(roster_of(member.campaign.rules, force, sheets=False), member)
    for crew in can.trainees():
        yield Hit("Actions", f"Train {crew.full_name}", crew.skills, crew.url("train"))
    for verb, route, units in (
        ("Refit", "refit", can.refittable()),
        ("Assign a crew to", "assign", can.assignable()),
        ("Rebuild", "rebuild", can.rebuildable()),
    ):
        yield from (Hit("Actions", f"{verb} {unit}", str(unit.crew or "No crew"), unit.url(route)) for unit in units)


def search(member: Member, text: str) -> Iterator[Hit]:
    # "active" sorts before every other status.
    units = Unit.objects.filter(matching(text, "name", "nickname"), campaign=member.campaign_id, awaits="")
    for unit in units.select_related("force").order_by("status", "created_at")[:MOST_HITS]:
        yield Hit("Units", str(unit), _whose(unit), unit.path)
    crews = Crew.objects.filter(matching(text, "name", "callsign", "rank"), campaign=member.campaign_id)
    for crew in crews.select_related("force").order_by("status", "created_at")[:MOST_HITS]:
        yield Hit("Pilots", crew.ranked_name, _whose(crew), crew.path)
    lances = Lance.objects.filter(matching(text, "name"), campaign=member.campaign_id)
    for lance in lances.select_related("force")[:MOST_HITS]:
        yield Hit("Units", lance.name, str(lance.force), lance.force.path)
    if member.own_force_id and member.plays and not member.campaign.archived_at:
        actions = _actions(member, Force.objects.get(pk=member.own_force_id))
        yield from islice((hit for hit in actions if fits(text, hit.title)), MOST_HITS)
