"""What the campaign's search box finds in the catalogue."""

from django.urls import reverse
from django.utils.text import capfirst

from campaigns.catalogue.models import Design
from campaigns.catalogue.selectors import designs_in, known_to, matching
from campaigns.core.models import Campaign, Member
from campaigns.core.search import MOST_HITS, Hit


def _detail(campaign: Campaign, design: Design) -> str:
    parts = [capfirst(design.sort), *([f"BV {design.bv:,}"] if design.bv else [])]
    if (design.year or 0) > campaign.year:
        parts.append(f"not until {design.year}")
    if design.unofficial:
        parts.append("unofficial")
    return ", ".join(parts)


def find_designs(member: Member, text: str) -> list[Hit]:
    """Those that the campaign may not use are shown only when no other fits."""
    campaign = member.campaign
    found = matching(designs_in(campaign), text)[:MOST_HITS] or matching(known_to(campaign), text)[:MOST_HITS]
    return [
        Hit(
            "Designs",
            design.name,
            _detail(campaign, design),
            reverse("design", args=[campaign.pk, design.pk]),
            general=True,
        )
        for design in found
    ]
