"""Gives a build to units, offers and a campaign's own designs that were made before the catalogue had one.

This is not journaled, so that it never stands in the way of undoing what those rows went through. The build says
that it was gained, for which design, and from which import: the audit accepts it where the journal has none, and an
undo that takes away the design or the import takes the build too."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.apps import apps
from django.db.models import Model, Q

from campaigns.catalogue.models import GAINED, Design, Figures, Import
from campaigns.catalogue.names import names_in, turnings
from campaigns.core import snapshots
from campaigns.core.operation import Operation
from campaigns.core.watchers import Watcher

_SAME = ("kind", "tons", "troopers")
_AT_ONCE = 500


def _holders() -> list[Any]:
    return [model for model in apps.get_app_config("campaigns").get_models() if issubclass(model, Figures)]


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


def gain_builds(campaign: UUID | None = None) -> int:
    """In one campaign, or in all. It is safe to repeat, and gives the number of rows that gained one."""
    whose = Q(campaign=campaign) if campaign else Q(campaign__isnull=False)
    lacking: dict[tuple[Any, ...], list[UUID]] = defaultdict(list)
    for model in _holders():
        rows = model._base_manager.filter(whose, build={}).exclude(name="")
        for pk, *design in rows.values_list("pk", "campaign", "name", *_SAME).iterator():
            lacking[model, *design].append(pk)
    catalogue = _Catalogue((each[2] for each in lacking), (each[1] for each in lacking))
    gained = 0
    for (model, owner, *figures), pks in lacking.items():
        row = dict(zip(("name", *_SAME), figures, strict=True))
        if build := catalogue.build_for(owner, row):
            for start in range(0, len(pks), _AT_ONCE):
                # By its figures again, since it may have been refitted meanwhile.
                still = model._base_manager.filter(pk__in=pks[start : start + _AT_ONCE], build={}, **row)
                gained += still.update(build=build)
    return gained


class GainedBuilds(Watcher):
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
    gained = model._base_manager.filter(campaign=op.campaign, build__has_key=GAINED)
    if model is Design:
        # An import's own rows are not journaled.
        gained = gained.filter(batch=None)
    pks = [pk for pk, mark in gained.values_list("pk", f"build__{GAINED}") if mark["batch"] in imports]
    op.cache.load(model, pks)
    return [op.cache.any(model, pk) for pk in pks]


def _stale(row: Figures, imports: set[str]) -> bool:
    mark = row.build.get(GAINED)
    return not row.build or bool(mark and (mark["name"] != row.name or mark["batch"] in imports))
