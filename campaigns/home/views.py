"""The pages that show every feature's part of a campaign: home, the forces, the GM's overview and search."""

from uuid import UUID

from django.http import HttpResponse, QueryDict

from campaigns.core import selectors
from campaigns.core.additions import HomePanel
from campaigns.core.checklist import checklist, hide_checklist
from campaigns.core.commands import Visit, command
from campaigns.core.features import provided
from campaigns.core.menu import Group, Menu
from campaigns.core.models import Entry, Force, Member
from campaigns.core.pages import CampaignRequest, campaign_view, page, require_gm
from campaigns.core.search import LONGEST_SEARCH, search
from campaigns.core.situation import ForceCard, Situation, follows
from campaigns.core.tasks import Task
from campaigns.home.sparklines import Spark, warchest_sparks


@follows(Entry)
def _sparks(now: Situation) -> dict[UUID, Spark]:
    return warchest_sparks(now.campaign)


@follows(Entry)
def _latest(now: Situation) -> list[Entry]:
    return selectors.latest_entries(now.campaign.pk)


def _cards(now: Situation, member: Member) -> list[tuple[ForceCard, Spark | None]]:
    """The member's own first, and the disbanded last."""
    own, sparks = now.seats_of(member), now.read(_sparks)
    forces = sorted(now.forces, key=lambda force: (force.stage == Force.Stage.DISBANDED, force.pk not in own))
    return [(now.card(force), sparks.get(force.pk)) for force in forces]


@campaign_view
def home(request: CampaignRequest) -> HttpResponse:
    campaign, member = request.campaign, request.member
    now = Situation(campaign)
    return page(
        request,
        "home/home.html",
        cards=_cards(now, member),
        checklist=checklist(member),
        steps=[] if campaign.archived_at else now.steps(member),
        queue=[] if campaign.archived_at else now.queue(member),
        panels=[(panel, shown) for panel in provided(HomePanel) if (shown := panel.read(now, member))],
        entries=now.read(_latest),
        section="home",
    )


@campaign_view
def forces(request: CampaignRequest) -> HttpResponse:
    return page(request, "home/forces.html", cards=_cards(Situation(request.campaign), request.member))


@campaign_view
def run(request: CampaignRequest) -> HttpResponse:
    require_gm(request)
    links = Menu(request.member).gm_links
    groups = [(group.value, [link for link in links if link.group == group]) for group in Group]
    playing = Force.objects.filter(campaign=request.campaign).exclude(stage=Force.Stage.DISBANDED)
    return page(request, "home/run.html", groups=groups, forces=playing, section="run")


@campaign_view
def find(request: CampaignRequest) -> HttpResponse:
    text = " ".join(request.GET.get("q", "").replace("\0", "").split())[:LONGEST_SEARCH]
    found = search(Visit(request.user, request.member, QueryDict()), text) if text else {}
    return page(request, "home/search.html", text=text, found=found, longest=LONGEST_SEARCH)


@command("checklist/hide/", "checklist_hide", "Hide the checklist for a new campaign", "Campaign")
def hide(visit: Visit) -> Task:
    require_gm(visit)
    return Task(
        hide_checklist,
        title="Hide the checklist?",
        intro="Each of its steps stays under Run the campaign.",
        submit="Hide it",
        back=visit.campaign,
        quiet=True,
    )
