"""Gives a build to units, offers and a campaign's own designs that were made before the catalogue had one.

The entry is final, so that it never stands in the way of undoing what those rows went through. The build says for
which design it was gained, and from which import, so that an undo which takes away either takes the build too."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from typing import Any
from uuid import UUID

from django.apps import apps
from django.db.models import Exists, Model, OuterRef, Q, Subquery
from django.utils import timezone

from campaigns.catalogue.models import GAINED, Design, Figures, Import
from campaigns.catalogue.names import names_in, turnings
from campaigns.core import snapshots
from campaigns.core.action import action
from campaigns.core.errors import Conflict
from campaigns.core.locking import Archived, Deleted, unjournaled
from campaigns.core.models import Campaign
from campaigns.core.operation import Can, Operation
from campaigns.core.watchers import Deadline, Watcher

_SAME = ("kind", "tons", "troopers")


def _holders() -> list[Any]:
    return [model for model in apps.get_app_config("campaigns").get_models() if issubclass(model, Figures)]


def _journaled(model: Any) -> Any:
    return model.objects.exclude(model.unjournaled)


class _Catalogue:
    """The designs with a build that answer to some names, as each of some campaigns sees them."""

    def __init__(self, names: Iterable[str], campaigns: Iterable[UUID], *, undone: Iterable[str] = ()) -> None:
        spellings = {spelling for name in names for spelling in turnings(name)}
        seen = Design.objects.filter(Q(campaign=None) | Q(campaign__in=set(campaigns)), renamed=False)
        seen = seen.exclude(build={}).exclude(build__has_key=GAINED).exclude(batch__in=list(undone))
        rows = seen.values_list("pk", "search") if spellings else ()
        wanted = [pk for pk, search in rows if not spellings.isdisjoint(search.split("|"))]
        self._called: dict[str, list[Design]] = defaultdict(list)
        for design in Design.objects.in_bulk(wanted).values():
            own, aliases = names_in(design.search)
            for spelling in {*own, *aliases}:
                self._called[spelling].append(design)

    def build_for(self, campaign: UUID, row: dict[str, Any]) -> dict[str, Any]:
        """That of the closest name, in the campaign's newest version, or else the site's."""
        fitting = (
            design
            for spelling in turnings(row["name"])
            for design in self._called.get(spelling, ())
            if design.campaign_id in (None, campaign) and all(getattr(design, name) == row[name] for name in _SAME)
        )
        best = max(
            fitting, key=lambda each: (each.name == row["name"], bool(each.campaign_id), each.created_at), default=None
        )
        if best is None:
            return {}
        return {**best.figures()["build"], GAINED: {"name": row["name"], "batch": best.batch_id and str(best.batch_id)}}


Gain = tuple[Any, UUID, UUID, dict[str, Any]]


def _gains(campaign: UUID | None) -> list[Gain]:
    """Each row that would gain a build: its model, its id, its campaign's, and the build."""
    whose = Q(campaign=campaign) if campaign else Q(campaign__isnull=False, campaign__archived_at=None)
    lacking: dict[tuple[Any, ...], list[tuple[Any, UUID]]] = defaultdict(list)
    for model in _holders():
        rows = _journaled(model).filter(whose, build={}).exclude(name="")
        for pk, *design in rows.values_list("pk", "campaign", "name", *_SAME).iterator():
            lacking[*design].append((model, pk))
    catalogue = _Catalogue((each[1] for each in lacking), (each[0] for each in lacking))
    return [
        (model, pk, owner, build)
        for (owner, *figures), holders in lacking.items()
        if (build := catalogue.build_for(owner, dict(zip(("name", *_SAME), figures, strict=True))))
        for model, pk in holders
    ]


@action("catalogue.builds", needs=Can.ANYONE, final=True)
def gain_builds(op: Operation) -> None:
    if not (gains := _gains(op.campaign.pk)):
        raise Conflict("Every unit has the build that the catalogue can give it.")
    for holder in _holders():
        op.cache.load(holder, [pk for model, pk, *_ in gains if model is holder])
    for model, pk, _, build in gains:
        op.save(op.get(model, pk), build=build)
    op.outcome.actor = "Warchest"
    # It names and counts none, since some may be hidden enemies.
    op.record("Units gained their record sheets from the catalogue")


def offer_builds() -> None:
    """For when the site's designs have gained builds. Each campaign that needs them takes them at its next visit."""
    site = Design.objects.filter(campaign=None, key=OuterRef("key"), tons=OuterRef("tons")).exclude(build={})
    # A campaign's imported list would otherwise hide the build. Such rows are not journaled.
    imported = Design._base_manager.filter(Exists(site), batch__isnull=False, build={})
    imported.update(build=Subquery(site.values("build")[:1]))
    for campaign in Campaign.objects.filter(pk__in={owner for _, _, owner, _ in _gains(None)}):
        with suppress(Archived, Deleted), unjournaled(campaign) as locked:
            locked.wake_at = timezone.now()


def offer_builds_in(op: Operation) -> None:
    if _gains(op.campaign.pk):
        op.wake_at(op.now)


class GainedBuilds(Watcher):
    def deadlines(self, campaign: Campaign) -> Iterable[Deadline]:
        return [Deadline(campaign.created_at, gain_builds)] if _gains(campaign.pk) else []

    def undone(self, op: Operation) -> None:
        changes = [change for entry in op.undoes for change in entry.changes]
        imports = {change["id"] for change in changes if snapshots.model_of(change) is Import}
        rows: list[Any] = [
            op.cache.any(model, change["id"])
            for change in changes
            if issubclass(model := snapshots.model_of(change), Figures)
            and {"name", "build"} & set(change["before"] or ())
        ]
        for holder in _holders() if imports else ():
            rows += _from_imports(op, holder, imports)
        stale = [row for row in dict.fromkeys(rows) if row.name and not row.retired and _stale(row, imports)]
        catalogue = _Catalogue((row.name for row in stale), [op.campaign.pk], undone=imports)
        for row in stale:
            op.save(row, build=catalogue.build_for(op.campaign.pk, vars(row)))


def _from_imports(op: Operation, model: Any, imports: set[str]) -> list[Model]:
    gained = _journaled(model).filter(campaign=op.campaign, build__has_key=GAINED)
    pks = [pk for pk, mark in gained.values_list("pk", f"build__{GAINED}") if mark["batch"] in imports]
    op.cache.load(model, pks)
    return [op.cache.any(model, pk) for pk in pks]


def _stale(row: Figures, imports: set[str]) -> bool:
    mark = row.build.get(GAINED)
    return not row.build or bool(mark and (mark["name"] != row.name or mark["batch"] in imports))
