"""One search box for a campaign. Each feature finds its own things, and only those that the member may see."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import Http404
from django.urls import reverse
from django.urls.resolvers import RoutePattern

from campaigns.core.call import Call
from campaigns.core.commands import Command, NoForm, NotOpen, Visit
from campaigns.core.features import features
from campaigns.core.menu import Menu
from campaigns.core.models import Force, Member
from campaigns.core.selectors import holds
from campaigns.core.tasks import Submission
from rules.refusal import Refusal

LONGEST_SEARCH = 80
# Of each kind. A feature need not find more.
MOST_HITS = 8


@dataclass(frozen=True)
class Hit:
    """`kind` is the heading that it stands under, such as "Units". What is `general`, and not this campaign's own,
    comes later."""

    kind: str
    title: str
    detail: str
    path: str
    general: bool = False


def fits(text: str, *names: str) -> bool:
    """Whether each word of the search is somewhere in these."""
    whole = " ".join(names).casefold()
    return all(word in whole for word in text.casefold().split())


def matching(text: str, *fields: str) -> Q:
    """As `fits`, for a query."""
    return Q(*(Q(*(holds(field, word) for field in fields), _connector=Q.OR) for word in text.split()))


def find_forces(member: Member, text: str) -> Iterator[Hit]:
    for force in Force.objects.filter(matching(text, "name"), campaign=member.campaign_id)[:MOST_HITS]:
        yield Hit("Forces", force.name, "" if force.active else force.get_stage_display(), force.path)


def _is_open(command: Command, visit: Visit, ids: dict[str, object]) -> bool:
    """One that asks nothing, and would be refused, is of no use."""
    try:
        _, result = command.carry_out(visit, ids, lambda _: Submission(Call(visit.campaign, visit.user)))
    except NoForm:
        return True
    except (PermissionDenied, Http404, NotOpen, Refusal):
        return False
    return bool(result.form.fields) or not result.refusal


def _actions(visit: Visit, text: str) -> Iterator[Hit]:
    """The commands that concern the whole campaign or the member's own force, and that are open to them."""
    member = visit.member
    known = {"force_id": member.own_force_id} if member.own_force_id else {}
    for command in (each for feature in features() for each in feature.commands if isinstance(each, Command)):
        needs = RoutePattern(command.route).converters.keys()
        title = command.summary.partition(", with ")[0]
        if command.has_page and needs <= known.keys() and fits(text, title):
            ids: dict[str, object] = {name: known[name] for name in needs}
            if _is_open(command, visit, ids):
                yield Hit(
                    "Actions", title, "", reverse(command.name, kwargs={"campaign_id": member.campaign_id, **ids})
                )


def _pages(member: Member, text: str) -> Iterator[Hit]:
    menu = Menu(member)
    for tab in menu.tabs:
        if fits(text, tab.label):
            yield Hit("Pages", tab.label, tab.area.label, tab.path(member))
    for link in menu.gm_links:
        if fits(text, link.label):
            yield Hit("Actions", link.label, "", member.campaign.url(link.route))


def search(visit: Visit, text: str) -> dict[str, list[Hit]]:
    """By kind. A kind with a name that starts as the search does comes first."""
    member = visit.member
    sources: list[Iterable[Hit]] = [feature.search(member, text) for feature in features() if feature.search]
    sources += [_pages(member, text), () if member.campaign.archived_at else islice(_actions(visit, text), MOST_HITS)]
    found: dict[str, list[Hit]] = {}
    for hit in (hit for source in sources for hit in source):
        hits = found.setdefault(hit.kind, [])
        if len(hits) < MOST_HITS and (hit.kind != "Actions" or all(hit.path != other.path for other in hits)):
            hits.append(hit)

    def place(kind: str) -> tuple[bool, bool]:
        return not any(hit.title.casefold().startswith(text.casefold()) for hit in found[kind]), found[kind][0].general

    return {kind: found[kind] for kind in sorted(found, key=place)}
