"""The members' collections: one page for all of them, and two ways to fill each."""

from dataclasses import dataclass
from functools import partial
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse

from campaigns.core.commands import Visit, command
from campaigns.core.models import Member
from campaigns.core.pages import CampaignRequest, campaign_view, find, page
from campaigns.core.tasks import Task
from campaigns.miniatures.actions import keep_collection
from campaigns.miniatures.chassis import Chassis
from campaigns.miniatures.forms import CollectionForm, ImportForm
from campaigns.miniatures.models import Collection
from campaigns.miniatures.selectors import collections_in

TAG = "Battles"


@dataclass(frozen=True)
class Shelf:
    """`unknown` are the names that the catalogue lacks."""

    collection: Collection
    known: list[tuple[str, int]]
    unknown: list[tuple[str, int]]


def _shelf(collection: Collection, chassis: Chassis) -> Shelf:
    shelf = Shelf(collection, [], [])
    for name, number in sorted(collection.counts.items(), key=lambda each: each[0].casefold()):
        (shelf.known if chassis.named(name) else shelf.unknown).append((name, number))
    return shelf


@campaign_view
def collections(request: CampaignRequest) -> HttpResponse:
    chassis, member = Chassis(request.campaign), request.member
    found = sorted(collections_in(request.campaign), key=lambda each: each.member_id != member.pk)
    others = Member.objects.filter(campaign=request.campaign, present=True).exclude(pk=member.pk)
    return page(
        request,
        "miniatures/collections.html",
        shelves=[_shelf(each, chassis) for each in found],
        has_own=any(each.member_id == member.pk for each in found),
        without=others.exclude(pk__in=[each.member_id for each in found]) if member.is_gm else (),
        section="battles",
    )


def _owner(visit: Visit, member_id: UUID) -> Member:
    owner = find(visit, Member.objects.filter(present=True), member_id)
    if owner != visit.member and not visit.member.is_gm:
        raise PermissionDenied(f"Only {owner} or a GM can change that collection.")
    return owner


def _whose(visit: Visit, owner: Member) -> str:
    return "your miniatures" if owner == visit.member else f"the miniatures of {owner}"


@command("miniatures/<uuid:member_id>/", "miniatures_edit", "List a member's miniatures", TAG, CollectionForm)
def edit(visit: Visit, member_id: UUID) -> Task:
    owner = _owner(visit, member_id)
    stored = Collection.objects.filter(member=owner).first()
    return Task(
        keep_collection,
        partial(CollectionForm, counts=stored.counts if stored else {}),
        {"member": owner},
        template="miniatures/edit.html",
        priced=False,
        edits=True,
        title=f"List {_whose(visit, owner)}",
        submit="Save",
        owner=owner,
        back=visit.campaign.url("miniatures"),
        back_label="Miniatures",
        section="battles",
    )


@command(
    "miniatures/<uuid:member_id>/import/",
    "miniatures_import",
    "Import a member's miniatures",
    TAG,
    ImportForm,
    takes_files=True,
)
def import_file(visit: Visit, member_id: UUID) -> Task:
    owner = _owner(visit, member_id)
    return Task(
        keep_collection,
        partial(ImportForm, files=visit.files or None),
        {"member": owner},
        priced=False,
        quiet=True,
        title=f"Import {_whose(visit, owner)}",
        intro="The file takes the place of the list. You can undo that from the journal.",
        submit="Import",
        back=owner.url("miniatures_edit"),
        back_label="The list",
        section="battles",
    )
